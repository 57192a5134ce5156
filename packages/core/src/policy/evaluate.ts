import type { Call, ResolvedPaths, Risk, Violation } from "../model/call.ts";
import { isRecord } from "../util/json.ts";
import { resolveSymlinks } from "../util/symlinks.ts";
import { Bindings, type StateProvider } from "./bindings.ts";
import type { Plan } from "./plan.ts";
import type { Policy } from "./policy.ts";
import { parseRisk } from "./risk.ts";
import { applyRuleMode, WarningCollector } from "./rule-mode.ts";
import { checkApprovalClauses } from "./rules/needs-approval.ts";
import { type Block, createBlock, rewordViolation } from "./violations.ts";

/** `undecided`: no stateless rule blocks the call, and limits, a workflow, stored state or an approval remain. */
export interface Evaluation extends Partial<Violation> {
  verdict: "allow" | "block" | "undecided";
  /** Each rule in `warn` mode that would have blocked the call. */
  warnings?: Violation[];
}

export interface EvaluatedCall extends Omit<Call, "args"> {
  args?: unknown;
  /** What a guard would read from its store. Without them, a rule that reads them finds nothing. */
  facts?: Record<string, Record<string, unknown>>;
  labels?: readonly string[];
  now?: Date | number;
  /** For `within()`, in place of this process's file system. */
  resolvedPaths?: ResolvedPaths;
}

const ALLOW: Evaluation = Object.freeze({ verdict: "allow" });
const UNDECIDED: Evaluation = Object.freeze({ verdict: "undecided" });

/** Evaluates a call by the rules that need no store. It is synchronous, changes nothing and never throws. */
export function evaluate(policy: Policy, call: EvaluatedCall): Evaluation {
  if (policy.mode === "off") return ALLOW;
  if (typeof call.tool !== "string" || !isRecord(call.args)) {
    if (call.args === undefined) return evaluate(policy, { ...call, args: {} });
    return createBlock(
      String(call.tool),
      "invalid_call",
      "A call needs a tool's name, and an object of arguments.",
    );
  }
  if (call.agent === undefined) return evaluate(policy, { ...call, agent: policy.soleAgent ?? "" });

  const plan = policy.getPlan(call.agent, call.tool);
  const bindings = new Bindings(
    call as Call,
    resolveRisk(plan, call.risk),
    plan.amount,
    new ProvidedState(call),
  );
  const { resolvedPaths } = call;
  bindings.resolvePath = resolvedPaths ? (path) => resolvedPaths[path] : resolveSymlinks;
  if (plan.mode === "warn") bindings.warnings = new WarningCollector({ coversAllRules: true });
  const block = checkStatelessRules(plan, bindings);
  const evaluation = block ?? (needsGuard(plan, call, bindings) ? UNDECIDED : ALLOW);
  if (!bindings.warnings?.violations[0]) return evaluation;

  const { violations, firstBlock = violations[0] as Block } = bindings.warnings;
  const toWarning = (violation: Block): Violation => rewordViolation(violation, call.tool, "warned");
  return { ...(block ? {} : toWarning(firstBlock)), ...evaluation, warnings: violations.map(toWarning) };
}

function needsGuard(plan: Plan, call: EvaluatedCall, bindings: Bindings): boolean {
  return (
    plan.limits.length > 0 ||
    plan.transitions.length > 0 ||
    plan.provenance.length > 0 ||
    bindings.approvalRequest !== undefined ||
    (plan.readsState && !(call.facts && call.labels)) ||
    (plan.needsApproval.length > 0 &&
      checkApprovalClauses(plan.tool, plan.needsApproval, bindings) !== undefined)
  );
}

class ProvidedState implements StateProvider {
  readonly #call: EvaluatedCall;

  constructor(call: EvaluatedCall) {
    this.#call = call;
  }
  now(): number {
    return Number(this.#call.now ?? Date.now());
  }
  facts(): unknown {
    return this.#call.facts ?? {};
  }
  labels(): readonly string[] {
    return this.#call.labels ?? [];
  }
}

export function resolveRisk(plan: Plan, registered: Risk | undefined): Risk {
  if (plan.statedRisk) return plan.statedRisk;
  return registered === undefined ? plan.guessedRisk : parseRisk(registered);
}

export function checkStatelessRules(plan: Plan, bindings: Bindings): Block | undefined {
  for (const check of plan.statelessChecks) {
    const violation = check(bindings);
    const block = violation && applyRuleMode(violation, bindings);
    if (block) return block;
  }
  return undefined;
}
