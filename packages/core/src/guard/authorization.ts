// Takes a call to its verdict, and supplies on the way whatever the engine needs from the caller's process.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { describeFailureCause } from "../audit/warnings.ts";
import { createUnapprovedBlock } from "../engine/approval-request.ts";
import type { AuthorizeResponse, BlockResponse } from "../engine/protocol.ts";
import { createInvalidCallBlock } from "../engine/read-call.ts";
import type { Approval, ApprovalAnswer } from "../model/approval.ts";
import type { Call, QualityReport, Violation } from "../model/call.ts";
import { UnavailableError } from "../model/errors.ts";
import { createQualityBlock } from "../policy/rules/quality.ts";
import { createBlock } from "../policy/violations.ts";
import { isPromise } from "../util/awaitable.ts";
import { CANCELLED, submitAnswers, waitForDecision } from "./approval-wait.ts";
import { CallAttempt } from "./attempt.ts";
import { CallExecution } from "./execution.ts";
import type {
  Authorization,
  AuthorizeOptions,
  CancellationScope,
  CheckOptions,
  HandlerConventions,
} from "./lifecycle.ts";
import type { BlockedOutcome, Outcome } from "./outcome.ts";
import { toDeferredBlock } from "./permits.ts";
import { toReplayedOutcome } from "./replayed-result.ts";
import type { Runtime } from "./runtime.ts";
import type { EnclosingCall, InnerCallStatus } from "./scope.ts";

/** A correct engine needs about five: grade, ask, accept an edit, grade the edit, and allow. */
const MAX_ROUND_COUNT = 50;
const RESULT_POLL_INTERVAL_MS = 200;

const REJECTED = "A person rejected it.";
const EDITED_AFTER_OUTER_GUARD =
  "A reviewer edited it, and another guard allowed only the original arguments.";
const CANNOT_WAIT = "It needs approval, and there is no way to wait for one here.";

export async function authorizeCall(
  runtime: Runtime,
  call: Call,
  options: AuthorizeOptions,
  conventions: HandlerConventions = {},
): Promise<Authorization> {
  let outerCall: EnclosingCall | undefined;
  try {
    const attempt = new CallAttempt(runtime, call, options);
    if (attempt.usageError) return finish(await sendRejection(runtime, attempt));
    outerCall = attempt.outerCall;
    outerCall?.reportInnerCall("evaluating");
    await attempt.prepare();
    const authorization = await resolveVerdict(runtime, attempt, conventions);
    outerCall?.reportInnerCall(toInnerCallStatus(authorization));
    return authorization;
  } catch (error) {
    outerCall?.reportInnerCall("none");
    return finish(toUnavailableOutcome(call, error));
  }
}

function toInnerCallStatus(authorization: Authorization): InnerCallStatus {
  if (authorization.status === "authorized") return "authorized";
  return authorization.status === "pending" || authorization.outcome.verdict === "block" ? "blocked" : "none";
}

async function resolveVerdict(
  runtime: Runtime,
  attempt: CallAttempt,
  conventions: HandlerConventions,
): Promise<Authorization> {
  const { engine, hooks, inFlight } = runtime;
  const { request } = attempt;
  const { signal, answer, cannotPause, resultUnseen } = attempt.options;
  const { approver } = hooks.options;
  request.resultUnseen = resultUnseen;
  if (attempt.options.reservesPending) request.reservesPending = true;
  // An answer counts only for an approval that was requested before it.
  request.cannotAsk = answer !== undefined || (!approver && cannotPause);
  const answerError = answer === undefined ? undefined : await submitResumeAnswers(runtime, attempt, answer);
  // A rejection binds even if the policy requires no approval.
  if (answer !== undefined && [answer].flat().some((each) => each?.approved !== true)) {
    attempt.setFault(createUnapprovedBlock(request.call.tool, REJECTED));
    return finish(await sendCancellation(runtime, attempt, REJECTED));
  }

  for (let round = 0; round < MAX_ROUND_COUNT; round++) {
    if (signal?.aborted || inFlight.isClosing)
      return finish(await sendCancellation(runtime, attempt, CANCELLED));
    const decision = engine.authorize(request);
    // In a turn, each `await` runs the async hooks.
    const response = isPromise(decision) ? await decision : decision;
    switch (response.verdict) {
      case "allow": {
        const execution = new CallExecution(runtime, attempt, response, conventions);
        if (!signal?.aborted) return { status: "authorized", execution };
        await execution.completeCall({ error: new Error(CANCELLED), notStarted: true });
        return finish(toBlocked(createBlock(request.call.tool, "cancelled", CANCELLED)));
      }
      case "running":
        // The engine bounds this wait, so it is not a round.
        round--;
        await sleep(RESULT_POLL_INTERVAL_MS);
        break;
      case "grade":
        await attempt.grade();
        break;
      case "edited":
        if (attempt.outerCall && !isDeepStrictEqual(response.args, request.call.args))
          return finish(await sendCancellation(runtime, attempt, EDITED_AFTER_OUTER_GUARD, "call"));
        await attempt.acceptEdit(response.args, response.revision);
        break;
      case "ask": {
        const { approval } = response;
        if (approver === "defer") return finish(toDeferredBlock(approval));
        request.approval = approval.id;
        // After an answer that did not decide it, another reviewer may still do so.
        if (!approver && (answer !== undefined || !cannotPause))
          return { status: "pending", approval, answerError };
        const cancelReason = approver
          ? await inFlight.runWithCloseSignal((closeSignal) =>
              waitForDecision(engine, response, approver, [...attempt.signals, closeSignal]),
            )
          : CANNOT_WAIT;
        if (cancelReason !== undefined) return finish(await sendCancellation(runtime, attempt, cancelReason));
        await attempt.enrich();
        break;
      }
      default:
        return finish(await toFinalOutcome(runtime, attempt, response));
    }
  }
  throw new UnavailableError("it reached no verdict");
}

