import type { Violation } from "../model/call.ts";
import type { ResultResponse } from "../model/result.ts";
import { containsPlaceholder } from "../policy/rules/placeholder.ts";
import { createWithholding } from "../policy/violations.ts";
import { type IdempotencyRecord, readRecordedResponse } from "../state/idempotency.ts";
import type { Transaction } from "../store/store.ts";
import type { CallContext } from "./call-context.ts";
import { createInvalidCallBlock } from "./read-call.ts";
import { ResultChecks } from "./result-checks.ts";

/** `matchesApproval`: the call matches its approval, which binds it more strictly than its key does. */
export function checkKeyReuse(
  context: CallContext,
  keyRecord: IdempotencyRecord | undefined,
  matchesApproval = false,
): Violation | undefined {
  if (!keyRecord || matchesApproval) return undefined;
  const { tool } = context.call;
  if (keyRecord.caller !== context.caller) {
    const reason =
      "It was resumed for another tenant, user or conversation, or for none, and may have run before.";
    return createInvalidCallBlock(tool, `${reason} Do not repeat it; tell the user.`);
  }
  if (keyRecord.fingerprint === context.fingerprint) return undefined;
  return createInvalidCallBlock(
    tool,
    "Its idempotency key was used before, for another tool or other arguments.",
  );
}

export function withholdUnenrichedResult(tool: string): ResultResponse & Violation {
  const reason = "Its earlier result could not be checked. Try again later, or tell the user.";
  return { verdict: "withhold", ...createWithholding(tool, "unavailable", reason) };
}

/** For a replay whose `enrich` failed: a presence test on the incomplete `context` would release the result. */
export function checkContextUnused({ plan }: CallContext): ResultResponse | undefined {
  const readsContext = plan.withholdIf.some(({ expression }) => expression.variables.has("context"));
  return readsContext ? withholdUnenrichedResult(plan.tool) : undefined;
}

/** Responds to a keyed call that was allowed before. It is neither charged nor counted. */
export function replayCall(
  tx: Transaction,
  context: CallContext,
  keyRecord: IdempotencyRecord,
  response = recheckResponse(tx, context, keyRecord),
): ResultResponse {
  const { rule, reason } = response.verdict === "withhold" ? response : ({} as Partial<Violation>);
  context.recordEvent(tx, "replay", {
    verdict: response.verdict,
    rule,
    reason,
    data: { original: keyRecord.call },
  });
  return response;
}

/** The policy, the context and the conversation's state may all have changed since the result was stored. */
function recheckResponse(
  tx: Transaction,
  context: CallContext,
  keyRecord: IdempotencyRecord,
): ResultResponse {
  const { policy, plan, call, recordKey } = context;
  const recorded = readRecordedResponse(tx, recordKey as string, keyRecord, call.tool);
  if (recorded.verdict !== "allow") return recorded;
  if (plan.mode === "block" && plan.undeclared) {
    const reason = "The tool has since been taken out of the policy.";
    return { verdict: "withhold", ...createWithholding(call.tool, "declared_tools", reason) };
  }
  // A resume key does not include the turn, so this caller may differ from the one that the result went to.
  const redacted = plan.redactor && containsPlaceholder([recorded.result, recorded.error, recorded.extra]);
  const checks = new ResultChecks(context, { ...recorded, redacted }, { recorded: false });
  const isSamePolicy = recorded.policy === policy.digest;
  return checks.createResponse(tx, checks.evaluate(tx, { partial: true, isSamePolicy }), recorded.guidance);
}
