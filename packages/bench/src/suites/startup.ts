import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate, loadPolicy } from "@checkrein/core";
import { parse } from "yaml";
import { createTaskSampler, measureMedians, type Sampler } from "../measure.ts";
import { atMost, formatCount, type Row, type Table } from "../report.ts";
import type { Settings } from "../suite.ts";
import { createCaps, createCelRules, createDefinition, writePolicy } from "../workload.ts";

const CORE = new URL("..", import.meta.resolve("@checkrein/core"));

/** Times the imports alone, inside a new process. */
function createImportSampler(names: string[]): Sampler {
  const program = `const start = performance.now();
    await Promise.all(${JSON.stringify(names)}.map((name) => import(name)));
    process.stdout.write(String(performance.now() - start));`;
  return async () =>
    Number(execFileSync(process.execPath, ["--input-type=module", "-e", program], { cwd: CORE }));
}

function createLoadSampler(path: string): Sampler {
  const call = { tool: "issue_refund_0", args: { amount: 5000 } };
  return createTaskSampler("max_amount", async () => evaluate(await loadPolicy(path), call).rule);
}

export default async function* ({ getSchedule, selectSize, tempDirectory }: Settings): AsyncGenerator<Table> {
  const { dependencies } = JSON.parse(readFileSync(new URL("package.json", CORE), "utf8"));
  const { core, all } = await measureMedians(
    { core: createImportSampler(["@checkrein/core"]), all: createImportSampler(Object.keys(dependencies)) },
    getSchedule(15, 0),
  );
  yield {
    title: "Importing",
    rows: [
      { label: "`@checkrein/core`", ours: core, baseline: ["Its dependencies", all], target: atMost(1.3) },
    ],
  };

  const rows: Row[] = [];
  for (const tools of selectSize([10, 500, 5000], [10, 500])) {
    const definition = createDefinition(createCelRules(createCaps(tools)));
    const yaml = writePolicy(join(tempDirectory, "policy.yaml"), definition);
    const json = join(tempDirectory, "policy.json");
    writeFileSync(json, JSON.stringify(definition, null, 2));
    const text = readFileSync(yaml, "utf8");
    const times = await measureMedians(
      {
        YAML: createLoadSampler(yaml),
        JSON: createLoadSampler(json),
        // Its check for duplicate keys is quadratic.
        parse: createTaskSampler(1, () => parse(text, { uniqueKeys: false }).version),
      },
      getSchedule(tools > 500 ? 3 : 7, 60),
    );
    for (const format of ["YAML", "JSON"] as const) {
      const label = `${formatCount(tools)} tools, ${format}`;
      rows.push({ label, ours: times[format], baseline: ["Only parsing the YAML", times.parse] });
    }
  }
  yield { title: "Loading a policy, up to its first decision", rows };
}
