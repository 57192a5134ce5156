import { readdirSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { createTextCache } from "../../src/runtime/text-cache.ts";
import { createTempDirectory } from "../helpers/cli.ts";

function createFilledCache() {
  const directory = createTempDirectory();
  const openCache = (sourceChecksum = 1) => createTextCache(join(directory, "entry"), sourceChecksum);
  openCache().set("key", () => "value");
  return { openCache, file: join(directory, readdirSync(directory)[0]) };
}

it("returns a value only for its own key and bundle", () => {
  const { openCache } = createFilledCache();
  expect(openCache().get("key")).toBe("value");
  expect(openCache(2).get("key")).toBeUndefined();
  // Some of these keys have the same file.
  expect(Array.from({ length: 2000 }, (_, index) => openCache().get(`key${index}`)).join("")).toBe("");
});

it("lets only the owner read a file, and ignores a damaged one", () => {
  const { openCache, file } = createFilledCache();
  expect(statSync(file).mode & 0o077).toBe(0);
  truncateSync(file, 10);
  expect(openCache().get("key")).toBeUndefined();
});
