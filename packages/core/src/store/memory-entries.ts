import { type Committed, getPrunableTime, type Write } from "./changes.ts";
import { EvictionQueue, type QueueItem } from "./eviction-queue.ts";
import type { Retention } from "./store.ts";
import { Tombstones } from "./tombstones.ts";

interface Entry extends Write, QueueItem {
  key: string;
  queue: EvictionQueue<Entry>;
}

export interface MemoryCapacity {
  pinnedBytes: number;
  evictableBytes: number;
  tombstoneBytes: number;
}

const ENTRY_OVERHEAD_BYTES = 200;
const MIN_LARGE_ENTRY_BYTES = 4096;
/** Evicting in bulk amortizes the cost of a sweep. */
const FILL_RATIO_AFTER_SWEEP = 0.8;

function isPinned(retention: Retention): boolean {
  return retention !== "while-room" && retention !== "until-pruned";
}

function isUnbounded(retention: Retention): boolean {
  return typeof retention === "object" && retention.isUnbounded === true;
}

/** The time from which a pinned entry may be removed. */
function getExpiry(retention: Retention): number {
  if (typeof retention === "object") return retention.pinnedUntil;
  return typeof retention === "number" ? retention : Infinity;
}

/** The memory store's key-value state, bounded in size. */
export class MemoryEntries implements Committed {
  readonly #entries = new Map<string, Entry>();
  readonly #keysByPrefix = new Map<string, Set<string>>();
  readonly #watermarks = new Map<string, number>();
  readonly #pinned = new EvictionQueue<Entry>();
  /** Large entries, mostly results, have their own queue so that they cannot displace every small one. */
  readonly #large = new EvictionQueue<Entry>();
  readonly #small = new EvictionQueue<Entry>();
  readonly #tombstones: Tombstones;
  readonly #capacity: MemoryCapacity;
  /** No pinned entry expires before this time. */
  #nextExpiry = Infinity;
  /** The size of the pinned entries that are `isUnbounded`. */
  #unboundedBytes = 0;

  constructor(capacity: MemoryCapacity) {
    this.#capacity = capacity;
    this.#tombstones = new Tombstones(capacity.tombstoneBytes);
  }

  get(key: string): unknown {
    const entry = this.#entries.get(key);
    return entry ? entry.value : this.#watermarks.get(key);
  }

  list(prefix: string): [string, unknown][] {
    return Array.from(this.#keysByPrefix.get(prefix) ?? [], (key) => [key, this.get(key)]);
  }

  wasEvicted(key: string, retention: Retention): boolean {
    return this.#tombstones.has(key, retention);
  }

  /** Frees pinned capacity if `writes` need it. Returns false if they need it and there is none. */
  reserveCapacity(writes: ReadonlyMap<string, Write | undefined>, now: number): boolean {
    const isFull = (): boolean => this.#pinned.byteCount > this.#capacity.pinnedBytes;
    if (!isFull() || ![...writes.values()].some((write) => write && isPinned(write.retention))) return true;
    if (now >= this.#nextExpiry || this.#hasUnboundedExcess()) this.#evictPinned(now);
    return !isFull();
  }

  /** An `undefined` write deletes the key. */
  write(key: string, write: Write | undefined, now: number): void {
    let entry = this.#entries.get(key);
    if (!write) {
      if (entry) this.#delete(entry);
      return;
    }
    const { value, retention } = write;
    const prunableAfter = getPrunableTime(write, now);
    const byteCount = ENTRY_OVERHEAD_BYTES + key.length + estimateHeapBytes(value);
    const evictableQueue = byteCount < MIN_LARGE_ENTRY_BYTES ? this.#small : this.#large;
    const queue = isPinned(retention) ? this.#pinned : evictableQueue;
    if (entry) {
      this.#dequeue(entry);
      entry.value = value;
      entry.retention = retention;
      entry.byteCount = byteCount;
      entry.prunableAfter = prunableAfter;
      entry.queue = queue;
    } else {
      entry = {
        key,
        value,
        retention,
        byteCount,
        prunableAfter,
        queue,
        previous: undefined,
        next: undefined,
      };
      this.#entries.set(key, entry);
      this.#updatePrefixIndex(key, true);
    }
    queue.push(entry);
    if (isUnbounded(retention)) this.#unboundedBytes += byteCount;
    this.#nextExpiry = Math.min(this.#nextExpiry, getExpiry(retention));
    if (this.#getEvictableBytes() > this.#capacity.evictableBytes) this.#evictUnpinned(now);
  }

  /** Examines one entry in each step, and yields whether it was removed. */
  *prune(before: number): Generator<boolean> {
    for (const entry of this.#entries.values()) {
      const isExpired = (entry.prunableAfter ?? Infinity) < before;
      if (isExpired) this.#delete(entry);
      yield isExpired;
    }
  }

  #getEvictableBytes(): number {
    return this.#large.byteCount + this.#small.byteCount;
  }

  #hasUnboundedExcess(): boolean {
    return this.#unboundedBytes > this.#capacity.pinnedBytes / 2;
  }

  /** Evicts from the larger of the two queues, so each is guaranteed about half of the capacity. */
  #evictUnpinned(now: number): void {
    this.#deleteExpired(now);
    while (this.#getEvictableBytes() > this.#capacity.evictableBytes * FILL_RATIO_AFTER_SWEEP) {
      const queue = this.#large.byteCount >= this.#small.byteCount ? this.#large : this.#small;
      this.#evict(queue.oldest as Entry);
    }
  }

