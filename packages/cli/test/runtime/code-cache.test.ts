import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { createTempDirectory } from "../helpers/cli.ts";

const MODULE = fileURLToPath(new URL("../../dist/runtime/code-cache.js", import.meta.url));

function createScript(cachePath = "cache/entry") {
  const directory = createTempDirectory();
  const file = join(directory, "script.cjs");
  const cacheFile = join(directory, cachePath);
  const writeVerdict = (verdict: string) =>
    writeFileSync(file, `(function (exports) { exports.getVerdict = () => "${verdict}"; })`);
  writeVerdict("allow");
  const program = `process.umask(0);
    const [, module, file, cacheFile] = process.argv;
    process.stdout.write(require(module).requireWithCodeCache(file, cacheFile).exports.getVerdict());`;
  function runScript() {
    const { status, stdout } = spawnSync(process.execPath, ["-e", program, MODULE, file, cacheFile]);
    expect(status).toBe(0);
    return String(stdout);
  }
  return { cacheFile, writeVerdict, runScript };
}

it("adds to the cache for three runs, and then only reads it", () => {
  const { cacheFile, runScript } = createScript();
  const writeTimes = [1, 2, 3, 4].map(() => {
    expect(runScript()).toBe("allow");
    return statSync(cacheFile, { bigint: true }).mtimeNs;
  });
  expect(new Set(writeTimes).size).toBe(3);
  expect(writeTimes[3]).toBe(writeTimes[2]);
  expect(readdirSync(dirname(cacheFile))).toEqual(["entry"]);
});

it("lets only the owner write the cache, whatever the umask", () => {
  const { cacheFile, runScript } = createScript();
  runScript();
  expect([cacheFile, dirname(cacheFile)].map((path) => statSync(path).mode & 0o022)).toEqual([0, 0]);
});

it("ignores the cache of another source of the same length", () => {
  const { writeVerdict, runScript } = createScript();
  runScript();
  writeVerdict("block");
  expect(runScript()).toBe("block");
});

it.for([
  ["empty", () => Buffer.alloc(0)],
  ["truncated", (bytes: Buffer) => bytes.subarray(0, 100)],
  ["partly zeroed", (bytes: Buffer) => bytes.fill(0, 64)],
] as const)("replaces a cache that is %s", ([, damage]) => {
  const { cacheFile, runScript } = createScript();
  runScript();
  const damaged = damage(readFileSync(cacheFile));
  writeFileSync(cacheFile, damaged);
  expect(runScript()).toBe("allow");
  expect(readFileSync(cacheFile)).not.toEqual(damaged);
});

it("runs the script when the cache cannot be written", () => {
  expect(createScript("script.cjs/entry").runScript()).toBe("allow");
});
