// The history of a limit's charges, as a bounded list of time buckets, oldest first.
//
// A bucket is never dropped, only merged with its neighbour, and a merged bucket expires with its last
// charge. So no clock reading and no change of window can lose a charge.

import { addDecimals, type Decimal, subtractDecimals } from "../util/decimal.ts";

/**
 * `id` rises along the list, and a merged bucket takes the lower one. `fallbackEnd` is present while the
 * clock is behind `end`: see `reconcileClock`.
 */
export type Bucket = [start: number, end: number, sum: Decimal, id: number, fallbackEnd?: number];

/** A bucket that is inside a window spans at most this fraction of it. */
const PRECISION = 1 / 60;
const MAX_NEW_BUCKET_SPAN_MS = 60_000;
/** Up to this many buckets, none is merged. */
const TARGET_BUCKET_COUNT = 64;
/** How many buckets are kept for charges older than every window, in case a window is lengthened. */
const MIN_EXPIRED_BUCKET_COUNT = 24;

const getEffectiveEnd = (bucket: Bucket): number => bucket[4] ?? bucket[1];
const omitFallbackEnd = ([start, end, sum, id]: Bucket): Bucket => [start, end, sum, id];
const getEffectiveStart = (bucket: Bucket): number => Math.min(bucket[0], getEffectiveEnd(bucket));

/** In this file, `windows` is every window that the total was checked against, in ascending order. */
function getResolution(windows: readonly number[]): number {
  return Math.min((windows[0] ?? Infinity) * PRECISION, MAX_NEW_BUCKET_SPAN_MS);
}

/** The sum of the buckets that are no longer inside `window` at `now`. */
export function sumExpiredBuckets(buckets: Iterable<Bucket>, window: number, now: number): Decimal {
  let sum = "0";
  for (const bucket of buckets) {
    if (getEffectiveEnd(bucket) + window > now) break;
    sum = addDecimals(sum, bucket[2]);
  }
  return sum;
}

/**
 * Handles buckets that end after `now`. Either the clock was ahead when they were written or it is behind
 * now, and only later readings can tell which. Until then each has both times, and expires from its
 * `fallbackEnd`. If the clock reaches `end`, it was behind, and `end` stands. If it instead runs for the
 * longest window without doing so, it was ahead, and `fallbackEnd` replaces `end`.
 *
 * Returns the same array if nothing changes, which depends only on the newest bucket and those with a `fallbackEnd`.
 */
export function reconcileClock(buckets: Bucket[], windows: readonly number[], now: number): Bucket[] {
  const newest = buckets.at(-1);
  const longestWindow = windows.at(-1);
  if (!newest || longestWindow === undefined) return buckets;
  const isClockBehind = newest[1] > now + getResolution(windows);

  if (newest[4] === undefined) {
    if (!isClockBehind) return buckets;
    return buckets.map(([start, end, sum, id]) =>
      end > now ? [start, end, sum, id, now] : [start, end, sum, id],
    );
  }
  if (!isClockBehind) return buckets.map(omitFallbackEnd);

  const behindSince = buckets.find((bucket) => bucket[4] !== undefined)?.[4] as number;
  // A clock that is back at a bucket's end, give or take some skew, refutes the reading at `behindSince`.
  const skew = longestWindow * PRECISION;
  if (buckets.some(([, end, , , fallbackEnd = end]) => fallbackEnd + skew < end && end <= now + skew)) {
    return reconcileClock(buckets.map(omitFallbackEnd), windows, now);
  }
  if (now < behindSince + longestWindow) return buckets;
  return buckets.map(([start, end, sum, id, fallbackEnd = end]) => [
    Math.min(start, fallbackEnd),
    fallbackEnd,
    sum,
    id,
  ]);
}

/** Adds a charge to buckets that `reconcileClock` has seen at `now`. It goes into the last bucket returned. */
export function addToBuckets(
  buckets: readonly Bucket[],
  windows: readonly number[],
  amount: Decimal,
  now: number,
): Bucket[] {
  const newest = buckets.at(-1);
  // Starting the ids at `now` keeps them above those of an evicted total with the same key.
  if (!newest) return [[now, now, amount, now]];

  const [start, end, sum, id, fallbackEnd] = newest;
  const isJoined = now < start + getResolution(windows) && start <= getEffectiveEnd(newest);
  const bucket: Bucket = isJoined
    ? [start, Math.max(end, now), addDecimals(sum, amount), id]
    : [now, Math.max(end, now), amount, id + 1];
  if (fallbackEnd !== undefined) bucket[4] = Math.max(fallbackEnd, now);
  return isJoined ? buckets.with(-1, bucket) : [...buckets, bucket];
}

/** Returns `undefined` if the bucket with `id` is no longer in the list, merged or not. */
export function subtractFromBuckets(
  buckets: readonly Bucket[],
  id: number,
  amount: Decimal,
): Bucket[] | undefined {
  const index = buckets.findLastIndex((bucket) => bucket[3] <= id);
  const bucket = buckets[index];
  return bucket && buckets.with(index, bucket.with(2, subtractDecimals(bucket[2], amount)) as Bucket);
}

/** Merges adjacent buckets, down to `TARGET_BUCKET_COUNT` if precision allows. The newest is never merged. */
export function compactBuckets(buckets: readonly Bucket[], windows: readonly number[]): Bucket[] {
  const compacted = buckets.slice(0, -1);
  while (compacted.length >= TARGET_BUCKET_COUNT) {
    const index = findBestMerge(compacted, windows);
    if (index === undefined) break;
    const [older, newer] = compacted.slice(index, index + 2) as [Bucket, Bucket];
    const merged: Bucket = [getEffectiveStart(older), newer[1], addDecimals(older[2], newer[2]), older[3]];
    if (newer[4] !== undefined) merged[4] = newer[4];
    compacted.splice(index, 2, merged);
  }
  return [...compacted, ...buckets.slice(-1)];
}

/** The index of the adjacent pair whose span is smallest for its age, among those that precision allows. */
function findBestMerge(buckets: readonly Bucket[], windows: readonly number[]): number | undefined {
  // Ages are measured from the second-newest bucket, so one wrong clock reading makes nothing look old.
  const referenceTime = getEffectiveEnd(buckets.at(-2) as Bucket);
  const getAge = (bucket: Bucket): number => Math.max(0, referenceTime - getEffectiveEnd(bucket));
  const expiredCount = buckets.filter((bucket) => getAge(bucket) >= (windows.at(-1) ?? 0)).length;
  const maxExpiredSpan = expiredCount > MIN_EXPIRED_BUCKET_COUNT ? Infinity : -1;

  let best: { index: number; cost: number } | undefined;
  for (let index = 0; index < buckets.length - 2; index++) {
    const older = buckets[index] as Bucket;
    const newer = buckets[index + 1] as Bucket;
    // With two candidate end times, a merge must be valid under both.
    if (newer[4] !== undefined && older[1] !== newer[1]) continue;
    const span = getEffectiveEnd(newer) - getEffectiveStart(older);
    const age = getAge(newer);
    const window = windows.find((length) => age < length);
    if (span > (window === undefined ? maxExpiredSpan : window * PRECISION)) continue;
    const cost = span / (age + 1);
    if (!best || cost < best.cost) best = { index, cost };
  }
  return best?.index;
}
