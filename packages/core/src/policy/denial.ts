import type { Rule } from "../model/call.ts";
import { resolveRisk } from "./evaluate.ts";
import { hasWildcard } from "./patterns.ts";
import type { Policy } from "./policy.ts";
import { exceedsRisk } from "./risk.ts";

/** Returns the rule that blocks every call of a `declared_tools` entry, for any caller and any arguments. */
export function findDenyingRule(policy: Policy, agent: string, pattern: string): Rule | undefined {
  const plan = policy.getPlan(agent, pattern);
  // The tools that a wildcard declares differ in risk, and some may be exempt.
  if (hasWildcard(pattern))
    return policy.definition.exempt_tools?.length
      ? undefined
      : plan.forbidden[plan.statedRisk ?? "low"]?.rule;
  const risk = resolveRisk(plan, undefined);
  const { grants } = policy;
  const isDeniedByGrants =
    grants.length > 0 &&
    (grants.every((grant) => !grant.allows(pattern)) ||
      grants.some(
        (grant) =>
          grant.selectors.length === 0 && (grant.denies(pattern) || exceedsRisk(risk, grant.maxRisk)),
      ));
  return plan.forbidden[risk]?.rule ?? (isDeniedByGrants ? "grants" : undefined);
}
