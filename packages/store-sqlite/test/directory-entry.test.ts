import { renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { DirectoryEntry } from "../src/directory-entry.ts";
import { createTempPath } from "./helpers.ts";

vi.mock("node:fs", async (importOriginal) => {
  const fs = await importOriginal();
  return { ...fs, statSync: vi.fn(fs.statSync) };
});

/** Returns an entry that has been checked once, `directoryAgeMs` after the last change to its directory. */
async function createCheckedEntry(directoryAgeMs) {
  const path = createTempPath();
  for (const file of [path, `${path}.other`]) writeFileSync(file, "");
  const entry = new DirectoryEntry(path);
  // The faked clock does not move file timestamps, whose resolution can be a scheduler tick.
  await new Promise((resolve) => setTimeout(resolve, 25));
  vi.setSystemTime(statSync(path).ctimeMs + directoryAgeMs);
  onTestFinished(() => void vi.useRealTimers());
  expect(entry.isReplaced()).toBe(false);
  return { path, entry };
}

describe.each([
  [0, 1],
  [60_000, 0],
])("in a directory that changed %i ms ago", (directoryAgeMs, expectedStatCount) => {
  it(`a check makes ${expectedStatCount} stat calls on the file`, async () => {
    const { path, entry } = await createCheckedEntry(directoryAgeMs);
    statSync.mockClear();
    expect(entry.isReplaced()).toBe(false);
    expect(statSync.mock.calls.filter(([file]) => file === path)).toHaveLength(expectedStatCount);
  });

  it.each([
    ["deleting the file", true, (path) => rmSync(path)],
    ["renaming another over it", true, (path) => renameSync(`${path}.other`, path)],
    ["deleting another file", false, (path) => rmSync(`${path}.other`)],
  ])("after %s, isReplaced stays %s", async (_, expected, change) => {
    const { path, entry } = await createCheckedEntry(directoryAgeMs);
    change(path);
    expect([entry.isReplaced(), entry.isReplaced()]).toEqual([expected, expected]);
  });
});
