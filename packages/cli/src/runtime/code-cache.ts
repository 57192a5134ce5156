// Keeps V8's bytecode between runs. Node's own `enableCompileCache` needs version 22.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { readCacheFile, writeCacheFile } from "./cache-file.ts";

/** A cache has the number of runs that have added to it, then V8's data. */
const RUN_COUNT_BYTES = 4;
/** V8 compiles a function on its first call, so one run covers only one path through a command. */
const MAX_RUN_COUNT = 3;

/**
 * Runs the script `file`. It must be ASCII, call no `import()`, and be one function expression of `exports`,
 * `require` and `__dirname`: wrapping it here would copy the source.
 */
export function requireWithCodeCache(
  file: string,
  cachePath: string,
): { exports: unknown; sourceChecksum: number } {
  const source = readFileSync(file);
  // V8 compares only the source's length, and crashes on damaged data.
  const sourceChecksum = crc32(source);
  const cacheFile = { path: cachePath, sourceChecksum, mode: 0o644 };
  const cache = readCacheFile(cacheFile);
  const script = new Script(source.toString("latin1"), {
    filename: file,
    cachedData: cache?.subarray(RUN_COUNT_BYTES),
  });
  const runCount = cache && !script.cachedDataRejected ? cache.readUInt32LE() : 0;
  if (runCount < MAX_RUN_COUNT)
    process.once("exit", () => writeCacheFile(cacheFile, () => serializeScript(script, runCount + 1)));
  const exports = {};
  script.runInThisContext()(exports, createRequire(file), dirname(file));
  return { exports, sourceChecksum };
}

function serializeScript(script: Script, runCount: number): Buffer {
  const header = Buffer.alloc(RUN_COUNT_BYTES);
  header.writeUInt32LE(runCount);
  return Buffer.concat([header, script.createCachedData()]);
}
