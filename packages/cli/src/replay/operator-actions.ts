// Replays what reviewers and operators did.
import { RequestError, type Reviewer } from "@checkrein/core";
import { REDACTED } from "@checkrein/core/internal/authoring";
import { revokeCredential } from "@checkrein/core/internal/engine";
import type { Entry } from "../records/entry.ts";
import { applyRecordedVerdict, applyResponse, NO_ANSWER } from "./authorization.ts";
import { createCompleter } from "./completion.ts";
import { isExternalRule, type ReplayContext, readCallerInputs } from "./context.ts";
import { getRecordedDecision, type PendingCall } from "./pending-call.ts";
import { createUnknownDecision } from "./results.ts";

/** Applies a reviewer's recorded answer to the replay's pending approval. */
export function replayAnswer(
  context: ReplayContext,
  pendingCall: PendingCall,
  { action, by = "", note, args, data, cut }: Entry,
): void {
  if (action === "edited")
    pendingCall.edit = !pendingCall.awaitsApproval ? "skipped" : cut?.args ? "truncated" : "applied";
  if (!pendingCall.awaitsApproval || action === "voided") return;
  // The engine rejects an edit that contains a placeholder. Rules that read one remain uncertain.
  const edit =
    args && !cut?.args ? JSON.parse(JSON.stringify(args).replaceAll(REDACTED, "[scrubbed]")) : undefined;
  try {
    context.engine.answerApproval(pendingCall.id, {
      ...readReviewer(by, data),
      approved: action !== "rejected",
      note,
      args: edit,
    });
  } catch (error) {
    // Under this policy the reviewer is not eligible, or no answer is needed.
    if (!(error instanceof RequestError)) throw error;
  }
}

/** Replays the event that allowed or blocked a call after its approval. */
export function replayResolution(context: ReplayContext, pendingCall: PendingCall, entry: Entry): void {
  const { engine } = context;
  const { id } = pendingCall;
  pendingCall.recorded = getRecordedDecision(entry);
  if (pendingCall.awaitsApproval) {
    pendingCall.entry = entry;
    const call = { ...pendingCall.call, context: entry.checkedCall?.context };
    const { quality, fault } = readCallerInputs(entry);
    const isUnanswered = entry.rule === "needs_approval" && entry.detail === undefined;
    if (isExternalRule(entry.rule)) pendingCall.decision = pendingCall.recorded;
    else if (pendingCall.edit === "truncated")
      pendingCall.decision = createUnknownDecision("A reviewer's edit is truncated in the log.");
    else {
      const { resultUnseen } = entry;
      applyResponse(
        context,
        pendingCall,
        entry,
        engine.authorize(
          isUnanswered
            ? { operation: "cancel", id, call, approval: id, reason: NO_ANSWER }
            : { operation: "authorize", id, call, approval: id, quality, fault, resultUnseen },
        ),
      );
      if (isUnanswered && pendingCall.decision.rule === "needs_approval")
        pendingCall.decision = { ...pendingCall.decision, reason: entry.reason };
    }
  } else if (
    pendingCall.authorization &&
    entry.rule === "needs_approval" &&
    predatesPolicy(context, pendingCall, entry)
  ) {
    createCompleter(context, pendingCall)({ ending: "failed", error: "", notStarted: true });
    pendingCall.authorization = undefined;
    pendingCall.decision = pendingCall.recorded;
  }
  applyRecordedVerdict(context, pendingCall, entry);
}

/**
 * True when the approval was requested under an earlier policy and resolved under this one. A reviewer's
 * decision then binds in every mode, even if this policy would not have asked for it.
 */
function predatesPolicy(context: ReplayContext, pendingCall: PendingCall, resolution: Entry): boolean {
  const { digest } = context.policy;
  return resolution.policy === digest && pendingCall.entry.policy !== digest;
}

/** A kill switch is not replayed, since each call that it blocked records that. */
export async function replayAdminAction(
  context: ReplayContext,
  { action, call = "", by = "operator", data = {} }: Entry,
): Promise<void> {
  const { admin, store } = context;
  store.setSavepoint();
  try {
    if (action === "settle") await admin.settle(call, { done: data.done === true, by });
    else if (action === "retracted") await admin.retract(call, readReviewer(by, data));
    else if (action === "revoke_key") store.transact((tx) => revokeCredential(tx, String(data.id)));
    else if (action === "set_workflow")
      await admin.setWorkflow(String(data.workflow), data.key as string, { state: String(data.state), by });
  } catch (error) {
    // Under this policy there is nothing to settle or retract, or a call has reserved the transition.
    if (!(error instanceof RequestError)) throw error;
  }
}

function readReviewer(by: string, data: Entry["data"] = {}): Reviewer {
  const { subject, roles, anonymous, credential, credentialExpiresAt } = data as Partial<Reviewer>;
  return { by, subject, roles, anonymous, credential, credentialExpiresAt };
}
