import { join } from "node:path";
import { createAdmin, createGuard, type EventQuery } from "@checkrein/core";
import type { Store } from "@checkrein/core/store";
import { postgresStore } from "@checkrein/store-postgres";
import { sqliteStore } from "@checkrein/store-sqlite";
import { isPostgresMissing, startPostgres } from "@checkrein/testing/postgres";
import { createTaskSampler, measureMedians, runRange } from "../measure.ts";
import { formatCount, type Row, type Table, within } from "../report.ts";
import type { Settings } from "../suite.ts";
import { createPolicy } from "../workload.ts";

/** The console's page of events, and one more. */
const PAGE_SIZE = 101;
const SKU_COUNT = 499;
const CALLS_PER_WRITER = 256;
const COPY_BATCH_SIZE = 1000;

/** Each search, with the number of events that it must return. */
const SEARCHES: [label: string, query: EventQuery, eventCount: number][] = [
  ["An old order's id", { search: "O-1001" }, 2],
  ["An id that does not occur", { search: "O-none" }, 0],
  ["A value scattered through the log", { search: "SKU-17" }, PAGE_SIZE],
  ["A word in every request", { search: "refund" }, PAGE_SIZE],
  [
    "Common words, and a filter that none of their events meets",
    { search: "refund late", verdict: "block" },
    0,
  ],
];

/** Makes real calls from short-lived writers, none of which writes enough to fill a segment of the index. */
async function fillLog(file: string, callCount: number): Promise<void> {
  const policy = createPolicy({ issue_refund: {} });
  for (let first = 0; first < callCount; first += CALLS_PER_WRITER) {
    const store = await sqliteStore(file);
    const guard = createGuard({ policy, store });
    await runRange(first, Math.min(first + CALLS_PER_WRITER, callCount), CALLS_PER_WRITER, (serial) => {
      const args = { order_id: `O-${serial}`, sku: `SKU-${serial % SKU_COUNT}`, amount: serial % 977 };
      const input = `Order O-${serial} was late, so please refund it.`;
      return guard.run(
        { tool: "issue_refund", args, input, user: `user-${serial % 10_000}` },
        () => "refunded",
      );
    });
    await store.close();
  }
}

/** Copying the events is faster than making their calls again. */
async function copyLog(source: Store, target: Store): Promise<void> {
  let page = await source.events({ limit: COPY_BATCH_SIZE });
  while (page.length > 0) {
    const events = page;
    [page] = await Promise.all([
      source.events({ after: events.at(-1)?.cursor, limit: COPY_BATCH_SIZE }),
      target.transact((tx) => {
        for (const event of events) tx.record(event);
      }),
    ]);
  }
  // A copy writes faster than calls do, and outruns the indexer. The running update ends where the log did at its start.
  await target.searchIndexer?.update();
  await target.searchIndexer?.update();
}

async function measureSearches(store: Store, { getSchedule }: Settings): Promise<Row[]> {
  const admin = createAdmin({ store });
  const rows: Row[] = [];
  for (const [label, query, expectedCount] of SEARCHES) {
    const search = createTaskSampler(
      expectedCount,
      async () => (await admin.events({ ...query, limit: PAGE_SIZE, newest: true })).length,
    );
    const ours = await search(0);
    const { again } = await measureMedians({ again: search }, getSchedule(5, 0));
    rows.push({ label, ours, baseline: ["Repeated", again], target: within(200) });
  }
  return rows;
}

export default async function* (settings: Settings): AsyncGenerator<Table> {
  const eventCount = settings.selectSize(1_000_000, 52_000);
  const title = `The first search of ${formatCount(eventCount)} events`;
  const file = join(settings.tempDirectory, "search.db");
  await fillLog(file, eventCount / 2);
  const sqlite = await sqliteStore(file);
  yield { title: `${title}, on SQLite`, rows: await measureSearches(sqlite, settings) };

  if (isPostgresMissing()) return yield { title, rows: [{ label: "PostgreSQL", skipped: "not installed" }] };
  const { createDatabase, close } = await startPostgres();
  try {
    const postgres = await postgresStore(await createDatabase());
    await copyLog(sqlite, postgres);
    yield { title: `${title}, on PostgreSQL`, rows: await measureSearches(postgres, settings) };
    await postgres.close();
  } finally {
    await close();
  }
}
