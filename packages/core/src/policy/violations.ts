import { BudgetError } from "../expression/budget.ts";
import { UnresolvedPathError } from "../expression/functions/paths.ts";
import type { Rule, RuleLocation, Violation } from "../model/call.ts";
import { getErrorMessage } from "../model/errors.ts";
import { redactForLog } from "../redaction/log-redaction.ts";
import { type DataSource, explainEvaluationError } from "./disclosure.ts";

export type Block = { verdict: "block" } & Violation;

export const DO_NOT_RETRY = "Do not try it again; tell the user that it is not available.";

const formatPrefix = (tool: string): string => `The call to ${tool} did not run. `;

export function createBlock(tool: string, rule: Rule, explanation: string, place?: RuleLocation): Block {
  const reason = redactForLog(formatPrefix(tool) + explanation) as string;
  return place ? { verdict: "block", rule, reason, place } : { verdict: "block", rule, reason };
}

/** The error stays out of `reason`: it may quote what the model should not see. */
export function createEvaluationBlock(
  tool: string,
  rule: Rule,
  error: unknown,
  place?: RuleLocation,
  { source = "both", advice }: { source?: DataSource; advice?: string } = {},
): Block {
  const explanation =
    error instanceof MissingValueError || error instanceof BudgetError || error instanceof UnresolvedPathError
      ? error.message
      : `A rule (${rule}) could not be checked. ${explainEvaluationError(error, source, advice)}`;
  return { ...createBlock(tool, rule, explanation, place), detail: getErrorMessage(error) };
}

/** The reason of a block, without its first sentence, which says that the call did not run. */
export function getExplanation({ reason }: Violation): string {
  return reason.replace(/^The call to .*? did not run\. /s, "");
}

/** Something that a rule needs is absent or unusable. The message is safe to show to a model. */
export class MissingValueError extends Error {}

export function createWithholding(
  tool: string,
  rule: Rule,
  explanation: string,
  place?: RuleLocation,
): Violation {
  const reason = `The call to ${tool} ran, but its result is withheld. ${explanation} Do not repeat the call.`;
  return { rule, reason: redactForLog(reason) as string, ...(place && { place }) };
}

/** Rewords a block for a call that ran anyway. */
export function rewordViolation(violation: Violation, tool: string, kind: "warned" | "observed"): Violation {
  const { verdict: _, reason, ...fields } = violation as Block;
  const prefix =
    kind === "warned"
      ? `The call to ${tool} would have been blocked. `
      : `The call to ${tool} had already run, against the policy, so its result is withheld. `;
  return { ...fields, reason: prefix + reason.replace(formatPrefix(tool), "") };
}
