import { BlockedError, type Outcome } from "@checkrein/core";
import { addGuidanceToError, appendGuidance, formatGuidance, formatResult } from "@checkrein/core/adapter";
import { isRecord } from "@checkrein/core/internal";

export type ToModelOutput = (result: unknown) => unknown;

/** Throws for any outcome but a result. Mastra sends an error's message to the model, and continues the run. */
export function unwrapOutcome(tool: string, outcome: Outcome, hasModelOutput: boolean): unknown {
  const { guidance, result } = outcome;
  if (outcome.verdict !== "allow") {
    const reason = appendGuidance(outcome.reason, guidance);
    throw new BlockedError({ tool, rule: outcome.rule, reason, ran: outcome.verdict === "withhold" });
  }
  if ("error" in outcome) throw addGuidanceToError(outcome.error, guidance);
  if (!guidance) return result;
  if (isRecord(result)) return { ...result, checkrein: formatGuidance(guidance) };
  // `toModelOutput` expects the tool's own type.
  return hasModelOutput && typeof result !== "string"
    ? result
    : appendGuidance(formatResult(result), guidance);
}

/** Keeps the guidance that `unwrapOutcome` added to an object. */
export function wrapToModelOutput(toModelOutput: ToModelOutput): ToModelOutput {
  return async (result) => {
    if (!isRecord(result) || typeof result.checkrein !== "string") return toModelOutput(result);
    const { checkrein: text, ...ownResult } = result;
    const output = (await toModelOutput(ownResult)) ?? ownResult;
    const { type, value = output } = Object(output);
    if (type === "content") return { type, value: [...value, { type: "text", text }] };
    return { type: "text", value: `${formatResult(value)}\n\n${text}` };
  };
}
