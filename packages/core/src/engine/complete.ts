// Checks and records a result, and settles what its call reserved.

import type { EventFields } from "../audit/events.ts";
import type { Violation } from "../model/call.ts";
import { RequestError } from "../model/errors.ts";
import type { ExecutionStatus } from "../model/event.ts";
import type { CompletionReport, ResultResponse } from "../model/result.ts";
import { createWithholding } from "../policy/violations.ts";
import { readApproval, releaseApproval } from "../state/approvals/record.ts";
import {
  finishIdempotencyRecord,
  type IdempotencyRecord,
  releaseIdempotencyRecord,
  saveIdempotencyRecord,
  selectStoredResult,
} from "../state/idempotency.ts";
import {
  hasReservations,
  IN_FLIGHT_PREFIX,
  type InFlightCall,
  readInFlightCall,
  saveInFlightCall,
  settleCall,
} from "../state/in-flight-calls.ts";
import type { Transaction } from "../store/store.ts";
import type { CallContext } from "./call-context.ts";
import type { CompleteRequest } from "./protocol.ts";
import type { ResultChecks, ResultEvaluation } from "./result-checks.ts";
import type { Memo } from "./verdicts.ts";

export function complete(
  tx: Transaction,
  context: CallContext,
  checks: ResultChecks,
  request: CompleteRequest,
): ResultResponse {
  const inFlight = findInFlightCall(tx, context, request);
  const partial = request.partial === true;
  const evaluation = checks.evaluate(tx, { partial });
  evaluation.violation ??= checkStillDeclared(context);
  // A completion that is sent twice gets its response again, and changes nothing.
  const isRecordable = inFlight ? inFlight.status === "running" : context.policy.mode !== "off";
  if (partial || !isRecordable)
    return checks.createResponse(tx, evaluation, partial ? undefined : inFlight?.notice);

  // A post-check has only the edited arguments, and its `input` may quote the original ones.
  const supersededValues = inFlight?.notice && readApproval(tx, inFlight.id)?.supersededValues;
  const logged = supersededValues ? context.derive(context.id, context.call.args, supersededValues) : context;
  const { response, fields } = finishCall(tx, context, inFlight, checks, request, evaluation);
  logged.recordEvent(tx, "after", fields, response.verdict === "allow" ? checks : undefined);
  return response;
}

/** A gateway's policy can change while a handler runs, and a removed tool has lost its result checks. */
function checkStillDeclared({ plan }: CallContext): Violation | undefined {
  if (plan.mode !== "block" || !plan.undeclared) return undefined;
  return createWithholding(plan.tool, "declared_tools", "The tool was taken out of the policy while it ran.");
}

/** Prefers the stored record to the memo: an operator may have settled the call while it ran. */
function findInFlightCall(
  tx: Transaction,
  context: CallContext,
  { owner, memo, id }: CompleteRequest,
): InFlightCall | undefined {
  if (owner === undefined) {
    const inFlight = (memo as Memo | undefined)?.inFlight;
    return inFlight && !hasReservations(inFlight) ? inFlight : tx.get<InFlightCall>(IN_FLIGHT_PREFIX + id);
  }
  const inFlight = readInFlightCall(tx, id);
  if (inFlight?.tracked?.owner === owner && inFlight.tracked.signature === context.signature) return inFlight;
  if (context.policy.mode === "off") return undefined;
  throw new RequestError(
    "not_found",
    "This key has started no call with that id, tool, arguments, tenant, user and conversation.",
  );
}

/** Stores facts, sources, loop counts and the keyed result, and returns the response with its event's fields. */
export function finishCall(
  tx: Transaction,
  context: CallContext,
  inFlight: InFlightCall | undefined,
  checks: ResultChecks,
  report: CompletionReport,
  evaluation: ResultEvaluation,
): { response: ResultResponse; fields: EventFields } {
  const { status } = evaluation;
  const violation = evaluation.violation ?? (status === "succeeded" ? checks.storeFacts(tx) : undefined);
  if (status === "succeeded" && !violation) checks.storeSources(tx);
  const visibleResult = violation || report.unreadable ? undefined : (checks.output.result ?? null);
  let loopGuidance: string | undefined;
  if (status === "succeeded") loopGuidance = context.turn?.countSuccess(tx, visibleResult);
  else if (status !== "paused") loopGuidance = context.turn?.countFailure(tx, inFlight?.priorFailureCount);
  const guidance = [inFlight?.notice, loopGuidance].filter(Boolean).join("\n") || undefined;
  const response = checks.createResponse(tx, { status, violation }, guidance);

  // A resumed handler ran before its pause, whatever became of this attempt.
  const hasNeverStarted = report.notStarted && !inFlight?.wasResumed;
  const notStarted = (hasNeverStarted && status === "failed") || undefined;
  if (inFlight?.wasApproved && status !== "paused") releaseApproval(tx, inFlight.id);
  if (inFlight && notStarted) releaseCall(tx, inFlight);
  else if (inFlight) {
    updateKeyRecord(
      tx,
      context,
      inFlight,
      checks,
      status,
      report.unreadable && !violation ? "unreadable" : response,
    );
    if (hasNeverStarted && status === "paused")
      saveInFlightCall(tx, { ...inFlight, status, isPausedBeforeStart: true });
    else settleReservations(tx, context, inFlight, status);
  }

  const { rule, ruleName, reason, place } = violation ?? {};
  const { verdict } = response;
  const { durationMs } = report;
  const failedBy = status === report.ending ? undefined : "failed_if";
  return {
    response,
    fields: {
      verdict,
      rule,
      ruleName,
      reason,
      place,
      outcome: status,
      failedBy,
      notStarted,
      durationMs,
      guidance,
    },
  };
}

function releaseCall(tx: Transaction, inFlight: InFlightCall): void {
  if (inFlight.claim) releaseIdempotencyRecord(tx, inFlight.claim);
  settleCall(tx, inFlight, false);
}

function updateKeyRecord(
  tx: Transaction,
  { policy }: CallContext,
  { claim: recordKey }: InFlightCall,
  checks: ResultChecks,
  status: ExecutionStatus,
  response: ResultResponse | "unreadable",
): void {
  if (!recordKey) return;
  if (status === "paused") {
    saveIdempotencyRecord(tx, recordKey, { ...(tx.get(recordKey) as IdempotencyRecord), state: "paused" });
    return;
  }
  const stored = response === "unreadable" ? response : selectStoredResult(response, checks, policy.digest);
  finishIdempotencyRecord(tx, recordKey, stored);
}

/** A call that did not succeed keeps its reservations, since its action may have taken effect. */
function settleReservations(
  tx: Transaction,
  { plan }: CallContext,
  inFlight: InFlightCall,
  status: ExecutionStatus,
): void {
  const hasNothingToRelease = inFlight.charges.length === 0 && inFlight.moves.length === 0;
  if (status === "succeeded") settleCall(tx, inFlight, true);
  else if (status === "failed" && (plan.releaseOnError || hasNothingToRelease))
    settleCall(tx, inFlight, false);
  else saveInFlightCall(tx, { ...inFlight, status });
}
