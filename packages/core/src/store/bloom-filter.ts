import { computeFingerprint } from "../util/fingerprint.ts";

const MIN_FILTER_BYTES = 2 ** 20;
const MAX_FILTER_BYTES = 2 ** 29;
/** Together they give about 4 false positives in 100 million lookups. */
const PROBE_COUNT = 8;
const BITS_PER_KEY = 64;

/** Two hashes of a key, from which every probe is derived. */
export type KeyHashes = readonly [start: number, step: number];

/** The seeds are random, so that a caller cannot choose keys that collide with another's. */
export function createKeyHasher(): (key: string) => KeyHashes {
  const [startSeed, stepSeed] = crypto.getRandomValues(new Int32Array(2));
  return (key) => [computeFingerprint(key, startSeed), computeFingerprint(key, stepSeed) | 1];
}

/** A set of keys in constant memory. It has false positives and no false negatives. */
export class BloomFilter {
  readonly #byteLength: number;
  /** Allocated at the first insertion, since most stores never evict. */
  #bits: Uint8Array | undefined;
  #keyCount = 0;

  constructor(byteLength: number) {
    this.#byteLength = Math.min(Math.max(Math.floor(byteLength), MIN_FILTER_BYTES), MAX_FILTER_BYTES);
  }

  /** The number of keys, as a multiple of the number that the filter is sized for. */
  get load(): number {
    return (this.#keyCount * BITS_PER_KEY) / (this.#byteLength * 8);
  }

  add(key: KeyHashes): void {
    this.#bits ??= new Uint8Array(this.#byteLength);
    for (let probe = 0; probe < PROBE_COUNT; probe++) {
      const index = this.#getBitIndex(key, probe);
      this.#bits[index >>> 3] = (this.#bits[index >>> 3] as number) | (1 << (index & 7));
    }
    this.#keyCount++;
  }

  has(key: KeyHashes): boolean {
    const bits = this.#bits;
    if (!bits) return false;
    for (let probe = 0; probe < PROBE_COUNT; probe++) {
      const index = this.#getBitIndex(key, probe);
      if (((bits[index >>> 3] as number) & (1 << (index & 7))) === 0) return false;
    }
    return true;
  }

  #getBitIndex([start, step]: KeyHashes, probe: number): number {
    // Similar keys have similar hashes, so the bits are mixed.
    let hash = start + Math.imul(probe, step);
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    return ((hash ^ (hash >>> 16)) >>> 0) % (this.#byteLength * 8);
  }
}

/** Holds the most recently added keys in two generations, so its false-positive rate never rises. */
export class RotatingBloomFilter {
  readonly #generationBytes: number;
  #current: BloomFilter;
  #previous: BloomFilter | undefined;

  constructor(byteLength: number) {
    this.#generationBytes = byteLength / 2;
    this.#current = new BloomFilter(this.#generationBytes);
  }

  add(key: KeyHashes): void {
    if (this.#current.load >= 1) {
      this.#previous = this.#current;
      this.#current = new BloomFilter(this.#generationBytes);
    }
    this.#current.add(key);
  }

  has(key: KeyHashes): boolean {
    return this.#current.has(key) || this.#previous?.has(key) === true;
  }
}
