// A limit's total for one key, as it is stored.

import type { Retention, Transaction } from "../store/store.ts";
import { type Decimal, subtractDecimals } from "../util/decimal.ts";
import { type BucketHistory, iterateBuckets, type PackedBuckets, packBuckets } from "./bucket-packing.ts";
import { type Bucket, compactBuckets, reconcileClock, sumExpiredBuckets } from "./buckets.ts";
import { encodeKeySegment } from "./keys.ts";
import type { Owner } from "./ownership.ts";

export const LIMIT_PREFIX = "limit/";

/** A total with more unpacked buckets is compacted and packed when it is saved. */
const MAX_UNPACKED_BUCKET_COUNT = 4;

export interface Total extends BucketHistory {
  /** Absent for a limit with `scope: policy`. */
  agent?: string;
  /** The agents that shared it at its last charge. */
  sharedBy?: readonly string[];
  limit: string;
  by?: string;
  tenant?: Owner;
  /** The window of the latest check, in milliseconds. Absent for a limit without `per`. */
  per?: number;
  max: Decimal;
  /** The sum of all buckets, expired ones included. */
  used: Decimal;
  /** Every window that a policy has checked this total against, in ascending order. */
  windows: number[];
  /** A limit without `per` has checked this total, so none of its charges expires. */
  isPermanent?: true;
  /** Its `by` key is derived from the conversation. */
  isPerConversation?: true;
  /** Charges made up to this time may have been evicted. */
  evictedThrough?: number;
}

export interface StoredTotal extends Omit<Total, "windows" | "packedBuckets"> {
  /** Schema version 1 stored none, and identified a bucket by its start. */
  windows?: number[];
  /** Schema version 4 stored the items of `text` as an array. */
  packedBuckets?: PackedBuckets | (number | Decimal)[];
}

const getWatermarkKey = (agent: string | undefined, limit: string): string =>
  `evicted-charges:${encodeKeySegment(agent, limit)}`;

export function decodeTotal(stored: StoredTotal): Total {
  if (Array.isArray(stored.packedBuckets))
    return { ...stored, packedBuckets: { text: stored.packedBuckets.join() } } as Total;
  if (stored.windows) return stored as Total;
  const buckets = stored.buckets.map(([start, end, sum]): Bucket => [start, end, sum, start]);
  const { per } = stored;
  return {
    ...stored,
    buckets,
    ...(per === undefined ? { windows: [], isPermanent: true } : { windows: [per] }),
  } as Total;
}

export function readTotal(tx: Transaction, key: string): Total | undefined {
  const stored = tx.get<StoredTotal>(key);
  return stored && decodeTotal(stored);
}

export function createTotal(
  tx: Transaction,
  key: string,
  { agent, limit, by, isPerConversation }: Pick<Total, "agent" | "limit" | "by" | "isPerConversation">,
): Total {
  // It has each field that a copy will set: a spread that adds a key gives every result its own hidden class.
  const total: Total = {
    agent,
    limit,
    by,
    isPerConversation,
    per: undefined,
    isPermanent: undefined,
    max: "0",
    used: "0",
    windows: [],
    packedBuckets: undefined,
    buckets: [],
  };
  if (tx.wasEvicted(key, { pinnedUntil: 0 }))
    total.evictedThrough = tx.get<number>(getWatermarkKey(agent, limit));
  return total;
}

/** Records that a policy checks `total` against `window`. Returns the same object if that is known. */
export function applyWindow(total: Total, window: number | undefined): Total {
  if (window === undefined) {
    return total.isPermanent && total.per === undefined
      ? total
      : { ...total, per: undefined, isPermanent: true };
  }
  if (total.per === window) return total;
  return { ...total, per: window, windows: [...new Set([...total.windows, window])].sort((a, b) => a - b) };
}

/** Moves every bucket to `buckets`, for a change to the older ones. */
export function unpackTotal(total: Total): Total {
  return { ...total, packedBuckets: undefined, buckets: [...iterateBuckets(total)] };
}

/** Applies `reconcileClock` to the buckets of `total`. Returns the same object if nothing changes. */
export function reconcileTotal(total: Total, now: number): Total {
  if (reconcileClock(total.buckets, total.windows, now) === total.buckets) return total;
  const unpacked = unpackTotal(total);
  return { ...unpacked, buckets: reconcileClock(unpacked.buckets, total.windows, now) };
}

/** The sum of the charges that are inside the window `total.per` at `now`. */
export function getUsedAmount(total: Total, now: number): Decimal {
  const { per, used } = total;
  if (per === undefined) return used;
  return subtractDecimals(used, sumExpiredBuckets(iterateBuckets(total, now - per), per, now));
}

export function saveTotal(tx: Transaction, key: string, total: Total): void {
  tx.set(
    key,
    total.buckets.length > MAX_UNPACKED_BUCKET_COUNT ? packTotal(total) : total,
    getRetention(total),
  );
}

function packTotal(total: Total): Total {
  const buckets = compactBuckets([...iterateBuckets(total)], total.windows);
  const [, lastChargeTime] = buckets.at(-1) as Bucket;
  return { ...total, ...packBuckets(buckets, lastChargeTime - (total.per ?? Infinity)) };
}

/** A total is never pruned: no pruner can know that its clock is right, or that no policy has a longer window. */
function getRetention({
  agent,
  limit,
  by,
  windows,
  isPermanent,
  isPerConversation,
  buckets,
}: Total): Retention {
  if (isPermanent && by === undefined) return "always";
  const [, lastChargeTime] = buckets.at(-1) as Bucket;
  return {
    pinnedUntil: isPermanent ? Infinity : lastChargeTime + (windows.at(-1) as number),
    isUnbounded: isPermanent ?? isPerConversation,
    watermark: { key: getWatermarkKey(agent, limit), value: lastChargeTime },
  };
}
