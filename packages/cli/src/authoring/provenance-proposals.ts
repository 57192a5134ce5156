// For `learn`: proposes a `provenance` rule for each argument whose values always had a source.
import type { Source } from "@checkrein/core";
import { describeSource } from "@checkrein/core/internal/messages";
import { formatCount } from "../runtime/output.ts";
import type { ArgumentGroups, ValueGroup } from "./argument-sources.ts";
import { WHOLE_RESULT } from "./conversation-values.ts";
import { formatComment, formatScalar } from "./policy-file.ts";

/** One value is no evidence of a pattern. */
const MIN_VALUE_COUNT = 2;

/** This interface is printed by `learn --json`. */
export interface ProvenanceProposal {
  argument: string;
  /** Each value is counted under the first source that had it. */
  sources: { from: Source; values: number }[];
}

export function proposeProvenance(
  groupsByArgument: ArgumentGroups,
  canBeSource: (tool: string) => boolean,
): ProvenanceProposal[] {
  const paths = [...groupsByArgument.keys()].sort();
  return paths.flatMap((argument) => {
    const groups = [...(groupsByArgument.get(argument)?.values() ?? [])];
    // A rule would block the calls in which the argument had another shape.
    const hasOtherShape = paths.some(
      (other) => other.startsWith(`${argument}.`) || argument.startsWith(`${other}.`),
    );
    if (hasOtherShape || countValues(groups) < MIN_VALUE_COUNT) return [];
    const sources = selectSources(groups, canBeSource);
    return sources ? { argument, sources } : [];
  });
}

function countValues(groups: readonly ValueGroup[]): number {
  return groups.reduce((sum, { valueCount }) => sum + valueCount, 0);
}

/** A greedy set cover, which starts with the user. Returns nothing if a value is left uncovered. */
function selectSources(
  groups: readonly ValueGroup[],
  canBeSource: (tool: string) => boolean,
): ProvenanceProposal["sources"] | undefined {
  const userValueCount = countValues(groups.filter(({ isFromUser }) => isFromUser));
  const sources: ProvenanceProposal["sources"] =
    userValueCount > 0 ? [{ from: "user", values: userValueCount }] : [];
  let remaining = groups.filter(({ isFromUser }) => !isFromUser);
  while (remaining.length > 0) {
    const [best] = listCandidates(remaining, canBeSource).sort(
      (a, b) => countValues(b.covered) - countValues(a.covered),
    );
    if (!best) return undefined;
    sources.push({ from: best.from, values: countValues(best.covered) });
    remaining = remaining.filter((group) => !best.covered.includes(group));
  }
  return sources;
}

/** A tool is narrowed to a field if that one field had all the values that the tool had. */
function listCandidates(
  groups: readonly ValueGroup[],
  canBeSource: (tool: string) => boolean,
): { from: Source; covered: ValueGroup[] }[] {
  const contextPaths = new Set(groups.flatMap((group) => group.contextPaths));
  const tools = new Set(groups.flatMap(({ fields }) => Object.keys(fields)).filter(canBeSource));
  return [
    ...Array.from(contextPaths, (context) => ({
      from: { context },
      covered: groups.filter((group) => group.contextPaths.includes(context)),
    })),
    ...Array.from(tools, (tool) => {
      const covered = groups.filter(({ fields }) => Object.hasOwn(fields, tool));
      const field = covered[0]?.fields[tool]?.find(
        (path) => path !== WHOLE_RESULT && covered.every(({ fields }) => fields[tool]?.includes(path)),
      );
      return { from: field === undefined ? { tool } : { tool, field }, covered };
    }),
  ];
}

export function formatProvenanceLines(proposals: readonly ProvenanceProposal[]): string[] {
  if (proposals.length === 0) return [];
  return [
    "# Remove a source that an outsider can write to.",
    "provenance:",
    ...proposals.flatMap(({ argument, sources }) => [
      `  - argument: ${formatScalar(argument)}`,
      "    from:",
      ...sources.flatMap(({ from, values }) => [
        `      ${formatComment(`${formatCount(values, "value")} ${describeSource(from)}.`)}`,
        `      - ${formatSource(from)}`,
      ]),
    ]),
  ];
}

function formatSource(from: Source): string {
  if (from === "user") return from;
  const members = Object.entries(from).map(([key, value]) => `${key}: ${formatScalar(value)}`);
  return `{ ${members.join(", ")} }`;
}
