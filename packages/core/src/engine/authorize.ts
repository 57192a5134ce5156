// Decides whether a call may run, inside one transaction. The first violation wins.
import type { Violation } from "../model/call.ts";
import { RequestError } from "../model/errors.ts";
import type { Bindings } from "../policy/bindings.ts";
import { checkStatelessRules } from "../policy/evaluate.ts";
import { checkCallsPerTurn } from "../policy/rules/calls-per-turn.ts";
import type { Clause } from "../policy/rules/rule-kind.ts";
import { createBlock } from "../policy/violations.ts";
import { type ApprovalRecord, isOpenStatus } from "../state/approvals/record.ts";
import { type IdempotencyRecord, saveIdempotencyRecord } from "../state/idempotency.ts";
import { readInFlightCall, settleCall } from "../state/in-flight-calls.ts";
import { Changes } from "../store/changes.ts";
import type { Transaction } from "../store/store.ts";
import {
  checkApprovers,
  createApproval,
  createApprovalNeededBlock,
  createUnapprovedBlock,
  evaluateStages,
  explainClosedApproval,
  isApprovedByOuterCall,
} from "./approval-request.ts";
import type { CallContext } from "./call-context.ts";
import { addRepeatNotice, isJoiningRequest, shouldAwaitResult } from "./deferral.ts";
import { checkPreconditions, evaluateRules } from "./evaluate.ts";
import {
  attachApproval,
  createEvaluationState,
  type EvaluationState,
  mayBeDuplicate,
} from "./evaluation-state.ts";
import { prefetchCompletion } from "./prefetch.ts";
import type { AskResponse, AuthorizeRequest, AuthorizeResponse, EvaluationRequest } from "./protocol.ts";
import { checkContextUnused, checkKeyReuse, replayCall } from "./replay.ts";
import { releasePendingCall, reservePendingCall } from "./reservation.ts";
import { StoredRuleState } from "./rule-state.ts";
import { allowCall, blockCall, createAllowResponse, createAskResponse, startCall } from "./verdicts.ts";
import { listWarnings, selectMainWarning } from "./warnings.ts";

const ASK_AGAIN = { verdict: "ask", clause: undefined } as const;

export function authorize(
  tx: Transaction,
  context: CallContext,
  request: AuthorizeRequest,
): AuthorizeResponse {
  if (request.operation !== "request-approval") return decideCall(tx, context, request);

  const staged = new Changes(tx.now, tx);
  const response = decideCall(staged, context, request);
  if (response.verdict === "ask") staged.applyTo(tx);
  return response.verdict === "ask" || response.verdict === "grade" ? response : { verdict: "unheld" };
}

function decideCall(tx: Transaction, context: CallContext, request: AuthorizeRequest): AuthorizeResponse {
  context.recordUserText(tx);
  const state = createEvaluationState(tx, context, request);
  const { keyRecord } = state;
  const misuse =
    attachApproval(state) ?? checkKeyReuse(state.context, keyRecord, state.approval !== undefined);
  // A used key and a reviewer's decision bind in every mode. Without those, `off` evaluates nothing.
  const hasHistory = keyRecord || state.approval || state.needsNewApproval;
  if (context.policy.mode === "off" && !hasHistory && !misuse) return passUnevaluated(state);

  if (isJoiningRequest(state)) context.turn?.countAttempt(tx);

  const hasStarted = keyRecord?.state === "running" || keyRecord?.state === "finished";
  // A replay is not evaluated, so only its result checks can need what `enrich` failed to fetch.
  const isEnrichFailed = request.fault?.rule === "unavailable";
  const fault = hasStarted && isEnrichFailed ? undefined : request.fault;
  const violation = checkPreconditions(tx, state.context, fault) ?? misuse;
  if (violation) return blockCall(state, violation);
  if (request.operation === "reject") return blockCall(state, request.fault, request.quality);

  const duplicate = respondToDuplicate(state);
  if (duplicate) return duplicate;
  if (shouldAwaitResult(state)) return { verdict: "running" };
  if (hasStarted) {
    const withheld = isEnrichFailed ? checkContextUnused(state.context) : undefined;
    return {
      verdict: "replay",
      response: addRepeatNotice(state, replayCall(tx, state.context, keyRecord, withheld)),
    };
  }

  const closed = checkApprovalOpen(state);
  if (closed) return blockCall(state, closed);
  if (request.operation === "cancel") {
    releaseUnstartedCall(state);
    return blockCall(state, createCancellation(state, request.reason));
  }

  const { approval } = state;
  if (approval?.status === "pending" && isJoiningRequest(state)) return joinPendingApproval(state, approval);
  if (approval && state.isEdited && (request.revision ?? approval.revision) !== approval.revision) {
    return { verdict: "edited", args: state.context.call.args, revision: approval.revision };
  }
  return keyRecord?.state === "paused" ? resumeCall(state, keyRecord) : evaluateCall(state, request);
}

/** In `off` mode only the kill switch and the caller can stop a new call. */
function passUnevaluated(state: EvaluationState): AuthorizeResponse {
  const { tx, context, request } = state;
  const violation =
    checkPreconditions(tx, context, undefined) ??
    (request.operation === "cancel" ? createCancellation(state, request.reason) : undefined);
  return violation ? blockCall(state, violation) : { ...createAllowResponse(state, undefined), off: true };
}

/** A request whose response was lost on the network gets the same response again. */
function respondToDuplicate(state: EvaluationState): AuthorizeResponse | undefined {
  const { tx, request, context, keyRecord, approval } = state;
  const inFlight = mayBeDuplicate(request) && readInFlightCall(tx, keyRecord?.call ?? context.id);
  if (!inFlight) return undefined;
  const { tracked, status } = inFlight;
  const isSameRequest =
    tracked?.attempt === request.id &&
    tracked.owner === request.owner &&
    tracked.signature === context.signature;
  if (isSameRequest && status === "running")
    return { ...createAllowResponse(state, inFlight), id: inFlight.id };
  if (keyRecord || approval) return undefined;
  throw new RequestError("conflict", `The request id "${request.id}" has been used already.`);
}

