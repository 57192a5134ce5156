import { setImmediate, setTimeout } from "node:timers/promises";
import { UnavailableError } from "@checkrein/core/store";
import type { Connection } from "./connection.ts";
import { createLockTimeoutError, getResultCode, isLocked, RETRY_MS, toStoreError } from "./errors.ts";

/** Buffers a batch's writes until its commit, and may cache what it has read or written. */
export interface WriteBuffer {
  flush(): void;
  /** Drops buffered and cached data, after another connection's commit or a failed batch. */
  invalidate(): void;
  /** Called after a failed batch, and after the file is reopened. */
  reset?(): void;
}

interface Job {
  work(): unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
  deadline: number;
  /** Set after its batch failed on one job's data. It is then retried in a batch of its own. */
  isIsolated?: true;
}

const MAX_BATCH_SIZE = 512;
/**
 * SQLite has no queue for its lock, so a busy writer would reacquire it every time. After a time slice of
 * continuous writing, a writer pauses for longer than the others' retry delay.
 */
const TIME_SLICE_MS = { uncontended: 200, contended: 20 };
const PAUSE_MS = 2 * RETRY_MS;
/** How long the lock counts as contended after another connection's commit. */
const CONTENTION_WINDOW_MS = 1000;

/** Runs jobs under the write lock. Those that arrive together share a commit. */
export class Writer {
  readonly #connection: Connection;
  readonly #buffers: WriteBuffer[];
  #queue: Job[] = [];
  #draining: Promise<void> | undefined;
  #generation = 0;
  #sliceStart = 0;
  #lastRelease = 0;
  #contendedUntil = 0;

  constructor(connection: Connection, buffers: WriteBuffer[]) {
    this.#connection = connection;
    this.#buffers = buffers;
  }

  /** `work` may throw an error of its own only while it has written nothing. */
  run<Result>(work: () => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      const deadline = performance.now() + this.#connection.options.lockTimeoutMs;
      this.#queue.push({ work, resolve: resolve as Job["resolve"], reject, deadline });
      this.#draining ??= this.#drain();
    });
  }

  async waitUntilDrained(): Promise<void> {
    await this.#draining;
  }

  async #drain(): Promise<void> {
    while (this.#queue.length > 0) {
      await setImmediate();
      if (this.#isTimeSliceOver()) await this.#pause(PAUSE_MS);
      while (this.#queue.length > 0 && !this.#tryBatch()) {
        this.#rejectExpiredJobs();
        await this.#pause(RETRY_MS);
      }
    }
    this.#draining = undefined;
  }

  #isTimeSliceOver(): boolean {
    const now = performance.now();
    if (now - this.#lastRelease > PAUSE_MS) this.#sliceStart = now;
    return (
      now - this.#sliceStart >
      (now < this.#contendedUntil ? TIME_SLICE_MS.contended : TIME_SLICE_MS.uncontended)
    );
  }

  async #pause(milliseconds: number): Promise<void> {
    await setTimeout(milliseconds);
    this.#sliceStart = performance.now();
  }

  /** A job that is rejected here has left the queue, so it cannot commit later. */
  #rejectExpiredJobs(): void {
    const now = performance.now();
    const firstLiveIndex = this.#queue.findIndex(({ deadline }) => deadline > now);
    const expiredJobs = this.#queue.splice(0, firstLiveIndex < 0 ? this.#queue.length : firstLiveIndex);
    for (const job of expiredJobs) job.reject(createLockTimeoutError(this.#connection.options.lockTimeoutMs));
  }

  /** Returns false if another connection holds the lock. */
  #tryBatch(): boolean {
    const connection = this.#connection;
    const batch = this.#queue.slice(0, this.#queue[0]?.isIsolated ? 1 : MAX_BATCH_SIZE);
    let begun = false;
    try {
      const hasOtherCommit = connection.begin();
      begun = true;
      this.#invalidateCaches(hasOtherCommit);
      const callbacks = batch.map(runJob);
      // SQLite ends a transaction itself after some errors, and a job may have caught the error.
      if (!connection.db.inTransaction) throw new UnavailableError("the store dropped a transaction");
      for (const buffer of this.#buffers) buffer.flush();
      connection.commit();
      for (const settleJob of callbacks) settleJob();
    } catch (error) {
      if (begun || !isLocked(error) || connection.db.inTransaction) this.#rollBack();
      if (isLocked(error)) return false;
      if (batch.length > 1 && isDataError(error)) {
        for (const job of batch) job.isIsolated = true;
        return true;
      }
      for (const job of batch) job.reject(toStoreError(error));
    }
    this.#queue.splice(0, batch.length);
    this.#lastRelease = performance.now();
    return true;
  }

  #invalidateCaches(hasOtherCommit: boolean): void {
    if (this.#generation !== this.#connection.generation) this.#resetBuffers();
    this.#generation = this.#connection.generation;
    if (!hasOtherCommit) return;
    for (const buffer of this.#buffers) buffer.invalidate();
    this.#contendedUntil = performance.now() + CONTENTION_WINDOW_MS;
  }

  #resetBuffers(): void {
    for (const buffer of this.#buffers) {
      buffer.invalidate();
      buffer.reset?.();
    }
  }

  #rollBack(): void {
    this.#resetBuffers();
    try {
      if (this.#connection.db.inTransaction) this.#connection.prepare("ROLLBACK").run();
    } catch {
      // The next batch cannot begin, so it fails and rolls back again.
    }
  }
}

/** Runs a job, and returns the callback that settles its promise after the commit. */
function runJob(job: Job): () => void {
  try {
    const result = job.work();
    return () => job.resolve(result);
  } catch (error) {
    if (getResultCode(error)) throw error;
    return () => job.reject(error);
  }
}

function isDataError(error: unknown): boolean {
  const code = getResultCode(error);
  return code ? code === "CONSTRAINT" || code === "TOOBIG" : !(error instanceof UnavailableError);
}
