import type { Call } from "../model/call.ts";
import { CallAttempt } from "./attempt.ts";
import type { Completion } from "./completion.ts";
import type { CheckOptions } from "./lifecycle.ts";
import type { ResultOutcome } from "./outcome.ts";
import { toOutcome, toUnrecordedOutcome } from "./result-delivery.ts";
import { applyCustomChecks, attachErrorData, readResult } from "./result-preparation.ts";
import type { Runtime } from "./runtime.ts";

/** Evaluates a call that has already run, together with its result. */
export async function observeCall(
  runtime: Runtime,
  input: Call,
  completion: Completion,
  options: CheckOptions,
): Promise<ResultOutcome> {
  const { engine, hooks } = runtime;
  try {
    const attempt = new CallAttempt(runtime, input, options);
    attempt.outerCall?.reportInnerCall("authorized");
    await attempt.prepare();
    if (attempt.request.quality && !attempt.fault && !attempt.isOff) await attempt.grade();
    const { id, call, fault: callFault, needsApproval, quality } = attempt.request;
    const prepared =
      !attempt.isOff && hooks.hasResultChecks
        ? await applyCustomChecks(hooks, call, completion)
        : readResult(call, completion);
    const redacts = engine.policy.getPlan(call.agent, call.tool).redactor !== undefined;
    if (redacts) attachErrorData(prepared);
    const response = await engine.observe({
      id,
      call,
      callFault,
      needsApproval,
      quality: quality === "pending" ? undefined : quality,
      ...prepared.report,
    });
    return toOutcome(response, prepared, redacts);
  } catch (error) {
    return toUnrecordedOutcome(String(input?.tool), error);
  }
}
