import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { afterAll, expect, test } from "vitest";
import { expandGlob } from "../../src/util/glob.ts";

const root = mkdtempSync(join(tmpdir(), "checkrein-glob-"));
for (const directory of ["a/b", "a/directory.yaml", ".data"])
  mkdirSync(join(root, directory), { recursive: true });
for (const file of ["a/x.yaml", "a/y.yml", "a/b/z.yaml", ".data/h.yaml"]) writeFileSync(join(root, file), "");
symlinkSync(join(root, ".data/h.yaml"), join(root, "linked.yaml"));
symlinkSync(join(root, "a"), join(root, "a/b/cycle"));
symlinkSync(join(root, "absent"), join(root, "dangling.yaml"));
afterAll(() => rmSync(root, { recursive: true }));

test.each([
  ["*.yaml", "linked.yaml"],
  ["a/*.{yaml,yml}", "a/x.yaml a/y.yml"],
  ["./a/x.yaml", "a/x.yaml"],
  ["a/b/../*.yaml", "a/x.yaml"],
  ["**/*.yaml", "a/b/z.yaml a/x.yaml linked.yaml"],
  ["{a/b,.data}/*.yaml", ".data/h.yaml a/b/z.yaml"],
  ["a/b/*/x.yaml", "a/b/cycle/x.yaml"],
  [join(root, "a/*.yml"), "a/y.yml"],
  ["!a/x.yaml", ""],
  ["absent/*.yaml", ""],
])("%s matches [%s]", async (pattern, expected) => {
  const files = await expandGlob(pattern, root);
  expect(
    files
      .map((file) => relative(root, file))
      .sort()
      .join(" "),
  ).toBe(expected);
});
