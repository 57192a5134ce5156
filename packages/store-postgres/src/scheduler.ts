import { type Transaction, type TransactOptions, UnavailableError } from "@checkrein/core/store";
import { MAX_BATCH_LOCK_COUNT } from "./batch.ts";
import { Call } from "./call.ts";
import { Committer, type Retries, type Work } from "./committer.ts";
import type { Connections, Session } from "./connections.ts";
import { LOCKED, TIMED_OUT, toStoreError } from "./errors.ts";
import { addLock, hasConflict, type Lock, type Locks } from "./locks.ts";
import { CallQueue } from "./queue.ts";

/** With two, this process decides one batch while the server writes another. */
const MAX_BATCH_COUNT = 2;
const MAX_WAITER_COUNT = 4;
const MAX_BATCH_CALLS = 128;
/** A round trip costs as much CPU time as about seven of its calls, so a small batch is not split. */
const MIN_CALLS_TO_SPLIT = 32;
/** After this many rejected commits, a call takes its locks before it runs. */
const MAX_OPTIMISTIC_ATTEMPTS = 2;
/** After this many conflicts, a call waits for all of those locks together, which prevents starvation. */
const MAX_SINGLE_LOCK_WAITS = 4;
const RETRY_MS = 20;

/**
 * Groups the calls that are ready into batches, which never wait for a lock. A call that needs another round
 * trip returns to the queue, and delays no other. For a contended lock, a waiter blocks at the server, holding
 * no other lock, and then runs every call that needs it. Waiters acquire locks in key order, so they cannot
 * deadlock, and the server grants locks in request order.
 */
export class Scheduler {
  readonly #committer: Committer;
  readonly #timeoutMs: number;
  readonly #queue = new CallQueue();
  /** The locks of each batch in progress. */
  readonly #running = new Set<Locks>();
  /** The locks that each waiter is still waiting for. */
  readonly #awaited = new Map<string, Lock[]>();
  #batchCount = 0;
  #waiterCount = 0;
  #isDispatchScheduled = false;
  #expiryTimer: NodeJS.Timeout | undefined;

  /** `onCommit` gets the length of the event text that a batch wrote. */
  constructor(connections: Connections, timeoutMs: number, onCommit: (characterCount: number) => void) {
    this.#committer = new Committer(connections, timeoutMs, onCommit);
    this.#timeoutMs = timeoutMs;
  }

