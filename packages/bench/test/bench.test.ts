import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { createCaseSampler, measureMedians } from "../src/measure.ts";
import { createCaps, createRefunds } from "../src/workload.ts";

test("a suite prints its table, and names each skipped peer", async () => {
  const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));
  const withoutOpa = { env: { PATH: "" } };
  const { stdout } = await promisify(execFile)(process.execPath, [main, "evaluate", "--quick"], withoutOpa);
  expect(stdout).toContain(`Node ${process.versions.node}`);
  expect(stdout).toMatch(/3 tools .* @casl\/ability .*× as fast .* (met|\*\*missed\*\*)/);
  expect(stdout).toMatch(/3 tools .* OPA, WebAssembly .* skipped/);
});

test("a sampler that returns a wrong verdict fails the run", async () => {
  const cases = createRefunds(createCaps(3)).filter(({ expected }) => !expected);
  const samplers = {
    strict: createCaseSampler(cases, () => false),
    lenient: createCaseSampler(cases, async () => true),
  };
  await expect(measureMedians(samplers, { rounds: 1, milliseconds: 1 })).rejects.toThrow(
    'The sampler "lenient" failed. It returned true, expected false.',
  );
});
