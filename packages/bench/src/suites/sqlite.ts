import { join } from "node:path";
import { sqliteStore } from "@checkrein/store-sqlite";
import { createTaskSampler, measureMedians, runRange, type Sampler } from "../measure.ts";
import { createHandWrittenCharge, openDatabase } from "../peers/sqlite-call.ts";
import { asFast, atMost, formatCount, formatRate, type Row, type Table } from "../report.ts";
import { CALLERS, type Charge, createCharge, createChargeSampler, getEventTexts } from "../stored-calls.ts";
import type { Settings } from "../suite.ts";
import { runInWorker } from "../worker.ts";

const DAY_MS = 86_400_000;
const CHARGES_PER_DAY = 64;
/** Large pages are faster for a table that is only appended to. */
const APPEND_PAGE_BYTES = 8192;

const chargeEachUser = (charge: Charge, users: number): Promise<void> =>
  runRange(0, users, CALLERS, (user) => charge(`user-${user}`, 40));

/** Each budget is first charged at intervals through the past `days`, so that its total has those buckets. */
export async function createGovernedSampler(
  file: string,
  users: number,
  callers: number,
  days = 0,
): Promise<Sampler> {
  let age = 0;
  const charge = createCharge(await sqliteStore(file), () => Date.now() - age);
  for (let remaining = days * CHARGES_PER_DAY; remaining >= 0; remaining--) {
    age = (remaining * DAY_MS) / CHARGES_PER_DAY;
    await chargeEachUser(charge, users);
  }
  return createChargeSampler(charge, users, callers);
}

export async function createHandWrittenSampler(
  file: string,
  users: number,
  callers: number,
  isGrouped: boolean,
): Promise<Sampler> {
  await chargeEachUser(createHandWrittenCharge(file, true), users);
  return createChargeSampler(createHandWrittenCharge(file, isGrouped), users, callers);
}

/** Inserts two ready-made rows for each call, with no index, and `batch` rows in each synced commit. */
export async function createInsertSampler(file: string, batch: number): Promise<Sampler> {
  const db = openDatabase(file, APPEND_PAGE_BYTES).exec(
    "CREATE TABLE events (id INTEGER PRIMARY KEY, text TEXT NOT NULL)",
  );
  const insert = db.prepare("INSERT INTO events (text) VALUES (?)");
  const texts = await getEventTexts();
  const commit = db.transaction((first: number) => {
    let rows = 0;
    while (rows < batch) rows += insert.run(texts[(first + rows) % 2]).changes;
    return rows;
  });
  const commits = createTaskSampler(batch, commit);
  return async (milliseconds) => ((await commits(milliseconds)) / batch) * 2;
}

const WORKLOADS: [label: string, users: number, callers: number][] = [
  ["64 callers, one budget", 1, CALLERS],
  ["64 callers, 10,000 budgets", 10_000, CALLERS],
  ["One caller, 10,000 budgets", 10_000, 1],
];

export default async function* ({ getSchedule, selectSize, tempDirectory }: Settings): AsyncGenerator<Table> {
  const { url } = import.meta;
  const rows: Row[] = [];
  for (const [label, budgetCount, callers] of WORKLOADS) {
    const users = selectSize(budgetCount, Math.min(budgetCount, 100));
    const getFile = (name: string): string => join(tempDirectory, `${name}-${users}-${callers}.db`);
    const isConcurrent = callers > 1;
    const { ours, plain, grouped, bare } = await measureMedians(
      {
        ours: runInWorker(url, createGovernedSampler, getFile("ours"), users, callers),
        plain: runInWorker(url, createHandWrittenSampler, getFile("plain"), users, callers, false),
        ...(isConcurrent && {
          grouped: runInWorker(url, createHandWrittenSampler, getFile("grouped"), users, callers, true),
        }),
        bare: runInWorker(url, createInsertSampler, getFile("bare"), callers),
      },
      getSchedule(7, 250),
    );
    const row = { label, ours, unit: formatRate };
    rows.push({ ...row, baseline: ["Hand-written", plain], target: isConcurrent ? asFast(2) : undefined });
    if (grouped) rows.push({ ...row, baseline: ["Hand-written, with group commit", grouped] });
    rows.push({ ...row, baseline: ["Bare inserts", bare] });
  }
  yield { title: "Calls with a budget, synced to disk", rows };

  const users = selectSize(1000, 10);
  const { full, empty } = await measureMedians(
    {
      full: runInWorker(url, createGovernedSampler, join(tempDirectory, "full.db"), users, CALLERS, 1),
      empty: runInWorker(url, createGovernedSampler, join(tempDirectory, "empty.db"), users, CALLERS),
    },
    getSchedule(7, 250),
  );
  const label = `64 callers, ${formatCount(users)} budgets`;
  yield {
    title: "Budgets that have been charged throughout a day",
    rows: [{ label, ours: full, baseline: ["New budgets", empty], target: atMost(1.3) }],
  };
}
