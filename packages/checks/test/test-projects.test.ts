// A test file that no project includes, or whose project CI does not run, would never fail.
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { execa } from "execa";
import { globSync } from "tinyglobby";
import { expect, it } from "vitest";
import { listPackages, root } from "./helpers/workspace.ts";

const readText = (path: string) => readFileSync(join(root, path), "utf8");

async function listTestFiles(projectPatterns: string[]) {
  const flags = projectPatterns.map((pattern) => `--project=${pattern}`);
  const { stdout } = await execa({ cwd: root, preferLocal: true })`vitest list --filesOnly ${flags} --json`;
  const entries: { file: string; projectName: string }[] = JSON.parse(stdout);
  return entries.map(({ file, projectName }) => ({ path: relative(root, file), projectName }));
}

// `npm test` runs `main*`.
const ciScript = readText(".ci/run").replace(/^npm test$/m, "--project=main*");
const ciFiles = await listTestFiles(ciScript.match(/(?<=--project='?)[\w*:-]+/g) ?? []);

it("each test file belongs to exactly one project that CI runs", () => {
  const testFiles = globSync("**/*.{test,spec}.*", { cwd: root, ignore: ["**/{node_modules,dist}/**"] });
  expect(ciFiles.map(({ path }) => path).sort()).toEqual(testFiles.sort());
});

it("`npm test` runs tests of each package that supports Node 20", () => {
  const testedDirectories = ciFiles
    .filter(({ projectName }) => projectName.startsWith("main"))
    .map(({ path }) => path.split("/", 2).join("/"));
  const untestedPackages = listPackages("packages")
    .map(({ directory }) => directory)
    .filter((directory) => !testedDirectories.includes(`packages/${directory}`));
  expect(untestedPackages).toEqual(["mastra"]);
});

it("no file that shares a process mocks a module or registers a global tracer", () => {
  const offendingPaths = ciFiles
    .filter(({ projectName }) => projectName.includes(":"))
    .map(({ path }) => path)
    .filter((path) => /\bvi\.(mock|doMock)\(|\.register\(\)|setGlobalTracerProvider/.test(readText(path)));
  expect(offendingPaths, "Add these to needsOwnProcess in vitest.config.ts").toEqual([]);
});
