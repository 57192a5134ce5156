// Loads the bundles that scripts/bundle.mjs writes.
import { join } from "node:path";
import type { TextCache } from "@checkrein/core/internal/engine";
import { requireWithCodeCache } from "./runtime/code-cache.ts";
import { createTextCache } from "./runtime/text-cache.ts";

/**
 * A cache is code, so it is kept only in the installed package: whoever can write it can as well edit the bundle.
 * No environment variable moves it.
 */
const CACHE_DIRECTORY = join(import.meta.dirname, "../.code-cache");

/** Runs the bundle `name`, with the code cache of the command in `argv`. */
export function loadBundle(
  name: "main" | "hook",
  argv: string[],
): { exports: unknown; policyCache: TextCache } {
  // Each command runs other functions, and restoring one that it does not run takes time too.
  const commandWords = argv.slice(0, 2).filter((word) => /^[a-z]{1,16}$/.test(word));
  const cacheName = [process.version, process.arch, name, ...commandWords].join("-");
  const { exports, sourceChecksum } = requireWithCodeCache(
    join(import.meta.dirname, `${name}.cjs`),
    join(CACHE_DIRECTORY, cacheName),
  );
  return {
    exports,
    policyCache: createTextCache(join(CACHE_DIRECTORY, `${cacheName}-policy`), sourceChecksum),
  };
}
