import type { Store } from "@checkrein/core";
import { REDACTED } from "@checkrein/core/internal/authoring";
import type { Retention, Transaction } from "@checkrein/core/store";
import { LRUCache } from "lru-cache";

const ENTRY_BYTES = 200;
const SCOPE_BYTES = 900;
/** The rest of `maxBytes` is left for the current scope. */
const IDLE_FRACTION = 0.8;
const FILTER_INDEX_BITS = 27;
/** Histories, markers and indexes that no decision of a replay reads. */
const UNREAD_KEY = /^(?:history:|fact-marker:|conversation-approval:|unconcluded\/|waiting\/)/;

/** The state of one conversation, or of one turn that has no conversation. */
export class Scope {
  readonly entries = new Map<string, unknown>();
  /** For each of its turns, whether that turn's loop counts are known. */
  readonly turns = new Map<string, "exact" | "inexact" | "evicted">();
  /** The names of facts that are incomplete in the record. */
  readonly missingFacts = new Set<string>();
  /** The sources for `provenance` that are incomplete in the record. */
  readonly missingSources = new Set<string>();
  /** True when an earlier scope of this name was evicted, with its facts and labels. */
  readonly wasEvicted: boolean;
  bytes = SCOPE_BYTES;

  constructor(wasEvicted: boolean) {
    this.wasEvicted = wasEvicted;
  }

  /** True if a new scope would be equal to it. */
  get isEmpty(): boolean {
    return this.entries.size + this.turns.size + this.missingFacts.size + this.missingSources.size === 0;
  }

  hasLabel(label: string): boolean {
    for (const [key, value] of this.entries)
      if (key.startsWith("labels:")) return (value as string[]).includes(label);
    return false;
  }
}

/** The fields of a limit's stored total that depend on the clock. */
interface StoredTotal {
  per?: number;
  buckets: [start: number, end: number, sum: string, id: number, fallbackEnd?: number][];
}

type UndoRecord = [table: Map<string, unknown>, key: string, value: unknown];

/**
 * The store for one replay. It keeps no events, supports rollback, and drops a conversation's state when its
 * transcript ends. A log marks no such end, so beyond `maxBytes` the least recently used conversations are
 * evicted, and marked if they return. Budgets and workflows are never evicted.
 */
export class ReplayStore implements Store, Transaction {
  now = 0;
  /** False for transcripts, whose times go back when they are not in order. */
  isClockReliable = true;
  scope = new Scope(false);
  /** While true, stored facts are wrapped so that reading a redacted value is detected. */
  tracksRedactedWrites = false;
  /** True when a rule has read a redacted fact since the savepoint. */
  hasReadRedacted = false;
  /** True when a rule has read an absent fact, or listed facts, since the savepoint. */
  hasMissedFact = false;
  /** True when a total read since the savepoint had a charge later than `now`. */
  hasSeenLaterCharge = false;
  readonly #maxIdleBytes: number;
  readonly #shared = new Map<string, unknown>();
  /** Every scope except the current one, whose size is still changing. */
  readonly #idleScopes: LRUCache<string, Scope>;
  /** A Bloom filter of evicted scopes and turns. A false positive only makes a verdict `unknown`. */
  #evictionFilter: Uint8Array | undefined;
  #undo: UndoRecord[] = [];
  #name: string | undefined;

