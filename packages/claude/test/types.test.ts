import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const resolvePath = (relative) => fileURLToPath(new URL(relative, import.meta.url));

it("keeps the types of what it wraps, and fits the SDKs' own", () => {
  const tsc = resolvePath("../../../node_modules/typescript/bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [tsc, "-p", resolvePath(".")], { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

it("shares only a module that imports nothing between the two SDKs", () => {
  expect(readFileSync(resolvePath("../src/history.ts"), "utf8")).not.toContain("import");
});

it.each([
  ["../src/", /claude-agent-sdk|"\.\/agent-sdk/],
  ["../src/tools/", /claude-agent-sdk|\/agent-sdk/],
  ["../src/agent-sdk/", /"@anthropic-ai\/sdk|"\.\.\/(?!history\.ts"|claude-code\/)/],
  ["../src/claude-code/", /"@anthropic-ai\/|"\.\.\/(?!history\.ts")/],
])("%s imports no value or type from the other SDK", (directory, other) => {
  const files = readdirSync(resolvePath(directory)).filter((file) => file.endsWith(".ts"));
  expect(files.length).toBeGreaterThan(1);
  for (const file of files)
    expect(readFileSync(resolvePath(directory + file), "utf8"), file).not.toMatch(other);
});
