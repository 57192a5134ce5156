import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { createFixture } from "../fixture.ts";

const resolvePath = (relative) => fileURLToPath(new URL(relative, import.meta.url));

test.each([
  ["standard", []],
  ["experimental", ["--experimentalDecorators"]],
])("TypeScript compiles @guard.harness as a %s decorator, and it checks each call", async (_, flags) => {
  const out = mkdtempSync(join(tmpdir(), "checkrein-decorators-"));
  onTestFinished(() => rmSync(out, { recursive: true }));
  writeFileSync(join(out, "package.json"), '{ "type": "module" }');
  const tsc = [
    resolvePath("../../../../node_modules/typescript/bin/tsc"),
    "-p",
    resolvePath("../types"),
    "--outDir",
    out,
  ];
  const { stdout, status } = spawnSync(process.execPath, [...tsc, ...flags], { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });

  const { payments } = await import(join(out, "decorated.js"));
  const { guard } = createFixture({ pay: { max_amount: 100 } });
  const answers = payments(guard).map((pay) =>
    guard.turn({ input: "Please." }, pay).catch(({ rule }) => rule),
  );
  expect(await Promise.all(answers)).toEqual([195, 193, "max_amount", "max_amount"]);
});
