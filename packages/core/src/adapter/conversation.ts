import type { Guard } from "../guard/guard.ts";
import type { CancelApprovalsOptions } from "../guard/lifecycle.ts";
import type { Call, Identity, QualityReport } from "../model/call.ts";
import { sha256 } from "../util/json.ts";
import { getLifecycle } from "./set-up.ts";

export const USER_MOVED_ON = "The user wrote again before it was approved.";

/**
 * Call it when a run starts with a new message from the user. It voids the conversation's open approvals in
 * the store, whichever process or sub-agent requested them, and returns their ids. It does nothing without
 * a conversation id or `transcript`, or inside a governed handler. If the store fails, it returns
 * no ids, and the guard retries before it authorizes another call for that user.
 */
export function cancelConversationApprovals(
  guard: Guard,
  identity: Identity,
  { reason = USER_MOVED_ON, ...options }: CancelApprovalsOptions & { reason?: string } = {},
): Promise<string[]> {
  return getLifecycle(guard).cancelApprovals(identity, reason, options);
}

/** The `transcript` for the user's messages. It equals `deriveKey(userMessages)`, without the copies that sort keys. */
export function digestTranscript(userMessages: readonly string[]): string {
  return sha256(JSON.stringify([userMessages]));
}

/** Records a proposal that is not a tool call, such as a final answer, as blocked by the quality gate. */
export async function recordFailedGrade(guard: Guard, proposal: Call, report: QualityReport): Promise<void> {
  await getLifecycle(guard).rejectCall(proposal, report, {});
}
