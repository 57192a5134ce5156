import { afterEach, expect, test, vi } from "vitest";
import { DecisionClock } from "../../src/workers/decision-clock.ts";

afterEach(() => vi.useRealTimers());

test.each([
  [1000, 1250],
  [2600, 2750],
  [2900, 2900],
  [4000, 5000],
])("after two late runs of %i ms, the next is dated %i ms ahead", async (durationMs, expectedLeadMs) => {
  vi.useFakeTimers({ toFake: ["performance"] });
  const clock = new DecisionClock();
  for (let runCount = 0; runCount < 2; runCount++) {
    expect(clock.startRun(0)).toBe(0);
    vi.advanceTimersByTime(durationMs);
    await clock.waitUntilDue();
    clock.recordRollback(durationMs);
  }
  expect(clock.startRun(0)).toBe(expectedLeadMs);
});
