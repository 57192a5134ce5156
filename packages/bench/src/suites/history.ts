import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { type ApprovalAnswer, createGuard } from "@checkrein/core";
import { sqliteStore } from "@checkrein/store-sqlite";
import { mean } from "simple-statistics";
import { setUpGateway } from "../gateway.ts";
import { createTaskSampler, expectResult, measureMedians, runRange, type Sampler } from "../measure.ts";
import { runCommand } from "../processes.ts";
import { atMost, formatCount, formatRate, type Row, type Table, within } from "../report.ts";
import { CALLERS } from "../stored-calls.ts";
import type { Settings } from "../suite.ts";
import { runInWorker } from "../worker.ts";
import {
  AGENT,
  BUDGETED,
  createCapRules,
  createCaps,
  createDefinition,
  createPolicy,
  createRefunds,
  type Refund,
  runCall,
  writePolicy,
} from "../workload.ts";
import { createReplayRows } from "./replay.ts";
import { createGovernedSampler } from "./sqlite.ts";

const USERS = 10_000;
const FILL_CALLER_COUNT = 256;
const DAY = 86_400_000;
const caps = createCaps(30);
/** Calls of a smaller amount require approval. They are about 2% of all calls. */
const MIN_UNREVIEWED_AMOUNT = 12;
const rules = createCapRules(caps, {
  ...BUDGETED,
  needs_approval: `amount < ${MIN_UNREVIEWED_AMOUNT}`,
  approval_timeout: "24h",
});
const cases = createRefunds(caps);
const eventsPerCall = mean(cases.map(countEvents));

/** An approved call also has its request and the reviewer's answer. */
function countEvents({ expected, args }: Refund): number {
  if (!expected) return 1;
  return args.amount < MIN_UNREVIEWED_AMOUNT ? 4 : 2;
}

const NEWEST = "events?newest=true&limit=101";

/** The requests that each console page makes when it opens. */
const PAGES: Record<string, string[]> = {
  Events: [NEWEST, "agents"],
  "Events, by agent and verdict": [`${NEWEST}&agent=${AGENT}&verdict=block`],
  "Events, by user": [`${NEWEST}&user=user-17`],
  "Events, by a tool that was never called": [`${NEWEST}&tool=delete_all_orders`],
  "An old conversation": [`${NEWEST}&conversation=conversation-17`],
  Approvals: ["approvals?limit=200", "events?type=approval&newest=true&limit=50"],
  Overview: [`stats?since=${Date.now() - DAY}`, "budgets?limit=100", "verify"],
  Agents: ["agents", "policy", "kill-switches"],
  Keys: ["keys"],
};

/**
 * Makes real calls, dated over the last day, until the file has about `events` events. Returns the call
 * count.
 */
function createLogFiller(file: string, total: number): (events: number) => Promise<number> {
  const start = Date.now() - DAY;
  let callCount = 0;
  return async (events) => {
    const store = await sqliteStore(file);
    const now = (): number => start + Math.floor((DAY * callCount * eventsPerCall) / total);
    const approver = (): ApprovalAnswer => ({ approved: true, by: "reviewer" });
    const guard = createGuard({ policy: createPolicy(rules), store, now, approver });
    await runRange(callCount, Math.round(events / eventsPerCall), FILL_CALLER_COUNT, async (serial) => {
      callCount = serial + 1;
      const call = cases[serial % cases.length] as Refund;
      const conversation = Math.floor(serial / 10);
      const user = `user-${conversation % USERS}`;
      expectResult(await runCall(guard, { ...call, user }, `conversation-${conversation}`), call.expected);
    });
    await store.close();
    return callCount;
  };
}

/** The first query after startup is measured once, cold, and then repeatedly. */
async function measureConsolePages(file: string, { getSchedule }: Settings): Promise<Row[]> {
  const { url, adminKey, stop } = await setUpGateway(createDefinition(rules), file);
  async function isResponseOk(path: string): Promise<boolean> {
    const response = await fetch(`${url}/v1/${path}`, { headers: { authorization: `Bearer ${adminKey}` } });
    await response.json();
    return response.ok;
  }
  try {
    await isResponseOk("me");
    const rows: Row[] = [];
    for (const [label, paths] of Object.entries(PAGES)) {
      const open: Sampler = createTaskSampler(true, async () =>
        (await Promise.all(paths.map(isResponseOk))).every(Boolean),
      );
      const ours = await open(0);
      const { again } = await measureMedians({ again: open }, getSchedule(5, 0));
      rows.push({ label, ours, baseline: ["Opened again", again], target: within(100) });
    }
    return rows;
  } finally {
    await stop();
  }
}

export default async function* (settings: Settings): AsyncGenerator<Table> {
  const { getSchedule, selectSize, tempDirectory } = settings;
  const events = selectSize(1_000_000, 20_000);
  const [file, tenth] = [join(tempDirectory, "all.db"), join(tempDirectory, "tenth.db")];
  const fillTo = createLogFiller(file, events);

  await fillTo(events / 10);
  copyFileSync(file, tenth);
  const callCount = await fillTo(events);
  yield {
    title: `The console's first queries, on ${formatCount(events)} events`,
    rows: await measureConsolePages(file, settings),
  };

  const policy = writePolicy(join(tempDirectory, "policy.yaml"), createDefinition(rules));
  const replay = runCommand([
    "replay",
    "--policy",
    policy,
    "--store",
    file,
    "--fail-on-change",
    "--fail-on-unknown",
  ]);
  const verify = runCommand(["verify", "--store", file]);
  yield {
    title: `Commands on a store of ${formatCount(callCount)} calls`,
    rows: [
      ...createReplayRows(replay, callCount),
      { label: "`verify`, events", ours: verify.milliseconds / events, unit: formatRate },
    ],
  };

  const rows: Row[] = [];
  for (const callers of [1, CALLERS]) {
    const { few, many } = await measureMedians(
      {
        few: runInWorker(import.meta.resolve("./sqlite.js"), createGovernedSampler, tenth, USERS, callers),
        many: runInWorker(import.meta.resolve("./sqlite.js"), createGovernedSampler, file, USERS, callers),
      },
      getSchedule(9, 100),
    );
    const label = `${formatCount(events)} events, ${callers} at a time`;
    rows.push({
      label,
      ours: many,
      baseline: [`${formatCount(events / 10)} events`, few],
      target: atMost(1.3),
    });
  }
  yield { title: "A call with a budget, on SQLite", rows };
}