/** The call is evaluated when it is released. Until then, only a turn that keeps retrying it is stopped. */
function joinPendingApproval(state: EvaluationState, approval: ApprovalRecord): AuthorizeResponse {
  const { tx, context } = state;
  const violation =
    context.plan.mode === "block" &&
    checkCallsPerTurn(context.plan, new StoredRuleState(tx, context, { hasApproval: true }));
  if (violation) return blockCall(state, violation);
  context.recordEvent(tx, "replay", { action: "joined", approval: approval.id });
  return createAskResponse(tx, approval);
}

/** A paused handler has used its approval, and may still start again. */
function checkApprovalOpen({ approval, keyRecord, context }: EvaluationState): Violation | undefined {
  if (!approval || isOpenStatus(approval.status) || keyRecord?.state === "paused") return undefined;
  return createUnapprovedBlock(context.call.tool, explainClosedApproval(approval), approval.place);
}

function createCancellation({ request, approval }: EvaluationState, reason: string): Violation {
  const { tool } = request.call;
  return approval || request.fault?.rule === "needs_approval"
    ? createUnapprovedBlock(tool, reason, approval?.place)
    : createBlock(tool, "cancelled", reason);
}

/** The key stays paused, so a later resume finds no reservations and is blocked. */
function releaseUnstartedCall({ tx, keyRecord }: EvaluationState): void {
  const inFlight = keyRecord?.state === "paused" ? readInFlightCall(tx, keyRecord.call) : undefined;
  if (inFlight?.isPausedBeforeStart) settleCall(tx, inFlight, false);
}

/** A paused handler starts again with its existing reservations, if the rules still allow the call. */
function resumeCall(state: EvaluationState, keyRecord: IdempotencyRecord): AuthorizeResponse {
  const { tx } = state;
  state.context = state.context.derive(keyRecord.call);
  const { plan, call, recordKey } = state.context;
  const violation = plan.mode === "block" && checkStatelessRules(plan, state.context.createBindings(tx));
  const inFlight = readInFlightCall(tx, keyRecord.call);
  if (violation) {
    releaseUnstartedCall(state);
    return blockCall(state, violation);
  }
  // Without its approval, a call that a reviewer edited would resume with its original arguments.
  if (inFlight?.status !== "paused" || (inFlight.notice && !state.approval))
    return blockCall(state, createBlock(call.tool, "replay", "Its pause is no longer on record."));
  saveIdempotencyRecord(tx, recordKey as string, { ...keyRecord, state: "running" });
  state.context.recordEvent(tx, "replay", { verdict: "allow", action: "resumed" });
  const { isPausedBeforeStart, ...resumed } = inFlight;
  return startCall(state, {
    ...resumed,
    status: "running",
    wasResumed: isPausedBeforeStart ? undefined : true,
  });
}

function evaluateCall(state: EvaluationState, request: EvaluationRequest): AuthorizeResponse {
  const { tx, context, approval } = state;
  const { mode } = context.plan;
  releasePendingCall(tx, approval);
  const bindings = context.createBindings(tx);
  const ruleState = new StoredRuleState(tx, context, {
    fault: request.fault,
    quality: approval && !state.isEdited ? approval.quality : request.quality,
    needsApproval: request.needsApproval,
    hasApproval: approval !== undefined,
    owner: request.owner,
  });
  const verdict =
    mode === "off" ? undefined : evaluateRules(context.plan, bindings, ruleState, { hasRun: false });
  if (verdict?.verdict === "grade") return verdict;
  if (tx.willRerun?.()) prefetchCompletion(tx, context, bindings);
  state.quality = ruleState.appliedQuality;
  state.sources = ruleState.sources?.listSources();
  state.warnings = listWarnings(context, bindings);

  const decision = state.needsNewApproval && !approval ? ASK_AGAIN : verdict;
  const result =
    decision?.verdict === "ask" ? requestApproval(state, request, bindings, decision.clause) : decision;
  const isPending = result ? "approval" in result : approval?.status === "pending";
  if (isPending && (approval ?? request).reservesPending) reservePendingCall(tx, context, ruleState);
  if (result && "approval" in result) return result;
  if (approval?.status === "pending")
    return result ? blockCall(state, result) : createAskResponse(tx, approval);

  const violation =
    result ?? (approval && mode !== "off" ? checkApprovers(context, bindings, approval) : undefined);
  if (violation && (mode === "block" || decision === ASK_AGAIN)) return blockCall(state, violation);
  if (violation) state.warnings = listWarnings(context, bindings, violation);
  return allowCall(state, request, ruleState, selectMainWarning(bindings, violation));
}

/** Returns a violation if the approval cannot be requested. */
function requestApproval(
  state: EvaluationState,
  request: EvaluationRequest,
  bindings: Bindings,
  clause: Clause | undefined,
): AskResponse | Violation | undefined {
  const { tx, context, needsNewApproval } = state;
  if (isApprovedByOuterCall(tx, context, bindings, request.owner)) return undefined;
  if (context.plan.mode === "warn" && !needsNewApproval) return createApprovalNeededBlock(clause, bindings);
  if (request.cannotAsk)
    return createApprovalNeededBlock(clause, bindings, "There is no way to ask a person here.");
  const stages = evaluateStages(context, bindings);
  if (!Array.isArray(stages)) return stages;
  context.turn?.countAttempt(tx);
  return createAskResponse(tx, createApproval(state, request, bindings, clause, stages));
}
