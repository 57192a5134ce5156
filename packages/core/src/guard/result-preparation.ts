// The caller's part of checking a result: custom checks, and a JSON copy for the engine.

import { isDeepStrictEqual } from "node:util";
import type { CheckedCall } from "../model/call.ts";
import type { CompletionReport } from "../model/result.ts";
import { containsPlaceholder } from "../policy/rules/placeholder.ts";
import { copyData, RESULT_BOUNDS, toJson } from "../util/copy.ts";
import { type Completion, readCompletion } from "./completion.ts";
import type { Hooks } from "./hooks.ts";

export interface PreparedResult {
  /** After any replacement by a custom check. */
  completion: Completion;
  report: CompletionReport;
}

export function readResult(call: CheckedCall, completion: Completion): PreparedResult {
  return { completion, report: readCompletion(call.tool, completion) };
}

export async function applyCustomChecks(
  hooks: Hooks,
  call: CheckedCall,
  completion: Completion,
): Promise<PreparedResult> {
  const original = readResult(call, completion);
  if (original.report.fault || completion.paused) return original;
  const { error, ending } = original.report;
  const input = error ?? copyIfPlain(completion.result);
  const checked = await hooks.checkResult(call, input, ending !== "succeeded");
  if (checked.fault) return { completion, report: { ...original.report, fault: checked.fault } };
  // What came with the original, such as an artifact or a cause, may contain what the check removed.
  const replacement =
    error === undefined
      ? { result: checked.value }
      : { error: copyErrorWithMessage(completion.error, String(checked.value)) };
  const replaced = readResult(call, { ...completion, ...replacement, extra: undefined });
  // A check may mutate its input, so identity alone does not show that the result is unchanged.
  const isUnchanged =
    checked.value === input && isDeepStrictEqual(replaced.report.result, original.report.result);
  if (isUnchanged) return original;
  replaced.report.redacted =
    containsPlaceholder([replaced.report.result, replaced.report.error]) || undefined;
  return replaced;
}

/** Protects the tool's own object from the checks, unless it cannot be copied. */
function copyIfPlain(result: unknown): unknown {
  try {
    return copyData(result, RESULT_BOUNDS);
  } catch {
    return result;
  }
}

/** Sends an error's stack, cause and fields through redaction too: `extra` becomes `[extra, errorData]`. */
export function attachErrorData({ report, completion }: PreparedResult): void {
  if (report.error === undefined) return;
  const extra = [report.extra ?? null];
  report.extra = extra;
  try {
    // The JSON form of an error with `toJSON` says nothing about its real fields.
    if (!("toJSON" in Object(completion.error))) extra.push(toJson(completion.error, RESULT_BOUNDS) ?? null);
  } catch {
    // Without its data, only its message is passed on.
  }
}

export function copyErrorWithMessage(original: unknown, message: string): Error {
  const error = new Error(message);
  if (original instanceof Error && /^\w*Error$/.test(original.name)) error.name = original.name;
  return error;
}
