import { LRUCache } from "lru-cache";
import type { Identity } from "../../model/call.ts";
import { encodeKeySegment, encodeTenantSegment } from "../keys.ts";
import { computeDigest } from "./digest-index.ts";

const MAX_CACHED_TEXT_LENGTH = 2048;

/** The store keys and salted digests of one conversation's sources. */
export class SourceKeys {
  readonly cursor: string;
  readonly terms: string;
  readonly results: string;
  readonly #prefix: string;
  readonly #recentPairs: { first: string; second: string; digest: string }[] = [];

  constructor(prefix: string) {
    this.#prefix = prefix;
    this.cursor = `${prefix}cursor`;
    this.terms = `${prefix}terms`;
    this.results = `${prefix}results`;
  }

  getPageKey(id: string): string {
    return `${this.#prefix}page:${id}`;
  }

  digest(text: string): string {
    return computeDigest(this.#prefix, text);
  }

  /** For the texts that every call of a turn repeats: its input, and its last two messages. */
  digestRepeatedTexts(first: string, second: string): string {
    for (const pair of this.#recentPairs)
      if (pair.first === first && pair.second === second) return pair.digest;
    const digest = this.digest(`${first}\0${second}`);
    if (first.length + second.length <= MAX_CACHED_TEXT_LENGTH)
      this.#recentPairs.length = Math.min(2, this.#recentPairs.unshift({ first, second, digest }));
    return digest;
  }
}

/** Each call of a conversation needs the same keys. */
const recentKeys = new LRUCache<string, Identity & { keys: SourceKeys }>({ max: 1024 });

/** A call with neither a conversation nor a turn has no sources. */
export function getSourceKeys({ tenant, user, conversation, turn }: Identity): SourceKeys | undefined {
  const id = conversation || turn;
  if (!id) return undefined;
  const recent = recentKeys.get(id);
  if (recent && recent.tenant === tenant && recent.user === user && recent.conversation === conversation)
    return recent.keys;
  const segment = encodeKeySegment(user, conversation, conversation ? undefined : turn);
  // `join` returns a flat string, which each digest copies faster than a concatenation.
  const keys = new SourceKeys(["source:", encodeTenantSegment(tenant), segment, ":"].join(""));
  recentKeys.set(id, { tenant, user, conversation, keys });
  return keys;
}
