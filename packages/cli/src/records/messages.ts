import { isRecord } from "@checkrein/core/internal/engine";
import { type Fields, RecordError } from "./entry.ts";
import { isResponseItem, isSkippedItem, readResponseItem } from "./formats/responses.ts";
import { readAssistantParts } from "./formats/ui-messages.ts";
import { createUnknownTypeError, resemblesCall } from "./skipped.ts";

/** Receives a message's content, independent of the API's format. */
export interface MessageListener {
  /**
   * `isFromModel` marks a summary or a sub-agent's task, which has the user's role. `author` is the `name` of a
   * LangChain message.
   */
  onUserMessage(text: string, isFromModel: boolean, author?: string): void;
  /** The calls that follow were made together. */
  onAssistantMessage(): void;
  /** `args` is an object, or JSON text. */
  onCall(id: unknown, tool: unknown, args: unknown): void;
  onResult(id: unknown, tool: unknown, result: unknown, failed: boolean): void;
  /** The call did not run, because a person or the host denied it. */
  onDenial(id: unknown, tool: unknown, reason?: unknown): void;
  onSkip(kind: string): void;
}

type Role = "user" | "assistant" | "tool" | "other";

const ROLES = new Map<unknown, Role>([
  ...toRoleEntries("user", "user human HumanMessage HumanMessageChunk"),
  ...toRoleEntries("assistant", "assistant ai AIMessage AIMessageChunk"),
  ...toRoleEntries("tool", "tool function ToolMessage ToolMessageChunk FunctionMessage"),
  ...toRoleEntries("other", "system developer SystemMessage remove RemoveMessage"),
]);

/** Content blocks of Anthropic, LangChain and the AI SDK, and items of OpenAI's Responses. */
const CALL_TYPES = new Set<unknown>([
  "tool_use",
  "tool_call",
  "invalid_tool_call",
  "tool-call",
  "function_call",
]);
const RESULT_TYPES = new Set<unknown>(["tool_result", "tool-result", "function_call_output"]);
const PROVIDER_CALL_TYPES = new Set<unknown>(["server_tool_use", "mcp_tool_use", "server_tool_call"]);
const NOT_JSON = "{";
const NONE: readonly Fields[] = [];

function toRoleEntries(normalizedRole: Role, names: string): [string, Role][] {
  return names.split(" ").map((name) => [name, normalizedRole]);
}

/** Returns the message inside either LangChain wrapper, or inside a line of a session log. */
function unwrapMessage(message: Fields): { fields: Fields; role: unknown } {
  const { role, type, kwargs, data, id } = message;
  if (role !== undefined) return { fields: message, role };
  if (isRecord(kwargs) && Array.isArray(id)) return { fields: kwargs, role: kwargs.role ?? id.at(-1) };
  if (isRecord(message.message)) return unwrapMessage(message.message);
  return isRecord(data) ? { fields: data, role: data.role ?? type } : { fields: message, role: type };
}

export function isMessage(value: Fields): boolean {
  const { fields, role } = unwrapMessage(value);
  if (isResponseItem(fields)) return true;
  return value.role !== undefined || ROLES.has(role) || CALL_TYPES.has(role) || RESULT_TYPES.has(role);
}

export function readMessage(message: unknown, listener: MessageListener): void {
  if (!isRecord(message)) throw new RecordError("It is not an object.");
  const { fields, role } = unwrapMessage(message);
  const normalizedRole = ROLES.get(role) ?? ROLES.get(String(role).toLowerCase());
  if (isResponseItem(fields)) readResponseItem(fields, listener);
  else if (normalizedRole === "assistant" && fields.parts && !fields.tool_calls)
    readAssistantParts(readObjectArray(fields, "parts"), listener);
  else if (normalizedRole === "assistant") readAssistant(fields, listener);
  else if (normalizedRole === "user")
    readUser(fields, listener, isModelAuthored(message, fields), getAuthor(fields, role));
  else if (normalizedRole === "tool") readTool(fields, listener);
  else if (CALL_TYPES.has(role)) readCall(fields, listener);
  else if (RESULT_TYPES.has(role)) readResult(fields, listener);
  // Skipping an unrecognized message could skip its calls.
  else if (normalizedRole === undefined) {
    if (fields.role === undefined && String(role).endsWith("_call")) throw createUnknownTypeError(role);
    const problem = role === undefined ? "It has no role" : `Its role, ${JSON.stringify(role)}, is unknown`;
    throw new RecordError(`${problem}. Use user, assistant, tool or system.`);
  }
}

