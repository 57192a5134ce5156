import { join } from "node:path";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { connectAdmin, connectGuard } from "@checkrein/client";
import { type Admin, createAdmin, createGuard, definePolicy, type Guard, memoryStore } from "@checkrein/core";
import type { Store } from "@checkrein/core/store";
import { postgresStore } from "@checkrein/store-postgres";
import { sqliteStore } from "@checkrein/store-sqlite";
import { isPostgresMissing, startPostgres } from "@checkrein/testing/postgres";
import { setUpGateway } from "../gateway.ts";
import { createTaskSampler, expectResult, measureMedians, runRange } from "../measure.ts";
import { atMost, formatCount, type Row, type Table, within } from "../report.ts";
import type { Settings } from "../suite.ts";
import { createDefinition, handleRefund, runCall } from "../workload.ts";

const DEFINITION = createDefinition({ issue_refund: { needs_approval: "amount > 100" } });
const BATCH_SIZE = 250;
const ANSWER_COUNT = 5;

const createCall = (serial: number, amount: number): Parameters<typeof runCall>[1] => ({
  tool: "issue_refund",
  args: { order_id: `O-${serial}`, amount },
  user: `user-${serial}`,
});

/** Returns the outcomes, by serial number, once every call is waiting. */
async function startWaiters(guard: Guard, count: number): Promise<Promise<{ verdict: string }>[]> {
  const outcomes: Promise<{ verdict: string }>[] = [];
  while (outcomes.length < count) {
    const end = Math.min(outcomes.length + BATCH_SIZE, count);
    while (outcomes.length < end) outcomes.push(guard.run(createCall(outcomes.length, 500), handleRefund));
    // It is queued behind the batch, so the store is not overloaded.
    await runCall(guard, createCall(0, 5));
  }
  await sleep(1000);
  return outcomes;
}

async function measureWaiters(name: string, guard: Guard, admin: Admin, settings: Settings): Promise<Row[]> {
  const waiterCount = settings.selectSize(10_000, 100);
  const measureCall = async (): Promise<number> => {
    // Each call yields to the event loop first, so the time of the polls is counted on every store.
    const call = createTaskSampler(true, (serial) =>
      setImmediate().then(() => runCall(guard, createCall(serial, 5))),
    );
    return (await measureMedians({ call }, settings.getSchedule(3, 300))).call;
  };
  const alone = await measureCall();
  const outcomes = await startWaiters(guard, waiterCount);
  const approvals = await admin.approvals({ abridged: true });
  expectResult(approvals.length, waiterCount);
  const ours = await measureCall();

  let slowestWakeMs = 0;
  await runRange(0, ANSWER_COUNT, 1, async (index) => {
    const { id = "", user = "" } = approvals[(index * waiterCount) / ANSWER_COUNT] ?? {};
    await admin.approve(id, { by: "reviewer" });
    const start = performance.now();
    expectResult((await outcomes[Number(user.slice("user-".length))])?.verdict, "allow");
    slowestWakeMs = Math.max(slowestWakeMs, performance.now() - start);
  });
  await guard.close();
  const label = `${name}, ${formatCount(waiterCount)} waiting`;
  return [
    { label: `${label}: another call`, ours, baseline: ["None waiting", alone], target: atMost(2) },
    { label: `${label}: answer to result`, ours: slowestWakeMs, target: within(500) },
  ];
}

async function measureStore(name: string, store: Store, settings: Settings): Promise<Row[]> {
  const guard = createGuard({ policy: definePolicy(DEFINITION), store, approver: "queue" });
  return measureWaiters(name, guard, createAdmin({ store }), settings).finally(() => store.close());
}

export default async function* (settings: Settings): AsyncGenerator<Table> {
  const { tempDirectory } = settings;
  const rows = [
    ...(await measureStore("Memory", memoryStore(), settings)),
    ...(await measureStore("SQLite", await sqliteStore(join(tempDirectory, "waiters.db")), settings)),
  ];
  if (isPostgresMissing()) rows.push({ label: "PostgreSQL", skipped: "not installed" });
  else {
    const { createDatabase, close } = await startPostgres();
    try {
      rows.push(...(await measureStore("PostgreSQL", await postgresStore(await createDatabase()), settings)));
    } finally {
      await close();
    }
  }
  const { url, agentKey, adminKey, stop } = await setUpGateway(
    DEFINITION,
    join(tempDirectory, "waiters-gateway.db"),
  );
  try {
    const guard = await connectGuard({ url, key: agentKey });
    rows.push(...(await measureWaiters("Gateway", guard, connectAdmin({ url, key: adminKey }), settings)));
  } finally {
    await stop();
  }
  yield { title: "Calls that wait for approval", rows };
}
