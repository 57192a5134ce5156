import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createAdmin } from "@checkrein/core";
import { sqliteStore } from "@checkrein/store-sqlite";
import { startGateway } from "../gateway.ts";
import { createTaskSampler, measureMedians, runRange, type Sampler } from "../measure.ts";
import { CHECKREIN } from "../processes.ts";
import { atMost, type Row, type Table } from "../report.ts";
import { CALLERS, createCharge } from "../stored-calls.ts";
import type { Settings } from "../suite.ts";
import { createCaps, createCelRules, createDefinition, createRefunds, writePolicy } from "../workload.ts";
import { writeTranscripts } from "./replay.ts";

const BARE = "`node -e 0`";
const COMMANDS = [
  "--help",
  "init --force --out starter.yaml",
  "check 5000-tools.yaml",
  "test cases.json",
  "replay transcripts.jsonl",
  "learn transcripts.jsonl",
  "keys create --agent support-assistant",
  "mcp -- node -e process.stdin.resume()",
  "events",
  "stats",
  "approvals",
  "kill --user user-1",
  "resume --user user-1",
  "budgets",
  "workflow show purchase_order PO-1",
  "settle",
  "verify",
  "prune --before 90d",
];

async function prepareProject(directory: string): Promise<void> {
  const caps = createCaps(10);
  writePolicy(join(directory, "checkrein.yaml"), createDefinition(createCelRules(caps)));
  writePolicy(join(directory, "5000-tools.yaml"), createDefinition(createCelRules(createCaps(5000))));
  const cases = createRefunds(caps, 100).map(({ tool, args, expected }, n) => ({
    name: `Refund ${n}`,
    steps: [{ call: tool, args, expect: expected ? "allow" : "block" }],
  }));
  writeFileSync(join(directory, "cases.json"), JSON.stringify({ policy: "checkrein.yaml", cases }));
  await writeTranscripts(join(directory, "transcripts.jsonl"), 1000);

  const store = await sqliteStore(join(directory, "checkrein.db"));
  const charge = createCharge(store);
  await runRange(0, 1000, CALLERS, (serial) => charge(`user-${serial % 100}`, 40));
  await createAdmin({ store }).setWorkflow("purchase_order", "PO-1", { state: "open", by: "benchmark" });
  await store.close();
}

export default async function* ({ getSchedule, selectSize, tempDirectory }: Settings): AsyncGenerator<Table> {
  await prepareProject(tempDirectory);
  function createNodeSampler(...args: string[]): Sampler {
    const options = { cwd: tempDirectory, maxBuffer: 2 ** 26 };
    return createTaskSampler("success", () => {
      const { status, stderr } = spawnSync(process.execPath, args, options);
      return status === 0 ? "success" : `"${stderr}"`;
    });
  }
  const createCommandSampler = (line: string): Sampler => createNodeSampler(CHECKREIN, ...line.split(" "));

  // A command's first three runs write its code cache. Measuring starts with one more run of its own.
  const warmUpLines = selectSize(["check", ...COMMANDS], []);
  // Two passes, because each `resume` needs a `kill` before it.
  for (const line of [...warmUpLines, ...warmUpLines]) await createCommandSampler(line)(0);

  const first = await measureMedians(
    { bare: createNodeSampler("-e", "0"), check: createCommandSampler("check") },
    getSchedule(15, 0),
  );
  const rows: Row[] = [
    { label: "`check`", ours: first.check, baseline: [BARE, first.bare], target: atMost(4) },
  ];

  const samplers = Object.fromEntries(COMMANDS.map((line) => [line, createCommandSampler(line)]));
  samplers.serve = async () => {
    const start = performance.now();
    const { stop } = await startGateway(
      join(tempDirectory, "checkrein.yaml"),
      join(tempDirectory, "checkrein.db"),
    );
    const untilHealthy = performance.now() - start;
    await stop();
    return untilHealthy;
  };
  const { bare, ...times } = await measureMedians(
    { bare: createNodeSampler("-e", "0"), ...samplers },
    getSchedule(selectSize(3, 1), 0),
  );
  for (const [line, ours] of Object.entries<number>(times))
    rows.push({ label: `\`${line}\``, ours, baseline: [BARE, bare] });
  yield { title: "Each command, from its start to its exit or, for `serve`, its first answer", rows };
}