  transact<Result>(
    decide: (tx: Transaction) => Result,
    now?: number,
    options?: TransactOptions,
  ): Promise<Result> {
    const call = new Call(decide, this.#committer.cache, {
      nowOverride: now,
      deadline: performance.now() + this.#timeoutMs,
      isCompletion: options?.isCompletion === true,
    });
    this.#queue.add(call);
    this.#scheduleDispatch();
    return call.promise as Promise<Result>;
  }

  close(): Promise<void> {
    return this.#queue.waitUntilSettled();
  }

  #scheduleDispatch(): void {
    if (this.#isDispatchScheduled) return;
    this.#isDispatchScheduled = true;
    setImmediate(() => {
      this.#isDispatchScheduled = false;
      this.#expireCalls();
      // One batch at a time, so that it is sent before the next one is decided.
      if (this.#batchCount < MAX_BATCH_COUNT) void this.#runNextBatch();
    });
  }

  /** Only queued calls expire here. A call in a batch is bounded by the batch's deadline. */
  #expireCalls(): void {
    const now = performance.now();
    for (const call of this.#queue.removeExpired(now)) {
      const reason = this.#isClaimedByWaiter(call) || call.conflicts.length > 0 ? LOCKED : TIMED_OUT;
      call.fail(call.lastError ? toStoreError(call.lastError) : new UnavailableError(reason));
    }
    clearTimeout(this.#expiryTimer);
    const { nextDeadline } = this.#queue;
    if (nextDeadline)
      this.#expiryTimer = setTimeout(() => this.#scheduleDispatch(), nextDeadline - now).unref();
  }

  async #runNextBatch(): Promise<void> {
    const isReady = this.#createReadyPredicate();
    let locks: Locks = new Map();
    let calls = this.#takeForLocking(locks, (call) => needsLocksFirst(call) && isReady(call));
    const batch = calls.length > 0 ? undefined : this.#committer.createBatch();
    if (batch) {
      const batchSize = Math.max(MIN_CALLS_TO_SPLIT, Math.ceil(this.#queue.pendingCount / MAX_BATCH_COUNT));
      locks = batch.locks;
      calls = this.#queue.take(Math.min(batchSize, MAX_BATCH_CALLS), (call) => {
        if (batch.isFull || needsLocksFirst(call) || !isReady(call)) return false;
        const run = batch.runCall(call);
        if (run.isLarge && !batch.isEmpty) return false;
        // The run has revealed the call's locks. Fetching entries takes none.
        if (!run.isProvisional && !isReady(call)) return false;
        batch.add(call, run);
        return true;
      });
    }
    if (calls.length === 0) return;
    this.#batchCount++;
    this.#scheduleDispatch();
    await this.#commit({ calls, batch, isCompletion: calls.some((call) => call.isCompletion) }, locks);
    this.#batchCount--;
  }

  /** Takes calls by the locks of their last runs, and adds those to `locks`. */
  #takeForLocking(locks: Locks, isReady: (call: Call) => boolean): Call[] {
    return this.#queue.take(MAX_BATCH_CALLS, (call) => {
      if (locks.size >= MAX_BATCH_LOCK_COUNT || !isReady(call)) return false;
      for (const [name, mode] of call.lastRun?.locks ?? []) addLock(locks, name, mode);
      return true;
    });
  }

  /** A call defers to a running batch with conflicting locks for 5% of `timeoutMs`, then queues at the server. */
  #createReadyPredicate(): (call: Call) => boolean {
    const deferralCutoff = performance.now() + this.#timeoutMs * 0.95;
    const running = [...this.#running];
    return (call) => {
      const locks = call.lastRun?.locks;
      if (!locks) return true;
      if (this.#isClaimedByWaiter(call)) return false;
      return call.deadline < deferralCutoff || !running.some((heldLocks) => hasConflict(locks, heldLocks));
    };
  }

  /** True if a waiter, other than the one for `ownLocks`, will run `call`. */
  #isClaimedByWaiter(call: Call, ownLocks: Lock[] = []): boolean {
    for (const locks of this.#awaited.values()) {
      if (needsAllLocks(call, locks) && !locks.every(([key]) => ownLocks.some(([ownKey]) => ownKey === key)))
        return true;
    }
    return false;
  }

  async #runWaiter(name: string, awaitedLocks: Lock[], isCompletion: boolean): Promise<void> {
    const locks: Locks = new Map();
    const waitForCalls = async (session: Session): Promise<Call[]> => {
      await session.query("select wait_for($1, $2)", [
        awaitedLocks.map(([key]) => key),
        awaitedLocks.map(([, mode]) => mode),
      ]);
      this.#awaited.delete(name);
      return this.#takeForLocking(
        locks,
        (call) => needsAllLocks(call, awaitedLocks) && !this.#isClaimedByWaiter(call, awaitedLocks),
      );
    };
    this.#waiterCount++;
    this.#awaited.set(name, awaitedLocks);
    await this.#commit({ calls: [], waitForCalls, isCompletion }, locks);
    // A later waiter may have this name by now.
    if (this.#awaited.get(name) === awaitedLocks) this.#awaited.delete(name);
    this.#waiterCount--;
  }

  async #commit(work: Work, locks: Locks): Promise<void> {
    this.#running.add(locks);
    const retries = await this.#committer.commit(work);
    this.#running.delete(locks);
    this.#retryCalls(retries);
  }

  #retryCalls({ calls, blocked, isAfterError }: Retries): void {
    const immediate: Call[] = [];
    const delayed: Call[] = [];
    for (const call of calls) {
      const lock = blocked.get(call);
      (isAfterError || (lock && !this.#assignWaiter(call, lock)) ? delayed : immediate).push(call);
    }
    this.#requeue(immediate);
    if (delayed.length > 0) setTimeout(() => this.#requeue(delayed), RETRY_MS);
  }

  /** Returns false if every waiter is in use. */
  #assignWaiter(call: Call, lock: Lock): boolean {
    const { conflicts } = call;
    if (conflicts.at(-1)?.join() !== lock.join()) conflicts.push(lock);
    const conflictingLocks = conflicts.length < MAX_SINGLE_LOCK_WAITS ? [lock] : conflicts;
    const keys = new Set(conflictingLocks.map(([key]) => key));
    const locks = [...(call.lastRun?.locks ?? [])]
      .filter(([key]) => keys.has(key))
      .sort(([a], [b]) => (a < b ? -1 : 1));
    const name = JSON.stringify(locks);
    if (this.#awaited.has(name)) return true;
    if (this.#waiterCount >= MAX_WAITER_COUNT) return false;
    void this.#runWaiter(name, locks, call.isCompletion);
    return true;
  }

  #requeue(calls: Call[]): void {
    if (calls.length > 0) this.#queue.requeue(calls);
    this.#scheduleDispatch();
  }
}

function needsLocksFirst(call: Call): boolean {
  return call.rejectionCount >= MAX_OPTIMISTIC_ATTEMPTS;
}

function needsAllLocks({ lastRun }: Call, locks: Lock[]): boolean {
  return locks.every(([key]) => lastRun?.locks.has(key));
}
