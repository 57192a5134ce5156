// The reference model's rules that need no stored state, and the conditions that a policy may require.

import type { ModelFacts } from "./state.ts";
import {
  type Grant,
  type ModelCall,
  type ModelPolicy,
  type Requirement,
  type Risk,
  TOOL_RISKS,
} from "./types.ts";

interface ConditionState {
  facts: ModelFacts;
  isTainted: boolean;
}

/** Each condition as CEL, and as a function. */
export const CONDITIONS: Record<string, (call: ModelCall, state: ConditionState) => boolean> = {
  'user != "ben"': ({ user }) => user !== undefined && user !== "ben",
  "args.id in facts.seen": ({ args }, { facts }) => facts.hasFact(args.id) === true,
  "!(args.id in facts.seen)": ({ args }, { facts }) => facts.hasFact(args.id) === false,
  "size(facts.seen) < 2": (_, { facts }) => (facts.countFacts() ?? Infinity) < 2,
  '!("tainted" in labels)': ({ conversation }, { isTainted }) => conversation !== undefined && !isTainted,
};

const RISKS = ["low", "medium", "high"];

const exceedsRisk = (risk: Risk, ceiling: Risk = "high"): boolean =>
  RISKS.indexOf(risk) > RISKS.indexOf(ceiling);
const matchesPattern = (pattern: string, name: string): boolean =>
  new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(name);
const matchesAny = (patterns: string[] | undefined, name: string): boolean =>
  (patterns ?? []).some((pattern) => matchesPattern(pattern, name));

/** The first violated rule from `deny_tools` to `labels`. */
export function findStaticViolation(
  policy: ModelPolicy,
  call: ModelCall,
  state: ConditionState,
): string | undefined {
  const { tool, args } = call;
  const { risk = TOOL_RISKS[tool] as Risk, max_amount, require = [], labels } = policy.tools[tool] ?? {};
  const isExempt = matchesAny(policy.exempt_tools, tool);
  const violations = {
    deny_tools: !isExempt && matchesAny(policy.deny_tools, tool),
    max_risk: !isExempt && exceedsRisk(risk, policy.max_risk),
    grants: !isGranted(policy.grants ?? [], call, risk),
    declared_tools: !policy.tools[tool],
    max_amount: max_amount !== undefined && (args.amount < 0 || args.amount > max_amount),
    require: violatesRequirement(
      require.filter(({ mode }) => mode !== "warn"),
      call,
      state,
    ),
    labels: labels !== undefined && call.conversation === undefined,
  };
  return Object.entries(violations).find(([, isViolated]) => isViolated)?.[0];
}

export function violatesRequirement(
  requirements: Requirement[],
  call: ModelCall,
  state: ConditionState,
): boolean {
  return requirements.some(({ that }) => !CONDITIONS[that]?.(call, state));
}

function isGranted(grants: Grant[], call: ModelCall, risk: Risk): boolean {
  const selectsCall = (grant: Grant, resultIfAbsent: boolean): boolean =>
    (["user", "channel"] as const).every((field) => {
      const [pattern, value] = [grant[field], call[field]];
      return !pattern || (value ? matchesPattern(pattern, value) : resultIfAbsent);
    });
  const deniesCall = (grant: Grant): boolean =>
    selectsCall(grant, true) &&
    (matchesAny(grant.deny_tools, call.tool) || exceedsRisk(risk, grant.max_risk));
  const allowsCall = (grant: Grant): boolean =>
    selectsCall(grant, false) && matchesAny(grant.allow_tools, call.tool);
  return grants.length === 0 || (!grants.some(deniesCall) && grants.some(allowsCall));
}
