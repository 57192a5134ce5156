// The store as a job on the main thread sees it. A small request can still read a large record, or be one of many.
import { setImmediate as waitForNextIteration } from "node:timers/promises";
import { APPROVAL_PREFIX, observeWork, SEARCH_PREFIX } from "@checkrein/core/internal/engine";
import type {
  EntryPage,
  EventDraft,
  Retention,
  Store,
  Transaction,
  TransactOptions,
} from "@checkrein/core/store";
import type { KeyLock, KeyLocks } from "./key-locks.ts";
import { listInSteps, type ReadStep } from "./stepped-list.ts";
import { weighValue } from "./weight.ts";

const MAX_READ_WEIGHT = 128 * 1024;
/** A repeated read is not parsed again, so it costs about as much as a scan of the value. */
const REPEATED_READ_FACTOR = 1 / 128;
/** A tenth of one expression's work budget. */
const MAX_STEP_COUNT = 1_000_000;
const MAX_EVENT_PAGE_LENGTH = 2 ** 20;
/** The time that decisions may take in one iteration of the event loop, before the rest wait for the next. */
const TIME_SLICE_MS = 25;

/** The job reads or computes more than the main thread may, so it must run in a worker. Its transaction wrote nothing. */
export class InlineLimitError extends Error {
  /** The key of the largest entry that was read, or the prefix of a list. It is empty for any other cause. */
  readonly key: string;

  constructor(key = "") {
    super("A job is too large for the main thread.");
    this.key = key;
  }
}

/** Rolls back a transaction, to run it again after `ready`. */
class Postponement {
  readonly ready: Promise<void>;

  constructor(ready: Promise<void>) {
    this.ready = ready;
  }
}

/** Rolls back a transaction that writes a key of `lock`. */
class LockConflict {
  readonly lock: KeyLock;

  constructor(lock: KeyLock) {
    this.lock = lock;
  }
}

/** A transaction that writes a key in `locks` waits for its release, but never for a second lock. */
export function createInlineStore(store: Store, readStep: ReadStep, locks?: KeyLocks): Store {
  let spentMs = 0;
  let nextSlice: Promise<void> | undefined;

  function runDecision<Result>(decide: (tx: Transaction) => Result, tx: MeteredTransaction): Result {
    nextSlice ??= waitForNextIteration().then(() => {
      spentMs = 0;
      nextSlice = undefined;
    });
    if (spentMs > TIME_SLICE_MS) throw new Postponement(nextSlice);
    const start = performance.now();
    try {
      return tx.run(decide);
    } finally {
      spentMs += performance.now() - start;
    }
  }

  async function runTransaction<Result>(
    decide: (tx: Transaction) => Result,
    now: number | undefined,
    options: TransactOptions | undefined,
    locks?: KeyLocks,
  ): Promise<Result> {
    for (;;) {
      try {
        return await store.transact(
          (tx) => runDecision(decide, new MeteredTransaction(tx, locks)),
          now,
          options,
        );
      } catch (error) {
        if (locks && error instanceof LockConflict)
          return locks.retryAfter(error.lock, () => runTransaction(decide, now, options));
        if (!(error instanceof Postponement)) throw error;
        await error.ready;
      }
    }
  }

  return {
    searchIndexer: store.searchIndexer,
    transact: (decide, now, options) => runTransaction(decide, now, options, locks),
    list: listInSteps(async <Value>(prefix: string, page: EntryPage) => {
      const entries = await readStep<Value>(prefix, page);
      // Whole approvals are redacted when they are listed, so a step of them counts as one entry.
      if (hasLargeEntry(prefix === APPROVAL_PREFIX ? [[prefix, entries]] : entries))
        throw new InlineLimitError(prefix);
      return entries;
    }),
    async events(query) {
      const events = await store.events(query);
      const length = events.reduce((sum, { text }) => sum + text.length, 0);
      if (length > MAX_EVENT_PAGE_LENGTH) throw new InlineLimitError();
      return events;
    },
    tally: (query) => store.tally(query),
    anchors: () => store.anchors(),
    prune: (before) => store.prune(before),
    close: () => store.close(),
  };
}

/** The search index has large entries, which are not redacted or serialized. */
function weighEntry(key: string, value: unknown): number {
  return value === undefined || key.startsWith(SEARCH_PREFIX) ? 0 : weighValue(value, MAX_READ_WEIGHT);
}

function hasLargeEntry(entries: [key: string, value: unknown][]): boolean {
  return entries.some(([key, value]) => weighEntry(key, value) > MAX_READ_WEIGHT);
}

/** Aborts a decision that reads or computes too much, or writes a key that a worker has locked. */
class MeteredTransaction implements Transaction {
  readonly now: number;
  readonly #tx: Transaction;
  readonly #locks: KeyLocks | undefined;
  readonly #readKeys = new Set<string>();
  #weight = 0;
  #largestEntry = { key: "", weight: 0 };
  #stepCount = 0;
  #abortReason: InlineLimitError | LockConflict | undefined;

  constructor(tx: Transaction, locks: KeyLocks | undefined) {
    this.now = tx.now;
    this.#tx = tx;
    this.#locks = locks;
  }

  /** A rule turns an error into a verdict, so the reason for aborting replaces whatever `decide` made of it. */
  run<Result>(decide: (tx: Transaction) => Result): Result {
    let result: Result;
    try {
      result = observeWork(
        (stepCount) => this.#countSteps(stepCount),
        () => decide(this),
      );
    } catch (error) {
      throw this.#abortReason ?? error;
    }
    if (this.#abortReason) throw this.#abortReason;
    return result;
  }

  get<Value>(key: string): Value | undefined {
    if (this.#abortReason) throw this.#abortReason;
    const value = this.#tx.get<Value>(key);
    const weight = weighEntry(key, value);
    if (weight > this.#largestEntry.weight) this.#largestEntry = { key, weight };
    this.#weight += this.#readKeys.has(key) ? weight * REPEATED_READ_FACTOR : weight;
    if (weight > 0) this.#readKeys.add(key);
    if (this.#weight > MAX_READ_WEIGHT) this.#abortAsLarge(this.#largestEntry.key);
    return value;
  }

  list<Value>(prefix: string): [key: string, value: Value][] {
    const entries = this.#tx.list<Value>(prefix);
    if (hasLargeEntry(entries)) this.#abortAsLarge(prefix);
    return entries;
  }

  wasEvicted(key: string, retention: Retention): boolean {
    return this.#tx.wasEvicted(key, retention);
  }

  willRerun(): boolean {
    return this.#tx.willRerun?.() ?? false;
  }

  isFetched(key: string): boolean {
    return this.#tx.isFetched?.(key) ?? true;
  }

  set(key: string, value: unknown, retention: Retention, prunableAfter?: number): void {
    this.#abortIfLocked(key);
    this.#tx.set(key, value, retention, prunableAfter);
  }

  delete(key: string): void {
    this.#abortIfLocked(key);
    this.#tx.delete(key);
  }

  record(event: EventDraft): void {
    this.#tx.record(event);
  }

  #abortIfLocked(key: string): void {
    const lock = this.#locks?.findLock(key);
    if (lock) this.#abortReason ??= new LockConflict(lock);
  }

  #countSteps(stepCount: number): boolean {
    this.#stepCount += stepCount;
    if (this.#stepCount > MAX_STEP_COUNT) this.#abortReason ??= new InlineLimitError();
    return !this.#abortReason;
  }

  #abortAsLarge(key: string): never {
    this.#abortReason ??= new InlineLimitError(key);
    throw this.#abortReason;
  }
}
