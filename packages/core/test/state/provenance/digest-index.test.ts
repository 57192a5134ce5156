import fc from "fast-check";
import { expect, test } from "vitest";
import { memoryStore } from "../../../src/index.ts";
import { computeDigest, DigestIndex } from "../../../src/state/provenance/digest-index.ts";

const toDigest = (number) => computeDigest("salt", String(number));
const createRange = (start, count) => Array.from({ length: count }, (_, index) => start + index);
const openIndex = (tx, hasPointers = false) => new DigestIndex(tx, "index", { hasPointers });

test("it has exactly the digests that were added, in batches of any size", () => {
  const batches = fc.array(fc.tuple(fc.nat(6000), fc.oneof(fc.nat(40), fc.nat(3000))), { maxLength: 12 });
  const digests = createRange(0, 9000).map(toDigest);
  const property = fc.property(batches, (ranges) => {
    const store = memoryStore();
    for (const [start, count] of ranges)
      store.transact((tx) => openIndex(tx).add(digests.slice(start, start + count)));
    const isAdded = (index) => ranges.some(([start, count]) => index >= start && index < start + count);
    const errors = store.transact((tx) =>
      digests.filter((digest, index) => openIndex(tx).has(digest) !== isAdded(index)),
    );
    expect(errors).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test("a large batch writes at most 273 keys", () => {
  memoryStore().transact((tx) => {
    openIndex(tx).add(createRange(0, 30_000).map(toDigest));
    expect(tx.writes.size).toBeLessThanOrEqual(273);
  });
});

test("a digest keeps a bounded number of pointers, the latest included", () => {
  memoryStore().transact((tx) => {
    const index = openIndex(tx, true);
    for (const page of createRange(0, 3000))
      index.add(["common", page, -page - 1].map((term) => toDigest(term) + toDigest(`page ${page}`)));
    const pointers = index.listPointers(toDigest("common"));
    expect(pointers).toContain(toDigest("page 2999"));
    expect(pointers.length).toBeLessThan(100);
    expect(index.listPointers(toDigest(5))).toEqual([toDigest("page 5")]);
  });
});
