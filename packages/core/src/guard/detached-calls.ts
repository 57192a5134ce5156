// For a host that starts one process before a tool, and another after it.
import type { Call } from "../model/call.ts";
import { CallAttempt } from "./attempt.ts";
import type { Completion } from "./completion.ts";
import { CallExecution } from "./execution.ts";
import type { CheckOptions, DetachedCall } from "./lifecycle.ts";
import type { ResultOutcome } from "./outcome.ts";
import { toUnrecordedOutcome } from "./result-delivery.ts";
import type { Runtime } from "./runtime.ts";

export async function completeDetachedCall(
  runtime: Runtime,
  call: Call,
  { startedAt, ...permit }: DetachedCall,
  completion: Completion,
  options: CheckOptions,
): Promise<ResultOutcome> {
  const attempt = new CallAttempt(runtime, call, options);
  if (attempt.fault) return toUnrecordedOutcome(attempt.call.tool, new Error(attempt.fault.reason));
  const startTime = performance.now() - Math.max(0, Date.now() - startedAt);
  const execution = new CallExecution(runtime, attempt, { ...permit, verdict: "allow" }, {}, startTime);
  return execution.completeCall(completion);
}
