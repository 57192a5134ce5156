import type { Outcome } from "../guard/outcome.ts";
import { getErrorMessage } from "../model/errors.ts";

/** Guidance as a model reads it, distinguished from the result that it follows. */
export function formatGuidance(guidance: string): string {
  return `[Checkrein] ${guidance}`;
}

export function appendGuidance(text: string, guidance: string | undefined): string {
  return guidance ? `${text}\n\n${formatGuidance(guidance)}` : text;
}

/** For a framework that shows a model the message of what a tool throws. */
export function addGuidanceToError(error: unknown, guidance: string | undefined): unknown {
  return guidance ? new Error(appendGuidance(getErrorMessage(error), guidance), { cause: error }) : error;
}

/** A result as the string that frameworks send to a model: a string as it is, and anything else as JSON. */
export function formatResult(result: unknown): string {
  if (typeof result === "string") return result;
  try {
    return JSON.stringify(result, (_, value) => (typeof value === "bigint" ? String(value) : value)) ?? "";
  } catch {
    // Such as a cycle. An error here would look like the call's own, and the model would retry.
    return "The call ran, and its result cannot be written as JSON. Do not repeat the call.";
  }
}

/** Any outcome as one string for a model, guidance included. */
export function outcomeText(outcome: Outcome): string {
  if (outcome.verdict !== "allow") return appendGuidance(outcome.reason, outcome.guidance);
  const text = "error" in outcome ? `Error: ${getErrorMessage(outcome.error)}` : formatResult(outcome.result);
  return appendGuidance(text, outcome.guidance);
}

/** Whether a framework should mark the outcome as an error. */
export function isErrorOutcome(outcome: Outcome): boolean {
  return outcome.verdict !== "allow" || outcome.failed === true;
}
