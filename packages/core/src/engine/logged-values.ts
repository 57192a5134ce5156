// Reads the values behind a decision so that they disclose nothing that the call's event has redacted.
import { isDeepStrictEqual } from "node:util";
import type { CallRedactor } from "../audit/call-redactor.ts";
import type { Expression } from "../expression/expression.ts";
import type { CheckedCall } from "../model/call.ts";
import type { Bindings } from "../policy/bindings.ts";
import { redactForLog } from "../redaction/log-redaction.ts";
import { REDACTED } from "../redaction/redact.ts";
import type { Json, JsonObject } from "../util/json.ts";
import { truncateString } from "../util/wording.ts";

const MAX_VALUE_LENGTH = 200;
/** Redaction runs under the store's lock. It reads far past what is shown, so that it sees whole matches. */
const MAX_REDACTED_LENGTH = 4096;

/** Returns `call` with the arguments, context and input that its event shows, before truncation. */
export function redactCall(call: CheckedCall, redactor: CallRedactor | undefined): CheckedCall {
  const redactData = (data: JsonObject): JsonObject =>
    redactForLog(redactor?.redactData(data) ?? data) as JsonObject;
  const { args, context, input } = call;
  return {
    ...call,
    args: redactData(args),
    context: context && redactData(context),
    input: input && (redactForLog(redactor?.redactText(input) ?? input) as string),
  };
}

/**
 * A detector cannot recognize a value that was derived from a secret, or taken out of its field. So a value is
 * shown only if `expression` also gives it for the redacted call.
 */
export function readLoggedValue(
  expression: Expression,
  bindings: Bindings,
  redactedCall: CheckedCall | undefined,
  redactor: CallRedactor | undefined,
): Json | undefined {
  const original = tryEvaluate(expression, bindings);
  if (original === undefined) return undefined;
  const value = redactedCall ? tryEvaluate(expression, bindings.deriveForCall(redactedCall)) : original;
  if (value === undefined || !(expression.plainPath || isDeepStrictEqual(value, original))) return REDACTED;

  const bounded = typeof value === "string" ? value.slice(0, MAX_REDACTED_LENGTH) : summarizeIfLarge(value);
  const redacted = redactForLog(redactor?.redactScalars(bounded) ?? bounded);
  return typeof redacted === "string" ? truncateString(redacted, MAX_VALUE_LENGTH) : redacted;
}

function tryEvaluate(expression: Expression, bindings: Bindings): Json | undefined {
  try {
    return expression.evaluate(bindings) as Json;
  } catch {
    return undefined;
  }
}

function summarizeIfLarge(value: Json): Json {
  if (typeof value !== "object" || value === null || JSON.stringify(value).length <= MAX_VALUE_LENGTH)
    return value;
  return `[${Array.isArray(value) ? "list" : "map"} of size ${Object.keys(value).length}]`;
}
