// Finds the line of an event's `place.path`. An added comment changes lines without changing the digest.
import type { RuleLocation } from "../../model/call.ts";
import type { PolicyFile } from "../policy.ts";
import { inspectDocument } from "./document.ts";
import { mergeDocuments } from "./merge.ts";
import { formatPath, type Locate, type Path, PolicyError } from "./policy-error.ts";

/** Returns the position of `path` in `definition` or, if it is absent, of its nearest ancestor. */
export function locateNearestRule(definition: unknown, locate: Locate, path: string): RuleLocation {
  const segments = parsePath(definition, `.${path}`);
  const { file, line } = locate(segments) ?? {};
  return { path: formatPath(segments), file, line };
}

/** Returns `undefined` if `files` have no rule at `path`. They are not validated, since a later release may be stricter. */
export function locateRuleInFiles(
  [root, ...included]: readonly PolicyFile[],
  path: string,
): RuleLocation | undefined {
  try {
    const { value, locate } = mergeDocuments(inspectDocument(root?.text ?? "", root?.file), included);
    const place = locateNearestRule(value, locate, path);
    return place.path === path ? place : undefined;
  } catch (error) {
    // The JSON of a policy that is defined in code can be over the size limit of a file.
    if (error instanceof PolicyError) return undefined;
    throw error;
  }
}

/** A key may contain dots, so `path` is matched against the policy's keys, longest first. */
function parsePath(node: unknown, path: string): Path {
  if (typeof node !== "object" || node === null) return [];
  for (const [name, child] of Object.entries(node).sort(([a], [b]) => b.length - a.length)) {
    const [segment, prefix] = Array.isArray(node) ? [Number(name), `[${name}]`] : [name, `.${name}`];
    const rest = path.slice(prefix.length);
    if (path.startsWith(prefix) && /^($|[.[])/.test(rest)) return [segment, ...parsePath(child, rest)];
  }
  return [];
}
