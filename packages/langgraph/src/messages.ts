// Reads a message history, and creates the tool messages that the adapter adds to it.
import { BlockedError, type Outcome, type Rule } from "@checkrein/core";
import { isErrorOutcome, outcomeText } from "@checkrein/core/adapter";
import { isRecord } from "@checkrein/core/internal";
import {
  AIMessage,
  type BaseMessage,
  type InvalidToolCall,
  type ToolCall,
  ToolMessage,
} from "@langchain/core/messages";

export type CallReference = Pick<ToolCall, "id"> & { name?: string };

/** What a tool message stores in `response_metadata.checkrein`. */
interface VerdictMetadata {
  rule?: Rule;
  endsTurn?: true;
}

/** The reason for blocking a call, and voiding its approval, after the user has written again. */
export const MOVED_ON = "The conversation moved on while it waited.";

export function getMessages(state: unknown): BaseMessage[] {
  const messages = isRecord(state) ? state.messages : state;
  return Array.isArray(messages) ? messages : [];
}

export const findLastModelIndex = (messages: BaseMessage[]): number =>
  messages.findLastIndex(AIMessage.isInstance);

export const getToolCalls = (message: BaseMessage | undefined): ToolCall[] =>
  (message as AIMessage | undefined)?.tool_calls ?? [];

/** LangChain's summarizer writes its summary in the user's role. */
export const isSummary = (message: BaseMessage | undefined): boolean =>
  message?.additional_kwargs?.lc_source === "summarization";

/** `readUserHistory` decides which of these the user wrote. Middleware marks its own with `lc_source`. */
export const isUserMessage = (message: BaseMessage | undefined): boolean =>
  message?.type === "human" && message.additional_kwargs?.lc_source === undefined;

/** Only the messages reducer assigns ids. */
export const getMessageKey = (message: BaseMessage): unknown => message.id ?? message.content;

/** Models reuse call ids, so a tool message belongs to the nearest model message before it. */
export function getToolMessagesAfter(messages: BaseMessage[], modelIndex: number): ToolMessage[] {
  const toolMessages: ToolMessage[] = [];
  for (let index = modelIndex + 1; index < messages.length && messages[index]?.type !== "ai"; index++) {
    if (messages[index]?.type === "tool") toolMessages.push(messages[index] as ToolMessage);
  }
  return toolMessages;
}

/** The calls of one model message that have no tool message. `malformed` ones had invalid JSON arguments. */
export function findOpenCalls(
  messages: BaseMessage[],
  modelIndex: number,
): { calls: ToolCall[]; malformed: InvalidToolCall[] } {
  const { tool_calls = [], invalid_tool_calls = [] } = (messages[modelIndex] ?? {}) as Partial<AIMessage>;
  const resultIds = getToolMessagesAfter(messages, modelIndex).map(({ tool_call_id }) => tool_call_id ?? "");
  const isOpen = ({ id }: CallReference): boolean => {
    const index = resultIds.indexOf(id ?? "");
    if (index >= 0) resultIds.splice(index, 1);
    return index < 0;
  };
  return { calls: tool_calls.filter(isOpen), malformed: invalid_tool_calls.filter(isOpen) };
}

/**
 * Clients omit malformed calls from a message that has valid ones, and a provider rejects a result for a call
 * that it did not receive. This returns the message with those calls in `tool_calls`.
 */
export function promoteMalformedCalls(message: BaseMessage): BaseMessage {
  const { tool_calls = [], invalid_tool_calls = [] } = message as Partial<AIMessage>;
  if (tool_calls.length === 0 || invalid_tool_calls.length === 0) return message;
  const { id, name, content, additional_kwargs, response_metadata, usage_metadata } = message as AIMessage;
  const promoted = invalid_tool_calls.map((call) => ({ id: call.id, name: call.name ?? "", args: {} }));
  const fields = { id, name, content, additional_kwargs, response_metadata, usage_metadata };
  return new AIMessage({ ...fields, tool_calls: [...tool_calls, ...promoted] });
}

/** That message as a state update. Only the messages reducer replaces by id, and it gives every message one. */
export function createPromotionUpdate(messages: BaseMessage[], modelIndex: number): BaseMessage[] {
  const message = promoteMalformedCalls(messages[modelIndex] as BaseMessage);
  return message !== messages[modelIndex] && messages.every(({ id }) => id) ? [message] : [];
}

/** Clients drop `status` from the request, so `content` must state the error. */
export function createErrorMessage({ id = "", name }: CallReference, content: string): ToolMessage {
  return new ToolMessage({ status: "error", tool_call_id: id, name, content });
}

export function createOutcomeMessage(call: CallReference, outcome: Outcome): ToolMessage {
  const isError = isErrorOutcome(outcome);
  const checkrein: VerdictMetadata = { rule: outcome.rule };
  if (outcome.verdict === "block" && outcome.endsTurn) checkrein.endsTurn = true;
  return new ToolMessage({
    status: isError ? "error" : "success",
    tool_call_id: call.id ?? "",
    name: call.name,
    content: outcomeText(outcome),
    response_metadata: isError && outcome.rule ? { checkrein } : {},
  });
}

export const getVerdictMetadata = (message: ToolMessage): VerdictMetadata =>
  message.response_metadata?.checkrein ?? {};

/** Returns an error if one of `messages` reports that the turn has used its `calls_per_turn`. */
export function findTurnLimitError(messages: readonly unknown[]): BlockedError | undefined {
  const message = messages.filter(ToolMessage.isInstance).find((each) => getVerdictMetadata(each).endsTurn);
  if (!message) return undefined;
  return new BlockedError({
    rule: "calls_per_turn",
    reason: message.text,
    tool: message.name ?? "",
    ran: false,
  });
}
