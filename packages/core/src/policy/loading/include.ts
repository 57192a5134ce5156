// Finds and reads the files that a policy's `include` names.
import { dirname, resolve } from "node:path";
import * as z from "zod";
import { getErrorMessage } from "../../model/errors.ts";
import { expandGlob } from "../../util/glob.ts";
import { isRecord } from "../../util/json.ts";
import { quoteName } from "../../util/wording.ts";
import type { PolicyFile } from "../policy.ts";
import { includeSchema } from "../schema.ts";
import { type Document, readTextFile } from "./document.ts";
import { PolicyError } from "./policy-error.ts";
import { validateSchema } from "./validate.ts";

/** Called with a policy's `include` and the files that it matches, before they are read. */
export type IncludeListener = (patterns: readonly string[], files: readonly string[]) => unknown;

const MAX_FILE_COUNT = 1000;
const MAX_TOTAL_BYTES = 16 * 2 ** 20;

/** Returns the files that `patterns` match, in a fixed order and each once. `rootFile` never matches. */
export async function findIncludedFiles(rootFile: string, patterns: readonly string[]): Promise<string[]> {
  return mergeMatches(await Promise.all(patterns.map((pattern) => expandPattern(pattern, rootFile))));
}

async function expandPattern(pattern: string, rootFile: string): Promise<string[]> {
  const names = await expandGlob(pattern, dirname(rootFile));
  return names.filter((name) => resolve(name) !== resolve(rootFile));
}

function mergeMatches(matches: readonly string[][]): string[] {
  const names = matches.flat().sort();
  return [...new Map(names.map((name) => [resolve(name), name])).values()];
}

/** Reads the files that the policy in `rootFile` includes. Every failure is a `PolicyError`. */
export async function readIncludedFiles(
  { value, locate }: Document,
  rootFile: string,
  onInclude?: IncludeListener,
): Promise<PolicyFile[]> {
  if (!isRecord(value) || value.include === undefined) return [];
  const problems = validateSchema(z.object({ include: includeSchema }), value, locate);
  if (problems.length > 0) throw new PolicyError(problems);

  const patterns = value.include as string[];
  const matches: string[][] = [];
  for (const [index, pattern] of patterns.entries()) {
    const path = ["include", index];
    const report = (text: string, fix?: string): number =>
      problems.push({ message: `${quoteName(pattern)} ${text}.`, fix, path, ...locate(path) });
    try {
      matches.push(await expandPattern(pattern, rootFile));
      // A misspelt pattern would drop its rules silently.
      if (matches.at(-1)?.length === 0)
        report("matches no file", "Check the path, which is relative to this file.");
    } catch (error) {
      report(`cannot be expanded: ${getErrorMessage(error)}`);
    }
  }
  const names = mergeMatches(matches);
  await onInclude?.(patterns, names);
  const createLimitError = (limit: string): PolicyError =>
    new PolicyError([
      {
        message: `The included files are over the limit of ${limit}.`,
        path: ["include"],
        ...locate(["include"]),
      },
    ]);
  if (names.length > MAX_FILE_COUNT) throw createLimitError(`${MAX_FILE_COUNT} files`);

  const files: PolicyFile[] = [];
  let totalBytes = 0;
  for (const file of names) {
    try {
      const text = await readTextFile(file);
      totalBytes += Buffer.byteLength(text);
      files.push({ file, text });
    } catch (error) {
      problems.push(...(error as PolicyError).problems);
    }
    if (totalBytes > MAX_TOTAL_BYTES) throw createLimitError(`${MAX_TOTAL_BYTES / 2 ** 20} MiB`);
  }
  if (problems.length > 0) throw new PolicyError(problems);
  return files;
}
