import { SetupError } from "@checkrein/core";
import { parseDuration } from "@checkrein/core/internal/engine";
import { requireKnownOptions } from "@checkrein/core/store";
import type { Services } from "./handlers/services.ts";

export interface PruneOptions {
  /** The age after which events and expired state are deleted, such as `90d`. */
  olderThan: string;
  /** The time between runs. Default: `1h`. */
  every?: string;
}

export interface PruneSchedule {
  ageMs: number;
  intervalMs: number;
}

type Dependencies = Pick<Services, "livePolicy" | "jobs" | "metrics" | "log">;

/** The last time at which any gateway was pruning. */
const ACTIVITY_KEY = "gateway/pruned-at";
const MAX_CHECK_INTERVAL_MS = 60_000;

export function parsePruneOptions(options: PruneOptions): PruneSchedule {
  requireKnownOptions("`prune`", options, ["olderThan", "every"]);
  const { olderThan, every = "1h" } = options;
  // Read as minutes, "6m" for six months would delete nearly the whole log.
  if (/^[\d.]+m$/.test(olderThan))
    throw new SetupError(
      `The age to prune at, "${olderThan}", could be minutes or months. Use s, h, d or w.`,
    );
  return {
    ageMs: parseSetting(olderThan, "age to prune at"),
    intervalMs: parseSetting(every, "interval of pruning"),
  };
}

function parseSetting(text: string, name: string): number {
  try {
    return parseDuration(text);
  } catch {
    throw new SetupError(`Invalid ${name} ${JSON.stringify(text)}: expected a duration such as 12h or 90d.`);
  }
}

/** Prunes the store once in each interval, however many gateways share it. */
export class Pruner {
  readonly #schedule: PruneSchedule;
  readonly #dependencies: Dependencies;
  readonly #timer: NodeJS.Timeout;
  #check: Promise<void> | undefined;
  #run: Promise<void> | undefined;

  constructor(schedule: PruneSchedule, dependencies: Dependencies) {
    this.#schedule = schedule;
    this.#dependencies = dependencies;
    const checkIntervalMs = Math.min(schedule.intervalMs / 4, MAX_CHECK_INTERVAL_MS);
    this.#timer = setInterval(() => this.#startCheck(), checkIntervalMs).unref();
    this.#startCheck();
  }

  /** Waits for a run that is in progress. */
  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#check;
    await this.#run;
  }

  #startCheck(): void {
    this.#check ??= this.#pruneIfDue()
      .catch((error) =>
        this.#dependencies.log.writeError(error, "Scheduled pruning is waiting for the store"),
      )
      .finally(() => {
        this.#check = undefined;
      });
  }

  async #pruneIfDue(): Promise<void> {
    const { livePolicy } = this.#dependencies;
    const isRunning = this.#run !== undefined;
    const dueAt = await livePolicy.runtime.transact((tx) => {
      // A time far ahead is from a wrong clock, and must not suspend pruning.
      const isDue =
        Math.abs(tx.now - (tx.get<number>(ACTIVITY_KEY) ?? -Infinity)) >= this.#schedule.intervalMs;
      // Renewed during a long run, so that no other gateway starts one.
      if (isDue || isRunning) tx.set(ACTIVITY_KEY, tx.now, "always");
      return isDue && !isRunning ? tx.now : undefined;
    });
    if (dueAt === undefined) return;
    this.#run = this.#prune(Math.max(dueAt - this.#schedule.ageMs, 0)).finally(() => {
      this.#run = undefined;
    });
  }

  async #prune(before: number): Promise<void> {
    const { jobs, metrics, log } = this.#dependencies;
    const request = { before, by: "gateway", note: "Scheduled pruning." };
    try {
      const removed = await jobs.run("prune", request, { caller: "pruner", bytes: 0 });
      metrics.countPrune("done", removed);
    } catch (error) {
      metrics.countPrune("failed");
      log.writeError(error, "Scheduled pruning failed, and will run again after its interval");
    }
  }
}
