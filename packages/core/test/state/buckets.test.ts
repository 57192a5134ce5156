import fc from "fast-check";
import { expect, test } from "vitest";
import {
  addToBuckets,
  compactBuckets,
  reconcileClock,
  subtractFromBuckets,
  sumExpiredBuckets,
} from "../../src/state/buckets.ts";
import { HOUR, MINUTE, START } from "../fixture.ts";

const DAY = 24 * HOUR;

/** Adds charges of 1, and keeps their times to compare with. */
function createHistory(windows) {
  const history = { buckets: [], times: [], ids: [] };
  history.addCharge = (now) => {
    const buckets = addToBuckets(reconcileClock(history.buckets, windows, now), windows, "1", now);
    history.buckets = compactBuckets(buckets, windows);
    history.times.push(now);
    history.ids.push(history.buckets.at(-1)[3]);
  };
  history.getUsed = (window, now) =>
    history.times.length -
    Number(sumExpiredBuckets(reconcileClock(history.buckets, windows, now), window, now));
  history.countSince = (time) => history.times.filter((each) => each > time).length;
  return history;
}

test("each known window is exact to 1/60, and no window ever misses a charge", () => {
  const windows = fc.subarray([30_000, HOUR, DAY, 30 * DAY], { minLength: 1 });
  const gaps = fc.array(fc.constantFrom(0, 700, MINUTE, 17 * MINUTE, 5 * HOUR), {
    minLength: 200,
    maxLength: 600,
  });
  const property = fc.property(windows, gaps, (known, gapList) => {
    const history = createHistory(known);
    let now = START;
    for (const gap of gapList) {
      now += gap;
      history.addCharge(now);
      for (const window of [...known, 7 * DAY]) {
        const used = history.getUsed(window, now);
        const maxUsed = known.includes(window) ? history.countSince(now - window - window / 60) : Infinity;
        if (used < history.countSince(now - window) || used > maxUsed) return false;
      }
    }
    return true;
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([
  [[], 65],
  [[DAY], 100],
  [[HOUR, DAY, 30 * DAY], 250],
])("60 days of charges against the windows %j need under %i buckets", (windows, maxCount) => {
  const history = createHistory(windows);
  for (let now = START; now < START + 60 * DAY; now += 20 * MINUTE) history.addCharge(now);
  expect(history.buckets.length).toBeLessThan(maxCount);
});

test.each([365 * DAY, -365 * DAY])(
  "a clock error of %i ms leaves a busy total's other charges precise",
  (error) => {
    const history = createHistory([DAY]);
    let now = START;
    for (let index = 0; index < 900; index++, now += 10 * MINUTE) {
      history.addCharge(index === 450 ? now + error : now);
      history.times[index] = now;
      if (index === 450) continue;
      const used = history.getUsed(DAY, now);
      expect(used).toBeGreaterThanOrEqual(history.countSince(now - DAY - (error < 0 ? -10 * MINUTE : 0)));
      expect(used).toBeLessThanOrEqual(history.countSince(now - DAY - DAY / 60) + 1);
    }
  },
);

test("a charge is released from the bucket that it was merged into", () => {
  const history = createHistory([DAY]);
  for (let index = 0; index < 500; index++) history.addCharge(START + index * 7 * MINUTE);
  const released = history.ids.reduce(
    (buckets, id) => subtractFromBuckets(buckets, id, "1"),
    history.buckets,
  );
  expect(new Set(released.map(([, , sum]) => sum))).toEqual(new Set(["0"]));
});
