import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Policy } from "@checkrein/core";
import { findIncludedFiles, parsePolicyWithIncludes, readTextFile } from "@checkrein/core/internal/engine";

/** Polling detects a rename, a replaced symbolic link and a change on a network file system. */
const POLL_INTERVAL_MS = 100;
/** Partly written files can be a valid policy with fewer rules, so all must be unchanged for this long. */
const DEBOUNCE_MS = 400;

/** Returns false to be called again, with a new load of the files. */
type LoadListener = (result: PromiseSettledResult<Policy>) => Promise<boolean>;

/** Loads a policy again when its file, or one that it includes, changes, appears or disappears. */
export class PolicyWatcher {
  readonly #file: string;
  #patterns: readonly string[] = [];
  /** The state of the files when they were last examined. */
  #fingerprint = "";
  /** Set while a change has not been loaded. */
  #changeTime: number | undefined;
  #isClosed = false;

  constructor(file: string) {
    this.#file = file;
  }

  /** Each file is examined before it is read, so that a write during the load counts as a change. */
  async loadInitialPolicy(): Promise<Policy> {
    this.#fingerprint = await computeFingerprint([this.#file]);
    return this.#loadPolicy(async (files) => {
      this.#fingerprint += await computeFingerprint(files);
    });
  }

  /** Resolves after `close`. */
  async watchFiles(onLoad: LoadListener): Promise<void> {
    while (!this.#isClosed) {
      await sleep(POLL_INTERVAL_MS, undefined, { ref: false });
      await this.#detectChange();
      if (this.#changeTime === undefined || performance.now() - this.#changeTime < DEBOUNCE_MS) continue;
      const [result] = await Promise.allSettled([this.#loadPolicy()]);
      if ((await this.#detectChange()) || this.#isClosed) continue;
      this.#changeTime = (await onLoad(result)) ? undefined : performance.now();
    }
  }

  close(): void {
    this.#isClosed = true;
  }

  async #loadPolicy(beforeRead?: (files: readonly string[]) => Promise<void>): Promise<Policy> {
    const text = await readTextFile(this.#file);
    this.#patterns = [];
    return parsePolicyWithIncludes(text, this.#file, (patterns, files) => {
      this.#patterns = patterns;
      return beforeRead?.(files);
    });
  }

  async #detectChange(): Promise<boolean> {
    // The load reports a pattern that cannot be expanded.
    const included = await findIncludedFiles(this.#file, this.#patterns).catch(() => []);
    const fingerprint = await computeFingerprint([this.#file, ...included]);
    if (fingerprint === this.#fingerprint) return false;
    this.#fingerprint = fingerprint;
    this.#changeTime = performance.now();
    return true;
  }
}

async function computeFingerprint(files: readonly string[]): Promise<string> {
  const lines = files.map(async (file) => {
    const stats = await stat(file).catch(() => undefined);
    return `${JSON.stringify([file, stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs])}\n`;
  });
  return (await Promise.all(lines)).join("");
}
