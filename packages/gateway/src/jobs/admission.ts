import { FairQueue } from "./fair-queue.ts";

/** The most input that the main thread accepts for one job, and starts in one iteration of the event loop. */
export const MAX_INLINE_BYTES: number = 64 * 1024;
/** The fixed cost of a job, in bytes of input. */
const JOB_OVERHEAD_BYTES = 128;

/** Spreads jobs that arrive together over iterations of the event loop. */
export class Admission {
  readonly #queue = new FairQueue<{ bytes: number; start: () => void }>();
  #admittedBytes = 0;

  /** Returns a promise if the job must wait. Each caller has a lane for each order of magnitude of `bytes`. */
  admit(caller: string, bytes: number): Promise<void> | undefined {
    if (this.#queue.isEmpty && this.#tryCharge(bytes)) return undefined;
    return new Promise((start) =>
      this.#queue.enqueue(`${Math.clz32(bytes) >> 1}:${caller}`, { bytes, start }),
    );
  }

  #tryCharge(bytes: number): boolean {
    if (this.#admittedBytes > 0 && this.#admittedBytes + bytes > MAX_INLINE_BYTES) return false;
    this.#charge(bytes);
    return true;
  }

  #charge(bytes: number): void {
    if (this.#admittedBytes === 0) setImmediate(() => this.#startIteration());
    this.#admittedBytes += bytes + JOB_OVERHEAD_BYTES;
  }

  #startIteration(): void {
    this.#admittedBytes = 0;
    while (this.#admittedBytes < MAX_INLINE_BYTES / 2) {
      const job = this.#queue.dequeue();
      if (!job) return;
      this.#charge(job.bytes);
      job.start();
    }
  }
}
