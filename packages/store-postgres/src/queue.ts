import { UnavailableError } from "@checkrein/core/store";
import type { Call } from "./call.ts";
import { OVERLOADED } from "./errors.ts";

const MAX_PENDING_COUNT = 10_000;

/** The calls that wait for a batch. */
export class CallQueue {
  /** In order of deadline. */
  #calls: Call[] = [];
  /** The calls that have not settled, queued or not. */
  readonly #pending = new Set<Call>();

  get pendingCount(): number {
    return this.#pending.size;
  }

  get nextDeadline(): number | undefined {
    return this.#calls[0]?.deadline;
  }

  /** Fails `call` if too many are pending. New decisions cannot use the capacity for completions. */
  add(call: Call): void {
    if (this.#pending.size >= MAX_PENDING_COUNT * (call.isCompletion ? 2 : 1)) {
      call.fail(new UnavailableError(OVERLOADED));
      return;
    }
    const removePending = (): boolean => this.#pending.delete(call);
    call.promise.then(removePending, removePending);
    this.#pending.add(call);
    this.#calls.push(call);
  }

  requeue(calls: Call[]): void {
    this.#calls = [...calls, ...this.#calls].sort((a, b) => a.deadline - b.deadline);
  }

  removeExpired(now: number): Call[] {
    const firstLiveIndex = this.#calls.findIndex(({ deadline }) => deadline > now);
    return this.#calls.splice(0, firstLiveIndex < 0 ? this.#calls.length : firstLiveIndex);
  }

  /** Offers the calls to `accept`, completions first, and removes those that it accepts. */
  take(maxCount: number, accept: (call: Call) => boolean): Call[] {
    const taken = new Set<Call>();
    let capacity = maxCount;
    for (const isCompletion of [true, false]) {
      for (const call of this.#calls) {
        if (call.isCompletion !== isCompletion) continue;
        // Skipping a call that needs a smaller batch would let later calls starve it.
        if (taken.size >= Math.min(capacity, call.maxBatchSize)) break;
        if (!accept(call)) continue;
        taken.add(call);
        capacity = Math.min(capacity, call.maxBatchSize);
      }
    }
    if (taken.size > 0) this.#calls = this.#calls.filter((call) => !taken.has(call));
    return [...taken];
  }

  async waitUntilSettled(): Promise<void> {
    await Promise.allSettled(Array.from(this.#pending, (call) => call.promise));
  }
}
