// How a request creates, joins and ends a deferred approval. Once it is found, the call is an ordinary keyed call.
import type { CheckedCall, Rule, Violation } from "../model/call.ts";
import type { ResultResponse } from "../model/result.ts";
import type { Plan } from "../policy/plan.ts";
import { MessageSearch } from "../policy/provenance/message-search.ts";
import { type Scalar, visitSelection } from "../policy/provenance/selection.ts";
import { TextQuery } from "../policy/provenance/tokens.ts";
import { redactForLog } from "../redaction/log-redaction.ts";
import {
  CONVERSATION_RETRY_WINDOW_MS,
  type DeferredCall,
  findJoinableDeferral,
  getDeferredRecordKey,
  isAwaitingVerdict,
  saveDeferral,
} from "../state/approvals/deferrals.ts";
import { type ApprovalRecord, isOpenStatus, readApproval } from "../state/approvals/record.ts";
import { clearReviewed, markReviewed, wasReviewed } from "../state/approvals/reviewed-calls.ts";
import type { IdempotencyRecord } from "../state/idempotency.ts";
import { filterOuterCalls, readInFlightCall } from "../state/in-flight-calls.ts";
import type { Transaction } from "../store/store.ts";
import type { CallContext } from "./call-context.ts";
import type { EvaluationState } from "./evaluation-state.ts";
import type { AuthorizeRequest, EvaluationRequest } from "./protocol.ts";

/** After this long an identical call may be meant as a new one, so the model is told that it did not run. */
const REPEAT_NOTICE_DELAY_MS = 60_000;
/** After this long a request stops waiting for a handler, whose process may have died. */
const MAX_RESULT_WAIT_MS = 5 * 60_000;

/** They limit a turn's attempts, and do not evaluate the call itself. */
const LOOP_RULES = new Set<Rule>(["calls_per_turn", "repeats"]);

export interface KeyedCall {
  context: CallContext;
  keyRecord: IdempotencyRecord | undefined;
}

const getDeferralKey = ({ caller, fingerprint }: CallContext): string => `deferral:${caller}:${fingerprint}`;
const toMarker = (deferralKey: string): Parameters<typeof markReviewed>[1] => ({
  recordKey: deferralKey,
  fingerprint: "",
});

/** Returns the call under the key of the deferred approval that it names or joins, or else under its own key. */
export function joinDeferredCall(tx: Transaction, own: KeyedCall, request: AuthorizeRequest): KeyedCall {
  const { context } = own;
  if (request.approval !== undefined) {
    const isDeferred = readApproval(tx, request.approval)?.deferred;
    return isDeferred ? readDeferredKey(tx, context, request.approval) : own;
  }
  if (own.keyRecord) {
    const { call: id, isAlias, caller, fingerprint } = own.keyRecord;
    if (!isAlias) return own;
    const joined = readDeferredKey(tx, context, id);
    const approval = readApproval(tx, id);
    const isBlocked = joined.keyRecord?.state === "held" && !(approval && isAwaitingVerdict(approval));
    // A block releases an idempotency key. A resume key stays blocked.
    if (!isBlocked || !context.call.idempotencyKey)
      return caller === context.caller && fingerprint === context.fingerprint ? joined : own;
    tx.delete(context.recordKey as string);
  }

  const deferralKey = request.defer && getDeferralKey(context);
  const deferral = deferralKey ? findJoinableDeferral(tx, deferralKey) : undefined;
  if (
    !deferralKey ||
    !deferral ||
    filterOuterCalls(tx, context.call.outerCalls, request.owner).includes(deferral.id)
  )
    return { context, keyRecord: undefined };
  if (deferral.hasSoleRequest && deferral.id !== request.id)
    saveDeferral(tx, deferralKey, { ...deferral, hasSoleRequest: undefined });
  saveAlias(tx, context, deferral.id);
  return readDeferredKey(tx, context, deferral.id);
}

/** Binds the call's own key to the deferred approval, so that the key keeps its meaning after the retry window. */
function saveAlias(tx: Transaction, context: CallContext, id: string): void {
  context.saveKeyRecord(tx, "finished", { call: id, isAlias: true });
}

function readDeferredKey(tx: Transaction, own: CallContext, id: string): KeyedCall {
  const context = own.deriveWithKey(id, getDeferredRecordKey(id));
  const { caller, fingerprint } = context;
  const isReleased = (readApproval(tx, id)?.status ?? "used") === "used";
  const keyRecord = isReleased ? context.readKeyRecord(tx) : undefined;
  return { context, keyRecord: keyRecord ?? { call: id, caller, fingerprint, state: "held" } };
}

/** An identical call was deferred and may have been rejected, so it needs approval in `warn` and `off` mode too. */
export function wasDeferredCallReviewed(tx: Transaction, context: CallContext): boolean {
  return wasReviewed(tx, toMarker(getDeferralKey(context)));
}

export function clearDeferredReview(tx: Transaction, { deferralKey }: ApprovalRecord): void {
  if (deferralKey) clearReviewed(tx, toMarker(deferralKey));
}

