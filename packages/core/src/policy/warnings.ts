import type { RuleLocation } from "../model/call.ts";
import { formatSuggestion, quoteName } from "../util/wording.ts";
import { findAmountCap, listAmountThresholds } from "./amount-bounds.ts";
import { citePosition, comparePositions } from "./loading/policy-error.ts";
import { hasWildcard } from "./patterns.ts";
import type { Plan } from "./plan.ts";
import type { Policy } from "./policy.ts";
import type { Clause } from "./rules/rule-kind.ts";
import type { ShellRule } from "./rules/shell.ts";
import { groupLimitsByName } from "./shared-totals.ts";
import { checkAllowEntry } from "./shell/warnings.ts";

/** Something that is valid, and almost certainly unintended. */
export interface Warning {
  message: string;
  fix: string;
  place: RuleLocation;
}

interface Tool {
  plan: Plan;
  place: RuleLocation;
}

/** By file and line. */
export function findPolicyWarnings(policy: Policy): Warning[] {
  // A wildcard entry stands for the tools that it matches, which get its rules and no others.
  const tools = Object.entries(policy.definition.agents).flatMap(([agent, { declared_tools }]) =>
    Object.keys(declared_tools).map((name) => ({
      plan: policy.getPlan(agent, name),
      place: policy.locate(["agents", agent, "declared_tools", name]),
    })),
  );
  const labels = [...new Set(tools.flatMap(({ plan }) => plan.labels))];
  const warnings = [
    ...tools.flatMap((tool) => [
      ...(checkAlwaysBlocked(policy, tool) ?? checkGuessedRisk(policy, tool)),
      ...tool.plan.needsApproval.flatMap((clause) => checkUnreachableApproval(tool.plan, clause)),
      ...tool.plan.shell.flatMap(checkShellRule),
      ...tool.plan.clauses.flatMap((clause) => checkUnsetLabels(clause, labels)),
    ]),
    ...checkUnusedWorkflows(policy, tools),
    ...checkRepeatedLimits(policy),
    ...checkPatternSyntax(policy),
  ];
  // A rule under `every_tool` or an anchor is met once for each tool.
  const distinct = new Map(
    warnings.map((warning) => [
      `${citePosition(warning.place) || warning.place.path} ${warning.message}`,
      warning,
    ]),
  );
  return [...distinct.values()].sort((a, b) => comparePositions(a.place, b.place));
}

function checkAlwaysBlocked(policy: Policy, { plan, place }: Tool): Warning[] | undefined {
  const { tool } = plan;
  const createWarning = (by: string, fix: string): Warning[] => [
    { message: `${quoteName(tool)} is declared, but ${by}.`, fix, place },
  ];
  const mayBeExempt = hasWildcard(tool) && policy.definition.exempt_tools?.length;
  const forbidden = plan.forbidden[plan.statedRisk ?? "low"];
  if (forbidden && !mayBeExempt) {
    return createWarning(`${forbidden.rule} always blocks it`, "Remove it here, or add it to exempt_tools.");
  }
  if (hasWildcard(tool) || policy.grants.length === 0) return undefined;
  if (policy.grants.some((grant) => grant.allows(tool) && !grant.denies(tool))) return undefined;
  return createWarning("no grant allows it", "Remove it here, or add it to a grant's allow_tools.");
}

function checkGuessedRisk(policy: Policy, { plan, place }: Tool): Warning[] {
  if (plan.statedRisk) return [];
  const reader = plan.clauses.find(({ expression }) => expression.variables.has("risk"));
  const rule =
    (plan.forbidden.high && "max_risk") ||
    (policy.grants.some(({ maxRisk }) => maxRisk !== "high") && "A grant's max_risk") ||
    reader?.rule;
  if (!rule) return [];
  if (hasWildcard(plan.tool)) {
    const message = `${rule} depends on risks that are guessed from the names that match ${quoteName(plan.tool)}.`;
    return [{ message, fix: "Declare each tool by name, with its `risk`.", place }];
  }
  const outcome = plan.forbidden[plan.guessedRisk] ? ", so every call is blocked" : "";
  const message = `${rule} depends on the risk of ${quoteName(plan.tool)}, which is guessed from its name as ${plan.guessedRisk}${outcome}.`;
  return [{ message, fix: "Give the tool a `risk`: low, medium or high.", place }];
}

