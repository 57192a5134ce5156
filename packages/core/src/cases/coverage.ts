import type { RuleLocation } from "../model/call.ts";
import type { Path, Policy } from "../policy/policy.ts";
import type { ToolDefinition } from "../policy/schema.ts";
import type { CaseResult } from "./run.ts";

/**
 * The rules that caused no block, approval request or withheld result in `results`. Each could be deleted
 * without failing a case.
 */
export function findUnreachedRules(policy: Policy, results: readonly CaseResult[]): RuleLocation[] {
  const reached = new Set(results.flatMap(({ decided }) => decided.map(({ path }) => path)));
  return listDecidingPaths(policy)
    .map((path) => policy.locate(path))
    .filter(({ path }) => !reached.has(path));
}

function listDecidingPaths({ definition }: Policy): Path[] {
  const { deny_tools = [], max_risk = "high", grants = [], agents } = definition;
  const paths: Path[] = [];
  if (deny_tools.length > 0) paths.push(["deny_tools"]);
  if (max_risk !== "high") paths.push(["max_risk"]);
  for (const [i, grant] of grants.entries()) {
    // A call that no grant allows is attributed to the first grant.
    if (i === 0 || grant.deny_tools?.length || (grant.max_risk ?? "high") !== "high")
      paths.push(["grants", i]);
  }
  for (const [agent, { every_tool = {}, declared_tools }] of Object.entries(agents)) {
    paths.push(...listRulePaths(every_tool).map((rule) => ["agents", agent, "every_tool", ...rule]));
    for (const [tool, rules] of Object.entries(declared_tools)) {
      paths.push(...listRulePaths(rules).map((rule) => ["agents", agent, "declared_tools", tool, ...rule]));
    }
  }
  return paths;
}

function listRulePaths(tool: ToolDefinition): Path[] {
  const rules = [
    "max_amount",
    "require",
    "provenance",
    "shell",
    "sql",
    "transition",
    "limits",
    "needs_approval",
    "withhold_if",
  ] as const;
  return rules.flatMap((rule): Path[] => {
    const value = tool[rule];
    if (Array.isArray(value)) return value.map((_, i) => [rule, i]);
    return value === undefined || value === false ? [] : [[rule]];
  });
}
