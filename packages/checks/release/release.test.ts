// A program that follows the last release's docs must keep working with these packages.
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, describe, expect, it } from "vitest";
import { readPages } from "../test/helpers/pages.ts";
import { testYamlBlocks } from "../test/helpers/policies.ts";
import { expectSnippetsToCompile, linkPackages } from "../test/helpers/snippets.ts";
import { createTemporaryDirectory, listPackages, root } from "../test/helpers/workspace.ts";

const RELEASE_COMMIT = "4a90d15";
/** The docs, the examples, and the configuration and CLI helpers that the examples' tests use. */
const ARCHIVED_PATHS = [
  "*.md",
  "examples",
  "packages/cli/test",
  "package.json",
  "tsconfig.base.json",
  "vitest.config.ts",
];

const releaseDirectory = createTemporaryDirectory(afterAll);
await execa({ cwd: root, encoding: "buffer" })`git archive ${RELEASE_COMMIT} ${ARCHIVED_PATHS}`
  .pipe`tar -x -C ${releaseDirectory}`;

describe("the released docs", () => {
  const pages = readPages(releaseDirectory);
  it("compiles each TypeScript block", () => expectSnippetsToCompile(pages));
  testYamlBlocks(pages);
});

it("the released examples compile and pass their released tests", async () => {
  for (const path of ["node_modules", "packages/cli/bin", "packages/cli/node_modules"]) {
    symlinkSync(join(root, path), join(releaseDirectory, path));
  }
  const supportDirectory = join(releaseDirectory, "examples/support");
  const examples = listPackages("examples", releaseDirectory);
  for (const { directory, path, manifest } of examples) {
    const dependencies = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies }).map(
      (name) => ({
        name,
        path:
          name === "example-support"
            ? supportDirectory
            : join(root, "examples", directory, "node_modules", name),
      }),
    );
    linkPackages(path, dependencies);
  }

  const $ = execa({ cwd: releaseDirectory, preferLocal: true });
  // The other examples import the support example's output.
  for (const path of new Set([supportDirectory, ...examples.map((example) => example.path)])) {
    if (existsSync(join(path, "tsconfig.json"))) await $`tsc --project ${path}`;
  }
  const { stdout } = await $`vitest run --project=main examples/`;
  expect(stdout).toContain(`${examples.length} passed (${examples.length})`);
});
