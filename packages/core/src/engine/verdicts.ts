// What each verdict of `authorize` writes to the store, and the response that it returns.
import type { EventFields } from "../audit/events.ts";
import type { Rule, Violation } from "../model/call.ts";
import { isTurnExhausted } from "../policy/rules/calls-per-turn.ts";
import { markDeferralReleased } from "../state/approvals/deferrals.ts";
import {
  type ApprovalRecord,
  isOpenStatus,
  releaseApproval,
  saveApproval,
  toPublicApproval,
  voidApproval,
} from "../state/approvals/record.ts";
import { finishIdempotencyRecord, saveIdempotencyRecord } from "../state/idempotency.ts";
import { type InFlightCall, saveInFlightCall } from "../state/in-flight-calls.ts";
import type { Transaction } from "../store/store.ts";
import { formatEditNotice } from "./approval-request.ts";
import type { CallContext } from "./call-context.ts";
import { clearDeferredReview, survivesBlock } from "./deferral.ts";
import { getToolTrust } from "./evaluate.ts";
import { type EvaluationState, markKeyReviewed } from "./evaluation-state.ts";
import type {
  AllowResponse,
  AskResponse,
  BlockResponse,
  DecisionDetails,
  EvaluationRequest,
} from "./protocol.ts";
import { releasePendingCall, reserveCall } from "./reservation.ts";
import { StoredRuleState } from "./rule-state.ts";

/** What `authorize` passes to `complete` in the same process. */
export interface Memo {
  context: CallContext;
  inFlight: InFlightCall | undefined;
}

export function createAskResponse(tx: Transaction, approval: ApprovalRecord): AskResponse {
  return { verdict: "ask", approval: toPublicApproval(approval), timeLeftMs: approval.expiresAt - tx.now };
}

export function blockCall(
  state: EvaluationState,
  violation: Violation,
  quality = state.quality,
): BlockResponse {
  const { tx, context, approval } = state;
  const { rule, reason, place, detail, condition } = violation;
  // A call that was not approved is attributed to the rule that required the approval.
  const { ruleName, values } =
    rule === "needs_approval" && approval && detail === undefined ? approval : violation;
  const response: BlockResponse = { verdict: "block", rule, reason, place };
  // A killed or invalid call never reaches `calls_per_turn`, and a loop of those must end too.
  const ruleState = new StoredRuleState(tx, context, { hasApproval: approval !== undefined });
  if (context.plan.mode === "block" && isTurnExhausted(context.plan, ruleState)) response.endsTurn = true;
  const isAlreadyRecorded = approval?.concluded && approval.status !== "used";
  if (isAlreadyRecorded) return response;
  if (survivesBlock(state, violation)) {
    // The call's one `before` event is still to come.
    context.recordEvent(tx, "replay", { verdict: "block", rule, reason, detail, approval: approval?.id });
    return response;
  }

  if (!approval) context.turn?.countAttempt(tx);
  else if (!approval.concluded) closeApproval(state, approval, rule);
  const fields: EventFields = {
    verdict: "block",
    rule,
    ruleName,
    reason,
    place,
    detail,
    condition,
    values,
    toolTrust: getToolTrust(violation),
    quality,
  };
  recordVerdict(state, fields);
  response.details = selectDetails(fields);
  return response;
}

export function selectDetails({ ruleName, values, warnings }: EventFields): DecisionDetails {
  return { ruleName, values, warnings };
}

function closeApproval(state: EvaluationState, approval: ApprovalRecord, rule: Rule): void {
  const { tx, request, context, keyRecord } = state;
  const reason = request.operation === "cancel" ? request.reason : `It was blocked (${rule}).`;
  releasePendingCall(tx, approval);
  const closed = isOpenStatus(approval.status) ? voidApproval(tx, approval, reason) : approval;
  saveApproval(tx, { ...closed, concluded: true });
  const isPendingUnenforced = approval.status === "pending" && context.plan.mode !== "block";
  if (approval.status === "rejected" || approval.edit || isPendingUnenforced) markKeyReviewed(state);
  else clearDeferredReview(tx, approval);
  // A block releases an idempotency key. A resume key stays blocked, however often its framework resumes.
  if (context.recordKey && context.call.idempotencyKey && keyRecord?.state === "held")
    tx.delete(context.recordKey);
}

