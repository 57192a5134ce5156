import { BlockedError, getErrorMessage } from "../model/errors.ts";
import type { ExecutionStatus } from "../model/event.ts";
import { describeUnknownKey } from "../model/known-keys.ts";
import type { CompletionReport } from "../model/result.ts";
import { createWithholding } from "../policy/violations.ts";
import { DataError, RESULT_BOUNDS, toJson } from "../util/copy.ts";

/** How a handler ended: with a `result`, or with an `error` that it threw. */
export interface Completion<Result = unknown> {
  result?: Result;
  error?: unknown;
  /** The framework marks this result as an error. */
  failed?: boolean;
  /** It was aborted or timed out, and may still take effect. It keeps its reservations. */
  unknown?: boolean;
  /** The tool's code certainly did not start. The call fails, and its charges, transition and key are released. */
  notStarted?: boolean;
  /** The framework paused the handler, and will start it again under the same key at no further charge. */
  paused?: boolean;
  /** One chunk of a streamed result. It is checked, and the call stays in flight. */
  partial?: boolean;
  /** Other output that leaves with the result, such as an artifact. It is redacted; rules do not see it. */
  extra?: unknown;
  /** Whether the framework can deliver the checked result. If not, the result is withheld. */
  fits?: (checked: unknown) => boolean;
}

const COMPLETION_FIELDS = [
  "result",
  "error",
  "failed",
  "unknown",
  "notStarted",
  "paused",
  "partial",
  "extra",
  "fits",
] as const satisfies (keyof Completion)[];

/** After one of these the action may still take effect, so `release_on_error` does not apply. */
const INTERRUPTION_ERROR_NAMES = new Set(["AbortError", "TimeoutError"]);

/** `{ result, error: undefined }` is a success; `{ error: undefined }` is `throw undefined`. */
export function hasThrown(completion: Completion): boolean {
  return completion.error !== undefined || ("error" in completion && !("result" in completion));
}

function getStatus(completion: Completion): ExecutionStatus {
  if (completion.paused) return "paused";
  if (completion.unknown || INTERRUPTION_ERROR_NAMES.has((completion.error as Error | undefined)?.name ?? ""))
    return "unknown";
  // A nested call whose result was withheld has run.
  if (completion.error instanceof BlockedError && completion.error.ran) return "unknown";
  return completion.failed || completion.notStarted || hasThrown(completion) ? "failed" : "succeeded";
}

/** Copies a completion as JSON. */
export function readCompletion(tool: string, completion: Completion): CompletionReport {
  const unknownField = describeUnknownKey(completion, COMPLETION_FIELDS);
  if (unknownField) {
    const reason = `The application reported it with an unknown field ${unknownField}`;
    return { ending: "unknown", fault: createWithholding(tool, "invalid_result", reason) };
  }
  const report: CompletionReport = { ending: getStatus(completion), notStarted: completion.notStarted };
  try {
    if (hasThrown(completion))
      report.error = toJson(getErrorMessage(completion.error), RESULT_BOUNDS) as string;
    else report.result = toJson(completion.result, RESULT_BOUNDS);
    if (completion.extra !== undefined) report.extra = toJson(completion.extra, RESULT_BOUNDS);
  } catch (error) {
    report.unreadable = `it ${getErrorMessage(error)}`;
    if (error instanceof DataError && error.exceedsLimit) {
      report.fault = createWithholding(tool, "invalid_result", `It ${error.message}.`);
    }
  }
  return report;
}