function checkUnreachableApproval(plan: Plan, { expression, place, exact }: Clause): Warning[] {
  // A shared threshold may serve other tools.
  if (!exact && !hasWildcard(plan.tool)) return [];
  const cap = findAmountCap(plan);
  const isAboveCap = listAmountThresholds(plan, expression).some(({ value, isInclusive }) =>
    isInclusive ? value > cap : value >= cap,
  );
  if (!isAboveCap) return [];
  const message = `Nobody will be asked about ${quoteName(plan.tool)}: an amount over ${cap} is blocked first.`;
  return [{ message, fix: "Lower the approval threshold, or raise the cap.", place }];
}

function checkShellRule({ allow, ask, deny, place }: ShellRule): Warning[] {
  const warnings = allow.flatMap((entry) => checkAllowEntry(entry, [...ask, ...deny]) ?? []);
  return warnings.map((warning) => ({ ...warning, place }));
}

function checkUnsetLabels({ expression, place }: Clause, set: readonly string[]): Warning[] {
  const createWarning = (subject: string, fix: string): Warning => ({
    message: `Nothing sets ${subject}.`,
    fix,
    place,
  });
  const named = expression.paths.flatMap(({ path: [root, label] }) => (root === "labels" && label) || []);
  if (named.length === 0 && set.length === 0 && expression.variables.has("labels")) {
    return [createWarning("any label", "Add `labels` to the tools that should mark a conversation.")];
  }
  return named
    .filter((label) => !set.includes(label))
    .map((label) =>
      createWarning(
        `the label ${quoteName(label)}`,
        formatSuggestion(label, set) ?? `Add \`labels: [${label}]\` to the tool that should set it.`,
      ),
    );
}

function checkUnusedWorkflows(policy: Policy, tools: readonly Tool[]): Warning[] {
  const transitions = tools.flatMap(({ plan }) => plan.transitions);
  const unused = Object.keys(policy.definition.workflows ?? {})
    .filter((name) => !transitions.some((transition) => transition.name === name))
    .map((name) => ({
      message: `No tool moves the workflow ${quoteName(name)}, so it restricts nothing.`,
      fix: "Add a `transition` to the tools that should follow it.",
      place: policy.locate(["workflows", name]),
    }));
  const unreachable = transitions
    .filter(
      ({ workflow, to }) => !Object.values(workflow?.transitions ?? {}).some((next) => next.includes(to)),
    )
    .map(({ name, to, place }) => ({
      message: `No state of ${quoteName(name)} leads to ${quoteName(to)}, so this transition is always blocked.`,
      fix: "Add it to the states that may follow another.",
      place,
    }));
  return [...unused, ...unreachable];
}

/** One name in several agents looks like one budget, and is one for each. */
function checkRepeatedLimits(policy: Policy): Warning[] {
  return [...groupLimitsByName(policy.definition)].flatMap(([name, group]) => {
    const agents = [...new Set(group.map(({ agent }) => agent))];
    const scopedAgents = new Set(group.flatMap(({ agent, value }) => (value.scope ? agent : [])));
    const unscoped = group.findLast(({ agent }) => !scopedAgents.has(agent));
    if (agents.length < 2 || !unscoped) return [];
    return {
      message: `The agents ${agents.map(quoteName).join(", ")} each have their own total for the limit ${quoteName(name)}.`,
      fix: "Add `scope: policy` to share one total, or `scope: agent` to keep them separate.",
      place: policy.locate(unscoped.path),
    };
  });
}

/** A denial that is written as a regular expression, or as a list in one string, denies nothing. */
function checkPatternSyntax(policy: Policy): Warning[] {
  const { deny_tools, grants = [] } = policy.definition;
  const lists = [
    { path: ["deny_tools"], patterns: deny_tools },
    ...grants.map((grant, i) => ({ path: ["grants", i, "deny_tools"], patterns: grant.deny_tools })),
  ];
  return lists.flatMap(({ path, patterns = [] }) =>
    patterns.flatMap((pattern, i) =>
      /[?[{|^$,]|[_-]\.\*|^\.\*/.test(pattern)
        ? {
            message: `${quoteName(pattern)} is matched letter for letter, so it probably denies nothing.`,
            fix: "Give one name for each item; * is the only wildcard.",
            place: policy.locate([...path, i]),
          }
        : [],
    ),
  );
}
