import type { EventFields } from "../audit/events.ts";
import type { Violation } from "../model/call.ts";
import type { Bindings } from "../policy/bindings.ts";
import type { RuleVerdict } from "../policy/rules/rule-kind.ts";
import { rewordViolation } from "../policy/violations.ts";
import type { Transaction } from "../store/store.ts";
import { createApprovalNeededBlock } from "./approval-request.ts";
import type { CallContext } from "./call-context.ts";
import { finishCall } from "./complete.ts";
import { checkPreconditions, evaluateRules, getToolTrust } from "./evaluate.ts";
import type { ObserveRequest, ObserveResponse } from "./protocol.ts";
import { checkContextUnused, checkKeyReuse, replayCall } from "./replay.ts";
import { reserveCall } from "./reservation.ts";
import type { ResultChecks } from "./result-checks.ts";
import { StoredRuleState } from "./rule-state.ts";
import { selectDetails } from "./verdicts.ts";
import { listWarnings, selectMainWarning } from "./warnings.ts";

/** Evaluates a call that has already run. It is charged whatever the verdict, since it happened. */
export function observe(
  tx: Transaction,
  context: CallContext,
  checks: ResultChecks,
  request: ObserveRequest,
): ObserveResponse {
  const { plan, call, turn } = context;
  context.recordUserText(tx);
  const result = checks.evaluate(tx, { partial: false });
  const { status } = result;
  const isOff = plan.mode === "off";
  const keyRecord = isOff ? undefined : context.readKeyRecord(tx);
  const keyMisuse = checkKeyReuse(context, keyRecord);
  const precondition = checkPreconditions(tx, context, isOff ? undefined : request.callFault) ?? keyMisuse;
  const withheld =
    precondition &&
    checks.createResponse(tx, { status, violation: rewordViolation(precondition, call.tool, "observed") });
  if (isOff) return withheld ?? checks.createResponse(tx, result);
  // A call that is reported again happened once, whatever would block it now.
  if (keyRecord && keyRecord.state !== "held" && !keyMisuse) {
    const response = precondition?.rule === "unavailable" ? checkContextUnused(context) : withheld;
    return replayCall(tx, context, keyRecord, response);
  }

  const { callFault: fault, quality, needsApproval, owner } = request;
  const ruleState = new StoredRuleState(tx, context, { fault, quality, needsApproval, owner });
  const bindings = context.createBindings(tx);
  const verdict = evaluateRules(plan, bindings, ruleState, { hasRun: true });
  const callViolation = precondition ?? toViolation(verdict, bindings);
  const unenforced = !precondition && plan.mode === "warn" ? callViolation : undefined;
  const violation =
    callViolation && !unenforced ? rewordViolation(callViolation, call.tool, "observed") : result.violation;
  const warning = selectMainWarning(bindings, unenforced);

  turn?.countAttempt(tx);
  // It takes over the key of a call that is pending approval, so that the approval cannot run it again.
  // A call that never started has no such effect.
  const usesKey = !keyMisuse && !(request.notStarted && status === "failed");
  const inFlight = reserveCall(tx, context, ruleState, { usesKey });
  const { response, fields } = finishCall(tx, context, inFlight, checks, request, { status, violation });
  const isAllowed = response.verdict === "allow";
  const warningFields = isAllowed && warning ? { warned: true, ...warning } : undefined;
  const verdictFields: EventFields = Object.assign({}, fields, warningFields, {
    sources: ruleState.sources?.listSources(),
    condition: (isAllowed ? warning : violation)?.condition,
    values: (isAllowed ? warning : violation)?.values,
    warnings: listWarnings(context, bindings, unenforced),
    ran: true,
    toolTrust: getToolTrust(callViolation),
    quality,
    toolAsks: needsApproval || undefined,
  });
  context.recordEvent(tx, "observed", verdictFields, isAllowed ? checks : undefined);
  return verdictFields.rule ? { ...response, details: selectDetails(verdictFields) } : response;
}

/** A call that has run cannot wait for approval. It has been graded already, so no verdict is `grade`. */
function toViolation(verdict: RuleVerdict | undefined, bindings: Bindings): Violation | undefined {
  if (verdict?.verdict !== "ask") return verdict as Violation | undefined;
  return createApprovalNeededBlock(verdict.clause, bindings);
}
