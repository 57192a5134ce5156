// Replays the events that follow a call's run.
import type { DecisionDetails } from "@checkrein/core/internal/engine";
import type { Entry } from "../records/entry.ts";
import { FORCED_BLOCK, isExternalRule, type ReplayContext, readCallerInputs } from "./context.ts";
import { ALLOWED, getRecordedDecision, type PendingCall } from "./pending-call.ts";
import {
  type Completer,
  completeWithoutResult,
  createUnknownDecision,
  evaluateResult,
  markFactsMissing,
} from "./results.ts";

export function replayCompletion(context: ReplayContext, pendingCall: PendingCall, entry: Entry): void {
  if (entry.outcome === "paused") return;
  if (entry.verdict !== "allow") pendingCall.recorded = getRecordedDecision(entry);
  context.pendingCalls.finish(pendingCall);
  if (!pendingCall.authorization) return;
  const complete = createCompleter(context, pendingCall);
  // The record has no result for the call as it would have run.
  const lacksResult =
    pendingCall.edit === "skipped" || pendingCall.innerVerdict === "allow" || entry.verdict === "block";
  // The log does not show whether the outer handler does more than call the tool, so its charges are kept.
  if (pendingCall.innerVerdict === "block") complete({ ending: "failed", error: "" });
  else if (lacksResult) completeWithoutResult(context, pendingCall, undefined, complete);
  else {
    const decision = evaluateResult(context, pendingCall, entry, complete);
    if (pendingCall.decision.verdict === "allow" && decision !== ALLOWED)
      pendingCall.decision = { ...decision, warnings: pendingCall.decision.warnings };
  }
}

/** An observed call has already run, so it is charged under any verdict. */
export function replayObservation(context: ReplayContext, pendingCall: PendingCall, entry: Entry): void {
  const { id, call } = pendingCall;
  const { quality, fault, needsApproval } = readCallerInputs(entry);
  const isExternal = isExternalRule(entry.rule);
  const callFault = isExternal ? FORCED_BLOCK : fault;
  let details: DecisionDetails | undefined;
  const decision = evaluateResult(context, pendingCall, entry, (report) => {
    const response = context.engine.observe({
      ...report,
      id,
      call,
      quality,
      needsApproval,
      callFault,
    });
    if ("details" in response) details = response.details;
    return response;
  });
  const uncertainty = context.explainUncertainty(pendingCall, entry, decision);
  context.markReservationsInexact(pendingCall, entry);
  if (uncertainty !== undefined) markFactsMissing(context, pendingCall);
  pendingCall.decision = isExternal
    ? pendingCall.recorded
    : uncertainty === undefined
      ? context.omitUncertainWarnings(pendingCall, entry, { ...decision, ...details })
      : createUnknownDecision(uncertainty);
  context.pendingCalls.finish(pendingCall);
}

export function createCompleter(
  { engine }: ReplayContext,
  { id, call, authorization }: PendingCall,
): Completer {
  return (report) => engine.complete({ id, call, memo: authorization?.memo, ...report });
}
