import { type Bindings, evaluateCondition } from "../bindings.ts";
import { addConditionValues } from "../decision-values.ts";
import { findDataSource } from "../disclosure.ts";
import { parseDuration } from "../duration.ts";
import { condition, duration } from "../schema-parts.ts";
import { createEvaluationBlock } from "../violations.ts";
import { approversSchema, type CompiledApprovers, checkStageNames, compileApprovers } from "./approvers.ts";
import type { Clause, RuleKind, RuleVerdict } from "./rule-kind.ts";

const schema = {
  needs_approval: condition.describe("Requires a person's approval."),
  approvers: approversSchema,
  approval_timeout: duration.describe("Replaces the agent's `approval_timeout` for this tool."),
};

export interface ApprovalPlan {
  needsApproval: Clause[];
  approvers: CompiledApprovers;
}

export const needsApproval: RuleKind<ApprovalPlan, typeof schema> = {
  schema,
  expressions: {
    needs_approval: { returns: "condition" },
    "approvers.[].when": { returns: "condition", isStored: true },
    "approvers.[].that": { returns: "condition", adds: "approver", isStored: true },
  },
  validate: checkStageNames,
  compile: ({ entries }) => ({
    needsApproval: entries.flatMap(({ rules, locate, compileClause }) =>
      rules.needs_approval
        ? compileClause(rules.needs_approval, "needs_approval", locate("needs_approval"))
        : [],
    ),
    approvers: compileApprovers(entries),
    ...compileTimeout(entries.findLast(({ rules }) => rules.approval_timeout)?.rules.approval_timeout),
  }),
  stage: "stateful",
  createCheck: (plan) => (bindings, state) => {
    if (state.hasApproval) return undefined;
    const verdict = checkApprovalClauses(plan.tool, plan.needsApproval, bindings);
    const clause = bindings.approvalRequest;
    if (verdict?.verdict === "ask" && verdict.clause && clause)
      return { verdict: "ask", clause: { ...verdict.clause, explanation: clause.explanation } };
    return verdict ?? (clause || state.toolNeedsApproval ? { verdict: "ask", clause } : undefined);
  },
};

/** Without a timeout of its own, the tool's plan keeps the agent's. */
function compileTimeout(timeout: string | undefined): { approvalTimeout?: number } {
  return timeout === undefined ? {} : { approvalTimeout: parseDuration(timeout) };
}

/** Asks by the first clause that is true, but blocks if any clause cannot be evaluated. */
export function checkApprovalClauses(
  tool: string,
  clauses: readonly Clause[],
  bindings: Bindings,
): RuleVerdict | undefined {
  let firstTrue: Clause | undefined;
  for (const clause of clauses) {
    try {
      if (evaluateCondition(clause.expression, bindings)) firstTrue ??= clause;
    } catch (error) {
      const source = findDataSource([clause], bindings);
      const block = createEvaluationBlock(tool, "needs_approval", error, clause.place, { source });
      return addConditionValues(block, clause.expression, bindings);
    }
  }
  return firstTrue && { verdict: "ask", clause: firstTrue };
}
