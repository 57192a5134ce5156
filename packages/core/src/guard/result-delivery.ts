// Turns the engine's JSON response back into the values that the caller passes on.
import { isDeepStrictEqual } from "node:util";
import { describeFailureCause } from "../audit/warnings.ts";
import type { ResultResponse } from "../model/result.ts";
import { createWithholding } from "../policy/violations.ts";
import { reviveTypes } from "../util/copy.ts";
import type { Json } from "../util/json.ts";
import { type Completion, hasThrown } from "./completion.ts";
import type { AllowedOutcome, ResultOutcome, WithheldOutcome } from "./outcome.ts";
import { copyErrorWithMessage, type PreparedResult } from "./result-preparation.ts";

/**
 * Without redaction the caller gets the tool's own object. With it, the caller gets the copy that was
 * checked, since the original may contain data that its JSON form omits.
 */
export function toOutcome(
  response: ResultResponse,
  { completion, report: sent }: PreparedResult,
  redacts: boolean,
): ResultOutcome {
  const { guidance } = response;
  if (response.verdict !== "allow") {
    return {
      verdict: "withhold",
      rule: response.rule,
      reason: response.reason,
      ...(guidance && { guidance }),
    };
  }
  const selectValue = (checked: Json | undefined, raw: Json | undefined, original: unknown): unknown => {
    if (!redacts && (checked === raw || isDeepStrictEqual(checked, raw))) return original;
    return checked === undefined ? undefined : reviveTypes(checked, original);
  };

  const passed: AllowedOutcome = { verdict: "allow" };
  let { extra } = response;
  if (response.error === undefined)
    passed.result = selectValue(response.result, sent.result, completion.result);
  else if (!redacts)
    passed.error =
      response.error === sent.error
        ? completion.error
        : copyErrorWithMessage(completion.error, response.error);
  else {
    const [checkedExtra, errorData] = Array.isArray(extra) ? extra : [];
    const isUnchanged =
      errorData !== undefined && response.error === sent.error && isDeepStrictEqual(extra, sent.extra);
    passed.error = isUnchanged ? completion.error : copyErrorWithMessage(completion.error, response.error);
    extra = checkedExtra ?? undefined;
  }
  if (extra !== undefined || completion.extra !== undefined)
    passed.extra = selectValue(extra, sent.extra, completion.extra);
  if (response.ending === "failed" || response.ending === "unknown") passed.failed = true;
  if (guidance) passed.guidance = guidance;
  return passed;
}

export function toUncheckedOutcome(completion: Completion): AllowedOutcome {
  const { result, error, extra, failed } = completion;
  const passed: AllowedOutcome = { verdict: "allow", ...(extra !== undefined && { extra }) };
  if (hasThrown(completion)) return { ...passed, error, failed: true };
  return { ...passed, result, ...(failed && { failed }) };
}

export function toUnrecordedOutcome(tool: string, error: unknown): WithheldOutcome {
  const reason = `The action happened, and its result could not be checked or recorded${describeFailureCause(error, { ran: true })}.`;
  return { verdict: "withhold", ...createWithholding(tool, "unavailable", reason) };
}