  constructor(maxBytes = Number.MAX_SAFE_INTEGER) {
    this.#maxIdleBytes = Math.floor(maxBytes * IDLE_FRACTION) + 1;
    this.#idleScopes = new LRUCache({
      maxSize: this.#maxIdleBytes,
      sizeCalculation: (scope) => scope.bytes,
      dispose: (scope, name, reason) => {
        if (reason === "evict") this.#markEvicted(name, scope);
      },
    });
  }

  /** Selects the scope that later decisions read and write. */
  enterScope({ conversation, turn }: { conversation?: string; turn?: string }): void {
    if (this.#name !== undefined && this.scope.bytes > this.#maxIdleBytes) {
      this.#markEvicted(this.#name, this.scope);
      this.#name = undefined;
    }
    const name = conversation ?? (turn ? `\0${turn}` : "");
    if (name !== this.#name) {
      const cached = this.#idleScopes.get(name);
      this.#idleScopes.delete(name);
      if (this.#name !== undefined && !this.scope.isEmpty) this.#idleScopes.set(this.#name, this.scope);
      this.#name = name;
      this.scope = cached ?? new Scope(name !== "" && this.#wasEvicted(name));
    }
    const { turns, wasEvicted } = this.scope;
    if (!turn || turns.has(turn)) return;
    turns.set(turn, wasEvicted && this.#wasEvicted(`${name}\0${turn}`) ? "evicted" : "exact");
  }

  dropScope(name: string): void {
    this.#idleScopes.delete(name);
    if (name === this.#name) this.#name = undefined;
  }

  setSavepoint(): void {
    this.#undo = [];
    this.hasReadRedacted = false;
    this.hasMissedFact = false;
    this.hasSeenLaterCharge = false;
  }

  /** Undoes every write since the savepoint. */
  rollBack(): void {
    for (const [table, key, value] of this.#undo.reverse()) {
      if (value === undefined) table.delete(key);
      else table.set(key, value);
    }
    this.setSavepoint();
  }

  /** Runs `read`, on which no verdict depends, and ignores the redacted and absent facts that it reads. */
  readUntracked<Result>(read: () => Result): Result {
    const { hasReadRedacted, hasMissedFact } = this;
    const result = read();
    this.hasReadRedacted = hasReadRedacted;
    this.hasMissedFact = hasMissedFact;
    return result;
  }

  transact<Result>(decide: (tx: Transaction) => Result): Result {
    return decide(this);
  }

  get<Value>(key: string): Value | undefined {
    const value = this.scope.entries.get(key) ?? this.#shared.get(key);
    if (value === undefined) this.hasMissedFact ||= key.startsWith("fact:");
    else if (key.startsWith("limit/") && !this.isClockReliable)
      return this.#readUnorderedTotal(value as StoredTotal) as Value;
    return value as Value | undefined;
  }

  set(key: string, value: unknown, retention: Retention): void {
    if (UNREAD_KEY.test(key)) return;
    if (retention !== "until-pruned" && !/^(?:labels|placeholder):/.test(key)) {
      this.#write(this.#shared, key, value);
      return;
    }
    const isTracked = this.tracksRedactedWrites && Array.isArray(value);
    const previous = this.#write(
      this.scope.entries,
      key,
      isTracked ? this.#trackRedactedValues(value) : value,
    );
    if (previous === undefined) {
      this.scope.bytes += ENTRY_BYTES + estimateBytes(value);
      this.#remove(this.#shared, key);
    } else if (key.startsWith("source:")) this.scope.bytes += estimateBytes(value) - estimateBytes(previous);
  }

  delete(key: string): void {
    this.#remove(this.scope.entries, key);
    this.#remove(this.#shared, key);
  }

  // `Transaction` and `Store` both declare `list`. Only the engine calls it here, and only for facts.
  list(prefix: string): never {
    this.hasMissedFact = true;
    return [...this.scope.entries].filter(([key]) => key.startsWith(prefix)) as never;
  }

  wasEvicted = (): boolean => false;
  record(): void {}
  events = async (): Promise<[]> => [];
  tally = this.events;
  anchors = this.events;
  prune = async (): Promise<{ events: number; entries: number }> => ({ events: 0, entries: 0 });
  close = async (): Promise<void> => {};

  /** Returns the previous value of `key`. */
  #write(table: Map<string, unknown>, key: string, value: unknown): unknown {
    const old = table.get(key);
    this.#undo.push([table, key, old]);
    table.set(key, value);
    return old;
  }

  #remove(table: Map<string, unknown>, key: string): void {
    const old = table.get(key);
    if (old === undefined) return;
    this.#undo.push([table, key, old]);
    table.delete(key);
  }

  /**
   * The engine treats a time that stays behind a total's charges as a corrected clock, and backdates them.
   * A transcript's times are right, so `fallbackEnd` is removed and the total can only be too high.
   */
  #readUnorderedTotal(total: StoredTotal): unknown {
    const { per, buckets } = total;
    if (per === undefined) return total;
    const [, lastChargeTime = 0, , , fallbackEnd] = buckets.at(-1) ?? [];
    this.hasSeenLaterCharge ||= lastChargeTime > this.now;
    return fallbackEnd === undefined
      ? total
      : { ...total, buckets: buckets.map((bucket) => bucket.slice(0, 4)) };
  }

  /** Returns a copy in which reading a redacted value sets `hasReadRedacted`. */
  #trackRedactedValues(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    const copy = Array.isArray(value) ? [] : {};
    for (const [key, inner] of Object.entries(value)) {
      const texts = typeof inner === "object" && inner !== null ? Object.keys(inner) : [String(inner)];
      const get = (): unknown => {
        this.hasReadRedacted = true;
        return inner;
      };
      const isRedacted = texts.some((text) => text.includes(REDACTED));
      Object.defineProperty(copy, key, {
        enumerable: true,
        ...(isRedacted ? { get } : { value: this.#trackRedactedValues(inner) }),
      });
    }
    return copy;
  }

  #markEvicted(name: string, { turns }: Scope): void {
    this.#evictionFilter ??= new Uint8Array(2 ** FILTER_INDEX_BITS / 8);
    const filter = this.#evictionFilter;
    for (const evicted of [name, ...Array.from(turns.keys(), (turn) => `${name}\0${turn}`)]) {
      for (const bit of getFilterBits(evicted))
        filter[bit >> 3] = (filter[bit >> 3] as number) | (1 << (bit & 7));
    }
  }

  #wasEvicted(name: string): boolean {
    const filter = this.#evictionFilter;
    return !!filter && getFilterBits(name).every((bit) => (filter[bit >> 3] as number) & (1 << (bit & 7)));
  }
}

/** Four bit indexes from two multiplicative hashes, using their well-mixed high bits. */
function getFilterBits(name: string): number[] {
  let [first, step] = [1, 1];
  for (let index = 0; index < name.length; index++) {
    first = Math.imul(first ^ (first >>> 15) ^ name.charCodeAt(index), 0x9e3779b1);
    step = Math.imul(step ^ (step >>> 13) ^ name.charCodeAt(index), 0x85ebca6b);
  }
  return [0, 1, 2, 3].map((i) => (first + i * step) >>> (32 - FILTER_INDEX_BITS));
}

/** The approximate heap size of a stored value. */
function estimateBytes(value: unknown): number {
  if (typeof value !== "object" || value === null) return typeof value === "string" ? 24 + value.length : 8;
  return Object.values(value).reduce<number>((bytes, inner) => bytes + 8 + estimateBytes(inner), 32);
}
