// Runs a plan's checks, which are in the order of policy/rules/order.ts.
import type { Rule, Violation } from "../model/call.ts";
import type { Bindings } from "../policy/bindings.ts";
import type { Plan } from "../policy/plan.ts";
import { applyRuleMode, WarningCollector } from "../policy/rule-mode.ts";
import type { RuleState, RuleVerdict } from "../policy/rules/rule-kind.ts";
import type { Block } from "../policy/violations.ts";
import type { Transaction } from "../store/store.ts";
import type { CallContext } from "./call-context.ts";
import { StoredRuleState } from "./rule-state.ts";

export function checkPreconditions(
  tx: Transaction,
  context: CallContext,
  fault: Violation | undefined,
): Violation | undefined {
  const bindings = context.createBindings(tx);
  const state = new StoredRuleState(tx, context, { fault });
  for (const check of context.plan.preconditions) {
    const violation = check(bindings, state);
    if (violation) return violation as Violation;
  }
  return undefined;
}

/**
 * Returns the verdict of `block` mode, and leaves the violations that are not enforced in `bindings.warnings`.
 * With `hasRun`, the rules that reserve something are evaluated after that verdict too.
 */
export function evaluateRules(
  plan: Plan,
  bindings: Bindings,
  state: RuleState,
  { hasRun }: { hasRun: boolean },
): RuleVerdict | undefined {
  if (plan.mode === "warn") bindings.warnings = new WarningCollector({ coversAllRules: true });
  let firstVerdict: RuleVerdict | undefined;
  for (const { stage, check } of plan.checks) {
    const isStillNeeded = stage === "reserving" && (hasRun || plan.mode === "warn");
    if (firstVerdict && !isStillNeeded) continue;
    const verdict = check(bindings, state);
    if (!verdict) continue;
    const enforced =
      (verdict.verdict ?? "block") === "block" ? applyRuleMode(verdict as Block, bindings) : verdict;
    // A call that `block` mode would have blocked is neither graded nor held for approval.
    if (!bindings.warnings?.firstBlock) firstVerdict ??= enforced;
  }
  return firstVerdict ?? bindings.warnings?.firstBlock;
}

const RULES_BEFORE_TOOL_TRUST = new Set<Rule>([
  "killed",
  "invalid_call",
  "placeholder",
  "unavailable",
  "cancelled",
  "calls_per_turn",
  "deny_tools",
  "max_risk",
  "grants",
]);

/** 0 when `declared_tools` or `max_amount` blocks, 100 when both pass, and absent when neither was reached. */
export function getToolTrust(violation: Violation | undefined): 0 | 100 | undefined {
  if (violation?.rule === "declared_tools" || violation?.rule === "max_amount") return 0;
  return violation && RULES_BEFORE_TOOL_TRUST.has(violation.rule) ? undefined : 100;
}
