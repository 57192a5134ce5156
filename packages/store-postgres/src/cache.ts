import { LRUCache } from "lru-cache";

/** The text of an entry that does not exist. No JSON text is empty. */
export const ABSENT = "";

const MAX_ENTRY_COUNT = 50_000;
const MAX_CHARACTER_COUNT = 16 * 2 ** 20;

/** The JSON text that each entry last had. It is only a guess: the server compares it before every commit. */
export type EntryCache = LRUCache<string, string>;

export function createEntryCache(): EntryCache {
  return new LRUCache({
    // Unlike `max`, a size allocates nothing in advance.
    maxSize: MAX_CHARACTER_COUNT,
    sizeCalculation: (json, key) =>
      Math.max(json.length + key.length, Math.ceil(MAX_CHARACTER_COUNT / MAX_ENTRY_COUNT)),
  });
}
