import { Changes, type Transaction, UnavailableError } from "@checkrein/core/store";
import { ABSENT, type EntryCache } from "./cache.ts";
import { NOT_JSON } from "./errors.ts";
import { computeLocks, getListName, getPrefix, type Lock, type Locks } from "./locks.ts";
import { type Row, toRow } from "./rows.ts";

/** A call that exceeds one of these gets a batch of its own from then on. */
const MAX_SHARED_READ_COUNT = 2000;
const MAX_SHARED_CHARACTER_COUNT = 2 ** 20;
const MAX_SHARED_RUN_MS = 100;

export interface CallOptions {
  nowOverride: number | undefined;
  /** A `performance.now()` time. */
  deadline: number;
  isCompletion: boolean;
}

/** The uncommitted writes of the earlier calls in a batch. `undefined` is a deletion. */
export type PendingRows = ReadonlyMap<string, Row | undefined>;

/** One run of `decide`. */
export interface Run {
  /** By key or list name, the text that the run assumed. It is `undefined` for one of the pending rows. */
  reads: Map<string, string | undefined>;
  rows: Map<string, Row | undefined>;
  events: Changes["events"];
  locks: Locks;
  /** It read an entry that has not been fetched, so it has no rows or events, and must not settle its call. */
  isProvisional: boolean;
  /** The length of the text that the run sends. */
  characterCount: number;
  /** The server may take long over it, so it does not share a batch. */
  isLarge: boolean;
  outcome: { result: unknown } | { thrown: unknown };
}

/** One call of `transact`, from when it is queued until its promise settles. */
export class Call {
  readonly promise: Promise<unknown>;
  readonly deadline: number;
  readonly isCompletion: boolean;
  lastRun: Run | undefined;
  /** The locks that it has failed to acquire, oldest first. */
  readonly conflicts: Lock[] = [];
  /** How many of its commits the server has rejected. */
  rejectionCount = 0;
  maxBatchSize = Number.POSITIVE_INFINITY;
  /** The error that caused its latest retry. */
  lastError: unknown;
  hasReconnected = false;
  readonly #decide: (tx: Transaction) => unknown;
  readonly #cache: EntryCache;
  readonly #nowOverride: number | undefined;
  /** What the server has returned for this call, which the cache may have no capacity for. */
  readonly #fetched = new Map<string, string>();
  /** One outdated fact makes its neighbours suspect. Trusting them would cost a round trip for each. */
  readonly #stalePrefixes = new Set<string>();
  #resolve!: (result: unknown) => void;
  #reject!: (error: unknown) => void;

  constructor(decide: (tx: Transaction) => unknown, cache: EntryCache, options: CallOptions) {
    this.#decide = decide;
    this.#cache = cache;
    this.#nowOverride = options.nowOverride;
    this.deadline = options.deadline;
    this.isCompletion = options.isCompletion;
    this.promise = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
  }

  /** The text that an entry is assumed to have, or `undefined` if it must be fetched. */
  guessText(name: string): string | undefined {
    const fetched = this.#fetched.get(name);
    if (fetched === undefined && this.#stalePrefixes.size > 0 && this.#stalePrefixes.has(getPrefix(name)))
      return undefined;
    return this.#cache.get(name) ?? fetched;
  }

  addFetched(name: string, text: string, wasStale: boolean): void {
    this.#fetched.set(name, text);
    if (wasStale) this.#stalePrefixes.add(getPrefix(name));
  }

  run(clock: number, pendingRows: PendingRows): Run {
    const startedAt = performance.now();
    const reads: Run["reads"] = new Map();
    const values = new Map<string, unknown>();
    let isProvisional = false;
    let isCorrupt = false;

    const readValue = (name: string): unknown => {
      if (reads.has(name)) return values.get(name);
      const isPending = pendingRows.has(name);
      const text = isPending ? (pendingRows.get(name)?.json ?? ABSENT) : this.guessText(name);
      reads.set(name, isPending ? undefined : (text ?? ABSENT));
      if (text === undefined) isProvisional = true;
      try {
        if (text) values.set(name, JSON.parse(text));
      } catch {
        // Not thrown here, where a rule could absorb the error.
        isCorrupt = true;
      }
      return values.get(name);
    };
    const changes = new Changes(this.#nowOverride ?? clock, {
      // An invalid key, such as a mistyped id, reads as absent in every store.
      get: (key) => (isValidKey(key) ? readValue(key) : undefined),
      list(prefix) {
        const entries = new Map(
          readValue(getListName(validateKey(prefix))) as [string, unknown][] | undefined,
        );
        for (const [key, row] of pendingRows) {
          if (!key.startsWith(prefix)) continue;
          entries.set(key, readValue(key));
          if (!row) entries.delete(key);
        }
        return [...entries];
      },
      willRerun: () => isProvisional,
      isFetched: (key) => !isValidKey(key) || pendingRows.has(key) || this.guessText(key) !== undefined,
    });

    const rows: Run["rows"] = new Map();
    let outcome: Run["outcome"];
    try {
      outcome = { result: this.#decide(changes) };
      for (const [key, write] of changes.writes)
        rows.set(validateKey(key), write && toRow(write, changes.now, this.#nowOverride === undefined));
    } catch (thrown) {
      outcome = { thrown };
    }
    if (isCorrupt) outcome = { thrown: new UnavailableError(NOT_JSON) };
    if ("thrown" in outcome) rows.clear();
    const locks = computeLocks(reads.keys(), rows.keys());
    if (isProvisional) rows.clear();
    const events = isProvisional || "thrown" in outcome ? [] : changes.events;

    const characterCount = countCharacters({ reads, rows, events });
    const isLarge = reads.size > MAX_SHARED_READ_COUNT || characterCount > MAX_SHARED_CHARACTER_COUNT;
    if (isLarge || performance.now() - startedAt > MAX_SHARED_RUN_MS) this.maxBatchSize = 1;
    this.lastRun = { reads, rows, events, locks, isProvisional, characterCount, isLarge, outcome };
    return this.lastRun;
  }

  /** Settles `promise` with the outcome of the last run, which the server has committed. */
  finish(): void {
    const { outcome } = this.lastRun as Run;
    if ("thrown" in outcome) this.#reject(outcome.thrown);
    else this.#resolve(outcome.result);
  }

  fail(error: unknown): void {
    this.#reject(error);
  }
}

function countCharacters({ reads, rows, events }: Pick<Run, "reads" | "rows" | "events">): number {
  let count = 0;
  for (const text of reads.values()) count += text?.length ?? 0;
  for (const row of rows.values()) count += row?.json.length ?? 0;
  for (const { text } of events) count += text.length;
  return count;
}

/** A key that PostgreSQL rejects would fail its whole batch, and one that it alters could collide with another. */
function isValidKey(key: string): boolean {
  return Buffer.byteLength(key) < 1000 && !/[\0\p{Surrogate}]/u.test(key);
}

function validateKey(key: string): string {
  if (isValidKey(key)) return key;
  throw new RangeError("A store's key must be a well-formed string without NUL, under 1,000 bytes.");
}
