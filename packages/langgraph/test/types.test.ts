import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const resolvePath = (relative) => fileURLToPath(new URL(relative, import.meta.url));

it("preserves the types of what it wraps, and is assignable to the frameworks' types", () => {
  const tsc = resolvePath("../../../node_modules/typescript/bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [tsc, "-p", resolvePath(".")], { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

it("imports nothing from the optional `langchain`", () => {
  for (const file of readdirSync(resolvePath("../src"), { recursive: true }).filter((name) =>
    name.endsWith(".ts"),
  )) {
    expect(readFileSync(resolvePath(`../src/${file}`), "utf8"), file).not.toMatch(/"langchain["/]/);
  }
});
