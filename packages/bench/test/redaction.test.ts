import { expect, test } from "vitest";
import { HELD_OUT_PACKAGES, scoreCorpus, scoreSource } from "../src/redaction/score.ts";

/** The value `Password` may be a translation or a weak password, so it is redacted. */
const AMBIGUOUS_LINE = /^\{ "password": "Password",/;

test("redaction meets its targets on the corpus", async () => {
  const { secret, personal, corrupted } = await scoreCorpus();
  for (const { valueCount, misses, secretlintMissCount } of [secret, personal]) {
    expect(misses.length, misses.join("\n")).toBeLessThanOrEqual(0.02 * valueCount);
    expect(misses.length).toBeLessThanOrEqual(secretlintMissCount / 2);
  }
  expect(corrupted.filter((line) => !AMBIGUOUS_LINE.test(line))).toEqual([]);
});

test("redaction changes at most 1% of published source files", async () => {
  const { fileCount, changed } = await scoreSource(HELD_OUT_PACKAGES);
  expect(changed.length / fileCount, changed.join(", ")).toBeLessThanOrEqual(0.01);
});
