import type { ChainLink, EventBody, EventFilter } from "../model/event.ts";
import type { SearchIndexer } from "./search/indexer.ts";

/**
 * When a store may remove an entry. Pruning is an operator's request; eviction is how a store of bounded
 * size frees capacity.
 *
 * | Retention | Pruned | Evicted |
 * |---|---|---|
 * | `always` | never | never |
 * | a timestamp | after that time | after that time |
 * | `until-pruned` | by the time of its last write | at any time |
 * | `while-room` | never | at any time |
 * | `Pinned` | never | after `pinnedUntil` (see `isUnbounded`), and only to make room for another pinned entry |
 */
export type Retention = "always" | "while-room" | "until-pruned" | number | Pinned;

export interface Pinned {
  pinnedUntil: number;
  /** Such entries accumulate without limit, so the oldest are evicted early once they use half of the capacity. */
  isUnbounded?: true;
  /** On eviction, the number stored under `key` is raised to at least `value`. */
  watermark?: { key: string; value: number };
}

/** The event fields that a store can filter by. They duplicate fields of the event's `text`. */
export interface EventIndex extends Pick<EventBody, "time" | "type" | keyof EventFilter> {
  /** The names of the rules in the event's `warnings`, encoded as one string. */
  warningNames?: string;
}

export interface EventDraft extends EventIndex {
  /** The `EventBody` as JSON. It is hashed, so it must be stored and returned byte for byte. */
  text: string;
  /** Set by the store, through its `Chain`. */
  link?: ChainLink;
}

export interface StoredEvent extends EventIndex, ChainLink {
  text: string;
  /** A decimal integer that increases in the order of `events`. */
  cursor: string;
}

/** Keys are well-formed strings without NUL, under 1,000 bytes. Values are JSON, and are never mutated. */
export interface Transaction {
  /** The `now` passed to `transact`, or else the store's clock. */
  readonly now: number;
  /** Includes this transaction's own writes. */
  get<Value>(key: string): Value | undefined;
  /** The entries under a prefix that ends in `/`, in any order. It may omit this transaction's writes. */
  list<Value>(prefix: string): [key: string, value: Value][];
  /**
   * True if an entry written with `retention` may have been evicted from `key`, or from under it if `key`
   * ends in `/`. False positives are allowed. A store that never evicts returns false.
   */
  wasEvicted(key: string, retention: Retention): boolean;
  /**
   * True if this run has read a key that the store has not fetched, so that it will be discarded. `decide`
   * then skips expensive work and ignores blocks, to read every key that its last run may need. Omitted by a
   * store that reads synchronously.
   */
  willRerun?(): boolean;
  /** False if reading `key` returns `undefined` only because the store has not fetched it. */
  isFetched?(key: string): boolean;
  /** `prunableAfter` lets pruning remove an entry that `retention` would keep. A store may ignore it. */
  set(key: string, value: unknown, retention: Retention, prunableAfter?: number): void;
  delete(key: string): void;
  record(event: EventDraft): void;
}

export interface TransactOptions {
  /** It records a handler that has run, so a store serves it before the transactions that may still block. */
  isCompletion?: boolean;
}

export interface EntryPage {
  after?: string;
  limit: number;
  /** A store that parses its values ends the page early, once the length of their JSON has reached this. */
  maxLength?: number;
}

export interface EpochRange {
  /** Inclusive. */
  since?: number;
  /** Exclusive. */
  until?: number;
}

export interface StoreQuery extends EventFilter, EpochRange {
  /** Matches the events of any of these tenants. */
  tenants?: readonly string[];
  /** Matches an event whose `warningNames` contains this substring. */
  warningNamesPart?: string;
  /**
   * A store may omit an event whose `text` is ASCII, has no `\u` escape, and in lower case lacks one of these
   * substrings. It lets a search skip most of the events that are not indexed.
   */
  textParts?: readonly string[];
  /** Cursors, both exclusive. Paging with `after` skips no event, even one that commits late. */
  after?: string;
  before?: string;
  limit: number;
  /** Selects the last `limit` matches instead of the first. The result is still oldest first. */
  newest?: boolean;
  /** The caller reads only each event's `cursor`, link and `text`, so a store may omit its other fields. */
  isTextOnly?: boolean;
}

export interface TallyQuery extends EpochRange, Pick<EventFilter, "agent" | "tenant"> {}

/** The number of events of one kind in one hour. */
export interface Tally
  extends Pick<EventIndex, "type" | "agent" | "tool" | "verdict" | "rule" | "ruleName" | "warningNames"> {
  /** The start of the hour, in milliseconds since 1970. */
  hour: number;
  /** The query's `tenant`. Without one, a tally is the sum over all tenants. */
  tenant?: string;
  count: number;
}

/**
 * Persists state and events, and makes no decisions. Every method returns or fails within a bounded time,
 * and recovers without a restart once the cause of a failure is gone.
 */
export interface Store {
  /** Without one, a search scans the log. */
  readonly searchIndexer?: SearchIndexer;
  /**
   * Runs `decide`, then commits its writes and events atomically, isolated from other transactions on the
   * keys that it read, set or deleted. If `decide` throws, nothing is written and no other transaction is
   * affected.
   *
   * `decide` is pure, so a store may run it several times and commit the last run. A store that cannot
   * read synchronously returns `undefined` for a key that it has not fetched, discards that run, fetches
   * the key, and runs `decide` again.
   */
  transact<Result>(
    decide: (tx: Transaction) => Result,
    now?: number,
    options?: TransactOptions,
  ): Result | Promise<Result>;
  /** The entries under a prefix that ends in `/`, in key order, after the key `after`. */
  list<Value>(prefix: string, page: EntryPage): Promise<[key: string, value: Value][]>;
  /** Oldest first. Each chain's events are returned in their stored order. */
  events(query: StoreQuery): Promise<StoredEvent[]>;
  tally(query: TallyQuery): Promise<Tally[]>;
  /** The last removed link of each chain whose leading events were pruned or evicted. */
  anchors(): Promise<ChainLink[]>;
  /**
   * Removes each chain's leading events older than `before`, `until-pruned` entries last written before
   * it, and entries whose retention or `prunableAfter` is a timestamp before it.
   */
  prune(before: number): Promise<{ events: number; entries: number }>;
  /** Waits for accepted operations, then releases the store's resources. */
  close(): Promise<void>;
}
