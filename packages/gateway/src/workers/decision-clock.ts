// A worker can take seconds to decide. Meanwhile an approval expires, or a rule's `now` passes a deadline, and a
// charge that is dated at the start leaves its window early. So a decision commits only at the time that it is dated.
import { setTimeout as sleep } from "node:timers/promises";
import { LOCK_TIMEOUT_MS } from "../jobs/key-locks.ts";

/** The most by which a decision's `now` may differ from the store's clock at its commit. */
const MAX_DRIFT_MS = 250;
/** A run may take this many times as long as the previous one, and still be on time. */
const DURATION_MARGIN = 1.25;

/** The margin must not make a run outlast its lock, or a key that keeps changing would invalidate every run. */
function addMargin(durationMs: number, lockedMs: number): number {
  const withMargin = durationMs * DURATION_MARGIN;
  return durationMs < LOCK_TIMEOUT_MS ? Math.min(withMargin, Math.max(durationMs, lockedMs)) : withMargin;
}

/**
 * Dates the runs of one transaction. The second run is usually fast, since it has the first one's caches. If it
 * misses its time too, the next run is dated ahead, at its expected commit, and waits for that time.
 */
export class DecisionClock {
  #missCount = 0;
  /** Of the last run that missed its time: the time in the worker, and the rest of the time until its commit. */
  #lastMiss = { durationMs: 0, overheadMs: 0 };
  #run = { storeTime: 0, now: 0, startTime: 0, minDurationMs: 0 };
  #finishedRun = { durationMs: 0, waitMs: 0 };

  /** Returns the run's `now`. */
  startRun(storeTime: number): number {
    const { durationMs, overheadMs } =
      this.#missCount > 1 ? this.#lastMiss : { durationMs: 0, overheadMs: 0 };
    const minDurationMs = addMargin(durationMs, LOCK_TIMEOUT_MS - MAX_DRIFT_MS - overheadMs);
    const now = storeTime + Math.round(minDurationMs + overheadMs);
    this.#run = { storeTime, now, startTime: performance.now(), minDurationMs };
    return now;
  }

  async waitUntilDue(): Promise<void> {
    const durationMs = performance.now() - this.#run.startTime;
    const waitMs = Math.max(this.#run.minDurationMs - durationMs, 0);
    this.#finishedRun = { durationMs, waitMs };
    if (waitMs > 0) await sleep(waitMs);
  }

  isOnTime(commitTime: number): boolean {
    return Math.abs(commitTime - this.#run.now) <= MAX_DRIFT_MS;
  }

  /** Adjusts the next run's date if the run was not on time. */
  recordRollback(commitTime: number): void {
    if (this.isOnTime(commitTime)) return;
    const { durationMs, waitMs } = this.#finishedRun;
    this.#missCount++;
    this.#lastMiss = { durationMs, overheadMs: commitTime - this.#run.storeTime - durationMs - waitMs };
  }
}
