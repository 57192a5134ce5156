// Replays the decision before a call.
import type {
  AllowResponse,
  AuthorizeResponse,
  BlockResponse,
  CheckedCall,
} from "@checkrein/core/internal/engine";
import type { Entry } from "../records/entry.ts";
import { createCompleter, replayObservation } from "./completion.ts";
import {
  FORCED_BLOCK,
  findStoppingRule,
  isExternalRule,
  type ReplayContext,
  readCallerInputs,
} from "./context.ts";
import { ALLOWED, type Decision, getRecordedDecision, PendingCall } from "./pending-call.ts";
import { completeWithoutResult, createUnknownDecision } from "./results.ts";

export const NO_ANSWER = "Nobody answered.";

export function replayRequest(context: ReplayContext, entry: Entry, call: CheckedCall): void {
  const { policy, engine } = context;
  const pendingCall = new PendingCall(entry, call, policy.getPlan(call.agent, call.tool));
  context.pendingCalls.add(pendingCall);
  pendingCall.recorded = getRecordedDecision(entry);
  if (entry.type === "observed") {
    replayObservation(context, pendingCall, entry);
    return;
  }
  const { id } = pendingCall;
  const outerCall = context.pendingCalls.get(call.outerCalls?.at(-1));
  if (outerCall && !outerCall.authorization) {
    // The outer guard stops the call, so it never reaches this one.
    pendingCall.decision = outerCall.decision;
  } else if (entry.type === "before" && entry.approval) {
    const isBlocked = entry.verdict === "block";
    pendingCall.decision = isBlocked
      ? pendingCall.recorded
      : createUnknownDecision("The log lacks the request for its approval.");
  } else if (isExternalRule(entry.rule)) {
    engine.authorize({ operation: "reject", id, call, fault: FORCED_BLOCK });
    pendingCall.decision = pendingCall.recorded;
  } else {
    applyResponse(
      context,
      pendingCall,
      entry,
      context.authorizeRecordedCall(entry, {
        operation: "authorize",
        id,
        call,
        resultUnseen: entry.resultUnseen,
        ...readCallerInputs(entry),
      }),
    );
  }
  if (entry.type === "before") applyRecordedVerdict(context, pendingCall, entry);
}

/** Uses `response` as the decision, or rolls it back if the record cannot support it. */
export function applyResponse(
  context: ReplayContext,
  pendingCall: PendingCall,
  entry: Entry,
  response: AuthorizeResponse,
): void {
  const decision = toDecision(response);
  const { plan } = pendingCall;
  const passed = plan.mode !== "off" && !findStoppingRule(plan, decision);
  const ungraded =
    passed &&
    entry.rule &&
    !entry.quality &&
    !entry.approval &&
    context.gradedAgents.has(pendingCall.call.agent);
  const uncertainty =
    context.explainUncertainty(pendingCall, entry, decision) ??
    (ungraded ? "It would reach the quality gate, which never graded it." : undefined);
  if (uncertainty !== undefined) {
    // Its attempt will be counted late, when its approval is resolved.
    if (entry.verdict === "ask") context.markTurnInexact(pendingCall);
    context.store.rollBack();
    pendingCall.decision = createUnknownDecision(uncertainty);
    return;
  }
  pendingCall.awaitsApproval = response.verdict === "ask";
  pendingCall.decision = context.omitUncertainWarnings(pendingCall, entry, decision);
  if (response.verdict === "allow") pendingCall.authorization = response;
}

/** Updates the replay's state once the record shows whether the call ran. */
export function applyRecordedVerdict(context: ReplayContext, pendingCall: PendingCall, entry: Entry): void {
  const { engine, warnEngine, store } = context;
  const { id, decision } = pendingCall;
  const ran = entry.verdict === "allow";
  const approved = decision.verdict === "ask" && ran && context.assumeApproved;
  if (approved && !entry.approval) store.rollBack();
  else if (pendingCall.awaitsApproval)
    engine.authorize({ operation: "cancel", id, call: pendingCall.call, approval: id, reason: NO_ANSWER });

  // Later calls are evaluated as if this one had its recorded outcome.
  if (decision.verdict === "unknown" || approved) {
    const call = entry.checkedCall as CheckedCall;
    pendingCall.entry = entry;
    pendingCall.edit = undefined;
    if (entry.approval) context.markTurnInexact(pendingCall);
    if (ran) {
      pendingCall.authorization = warnEngine.authorize({
        operation: "authorize",
        id,
        call,
        resultUnseen: entry.resultUnseen,
      }) as AllowResponse;
      context.markReservationsInexact(pendingCall, entry);
    } else engine.authorize({ operation: "reject", id, call, fault: FORCED_BLOCK });
  }
  if (ran !== (pendingCall.authorization !== undefined)) {
    for (const outerId of pendingCall.call.outerCalls ?? []) {
      const outerCall = context.pendingCalls.get(outerId);
      if (outerCall) outerCall.innerVerdict = ran ? "block" : "allow";
    }
  }
  if (ran && !entry.resultUnseen) return;
  if (pendingCall.authorization && !ran)
    completeWithoutResult(context, pendingCall, undefined, createCompleter(context, pendingCall));
  context.pendingCalls.finish(pendingCall);
}

function toDecision(response: AuthorizeResponse): Decision {
  if (response.verdict === "allow")
    return response.warning ? { ...response.warning, ...response.details, verdict: "allow" } : ALLOWED;
  if (response.verdict !== "ask") {
    const { verdict, rule, reason, place, details } = response as BlockResponse;
    return { verdict, rule, reason, place, ...details };
  }
  const { ruleName, reason, place, values, warnings } = response.approval;
  return { verdict: "ask", rule: "needs_approval", ruleName, reason, place, values, warnings };
}
