// A rule's `name` and `mode`: which violations block a call, and which are only recorded.
import * as z from "zod";
import type { Bindings } from "./bindings.ts";
import { name } from "./schema-parts.ts";
import type { Block } from "./violations.ts";

export const relaxableMode = z.enum(["block", "warn"]);

/** Spread it into the schema of a rule's entry. */
export const ruleOptionsSchema = {
  name: name.optional().describe("Identifies the rule in events, statistics and test failures."),
  mode: relaxableMode.optional().describe("warn records this rule's violations without enforcing them."),
};

export interface RuleOptions {
  name?: string;
  mode?: z.infer<typeof relaxableMode>;
}

/** The violations of one evaluation that do not block its call, in the rule order. */
export class WarningCollector {
  readonly violations: Block[] = [];
  /** True when the policy or the agent is in `warn` mode, so that no rule is enforced. */
  readonly coversAllRules: boolean;
  /** The first violation that `block` mode would have enforced. */
  firstBlock: Block | undefined;

  constructor({ coversAllRules }: { coversAllRules: boolean }) {
    this.coversAllRules = coversAllRules;
  }
}

/** Returns `block`, with its rule's name, if it is enforced. Otherwise collects it in `bindings.warnings`. */
export function applyRuleMode(block: Block, bindings: Bindings, rule?: RuleOptions): Block | undefined {
  // The later rules are evaluated too, so that the store fetches what they read in the same round trip.
  if (bindings.willRerun()) return undefined;
  const violation = rule?.name === undefined ? block : { ...block, ruleName: rule.name };
  const isRuleEnforced = rule?.mode !== "warn";
  if (isRuleEnforced && !bindings.warnings?.coversAllRules) return violation;

  bindings.warnings ??= new WarningCollector({ coversAllRules: false });
  bindings.warnings.violations.push(violation);
  if (isRuleEnforced) bindings.warnings.firstBlock ??= violation;
  return undefined;
}

/** Creates a check that returns the first enforced violation of `rules`. Returns nothing if there are no rules. */
export function createRulesCheck<Rule extends RuleOptions>(
  rules: readonly Rule[],
  findViolation: (rule: Rule, bindings: Bindings) => Block | undefined,
): ((bindings: Bindings) => Block | undefined) | undefined {
  if (rules.length === 0) return undefined;
  return (bindings) => {
    for (const rule of rules) {
      const violation = findViolation(rule, bindings);
      const block = violation && applyRuleMode(violation, bindings, rule);
      if (block) return block;
    }
    return undefined;
  };
}
