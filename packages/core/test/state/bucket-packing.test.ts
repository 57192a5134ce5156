import { expect, it } from "vitest";
import { iterateBuckets, packBuckets } from "../../src/state/bucket-packing.ts";
import { addToBuckets, compactBuckets, reconcileClock } from "../../src/state/buckets.ts";

const START = 1_800_000_000_000;
const WINDOWS = [86_400_000];
const CHARGE_INTERVAL_MS = 1_200_000;

function createBuckets(chargeCount) {
  let buckets = [];
  for (let index = 0; index < chargeCount; index++)
    buckets = addToBuckets(buckets, WINDOWS, `${index}.25`, START + index * CHARGE_INTERVAL_MS);
  return compactBuckets(buckets, WINDOWS);
}

it.each([
  ["one bucket", createBuckets(1)],
  ["merged buckets", createBuckets(300)],
  ["buckets ahead of the clock", reconcileClock(createBuckets(9), WINDOWS, START + 4 * CHARGE_INTERVAL_MS)],
])("restores %s exactly from JSON", (_, expected) => {
  const { packedBuckets, buckets } = JSON.parse(
    JSON.stringify(packBuckets(expected, START + CHARGE_INTERVAL_MS)),
  );
  expect([...iterateBuckets({ packedBuckets, buckets })]).toEqual(expected);
  expect(buckets.at(-1)).toEqual(expected.at(-1));
});

it("yields the expired buckets as one, unless a longer window contains some of them", () => {
  const buckets = createBuckets(6);
  const cutoff = START + 2 * CHARGE_INTERVAL_MS;
  const history = packBuckets(buckets, cutoff);
  expect([...iterateBuckets(history, cutoff)]).toEqual([buckets[2].with(2, "3.75"), ...buckets.slice(3)]);
  expect([...iterateBuckets(history, cutoff - 1)]).toEqual(buckets);
});

it("stores a day's buckets in about half the characters", () => {
  const buckets = createBuckets(64);
  expect(JSON.stringify(packBuckets(buckets, 0)).length).toBeLessThan(0.55 * JSON.stringify(buckets).length);
});