function readAssistant(message: Fields, listener: MessageListener): void {
  listener.onAssistantMessage();
  // LangChain repeats calls in the provider's format, so only the first field that has any is read.
  let calls = readObjectArray(message, message.toolCalls ? "toolCalls" : "tool_calls");
  if (message.invalid_tool_calls) {
    const invalid = readObjectArray(message, "invalid_tool_calls");
    calls = [...calls, ...invalid.map((call) => ({ ...call, type: "invalid_tool_call" }))];
  }
  if (calls.length === 0) calls = filterBlocks(getContent(message), CALL_TYPES);
  if (calls.length === 0) {
    const raw = isRecord(message.additional_kwargs) ? message.additional_kwargs : message;
    calls = isRecord(raw.function_call) ? [raw.function_call] : readObjectArray(raw, "tool_calls");
  }
  for (const call of calls) readCall(call, listener);
  const content = getContent(message);
  for (const block of Array.isArray(content) ? content.filter(isRecord) : NONE) {
    if (CALL_TYPES.has(block.type)) continue;
    if (PROVIDER_CALL_TYPES.has(block.type) || isSkippedItem(block)) listener.onSkip(String(block.type));
    else if (
      calls.length === 0 &&
      !RESULT_TYPES.has(block.type) &&
      block.type !== "tool-approval-request" &&
      resemblesCall(block)
    )
      throw createUnknownTypeError(block.type ?? Object.keys(block)[0]);
  }
}

function readCall(call: Fields, listener: MessageListener): void {
  const id = call.call_id ?? call.toolCallId ?? call.id;
  if (call.providerExecuted === true) listener.onSkip("provider tool call");
  // LangChain runs no such call, even if it kept none of its arguments.
  else if (call.type === "invalid_tool_call") listener.onCall(id, call.name, NOT_JSON);
  else if (isRecord(call.custom)) listener.onCall(id, call.custom.name, { input: call.custom.input });
  else {
    const { name, toolName, arguments: text, args, input } = isRecord(call.function) ? call.function : call;
    listener.onCall(id, name ?? toolName, text ?? args ?? input);
  }
}

/** Anthropic's results are in a user message. Only text from the user starts a turn. */
function readUser(
  message: Fields,
  listener: MessageListener,
  isFromModel: boolean,
  author: string | undefined,
): void {
  const content = getContent(message);
  const results = filterBlocks(content, RESULT_TYPES);
  for (const result of results) readResult(result, listener);
  const text = extractText(content);
  if (results.length === 0 || text.trim() !== "") listener.onUserMessage(text, isFromModel, author);
}

/** In OpenAI's `user` role, `name` distinguishes people. In LangChain it may be a worker's. */
function getAuthor({ name }: Fields, role: unknown): string | undefined {
  return /^human/i.test(String(role)) && typeof name === "string" && name !== "" ? name : undefined;
}

/** By the marks of LangChain's middleware, Claude Code's session log and the Claude Agent SDK. */
export function isModelAuthored(line: Fields, { additional_kwargs: metadata }: Fields): boolean {
  if (isRecord(metadata) && metadata.lc_source != null) return true;
  return Boolean(
    line.isCompactSummary || line.isSidechain || line.isMeta || line.isSynthetic || line.parent_tool_use_id,
  );
}

function readTool(message: Fields, listener: MessageListener): void {
  const results = filterBlocks(message.content, RESULT_TYPES);
  for (const result of results.length > 0 ? results : [message]) readResult(result, listener);
}

function readResult(fields: Fields, listener: MessageListener): void {
  const id = fields.tool_call_id ?? fields.tool_use_id ?? fields.toolCallId ?? fields.call_id;
  let result = getContent(fields) ?? fields.output ?? fields.result;
  let failed = fields.is_error === true || fields.isError === true || fields.status === "error";
  if (fields.type === "tool-result" && isRecord(result) && result.type === "execution-denied") {
    listener.onDenial(id, fields.toolName, result.reason);
    return;
  }
  if (fields.type === "tool-result" && isRecord(result) && "value" in result) {
    failed ||= String(result.type).startsWith("error");
    result = result.value;
  }
  listener.onResult(id, fields.name ?? fields.toolName, result, failed);
}

/** LangChain serializes content under the key that was passed to the constructor. */
function getContent(message: Fields): unknown {
  return message.content ?? message.content_blocks ?? message.contentBlocks ?? message.parts;
}

function readObjectArray(message: Fields, key: string): readonly Fields[] {
  const list = message[key] ?? NONE;
  if (Array.isArray(list) && list.every(isRecord)) return list;
  throw new RecordError(`Its ${key} is not an array of objects.`);
}

function filterBlocks(content: unknown, types: Set<unknown>): readonly Fields[] {
  if (typeof content !== "object" || content === null) return NONE;
  return [content].flat().filter((block): block is Fields => isRecord(block) && types.has(block.type));
}

export function extractText(content: unknown): string {
  if (typeof content === "string") return content;
  const texts = [content].flat().map((block) => (isRecord(block) ? block.text : block));
  return texts.filter((text) => typeof text === "string").join("\n");
}