/** Indexes a new deferred approval. Returns the call under its key, and the fields of its record. */
export function deferCall(
  tx: Transaction,
  context: CallContext,
  request: EvaluationRequest,
): { context: CallContext; fields: Pick<ApprovalRecord, "deferred" | "deferralKey" | "deferredCall"> } {
  const { id, call, plan } = context;
  const isAwaited = request.defer === "wait";
  const deferralKey = getDeferralKey(context);
  const timeoutMs = Math.ceil(plan.approvalTimeout);
  const retryWindowMs = Math.max(
    timeoutMs,
    call.conversation && !isAwaited ? CONVERSATION_RETRY_WINDOW_MS : 0,
  );
  // An approval that is granted at the last moment stays open for one more timeout.
  const expiresAt = tx.now + 2 * timeoutMs + retryWindowMs;
  saveDeferral(tx, deferralKey, { id, retryWindowMs, expiresAt, hasSoleRequest: isAwaited || undefined });
  // Marked now, since a rejection may be pruned before any retry sees it.
  markReviewed(tx, toMarker(deferralKey));
  saveAlias(tx, context, id);
  return {
    context: context.deriveWithKey(id, getDeferredRecordKey(id)),
    fields: {
      deferred: true,
      deferralKey,
      deferredCall: isAwaited ? undefined : createDeferredCall(context, request),
    },
  };
}

function createDeferredCall(
  { call, plan }: CallContext,
  { baseContext, argTypes, hasSchema, quality }: EvaluationRequest,
): DeferredCall {
  const { agent, tool, args, risk, tenant, user, conversation, turn, channel, input, inputFromModel } = call;
  // Without a conversation or a turn, `provenance` has not indexed the user's text.
  const needsUserValues = plan.provenance.length > 0 && !conversation && !turn;
  const hooks: DeferredCall["hooks"] = [];
  if (baseContext) hooks.push("enrich");
  if (quality) hooks.push("grader");
  if (hasSchema) hooks.push("schema");
  return {
    call: {
      ...{ agent, tool, args, risk, tenant, user, conversation, turn, channel, inputFromModel },
      input: readsInput(plan) ? input : input && (redactForLog(input) as string),
      userMessages: needsUserValues ? listUserValues(call, plan) : undefined,
      context: baseContext ?? call.context,
    },
    argTypes,
    hooks,
  };
}

const readsInput = ({ clauses }: Plan): boolean =>
  clauses.some(({ expression }) => expression.variables.has("input"));

/** A retry's own `input` may only ask for the status, so rules read that of the request, as they do for a worker. */
export function restoreRequestInput(context: CallContext, { deferredCall }: ApprovalRecord): CallContext {
  return deferredCall && readsInput(context.plan) ? context.deriveWithInput(deferredCall.call) : context;
}

/** The checked values that the user wrote. They replace the messages, which may have secrets that `args` lacks. */
function listUserValues(call: CheckedCall, { provenance }: Plan): string[] {
  const messages = new MessageSearch(call);
  const values = new Set<string>();
  const onScalar = (value: Scalar): void => {
    if (messages.contains(new TextQuery(value))) values.add(String(value));
  };
  for (const { selector } of provenance) visitSelection(call.args, selector, { onScalar });
  return [...values];
}

/** The request has joined a deferred approval that an earlier request created. */
export function isJoiningRequest({ request, approval }: EvaluationState): boolean {
  return approval?.deferred === true && request.approval === undefined && request.id !== approval.id;
}

/** A block that concerns only this request, such as its timeout or a hook's failure, leaves the approval open. */
export function survivesBlock(
  { request, approval, isEdited }: EvaluationState,
  { rule }: Violation,
): boolean {
  if (!approval?.deferred || !isOpenStatus(approval.status)) return false;
  if (request.operation === "cancel") return request.defer !== "cancel";
  // The schema has rejected a reviewer's edit, which no retry can change.
  if (rule === "invalid_call" && isEdited) return false;
  return rule === request.fault?.rule || LOOP_RULES.has(rule);
}

/** Another request is running the call that this one waits for. */
export function shouldAwaitResult({ tx, request, keyRecord }: EvaluationState): boolean {
  if (request.defer !== "wait" || request.operation !== "authorize" || keyRecord?.state !== "running")
    return false;
  const inFlight = readInFlightCall(tx, keyRecord.call);
  return inFlight?.wasApproved === true && tx.now < inFlight.startedAt + MAX_RESULT_WAIT_MS;
}

export function addRepeatNotice(
  { tx, request, context, keyRecord }: EvaluationState,
  response: ResultResponse,
): ResultResponse {
  const deferral = request.defer && findJoinableDeferral(tx, getDeferralKey(context));
  if (!deferral || deferral.id !== keyRecord?.call || response.verdict !== "allow") return response;
  const { releasedAt = tx.now } = deferral;
  if (tx.now < releasedAt + REPEAT_NOTICE_DELAY_MS) return response;
  const notice = `This is the result of the identical call that was approved and ran at ${new Date(releasedAt).toISOString()}. It did not run again.`;
  return { ...response, guidance: [response.guidance, notice].filter(Boolean).join("\n") };
}