/** `warning` is what would have blocked the call, but for `warn` mode. */
export function allowCall(
  state: EvaluationState,
  { resultUnseen }: EvaluationRequest,
  ruleState: StoredRuleState,
  warning: Violation | undefined,
): AllowResponse {
  const { tx, context, keyRecord, approval, quality } = state;
  const { call, plan, turn, recordKey } = context;
  if (approval) saveApproval(tx, { ...approval, status: "used", concluded: true });
  else turn?.countAttempt(tx);

  const usesKey = !plan.readOnly || call.idempotencyKey !== undefined || approval !== undefined;
  const inFlight = reserveCall(tx, context, ruleState, { usesKey });
  // The key stays bound to the original arguments, and not to a reviewer's edit.
  if (recordKey && keyRecord) saveIdempotencyRecord(tx, recordKey, { ...keyRecord, state: "running" });
  if (approval) inFlight.wasApproved = true;
  if (approval?.deferralKey) markDeferralReleased(tx, approval.deferralKey, approval.id);
  if (approval && !state.isEdited) clearDeferredReview(tx, approval);
  if (approval && state.isEdited) {
    inFlight.notice = formatEditNotice(context, approval);
    // `notStarted` would release the key.
    markKeyReviewed(state);
  }

  const fields: EventFields = {
    verdict: "allow",
    resultUnseen: resultUnseen || undefined,
    toolTrust: getToolTrust(warning),
    quality,
  };
  if (warning) Object.assign(fields, warning, { warned: true });
  recordVerdict(state, fields);
  const response = resultUnseen ? startUnseenCall(state, inFlight) : startCall(state, inFlight);
  return warning ? { ...response, warning, details: selectDetails(fields) } : response;
}

export function startCall(state: EvaluationState, inFlight: InFlightCall): AllowResponse {
  const { owner, id: attempt } = state.request;
  inFlight.tracked = owner ? { owner, attempt, signature: state.context.signature } : undefined;
  saveInFlightCall(state.tx, inFlight);
  return createAllowResponse(state, inFlight);
}

/** Without a completion the call counts as successful, except that an operator must settle a transition. */
function startUnseenCall(state: EvaluationState, inFlight: InFlightCall): AllowResponse {
  const { tx, context } = state;
  context.turn?.countSuccess(tx, undefined);
  if (inFlight.wasApproved) releaseApproval(tx, inFlight.id);
  if (inFlight.claim) finishIdempotencyRecord(tx, inFlight.claim, "unseen");
  return startCall(
    state,
    inFlight.moves.length > 0 ? inFlight : { ...inFlight, charges: [], claim: undefined },
  );
}

export function createAllowResponse(
  { request, context, isEdited }: EvaluationState,
  inFlight: InFlightCall | undefined,
): AllowResponse {
  const { id, call, plan, idempotencyKey } = context;
  return {
    verdict: "allow",
    id,
    args: isEdited ? call.args : undefined,
    idempotencyKey,
    withholds: inFlight !== undefined && plan.withholdIf.length > 0,
    redacts: plan.redactor !== undefined,
    memo: request.owner ? undefined : ({ context, inFlight } satisfies Memo),
  };
}

function recordVerdict(
  { tx, request, context, approval, warnings, sources }: EvaluationState,
  fields: EventFields,
): void {
  if (warnings) fields.warnings = warnings;
  if (sources) fields.sources = sources;
  if ("needsApproval" in request && request.needsApproval) fields.toolAsks = true;
  if (approval) {
    fields.approval = approval.id;
    fields.by = approval.answers.map((answer) => answer.by).join(", ") || undefined;
  }
  context.recordEvent(tx, "before", fields);
}
