import { BloomFilter, createKeyHasher, type KeyHashes, RotatingBloomFilter } from "./bloom-filter.ts";
import type { Retention } from "./store.ts";

/** At this load, about 1 lookup in 170,000 is a false positive. */
const WARNING_LOAD = 2;

/**
 * The keys that the memory store has evicted, so that missing state is not mistaken for state that never
 * existed. The tombstone of an entry that pruning would keep is permanent. That of an `until-pruned` entry
 * is dropped after many later evictions, which has the effect of pruning the entry.
 */
export class Tombstones {
  readonly #permanent: BloomFilter;
  readonly #recent: RotatingBloomFilter;
  /** Created at the first eviction: a store may be created at module scope, where workerd forbids random values. */
  #hashKey: ((key: string) => KeyHashes) | undefined;
  #hasWarned = false;

  constructor(maxBytes: number) {
    this.#permanent = new BloomFilter(maxBytes * 0.75);
    this.#recent = new RotatingBloomFilter(maxBytes * 0.25);
  }

  add(key: string, retention: Retention): void {
    const filter = this.#selectFilter(retention);
    this.#hashKey ??= createKeyHasher();
    filter.add(this.#hashKey(key));
    const prefix = key.slice(0, key.lastIndexOf("/") + 1);
    if (prefix && !this.has(prefix, retention)) filter.add(this.#hashKey(prefix));

    if (this.#hasWarned || this.#permanent.load < WARNING_LOAD) return;
    this.#hasWarned = true;
    process.emitWarning(
      "The memory store has evicted more keys than it can distinguish from new ones, so a rising share of " +
        "new keyed calls will not run. Use a durable store, or raise maxBytes.",
      "CheckreinWarning",
    );
  }

  has(key: string, retention: Retention): boolean {
    return this.#hashKey !== undefined && this.#selectFilter(retention).has(this.#hashKey(key));
  }

  #selectFilter(retention: Retention): BloomFilter | RotatingBloomFilter {
    return retention === "until-pruned" ? this.#recent : this.#permanent;
  }
}