  /** Evicts as few `Pinned` entries as frees enough capacity. */
  #evictPinned(now: number): void {
    this.#deleteExpired(now);
    let nextExpiry = Infinity;
    for (const entry of this.#pinned) {
      if (this.#pinned.byteCount <= this.#capacity.pinnedBytes * FILL_RATIO_AFTER_SWEEP) return;
      const { retention } = entry;
      const expiry = getExpiry(retention);
      if (expiry <= now || (isUnbounded(retention) && this.#hasUnboundedExcess())) this.#evict(entry);
      else nextExpiry = Math.min(nextExpiry, expiry);
    }
    this.#nextExpiry = nextExpiry;
  }

  /** Deletes the entries whose retention is a timestamp that has passed. They need no tombstone. */
  #deleteExpired(now: number): void {
    for (const entry of this.#pinned) {
      const { retention } = entry;
      if (typeof retention === "number" && retention <= now) this.#delete(entry);
    }
  }

  #evict(entry: Entry): void {
    const { key, retention } = entry;
    this.#tombstones.add(key, retention);
    if (typeof retention === "object" && retention.watermark) {
      const { key: watermarkKey, value } = retention.watermark;
      this.#watermarks.set(watermarkKey, Math.max(this.#watermarks.get(watermarkKey) ?? value, value));
    }
    this.#delete(entry);
  }

  #delete(entry: Entry): void {
    this.#dequeue(entry);
    this.#entries.delete(entry.key);
    this.#updatePrefixIndex(entry.key, false);
  }

  #dequeue(entry: Entry): void {
    entry.queue.remove(entry);
    if (isUnbounded(entry.retention)) this.#unboundedBytes -= entry.byteCount;
  }

  #updatePrefixIndex(key: string, isPresent: boolean): void {
    for (let end = key.indexOf("/"); end >= 0; end = key.indexOf("/", end + 1)) {
      const prefix = key.slice(0, end + 1);
      const keys = this.#keysByPrefix.get(prefix) ?? new Set();
      if (isPresent) this.#keysByPrefix.set(prefix, keys.add(key));
      else if (keys.delete(key) && keys.size === 0) this.#keysByPrefix.delete(prefix);
    }
  }
}

function estimateHeapBytes(value: unknown): number {
  if (typeof value === "string") return 24 + value.length;
  if (typeof value !== "object" || value === null) return 8;
  let byteCount = 32;
  if (Array.isArray(value)) for (const item of value) byteCount += estimateHeapBytes(item);
  else for (const key in value) byteCount += key.length + estimateHeapBytes(value[key as keyof object]);
  return byteCount;
}
