import { toLoggedId } from "../audit/logged-id.ts";
import type { CheckedCall, QualityReport, RuleWarning, Violation } from "../model/call.ts";
import type { ValueSource } from "../model/provenance.ts";
import { redactForLog } from "../redaction/log-redaction.ts";
import { applyEdit } from "../state/approvals/edits.ts";
import { type ApprovalRecord, readApproval } from "../state/approvals/record.ts";
import { markReviewed, wasReviewed } from "../state/approvals/reviewed-calls.ts";
import type { IdempotencyRecord } from "../state/idempotency.ts";
import { filterOuterCalls } from "../state/in-flight-calls.ts";
import type { Transaction } from "../store/store.ts";
import type { JsonObject } from "../util/json.ts";
import { computeBinding, createUnapprovedBlock, explainBindingMismatch } from "./approval-request.ts";
import type { CallContext } from "./call-context.ts";
import { joinDeferredCall, restoreRequestInput, wasDeferredCallReviewed } from "./deferral.ts";
import type { AuthorizeRequest } from "./protocol.ts";

/** What one run of `authorize` has found so far. A store may rerun a transaction, and each run has its own. */
export interface EvaluationState {
  readonly tx: Transaction;
  readonly request: AuthorizeRequest;
  /** The previous use of the call's key. */
  readonly keyRecord: IdempotencyRecord | undefined;
  /** A reviewer overruled this keyed call before, so it needs approval although the mode is not `block`. */
  readonly needsNewApproval: boolean;
  /** Replaced once an approval is attached, to carry that approval's id and edit. */
  context: CallContext;
  approval: ApprovalRecord | undefined;
  /** `context` has a reviewer's arguments. */
  isEdited: boolean;
  quality: QualityReport | undefined;
  /** Those of its approval's request, until the rules are evaluated again. */
  warnings: RuleWarning[] | undefined;
  sources: ValueSource[] | undefined;
}

export function createEvaluationState(
  tx: Transaction,
  initial: CallContext,
  request: AuthorizeRequest,
): EvaluationState {
  let context = initial;
  let keyRecord = context.readKeyRecord(tx);
  // An outer guard on this store has used the key for this very call, so this guard needs its own.
  if (keyRecord && filterOuterCalls(tx, context.call.outerCalls, request.owner).includes(keyRecord.call)) {
    context = context.deriveWithInnerKey();
    keyRecord = context.readKeyRecord(tx);
  }
  if (request.defer || request.approval || keyRecord?.isAlias)
    ({ context, keyRecord } = joinDeferredCall(tx, { context, keyRecord }, request));
  const needsNewApproval =
    context.plan.mode !== "block" &&
    !keyRecord &&
    (wasReviewed(tx, context) || (request.defer !== undefined && wasDeferredCallReviewed(tx, context)));
  return {
    tx,
    request,
    context,
    keyRecord,
    needsNewApproval,
    approval: undefined,
    isEdited: false,
    quality: undefined,
    warnings: undefined,
    sources: undefined,
  };
}

/** The key record has the original arguments' fingerprint, which `context` lacks after an edit. */
export function markKeyReviewed({ tx, context: { recordKey }, keyRecord }: EvaluationState): void {
  if (keyRecord) markReviewed(tx, { recordKey, fingerprint: keyRecord.fingerprint });
}

/** Only a request that crossed a network can arrive twice. */
export function mayBeDuplicate({ owner, isIdNew }: AuthorizeRequest): boolean {
  return owner !== undefined && !isIdNew;
}

/** Attaches the approval that the request or its key names. Returns a violation if it is another call's. */
export function attachApproval(state: EvaluationState): Violation | undefined {
  const { tx, request, context, keyRecord } = state;
  const { call } = context;
  const requiredId = request.approval ?? (keyRecord?.state === "held" ? keyRecord.call : undefined);
  const id = requiredId ?? findOptionalApprovalId(state);
  const approval = id ? readApproval(tx, id) : undefined;
  if (!approval || (requiredId && isOfOtherTenant(approval, call))) {
    if (!requiredId) return undefined;
    // A pruned approval releases an idempotency key, as an expired one does. A resume key stays blocked.
    const isKeyPending = keyRecord?.state === "held" && keyRecord.call === requiredId;
    if (isKeyPending && call.idempotencyKey) {
      tx.delete(context.recordKey as string);
      // It may have been a rejection.
      markKeyReviewed(state);
    }
    return createUnapprovedBlock(call.tool, "Its approval is not on record.");
  }

  if (approval.binding !== computeBinding(context, approval.id)) {
    // A framework's call that resumes with changes can never use its approval, so the block closes it.
    if (keyRecord?.call === approval.id && keyRecord.state === "held" && call.resumeKey)
      state.approval = approval;
    return createUnapprovedBlock(call.tool, explainBindingMismatch(approval, call.user));
  }
  const edit = selectEdit(approval, request);
  const args = edit ? (applyEdit(call.args, redactForLog(call.args), edit) as JsonObject) : call.args;
  state.approval = approval;
  if (!approval.concluded) state.warnings = approval.warnings;
  state.sources = approval.sources;
  state.isEdited = edit !== undefined;
  if (edit || context.id !== approval.id)
    state.context = context.derive(approval.id, args, approval.supersededValues);
  state.context = restoreRequestInput(state.context, approval);
  return undefined;
}

/** To a tenant's call, the approval of another tenant or of none does not exist. */
function isOfOtherTenant(approval: ApprovalRecord, { tenant }: CheckedCall): boolean {
  return tenant !== undefined && approval.tenant !== toLoggedId(tenant);
}

/** A paused call may have been approved, and a duplicate request may be pending approval. */
function findOptionalApprovalId({ request, context, keyRecord }: EvaluationState): string | undefined {
  if (keyRecord) return keyRecord.state === "paused" ? keyRecord.call : undefined;
  return mayBeDuplicate(request) ? context.id : undefined;
}

function selectEdit(
  { status, edit }: ApprovalRecord,
  { operation }: AuthorizeRequest,
): JsonObject | undefined {
  // `authorize` evaluates an edit before the next reviewer is asked about it.
  if (status === "pending") return operation === "request-approval" ? undefined : edit;
  return status === "approved" || status === "used" ? edit : undefined;
}
