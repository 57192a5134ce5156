import fc from "fast-check";
import { expect, test } from "vitest";
import { iterateBuckets } from "../../src/state/bucket-packing.ts";
import { addToBuckets, reconcileClock, sumExpiredBuckets } from "../../src/state/buckets.ts";
import { makeCharge, releaseCharge } from "../../src/state/limits.ts";
import { decodeTotal, getUsedAmount, readTotal, reconcileTotal } from "../../src/state/totals.ts";
import { HOUR, MINUTE, START } from "../fixture.ts";

const DAY = 24 * HOUR;
const NEW_TOTAL = { limit: "daily", max: "1000", used: "0", per: DAY, windows: [DAY], buckets: [] };

/** One total, stored as JSON, that is charged 1 at a time. */
function createStoredTotal() {
  let text = JSON.stringify(NEW_TOTAL);
  const createTransaction = (now) => ({
    now,
    get: () => JSON.parse(text),
    set(_, value) {
      text = JSON.stringify(value);
    },
  });
  const read = (now) => reconcileTotal(readTotal(createTransaction(now), "total"), now);
  return {
    read,
    charge: (now) => makeCharge(createTransaction(now), { entry: "total", amount: "1", total: read(now) }),
    release: (charge, now) => releaseCharge(createTransaction(now), charge),
  };
}

test("packing changes no bucket and no used amount, however the clock moves", () => {
  const steps = fc.constantFrom(0, 700, 17 * MINUTE, 5 * HOUR, 2 * DAY, -3 * HOUR, -3 * DAY);
  // With fewer than 64 buckets, none is merged.
  const property = fc.property(fc.array(steps, { minLength: 20, maxLength: 60 }), (stepList) => {
    const stored = createStoredTotal();
    let expected = [];
    let now = START;
    for (const [index, step] of stepList.entries()) {
      now += step;
      stored.charge(now);
      expected = addToBuckets(reconcileClock(expected, [DAY], now), [DAY], "1", now);
      const reconciled = reconcileClock(expected, [DAY], now);
      const total = stored.read(now);
      expect([...iterateBuckets(total)]).toEqual(reconciled);
      for (const per of [HOUR, DAY, 7 * DAY]) {
        const expectedUsed = index + 1 - sumExpiredBuckets(reconciled, per, now);
        expect(getUsedAmount({ ...total, per }, now)).toBe(String(expectedUsed));
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a busy total stays bounded and precise, and most charges leave its packed buckets unchanged", () => {
  const stored = createStoredTotal();
  const packedForms = new Set();
  const chargesPerDay = DAY / (20 * MINUTE);
  for (let index = 0; index < 1000; index++) {
    const now = START + index * 20 * MINUTE;
    stored.charge(now);
    const total = stored.read(now);
    packedForms.add(total.packedBuckets?.text);
    const excess = getUsedAmount(total, now) - Math.min(index + 1, chargesPerDay);
    expect([0, 1]).toContain(excess);
    expect([...iterateBuckets(total)].length).toBeLessThan(100);
  }
  expect(packedForms.size).toBeLessThanOrEqual(250);
});

test("a charge is released from a packed bucket", () => {
  const stored = createStoredTotal();
  const charges = Array.from({ length: 20 }, (_, index) => stored.charge(START + index * 3 * HOUR));
  const now = START + 57 * HOUR;
  stored.release(charges[2], now);
  const total = stored.read(now);
  expect([total.used, getUsedAmount(total, now)]).toEqual(["19", "8"]);
  expect([...iterateBuckets(total)].map(([, , sum]) => sum)).toEqual(Array(20).fill("1").with(2, "0"));
});

test("the packed buckets of schema version 4 are decoded", () => {
  const newest = [START + 2 * HOUR, START + 2 * HOUR, "4", START + 2];
  const packedBuckets = [START, START + 5, "1.5", START, HOUR, HOUR, "2", 1];
  const total = decodeTotal({ ...NEW_TOTAL, used: "7.5", packedBuckets, buckets: [newest] });
  expect([...iterateBuckets(total)]).toEqual([
    [START, START + 5, "1.5", START],
    [START + HOUR, START + HOUR + 5, "2", START + 1],
    newest,
  ]);
  expect(getUsedAmount(total, START + DAY + 5)).toBe("6");
});
