// The SDK notifies no tool of a rejection or of a new user message, so the stored approval would stay open.
import { cancelConversationApprovals, getCurrentIdentity } from "@checkrein/core/adapter";
import { pickIdentity } from "@checkrein/core/internal";
import type { ModelMessage, ToolSet } from "ai";
import { listApprovalResponses, listPendingCalls, type Messages, trimToNewUserMessage } from "../history.ts";
import { digestUserMessages, findRetriedTurnId, setReportedMessages } from "../identity.ts";
import { listToolLayers } from "../tools/governed-tool.ts";

/**
 * Records the rejections in a request's `messages`, and voids the approvals that a new user message
 * supersedes. Call it before a run whose own `telemetry` settings bypass this package's listener.
 */
export function recordRejections(tools: ToolSet, messages: ModelMessage[]): Promise<void> {
  for (const layer of Object.values(tools).flatMap(listToolLayers)) layer.isHistoryReported = true;
  setReportedMessages(messages);
  return closeApprovals(tools, messages, { isSubAgent: false });
}

export async function closeApprovals(
  tools: ToolSet,
  messages: Messages,
  { isSubAgent }: { isSubAgent: boolean },
): Promise<void> {
  for (const { approved, call, reason } of listApprovalResponses(messages)) {
    if (approved) continue;
    for (const layer of listToolLayers(tools[call.toolName])) await layer.rejectCall(call, messages, reason);
  }
  const request = trimToNewUserMessage(messages);
  if (request && !isSubAgent) await cancelSupersededApprovals(tools, request, messages);
}

/** `request` is `messages` up to its new user message. */
async function cancelSupersededApprovals(
  tools: ToolSet,
  request: Messages,
  messages: Messages,
): Promise<void> {
  // A call that is still in the history is found by its resume key, even if 0.1.0 stored its approval.
  const history = request.slice(0, request.findLastIndex(({ role }) => role !== "user") + 1);
  for (const call of listPendingCalls(history)) {
    for (const layer of listToolLayers(tools[call.toolName])) await layer.cancelCall(call, history);
  }
  // Any other is found by its conversation id, or else by the earlier user messages.
  const earlierMessages = request.slice(0, -1);
  const transcript = earlierMessages.length > 0 ? digestUserMessages(earlierMessages) : undefined;
  const layers = Object.values(tools).flatMap(listToolLayers);
  for (const [guard, options] of new Map(layers.map(({ guard, options }) => [guard, options]))) {
    const exceptTurn = getCurrentIdentity()?.turn ?? options.turn ?? findRetriedTurnId(messages, options);
    await cancelConversationApprovals(guard, pickIdentity(options), { exceptTurn, transcript });
  }
}
