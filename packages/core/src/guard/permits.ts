// `preCheck` and `postCheck`: the lifecycle as plain values, for a loop that runs the handler itself.
import type { Approval } from "../model/approval.ts";
import type { Call, Identity, Rule } from "../model/call.ts";
import { NEEDS_APPROVAL, omitApproverCondition } from "../policy/disclosure.ts";
import { createWithholding } from "../policy/violations.ts";
import type { Awaitable } from "../util/awaitable.ts";
import type { Completion } from "./completion.ts";
import type { CallExecution } from "./execution.ts";
import type { Guard } from "./guard.ts";
import type { Args, AuthorizeOptions, Execution, Lifecycle } from "./lifecycle.ts";
import type { BlockedOutcome, Outcome, ResultOutcome, WithheldOutcome } from "./outcome.ts";

export interface PreCheckOptions extends AuthorizeOptions {
  /** Stops waiting, for this reason: the approval is voided, and the call is blocked. */
  withdraw?: string;
}

/** Permission to run the handler once, with `args`, and then to call `postCheck`. */
export interface Permit<A = Args> {
  verdict: "allow";
  id: string;
  /** A private copy of exactly the arguments that were evaluated. */
  args: A;
  /** For the handler to pass to its own API. It is the same on every attempt at a keyed call. */
  idempotencyKey: string;
  /** Run the handler in `guard.turn(identity, …)`, so that a nested agent inherits it. */
  identity: Identity;
  /** A check may change or withhold the result, so no part of it may be published unchecked. */
  checksResult: boolean;
  /** In `warn` mode, what would have blocked the call. */
  rule?: Rule;
  reason?: string;
}

/** The call is pending approval. */
export interface PendingApproval {
  verdict: "ask";
  rule: "needs_approval";
  /** For the model. A reviewer needs `approval.reason` and `approval.values`. */
  reason: string;
  /** The approval's id. */
  id: string;
  approval: Approval;
}

/** The keyed call was allowed before. Do not run it, and pass on `outcome`. */
export interface ReplayedCall {
  verdict: "replay";
  outcome: ResultOutcome;
}

export type PreCheckResult<A = Args> = Permit<A> | BlockedOutcome | PendingApproval | ReplayedCall;

/** Not enumerable, so that a copy of a permit cannot complete its call. */
const EXECUTION = Symbol.for("checkrein.execution");

export function toPermit({ id, args, idempotencyKey, identity, checksResult, warning }: Execution): Permit {
  const { rule, reason } = warning ?? {};
  return { verdict: "allow", id, args, idempotencyKey, identity, checksResult, rule, reason };
}

export function toPendingApproval(approval: Approval, answerError?: string): PendingApproval {
  const rejection = answerError
    ? ` The answer that was given does not count. ${omitApproverCondition(answerError)}`
    : "";
  const reason = `The call to ${approval.tool} has not run. ${NEEDS_APPROVAL}${rejection}`;
  return { verdict: "ask", rule: "needs_approval", reason, id: approval.id, approval };
}

export function toDeferredBlock({ id, tool }: Approval): BlockedOutcome {
  const reason =
    `The call to ${tool} has not run yet: it is pending review, and can run once it is approved. ` +
    "Tell the user. Repeat the identical call only if they ask for its status; it will not run twice.";
  return { verdict: "block", rule: "needs_approval", reason, approval: id };
}

/** For a caller that cannot wait. The approval stays pending. */
export function toPendingBlock({
  approval,
  answerError,
}: {
  approval: Approval;
  answerError?: string;
}): BlockedOutcome {
  const { rule, reason } = toPendingApproval(approval, answerError);
  return { verdict: "block", rule, reason };
}

export async function preCheck(
  lifecycle: Lifecycle,
  call: Call,
  { withdraw, ...options }: PreCheckOptions,
): Promise<PreCheckResult> {
  if (withdraw !== undefined) return toPreCheck(await lifecycle.cancelCall(call, withdraw, options, "call"));
  const authorization = await lifecycle.authorizeCall(call, options);
  if (authorization.status === "finished") return toPreCheck(authorization.outcome);
  if (authorization.status === "pending") {
    return options.cannotPause
      ? toPendingBlock(authorization)
      : toPendingApproval(authorization.approval, authorization.answerError);
  }
  const execution = authorization.execution as CallExecution;
  execution.markAbandonable();
  return Object.defineProperty(toPermit(execution), EXECUTION, { value: execution });
}

function toPreCheck(outcome: Outcome): PreCheckResult {
  return outcome.verdict === "block" ? outcome : { verdict: "replay", outcome };
}

function findExecution(permit: Permit<unknown>): CallExecution | undefined {
  return Reflect.get(Object(permit), EXECUTION);
}

export async function postCheck(permit: Permit<unknown>, completion: Completion): Promise<ResultOutcome> {
  return findExecution(permit)?.completeStreamedCall(completion) ?? withholdUnknownPermit();
}

/**
 * Runs the handler of a `preCheck` permit, and post-checks the completion that it returns or the error
 * that it throws. `isPause` recognizes what a framework throws to pause a handler.
 */
export async function runPermitted<Result>(
  _guard: Guard,
  permit: Permit<unknown>,
  handler: () => Awaitable<Completion<Result>>,
  { signal, isPause }: { signal?: AbortSignal; isPause?: (error: unknown) => boolean } = {},
): Promise<ResultOutcome<Result>> {
  const mapCompletion = (completion: Completion): Completion =>
    "error" in completion
      ? { ...completion, unknown: completion.unknown || signal?.aborted }
      : (completion.result as Completion);
  const outcome = await findExecution(permit)?.runHandler(handler, { isInterrupt: isPause, mapCompletion });
  return (outcome as ResultOutcome<Result> | undefined) ?? withholdUnknownPermit();
}

function withholdUnknownPermit(): WithheldOutcome {
  const reason = "postCheck was not given preCheck's permit.";
  return { verdict: "withhold", ...createWithholding("the tool", "invalid_call", reason) };
}
