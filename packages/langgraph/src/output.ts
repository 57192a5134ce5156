import type { AllowedOutcome, Completion } from "@checkrein/core";
import { appendGuidance, formatGuidance, formatResult } from "@checkrein/core/adapter";
import { isRecord } from "@checkrein/core/internal";
import {
  BaseMessage,
  type MessageContent,
  mapStoredMessageToChatMessage,
  type StoredMessage,
  type ToolCall,
  ToolMessage,
} from "@langchain/core/messages";
import { Command, isCommand, Send } from "@langchain/langgraph";

/** A handler's output other than its result, as data that can be redacted, stored and rebuilt. */
interface Envelope {
  artifact?: unknown;
  /** The other fields of a `ToolMessage` that contained the result. */
  message?: Partial<ToolMessage>;
  command?: unknown;
}

interface OutputContext {
  call?: ToolCall;
  messages: BaseMessage[];
}

/** In a serialized `Command`, the placeholder for the call's own tool message. */
const RESULT_PLACEHOLDER = { checkrein_answer: true };

/** Splits a handler's output into the result, which the model reads and rules evaluate, and its envelope. */
export function splitOutput(
  output: unknown,
  { call, messages }: OutputContext,
  hasArtifact: boolean,
): Completion {
  const envelope: Envelope = {};
  let result = output;
  if (hasArtifact) {
    if (!Array.isArray(output) || output.length !== 2) {
      throw new Error('The tool\'s response format is "content_and_artifact", but it did not return a pair.');
    }
    [result, envelope.artifact] = output;
  }
  if (isCommand(result)) {
    const { graph, update, resume, goto } = result;
    result = findToolMessage(update, call);
    envelope.command = serialize({ graph, update, resume, goto }, result, new Set(messages));
  }
  if (ToolMessage.isInstance(result) || (envelope.command && result)) {
    const { content, id, name, status, artifact, metadata, additional_kwargs, response_metadata } =
      result as ToolMessage;
    envelope.message = { id, name, status, artifact, metadata, additional_kwargs, response_metadata };
    return { result: content, extra: envelope, failed: status === "error" };
  }
  return hasArtifact || envelope.command ? { result, extra: envelope } : { result };
}

/** The inverse of `splitOutput`, for a checked result. Guidance is added only for a model's `call`. */
export function rebuildOutput(
  passed: AllowedOutcome,
  { call, messages }: OutputContext,
  hasArtifact: boolean,
): unknown {
  const { artifact, message, command } = (passed.extra ?? {}) as Envelope;
  let output = call && passed.guidance ? addGuidance(passed.result, passed.guidance) : passed.result;
  if (message || (call && passed.failed)) {
    output = new ToolMessage({
      name: call?.name,
      artifact,
      ...message,
      ...(passed.failed && { status: "error" }),
      content: isContentBlocks(output) ? output : formatResult(output),
      tool_call_id: call?.id ?? "",
    });
  }
  if (command) {
    const history = new Map(messages.map((earlier) => [earlier.id, earlier]));
    output = new Command(deserialize(command, output, history) as ConstructorParameters<typeof Command>[0]);
  }
  return hasArtifact ? [output, artifact] : output;
}

function isContentBlocks(content: unknown): content is Exclude<MessageContent, string> {
  return (
    Array.isArray(content) &&
    content.length > 0 &&
    content.every((block) => isRecord(block) && "type" in block)
  );
}

function addGuidance(result: unknown, guidance: string): MessageContent {
  if (isContentBlocks(result)) return [...result, { type: "text", text: formatGuidance(guidance) }];
  return appendGuidance(formatResult(result), guidance);
}

/** An update is an object or an array of pairs, and a message in it may be a plain object. */
function findToolMessage(update: unknown, call: ToolCall | undefined): unknown {
  const channels = Array.isArray(update) ? Object.fromEntries(update.filter(Array.isArray)) : update;
  const messages: unknown[] = isRecord(channels) ? [channels.messages].flat() : [];
  return messages.findLast((message) => {
    const id = (message as Partial<ToolMessage> | undefined)?.tool_call_id;
    return id !== undefined && (!call?.id || id === call.id);
  });
}

function mapMembers(value: unknown, transform: (member: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map(transform);
  if (!isRecord(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, transform(member)]));
}

/** A handoff forwards the history. Those messages are not tool output, so they are stored by id and not redacted. */
function serialize(value: unknown, toolMessage: unknown, history: Set<BaseMessage>): unknown {
  if (value !== undefined && value === toolMessage) return RESULT_PLACEHOLDER;
  if (BaseMessage.isInstance(value)) {
    return value.id && history.has(value)
      ? { checkrein_earlier: value.id }
      : { checkrein_message: value.toDict() };
  }
  // Not `instanceof`: the application may have its own copy of LangGraph.
  const { lg_name, node, args, __overwrite__ } = (isRecord(value) ? value : {}) as Record<string, unknown>;
  if (lg_name === "Send") return { checkrein_send: node, args: serialize(args, toolMessage, history) };
  if (__overwrite__ !== undefined) return { __overwrite__: serialize(__overwrite__, toolMessage, history) };
  return mapMembers(value, (member) => serialize(member, toolMessage, history));
}

function deserialize(value: unknown, toolMessage: unknown, history: Map<unknown, BaseMessage>): unknown {
  const isRemoved = (member: unknown): boolean =>
    isRecord(member) && "checkrein_earlier" in member && !history.has(member.checkrein_earlier);
  // A state update may have removed a message before the replay.
  if (Array.isArray(value) && value.some(isRemoved))
    return deserialize(
      value.filter((member) => !isRemoved(member)),
      toolMessage,
      history,
    );
  if (isRecord(value)) {
    if (value.checkrein_answer) return toolMessage;
    if (value.checkrein_earlier) return history.get(value.checkrein_earlier);
    if (value.checkrein_message)
      return mapStoredMessageToChatMessage(value.checkrein_message as StoredMessage);
    if (value.checkrein_send)
      return new Send(value.checkrein_send as string, deserialize(value.args, toolMessage, history));
  }
  return mapMembers(value, (member) => deserialize(member, toolMessage, history));
}
