// Spares a short-lived process the parsing and validation of a policy file that has not changed.
import { isDeepStrictEqual } from "node:util";
import { type Path, Policy } from "../policy.ts";
import { loadSqlAnalyzerIfUsed } from "../rules/sql.ts";
import type { PolicyDefinition } from "../schema.ts";
import { readTextFile } from "./document.ts";
import { parsePolicyWithIncludes } from "./load.ts";

/** Its values are not validated again, so it must be as trusted as the code, and belong to one build of it. */
export interface TextCache {
  get(key: string): string | undefined;
  /** `createValue` is called only if the cache is writable. It returns `undefined` to store nothing. */
  set(key: string, createValue: () => string | undefined): void;
}

/** The line of a value, and the same for its members. */
interface LineTree {
  line: number | undefined;
  members?: Record<string, LineTree>;
}

interface Snapshot {
  definition: PolicyDefinition;
  lines: LineTree;
}

/** Like `loadPolicy`. The key is the file's whole text, so a policy that includes other files is not cached. */
export async function loadPolicyWithCache(file: string, cache: TextCache): Promise<Policy> {
  const text = await readTextFile(file);
  const snapshot = cache.get(text);
  if (snapshot !== undefined) {
    const { definition, lines } = JSON.parse(snapshot) as Snapshot;
    await loadSqlAnalyzerIfUsed(definition);
    return new Policy(definition, (path) => ({ file, line: findLine(lines, path) }), [{ file, text }]);
  }
  const policy = await parsePolicyWithIncludes(text, file);
  if (policy.files.length === 1) cache.set(text, () => serializePolicy(policy));
  return policy;
}

/** Returns `undefined` if JSON would change a value, such as -0. */
function serializePolicy(policy: Policy): string | undefined {
  const { definition } = policy;
  const snapshot = JSON.stringify({ definition, lines: buildLineTree(policy, definition, []) });
  return isDeepStrictEqual((JSON.parse(snapshot) as Snapshot).definition, definition) ? snapshot : undefined;
}

function buildLineTree(policy: Policy, value: unknown, path: Path): LineTree {
  const { line } = policy.locate(path);
  if (typeof value !== "object" || value === null) return { line };
  const members = Object.entries(value).map(([key, member]) => [
    key,
    buildLineTree(policy, member, [...path, Array.isArray(value) ? Number(key) : key]),
  ]);
  return { line, members: Object.fromEntries(members) };
}

/** Returns the line of `path` or, if it is absent, of its nearest ancestor. */
function findLine({ line, members = {} }: LineTree, [key, ...rest]: Path): number | undefined {
  return key !== undefined && Object.hasOwn(members, key) ? findLine(members[key] as LineTree, rest) : line;
}
