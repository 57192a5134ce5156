import type { Rule } from "@checkrein/core";
import type { Plan } from "@checkrein/core/internal/authoring";
import type { CompletionReport, ResultResponse, Violation } from "@checkrein/core/internal/engine";
import type { Entry } from "../records/entry.ts";
import type { ReplayContext } from "./context.ts";
import { ALLOWED, type Decision, getRecordedDecision, type PendingCall } from "./pending-call.ts";
import { markSourcesMissing } from "./sources.ts";
import { hasPlaceholder, isResultRule, REDACTED_FACT } from "./uncertainty.ts";

export type Completer = (report: CompletionReport) => ResultResponse;

const NOT_ON_RECORD: Violation = { rule: "result_check", reason: "The result is not on record." };

/** Evaluates the result rules on a recorded result. `complete` sends the report to the engine. */
export function evaluateResult(
  context: ReplayContext,
  pendingCall: PendingCall,
  entry: Entry,
  complete: Completer,
): Decision {
  if (context.policy.mode === "off")
    return entry.policy === context.policy.digest ? getRecordedDecision(entry) : ALLOWED;
  if (entry.verdict === "withhold") return evaluateWithheldResult(context, pendingCall, entry, complete);
  const { store, uncertainty, policy } = context;
  const { plan } = pendingCall;
  const samePolicy = entry.policy === policy.digest;
  // The policy that allowed a result would allow it again. Another policy might not.
  const decideWithoutResult = (reason: string | undefined): Decision =>
    completeWithoutResult(context, pendingCall, entry, complete) ??
    (reason && plan.withholdIf.length > 0 && !samePolicy ? createUnknownDecision(reason) : ALLOWED);
  if (entry.cut?.result !== undefined)
    return decideWithoutResult("A rule reads the result, which is truncated in the log.");

  if (plan.resultSources.length > 0 && entry.policy !== undefined && hasPlaceholder(entry.result, []))
    markSourcesMissing(plan, store.scope);
  const readsResult = plan.failedIf.length + plan.withholdIf.length + plan.memories.length > 0;
  const redacted = readsResult && entry.policy !== undefined && hasPlaceholder(entry.result, []);
  const uncertainties = uncertainty.listAfterHandler(
    plan,
    pendingCall.entry,
    store.scope,
    redacted ? entry : undefined,
  );
  store.setSavepoint();
  // The same policy stored the same placeholders as facts, unless log redaction added them.
  store.tracksRedactedWrites = redacted && (!samePolicy || entry.scrubbed?.includes("result") === true);
  const response = complete(toCompletionReport(entry, plan));
  store.tracksRedactedWrites = false;
  const gapReason =
    response.verdict === "withhold" ? uncertainty.explainGap(plan, store, response) : undefined;
  if (gapReason) {
    store.rollBack();
    return decideWithoutResult(gapReason);
  }
  if (uncertainties.length === 0 && !store.hasReadRedacted)
    return response.verdict === "allow" ? ALLOWED : response;

  const findUncertainty = (rule: Rule): string | undefined =>
    store.hasReadRedacted && isResultRule(rule)
      ? REDACTED_FACT
      : uncertainties.find((uncertainty) => uncertainty.rule === rule)?.reason;
  const withholdingUncertainty = plan.withholdIf.length > 0 ? findUncertainty("withhold_if") : undefined;
  if (response.verdict === "withhold") {
    if (!findUncertainty(response.rule)) return response;
  } else if (
    (response.ending === entry.outcome || !findUncertainty("failed_if")) &&
    (samePolicy || !withholdingUncertainty)
  ) {
    if (findUncertainty("remember")) markFactsMissing(context, pendingCall);
    return ALLOWED;
  }
  store.rollBack();
  return decideWithoutResult(withholdingUncertainty);
}

/** The record never contains a withheld result. */
function evaluateWithheldResult(
  context: ReplayContext,
  pendingCall: PendingCall,
  entry: Entry,
  complete: Completer,
): Decision {
  const { withholdIf, failedIf, memories } = pendingCall.plan;
  const byPolicy = isResultRule(entry.rule);
  // A check in the caller's code, or the same policy, would give the same verdict again.
  const isReproducible = byPolicy
    ? entry.policy === context.policy.digest
    : entry.rule === "result_check" || entry.rule === "invalid_result";
  const withholding = completeWithoutResult(context, pendingCall, entry, complete, !isReproducible);
  if (withholding || isReproducible) return withholding ?? getRecordedDecision(entry);
  const mayWithhold = withholdIf.length > 0 || (byPolicy && failedIf.length + memories.length > 0);
  return mayWithhold
    ? createUnknownDecision("The result was withheld, so the record does not contain it.")
    : ALLOWED;
}

/**
 * Completes a call whose result is unavailable. A call that did not really run is assumed to succeed.
 * Returns a decision only if a rule on the call itself withholds the result, as it can for an observed call.
 */
export function completeWithoutResult(
  context: ReplayContext,
  pendingCall: PendingCall,
  entry: Entry | undefined,
  complete: Completer,
  mayStoreFacts = true,
): Decision | undefined {
  const ending = entry?.outcome ?? "succeeded";
  // With `error` set and no result, no result rule is evaluated.
  const response = complete({ ending, error: "", notStarted: entry?.notStarted, fault: NOT_ON_RECORD });
  if (response.verdict === "withhold" && response.reason !== NOT_ON_RECORD.reason) return response;
  if (mayStoreFacts && (ending === "succeeded" || entry?.failedBy)) markFactsMissing(context, pendingCall);
  return undefined;
}

function toCompletionReport(
  { outcome = "succeeded", failedBy, result, error, detail, warned, notStarted }: Entry,
  { redactor }: Plan,
): CompletionReport {
  const redacted = redactor && hasPlaceholder([result, error], []);
  const unreadable = detail !== undefined && !warned ? "it could not be read as data" : undefined;
  // This policy's `failed_if` decides whether a returned value is a failure.
  return { ending: failedBy ? "succeeded" : outcome, result, error, unreadable, notStarted, redacted };
}

export function markFactsMissing({ store }: ReplayContext, { plan }: PendingCall): void {
  for (const { as } of plan.memories) store.scope.missingFacts.add(as);
  markSourcesMissing(plan, store.scope);
}

export function createUnknownDecision(reason: string): Decision {
  return { verdict: "unknown", reason };
}
