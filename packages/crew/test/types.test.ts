import { spawnSync } from "node:child_process";

import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const resolvePath = (relative) => fileURLToPath(new URL(relative, import.meta.url));

it("keeps the types of what it wraps, and fits the framework's own", () => {
  const tsc = resolvePath("../../../node_modules/typescript/bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [tsc, "-p", resolvePath(".")], { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});
