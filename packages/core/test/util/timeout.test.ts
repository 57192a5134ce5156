import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { addTimeout } from "../../src/util/timeout.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("a promise that settles in time leaves no timer, and creates no error", async () => {
  const onTimeout = vi.fn();
  expect(await addTimeout(Promise.resolve(7), 100, onTimeout)).toBe(7);
  await expect(addTimeout(Promise.reject(new Error("Failed.")), 100, onTimeout)).rejects.toThrow("Failed.");
  await vi.advanceTimersByTimeAsync(0);
  expect(vi.getTimerCount()).toBe(0);
  expect(onTimeout).not.toHaveBeenCalled();
});

test("a timeout rejects, and the promise's later rejection is handled", async () => {
  const slow = new Promise((_, reject) => setTimeout(reject, 200, new Error("Failed.")));
  const rejection = expect(addTimeout(slow, 100, () => new Error("Timed out."))).rejects.toThrow(
    "Timed out.",
  );
  await vi.advanceTimersByTimeAsync(200);
  await rejection;
});

test("an infinite timeout does not fire at once", async () => {
  const slow = new Promise((resolve) => setTimeout(resolve, 200, 7));
  const result = addTimeout(slow, Infinity, () => new Error("Timed out."));
  await vi.advanceTimersByTimeAsync(200);
  expect(await result).toBe(7);
});
