import { postgresStore } from "@checkrein/store-postgres";
import { isPostgresMissing, startPostgres } from "@checkrein/testing/postgres";
import { measureMedians, runRange, type Sampler } from "../measure.ts";
import { createSqlSampler } from "../postgres/hand-written.ts";
import { measureRoundTrips } from "../postgres/round-trips.ts";
import { asFast, atMost, formatCount, formatRate, type Row, type Table } from "../report.ts";
import { CALLERS, type Charge, createCharge, createChargeSampler } from "../stored-calls.ts";
import type { Settings } from "../suite.ts";
import { runInWorker } from "../worker.ts";

const POOL_SIZES = [4, 16, 64];
const BASELINE_MODULE = import.meta.resolve("../postgres/hand-written.js");

interface Load {
  userCount: number;
  callerCount: number;
  /** They take turns, so that with several, each finds its cached budgets outdated. */
  storeCount?: number;
  /** How many events the log has at the start. */
  eventCount?: number;
}

export async function createGovernedSampler(
  url: string,
  { userCount, callerCount, storeCount = 1, eventCount = 0 }: Load,
): Promise<Sampler> {
  const charges = await Promise.all(
    Array.from({ length: storeCount }, async () => createCharge(await postgresStore(url))),
  );
  let callCount = 0;
  const charge: Charge = (user, amount) => (charges[callCount++ % storeCount] as Charge)(user, amount);
  await runRange(0, eventCount / 2, 256, (serial) => charge(`user-${serial % userCount}`, 40));
  return createChargeSampler(charge, userCount, callerCount);
}

export default async function* ({ getSchedule, selectSize }: Settings): AsyncGenerator<Table> {
  const title = "Calls with a budget, from 64 callers";
  if (isPostgresMissing()) return yield { title, rows: [{ label: "PostgreSQL", skipped: "not installed" }] };
  const { createDatabase, close } = await startPostgres();
  const startGoverned = async (load: Load): Promise<Sampler> =>
    runInWorker(import.meta.url, createGovernedSampler, await createDatabase(), load);

  /** Measures each number of stores beside the hand-written call's best pool size. */
  async function compareRates(userCount: number, isIndexed: boolean, storeCounts = [1]): Promise<Row[]> {
    const samplers: Record<string, Sampler> = {};
    // Every budget has a charge at the start, as in the baseline.
    const eventCount = selectSize(2 * userCount, 0);
    for (const size of POOL_SIZES)
      samplers[`pool ${size}`] = runInWorker(
        BASELINE_MODULE,
        createSqlSampler,
        await createDatabase(),
        userCount,
        size,
        isIndexed,
      );
    for (const storeCount of storeCounts)
      samplers[`stores ${storeCount}`] = await startGoverned({
        userCount,
        callerCount: CALLERS,
        storeCount,
        eventCount,
      });
    const times = await measureMedians(samplers, getSchedule(5, 250));
    const bestTime = Math.min(...POOL_SIZES.map((size) => times[`pool ${size}`] as number));
    const bestSize = POOL_SIZES.find((size) => times[`pool ${size}`] === bestTime);
    const budgets = userCount === 1 ? "One budget" : `${formatCount(userCount)} budgets`;
    return storeCounts.map((storeCount) => ({
      label: storeCount === 1 ? budgets : `${budgets}, shared by ${storeCount} stores`,
      ours: times[`stores ${storeCount}`] as number,
      baseline: [`Hand-written, ${isIndexed ? "same" : "no"} indexes, ${bestSize} connections`, bestTime],
      unit: formatRate,
      target: storeCount === 1 && (isIndexed || userCount === 1) ? asFast(2) : undefined,
    }));
  }

  try {
    yield* measureRoundTrips(await createDatabase(), selectSize(3000, 300));
    const rows = [
      ...(await compareRates(1, false)),
      ...(await compareRates(10_000, false)),
      ...(await compareRates(10_000, true, [1, 3])),
    ];
    yield { title, rows };

    const eventCount = selectSize(100_000, 2000);
    const load = { userCount: 1000, callerCount: 1 };
    const { few, many } = await measureMedians(
      {
        few: await startGoverned({ ...load, eventCount: eventCount / 10 }),
        many: await startGoverned({ ...load, eventCount }),
      },
      getSchedule(7, 150),
    );
    const baseline: [string, number] = [`${formatCount(eventCount / 10)} events`, few];
    yield {
      title: "One caller",
      rows: [{ label: `${formatCount(eventCount)} events`, ours: many, baseline, target: atMost(1.3) }],
    };
  } finally {
    await close();
  }
}
