// Reads a run's messages. They may come from a browser, so nothing in them counts as permission.
import type { ModelMessage, ToolApprovalResponse, ToolCallPart } from "ai";

export type Messages = readonly ModelMessage[];

type MessagePart = Exclude<ModelMessage["content"], string>[number];
type AnyMessage = { role: string; content: string | readonly { type: string; text?: string }[] };

export interface ApprovalResponse extends Pick<ToolApprovalResponse, "approved" | "reason"> {
  call: ToolCallPart;
  /** True when the user sent a message between the approval request and this response. */
  isSuperseded: boolean;
}

export function listParts<Type extends MessagePart["type"]>(
  messages: Messages,
  type: Type,
): Extract<MessagePart, { type: Type }>[] {
  const parts = messages.flatMap<MessagePart>(({ content }) => (typeof content === "string" ? [] : content));
  return parts.filter((part): part is Extract<MessagePart, { type: Type }> => part.type === type);
}

export const isUserMessage = ({ role }: AnyMessage): boolean => role === "user";

export function getLastUserText(messages: readonly AnyMessage[]): string | undefined {
  const message = messages.findLast(isUserMessage);
  return message && getText(message);
}

function getText({ content }: AnyMessage): string {
  if (typeof content !== "object") return content;
  return content.flatMap(({ type, text }) => (type === "text" ? [text] : [])).join("\n");
}

export function listUserTexts(messages: readonly AnyMessage[]): string[] {
  return messages.filter(isUserMessage).map(getText);
}

/** The responses that the SDK acts on when a run starts: those in the last message, to calls with no result in it. */
export function listApprovalResponses(messages: Messages): ApprovalResponse[] {
  const lastMessage = messages.slice(-1).filter(({ role }) => role === "tool");
  const responses = listParts(lastMessage, "tool-approval-response");
  if (responses.length === 0) return [];

  const assistantMessages = messages.filter(({ role }) => role === "assistant");
  const calls = listParts(assistantMessages, "tool-call");
  const requests = listParts(assistantMessages, "tool-approval-request");
  const currentCalls = listParts(getLastTurn(messages), "tool-call");
  const results = listParts(lastMessage, "tool-result").filter(
    ({ output }) => output.type !== "execution-denied",
  );
  return responses.flatMap(({ approvalId, approved, reason }) => {
    const callId = requests.findLast((request) => request.approvalId === approvalId)?.toolCallId;
    const call = calls.findLast(({ toolCallId }) => toolCallId === callId);
    if (!call || results.some(({ toolCallId }) => toolCallId === callId)) return [];
    return [{ call, approved, reason, isSuperseded: !currentCalls.includes(call) }];
  });
}

/** The messages after the last user message. */
function getLastTurn(messages: Messages): Messages {
  return messages.slice(messages.findLastIndex(isUserMessage) + 1);
}

/** Drops a system message or a prefill after the last user message. Returns `undefined` if a call follows it. */
export function trimToNewUserMessage(messages: Messages): Messages | undefined {
  const lastTurn = getLastTurn(messages);
  const hasStarted =
    lastTurn.some(({ role }) => role === "tool") || listParts(lastTurn, "tool-call").length > 0;
  return hasStarted || lastTurn.length === messages.length
    ? undefined
    : messages.slice(0, messages.length - lastTurn.length);
}

/** The calls of the last turn that have an approval request and no result. */
export function listPendingCalls(messages: Messages): ToolCallPart[] {
  const lastTurn = getLastTurn(messages);
  const calls = listParts(lastTurn, "tool-call");
  return lastTurn.flatMap((message, index) =>
    listParts([message], "tool-approval-request").flatMap(({ toolCallId }) => {
      const hasCallId = (part: { toolCallId: string }): boolean => part.toolCallId === toolCallId;
      const hasResult = listParts(lastTurn.slice(index), "tool-result").some(hasCallId);
      return hasResult ? [] : (calls.findLast(hasCallId) ?? []);
    }),
  );
}

/** Some models reuse call ids, so this count distinguishes calls that share one. */
export function countCallsWithId(messages: Messages, toolCallId: string): number {
  return listParts(messages, "tool-call").filter((call) => call.toolCallId === toolCallId).length;
}
