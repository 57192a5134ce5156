import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir, totalmem, type } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { updateFigures } from "./page.ts";
import { type FormattedTable, renderTable } from "./report.ts";
import { SUITES } from "./suite.ts";

const PAGE = new URL("../../../docs/performance.md", import.meta.url);
// Disables the frameworks' tracing uploads.
const OFFLINE = { LANGSMITH_TRACING: "false", OPENAI_AGENTS_DISABLE_TRACING: "1" };

// `CHECKREIN_` variables could select a real store, and `NODE_` variables can slow process startup.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(CHECKREIN_(?!BENCH_|TEST_)|NODE_)/.test(name),
);

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: "boolean" }, write: { type: "boolean" } },
});
const unknown = positionals.find((name) => !SUITES.includes(name));
if (unknown) exitWithError(`There is no suite "${unknown}". Choose from: ${SUITES.join(", ")}.`);
if (flags.quick && flags.write)
  exitWithError("--quick only proves that a suite works, so its figures are not written.");

const tempDirectory = mkdtempSync(join(tmpdir(), "checkrein-bench-"));
process.on("exit", () => rmSync(tempDirectory, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

const machine = [
  `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB`,
  `${type()} ${process.arch}, Node ${process.versions.node}`,
].join(", ");
console.log(`${machine}. Load average at the start: ${loadavg()[0]?.toFixed(2)}.\n`);
if (flags.write) editPage((page) => page.replace(/^The machine: .*$/m, `The machine: ${machine}.`));

for (const name of positionals.length > 0 ? positionals : SUITES) {
  console.log(`## ${name}\n`);
  const start = performance.now();
  const tables = await runSuite(name);
  console.error(
    `${name} ${tables ? "took" : "FAILED after"} ${Math.round((performance.now() - start) / 1000)} s.\n`,
  );
  if (!tables) process.exitCode = 1;
  else if (flags.write) editPage((page) => updateFigures(page, name, tables));
}

async function runSuite(name: string): Promise<FormattedTable[] | undefined> {
  const directory = mkdtempSync(join(tempDirectory, name));
  const child = fork(
    new URL("run-suite.js", import.meta.url),
    [name, directory, flags.quick ? "quick" : "full"],
    {
      env: { ...Object.fromEntries(inherited), ...OFFLINE },
      execArgv: [...process.execArgv, "--expose-gc"],
    },
  );
  const tables: FormattedTable[] = [];
  child.on("message", (table: FormattedTable) => {
    console.log(renderTable(table));
    tables.push(table);
  });
  const [status] = await once(child, "close");
  rmSync(directory, { recursive: true, force: true });
  return status === 0 ? tables : undefined;
}

function editPage(edit: (page: string) => string): void {
  writeFileSync(PAGE, edit(readFileSync(PAGE, "utf8")));
}

function exitWithError(message: string): never {
  console.error(message);
  process.exit(2);
}
