// The store keys of the search index. A segment's entries end in its first cursor, so they list in order.
import type { Segment } from "./segment.ts";

export const SEARCH_PREFIX = "search/";
export const HEAD_PREFIX = `${SEARCH_PREFIX}head/`;
/** The cursor of the last indexed event. */
export const HEAD_KEY = `${HEAD_PREFIX}cursor`;
export const SEGMENT_PREFIX = `${SEARCH_PREFIX}segment/`;

export const getShardPrefix = (shardNumber: number): string => `${SEARCH_PREFIX}${shardNumber}/`;

export function getSegmentKey(prefix: string, { first }: Pick<Segment, "first">): string {
  return prefix + String(first).padStart(15, "0");
}