/** Returns why the answers did not count, if they did not. */
async function submitResumeAnswers(
  { engine }: Runtime,
  { request }: CallAttempt,
  answers: ApprovalAnswer | ApprovalAnswer[],
): Promise<string | undefined> {
  const response = await engine.authorize({ ...request, operation: "request-approval" });
  if (response.verdict !== "ask") return undefined;
  return (await submitAnswers(engine, response.approval, answers)).error?.message;
}

export async function requestApproval(
  runtime: Runtime,
  call: Call,
  options: CheckOptions,
): Promise<Approval | undefined> {
  if (runtime.hooks.options.approver || options.signal?.aborted) return undefined;
  try {
    const attempt = new CallAttempt(runtime, call, options);
    await attempt.prepare();
    const send = async (): Promise<AuthorizeResponse> =>
      runtime.engine.authorize({ ...attempt.request, operation: "request-approval" });
    let response = await send();
    if (response.verdict === "grade") response = await attempt.grade().then(send);
    return response.verdict === "ask" ? response.approval : undefined;
  } catch {
    // This allows nothing: the `authorizeCall` that follows meets the same error, and blocks.
    return undefined;
  }
}

export async function cancelCall(
  runtime: Runtime,
  call: Call,
  reason: string,
  options: AuthorizeOptions,
  scope?: CancellationScope,
): Promise<Outcome> {
  try {
    const attempt = new CallAttempt(runtime, call, options);
    await attempt.prepare();
    const outcome = await sendCancellation(runtime, attempt, reason, scope);
    if (outcome.verdict === "block") attempt.outerCall?.reportInnerCall("blocked");
    return outcome;
  } catch (error) {
    return toUnavailableOutcome(call, error);
  }
}

export async function rejectCall(
  runtime: Runtime,
  call: Call,
  cause: string | QualityReport,
  options: CheckOptions,
): Promise<BlockedOutcome> {
  try {
    const attempt = new CallAttempt(runtime, call, options);
    const { tool } = attempt.call;
    if (typeof cause === "string") {
      attempt.request.fault = createInvalidCallBlock(tool, cause);
      return await sendRejection(runtime, attempt);
    }
    const quality = { ...cause, passed: false };
    attempt.setFault(createQualityBlock(tool, quality));
    return await sendRejection(runtime, attempt, quality);
  } catch (error) {
    return toUnavailableOutcome(call, error);
  }
}

async function sendCancellation(
  runtime: Runtime,
  attempt: CallAttempt,
  reason: string,
  scope: CancellationScope = "request",
): Promise<Outcome> {
  const { id, call, fault, approval } = attempt.request;
  const mayBeDeferred = attempt.request.defer !== undefined || approval !== undefined;
  const defer = scope === "call" && mayBeDeferred ? "cancel" : undefined;
  const response = await runtime.engine.authorize({
    operation: "cancel",
    reason,
    id,
    call,
    fault,
    approval,
    defer,
  });
  return toFinalOutcome(runtime, attempt, response);
}

/** `off` mode records nothing and responds `allow`, and the call is blocked all the same. */
async function sendRejection(
  { engine }: Runtime,
  attempt: CallAttempt,
  quality?: QualityReport,
): Promise<BlockedOutcome> {
  const { id, call } = attempt.request;
  const fault = attempt.fault as Violation;
  const response = await engine.authorize({ operation: "reject", id, call, fault, quality });
  return toBlocked(response.verdict === "block" ? response : fault);
}

async function toFinalOutcome(
  runtime: Runtime,
  attempt: CallAttempt,
  response: AuthorizeResponse,
): Promise<Outcome> {
  if (response.verdict === "block") return toBlocked(response);
  if (response.verdict === "replay") return toReplayedOutcome(runtime, attempt, response.response);
  throw new UnavailableError("it reached no verdict");
}

function finish(outcome: Outcome): Authorization {
  return { status: "finished", outcome };
}

function toBlocked({ rule, reason, endsTurn }: Omit<BlockResponse, "verdict">): BlockedOutcome {
  return endsTurn ? { verdict: "block", rule, reason, endsTurn } : { verdict: "block", rule, reason };
}

function toUnavailableOutcome(call: Call, error: unknown): BlockedOutcome {
  const tool = typeof call?.tool === "string" ? call.tool.slice(0, 100) : "the tool";
  const cause = describeFailureCause(error, { ran: false });
  return toBlocked(
    createBlock(tool, "unavailable", `It could not be checked${cause}. Try again later, or tell the user.`),
  );
}
