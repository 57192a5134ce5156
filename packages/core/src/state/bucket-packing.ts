// The stored form of a total's older buckets. Most charges change none of them, so they are kept in one
// string, which a store copies without formatting or parsing its numbers.
import { addDecimals } from "../util/decimal.ts";
import type { Bucket } from "./buckets.ts";

export interface PackedBuckets {
  /** Four comma-separated items for each bucket: `start`, `end`, sum and `id`. All but the sum are relative to the previous bucket. */
  text: string;
  /** The leading buckets that had expired when they were packed, so that a check need not parse them. */
  expired?: PackedPrefix;
}

/** The first `length` characters of a text. `bucket` is their last bucket, with the sum of them all. */
interface PackedPrefix {
  length: number;
  bucket: Bucket;
}

export interface BucketHistory {
  /** The buckets that precede `buckets`. */
  packedBuckets?: PackedBuckets;
  buckets: Bucket[];
}

const EMPTY_PREFIX: PackedPrefix = { length: 0, bucket: [0, 0, "0", 0] };

/**
 * The newest bucket is not packed, and neither are those from the first that has a `fallbackEnd`. A bucket
 * that ends by `cutoff` has expired.
 */
export function packBuckets(buckets: readonly Bucket[], cutoff: number): Required<BucketHistory> {
  const items: string[] = [];
  let expired = EMPTY_PREFIX;
  let previous = EMPTY_PREFIX.bucket;
  let isExpired = true;
  for (const bucket of buckets.slice(0, -1)) {
    if (bucket[4] !== undefined) break;
    const [start, end, sum, id] = bucket;
    const item = `${start - previous[0]},${end - previous[1]},${sum},${id - previous[3]}`;
    items.push(item);
    isExpired &&= end <= cutoff && end >= previous[1];
    if (isExpired) {
      const length = expired.length + item.length + 1;
      expired = { length, bucket: [start, end, addDecimals(expired.bucket[2], sum), id] };
    }
    previous = bucket;
  }
  return {
    packedBuckets: { text: items.join(), expired: expired === EMPTY_PREFIX ? undefined : expired },
    buckets: buckets.slice(items.length),
  };
}

/**
 * Yields the buckets, oldest first, and parses no more than the caller consumes. Those that end by `cutoff`
 * may be yielded as one, with their sum.
 */
export function* iterateBuckets(
  { packedBuckets, buckets }: BucketHistory,
  cutoff = -Infinity,
): Generator<Bucket> {
  const { text = "", expired } = packedBuckets ?? {};
  const skipped = expired && expired.bucket[1] <= cutoff ? expired : EMPTY_PREFIX;
  if (skipped === expired) yield skipped.bucket;
  let offset = skipped.length;
  const readItem = (): string => {
    const comma = text.indexOf(",", offset);
    const item = text.slice(offset, comma < 0 ? undefined : comma);
    offset += item.length + 1;
    return item;
  };
  for (let [start, end, , id] = skipped.bucket; offset < text.length; ) {
    start += Number(readItem());
    end += Number(readItem());
    const sum = readItem();
    id += Number(readItem());
    yield [start, end, sum, id];
  }
  yield* buckets;
}
