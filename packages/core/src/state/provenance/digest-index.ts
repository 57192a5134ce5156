// A set of digests in a bounded number of store entries.
import { hash } from "node:crypto";
import type { Transaction } from "../../store/store.ts";

/** 72 bits, so that nobody can construct a value with a trusted value's digest. */
const DIGEST_LENGTH = 12;
const FAN_OUT = 16;
/** The record count at which a node of each level moves its records to its children. Leaves have no limit. */
const NODE_CAPACITIES = [128, 256];
/** A node keeps about this many pointers for one digest, the latest ones. */
const MAX_POINTER_COUNT = 8;

interface Node {
  /** Concatenated. Each is a digest and, if the index has pointers, a pointer. */
  records: string;
  hasChildren?: true;
}

/** `salt` separates conversations, so that equal digests do not reveal equal values across them. */
export function computeDigest(salt: string, text: string): string {
  // UTF-8 would encode every unpaired surrogate alike.
  const input = text.isWellFormed() ? salt + text : JSON.stringify(salt + text);
  return hash("sha256", input, "base64url").slice(0, DIGEST_LENGTH);
}

/**
 * A buffered hash trie of three levels. Most writes change only the root, and a lookup reads at most three
 * keys. No write has more than 273 keys, each of which costs PostgreSQL a lock. Pruning or evicting a node
 * only loses records.
 */
export class DigestIndex {
  readonly #tx: Transaction;
  readonly #rootKey: string;
  readonly #recordLength: number;

  constructor(tx: Transaction, rootKey: string, { hasPointers }: { hasPointers: boolean }) {
    this.#tx = tx;
    this.#rootKey = rootKey;
    this.#recordLength = DIGEST_LENGTH * (hasPointers ? 2 : 1);
  }

  has(digest: string): boolean {
    return this.#searchPath(digest, (records) => records.includes(digest));
  }

  /** The pointers that were added with `digest`. */
  listPointers(digest: string): string[] {
    const pointers: string[] = [];
    this.#searchPath(digest, (records) => {
      for (const offset of findOffsets(records, digest))
        pointers.push(records.slice(offset + DIGEST_LENGTH, offset + this.#recordLength));
      return false;
    });
    return pointers;
  }

  /** `records` are distinct. A pointer is a digest too. */
  add(records: readonly string[]): void {
    if (records.length > 0) this.#addToNode(this.#rootKey, 0, records);
  }

  /** Reads the nodes that most additions change, so that the store fetches them in one round trip. */
  prefetch(): void {
    this.#tx.get(this.#rootKey);
    for (let child = 0; child < FAN_OUT; child++) {
      const key = this.#rootKey + child.toString(FAN_OUT);
      if (this.#tx.isFetched?.(key) === false) this.#tx.get(key);
    }
  }

  /** Tests each node that could have `digest`, from the root, until `isMatch` returns true. */
  #searchPath(digest: string, isMatch: (records: string) => boolean): boolean {
    let key = this.#rootKey;
    for (let level = 0; level <= NODE_CAPACITIES.length; level++) {
      const node = this.#tx.get<Node>(key);
      if (node && isMatch(node.records)) return true;
      // A run that will be discarded reads the whole path, so that the store fetches it in one round trip.
      if (!node?.hasChildren && !this.#tx.willRerun?.()) return false;
      key += getChildSuffix(digest, level);
    }
    return false;
  }

  #addToNode(key: string, level: number, records: readonly string[]): void {
    const node = this.#tx.get<Node>(key) ?? { records: "" };
    if (node.records.length / this.#recordLength + records.length <= (NODE_CAPACITIES[level] ?? Infinity)) {
      const merged = this.#mergeRecords(node.records, records);
      this.#tx.set(key, { records: merged, hasChildren: node.hasChildren } satisfies Node, "until-pruned");
      return;
    }
    const distinctRecords = new Set([...this.#splitRecords(node.records), ...records]);
    const recordsByChild = new Map<string, string[]>();
    for (const record of distinctRecords) {
      const suffix = getChildSuffix(record, level);
      const siblings = recordsByChild.get(suffix);
      if (siblings) siblings.push(record);
      else recordsByChild.set(suffix, [record]);
    }
    this.#tx.set(key, { records: "", hasChildren: true } satisfies Node, "until-pruned");
    for (const [suffix, childRecords] of recordsByChild)
      this.#addToNode(key + suffix, level + 1, childRecords);
  }

  #splitRecords(stored: string): string[] {
    const length = this.#recordLength;
    return Array.from({ length: stored.length / length }, (_, index) =>
      stored.slice(index * length, (index + 1) * length),
    );
  }

  #mergeRecords(stored: string, records: readonly string[]): string {
    const added = records.filter((record) => !stored.includes(record));
    let retained = stored;
    if (this.#recordLength > DIGEST_LENGTH) {
      // A common word would otherwise add a pointer for every message.
      for (const record of added) {
        const offsets = findOffsets(retained, record.slice(0, DIGEST_LENGTH));
        const [oldest = 0] = offsets;
        if (offsets.length >= MAX_POINTER_COUNT)
          retained = retained.slice(0, oldest) + retained.slice(oldest + this.#recordLength);
      }
    }
    return retained + added.join("");
  }
}

function getChildSuffix(record: string, level: number): string {
  return (record.charCodeAt(level) % FAN_OUT).toString(FAN_OUT);
}

function findOffsets(stored: string, digest: string): number[] {
  const offsets: number[] = [];
  for (
    let offset = stored.indexOf(digest);
    offset >= 0;
    offset = stored.indexOf(digest, offset + DIGEST_LENGTH)
  )
    offsets.push(offset);
  return offsets;
}
