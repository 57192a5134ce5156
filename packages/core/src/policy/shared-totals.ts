// Limits of one name share a total: within an agent or, with `scope: policy`, across agents.
import { isRecord } from "../util/json.ts";
import { quoteName } from "../util/wording.ts";
import { DURATION, parseDuration } from "./duration.ts";
import { type DefinitionNode, selectNodes, selectTools } from "./loading/nodes.ts";
import type { Problem } from "./loading/policy-error.ts";

/** An entry of `limits`, which may violate the schema. */
export interface LimitNode extends DefinitionNode<Record<string, unknown>> {
  agent: string;
}

export function groupLimitsByName(definition: unknown): Map<string, LimitNode[]> {
  const groups = new Map<string, LimitNode[]>();
  const tools = selectTools(selectNodes([{ value: definition, path: [] }], "agents.*"));
  for (const { value, path } of selectNodes(tools, "limits.[]")) {
    if (!isRecord(value) || typeof value.name !== "string") continue;
    const group = groups.get(value.name) ?? [];
    group.push({ value, path, agent: String(path[1]) });
    groups.set(value.name, group);
  }
  return groups;
}

const agentsByDefinition = new WeakMap<object, Map<string, string[]>>();

/** Returns the agents that have a limit called `name`. */
export function listLimitAgents(definition: object, name: string): readonly string[] {
  const agentsByName =
    agentsByDefinition.get(definition) ??
    new Map(
      [...groupLimitsByName(definition)].map(([key, group]) => [
        key,
        [...new Set(group.map(({ agent }) => agent))],
      ]),
    );
  agentsByDefinition.set(definition, agentsByName);
  return agentsByName.get(name) ?? [];
}

/** Reports each limit that contradicts an earlier one of the same total. */
export function validateSharedTotals({ value: definition }: DefinitionNode): Problem[] {
  return [...groupLimitsByName(definition)].flatMap(([name, group]) => {
    const shared = group.filter(({ value }) => value.scope === "policy");
    const firstShared = shared.find(({ value }) => value.mode !== "warn") ?? shared[0];
    const firstByAgent = new Map(group.toReversed().map((limit) => [limit.agent, limit]));
    return group.flatMap((limit) => {
      const first = firstShared ?? firstByAgent.get(limit.agent) ?? limit;
      return listDifferences(first.value, limit.value).map(([key, difference]) => ({
        path: [...limit.path, key],
        otherPath: first.path,
        message: `The limits named ${quoteName(name)} share a total, but ${difference}.`,
        fix: "Make them agree, or give each its own name.",
      }));
    });
  });
}

function listDifferences(
  first: LimitNode["value"],
  other: LimitNode["value"],
): [key: string, text: string][] {
  const isShared = first.scope === "policy";
  if (isShared && other.scope !== "policy") return [["scope", 'only some have "scope: policy"']];
  const differences: [string, string][] = [];
  if (parseWindow(first.per) !== parseWindow(other.per)) differences.push(["per", 'differ in "per"']);
  if ((first.by === undefined) !== (other.by === undefined)) differences.push(["by", 'only some have "by"']);
  else if (isShared && !isSameKey(first.by, other.by)) differences.push(["by", 'differ in "by"']);
  // A limit in `warn` mode may try another maximum on the same total.
  if (isShared && other.mode !== "warn" && removeSpaces(first.max) !== removeSpaces(other.max))
    differences.push(["max", 'differ in "max"']);
  return differences;
}

/** Tools may receive one id in differently named arguments, so keys that read `args` may differ. */
function isSameKey(first: unknown, other: unknown): boolean {
  return (
    removeSpaces(first) === removeSpaces(other) || [first, other].some((by) => /\bargs\b/.test(String(by)))
  );
}

function removeSpaces(expression: unknown): string {
  return String(expression).replace(/\s/g, "");
}

function parseWindow(per: unknown): unknown {
  return typeof per === "string" && DURATION.test(per) ? parseDuration(per) : per;
}
