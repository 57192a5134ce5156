import type { BasePlan } from "../plan.ts";
import { type Block, createBlock } from "../violations.ts";
import type { RuleKind, RuleState } from "./rule-kind.ts";

export function isTurnExhausted({ loops }: BasePlan, state: RuleState): boolean {
  return loops.calls_per_turn > 0 && state.getAttemptCount() > loops.calls_per_turn;
}

export function checkCallsPerTurn(plan: BasePlan, state: RuleState): Block | undefined {
  if (!isTurnExhausted(plan, state)) return undefined;
  const usage = `This turn has used its ${plan.loops.calls_per_turn} tool calls.`;
  return createBlock(
    plan.tool,
    "calls_per_turn",
    `${usage} Stop calling tools, and tell the user where things stand.`,
  );
}

export const callsPerTurn: RuleKind = {
  stage: "stateful",
  createCheck: (plan) => (_, state) => checkCallsPerTurn(plan, state),
};
