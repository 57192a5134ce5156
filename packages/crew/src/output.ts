import type { Outcome } from "@checkrein/core";
import { outcomeText } from "@checkrein/core/adapter";
import { isRecord } from "@checkrein/core/internal";

/**
 * Converts an outcome to a tool's return value. Kaiban shows a model nothing for a thrown error or `null`,
 * and only the `result` property of an object that has one.
 */
export function formatOutcome(outcome: Outcome): unknown {
  if (outcome.verdict === "block" && outcome.endsTurn) {
    return { action: "BLOCK_TASK", reason: outcome.reason, result: outcome.reason };
  }
  if (outcome.verdict !== "allow" || "error" in outcome) return outcomeText(outcome);
  const { result, guidance } = outcome;
  if (!guidance) return result ?? { result };
  if (!isRecord(result)) return outcomeText(outcome);
  return {
    ...result,
    result: outcomeText("result" in result ? { ...outcome, result: result.result } : outcome),
  };
}
