// The shapes of AgentChat's messages, as `model_dump()` writes them.
import { RequestError } from "@checkrein/core";
import { isRecord } from "@checkrein/core/internal";

export type Message = Record<string, unknown>;

/** AutoGen's `FunctionCall`. */
export interface ToolCall {
  id?: unknown;
  name?: unknown;
  arguments?: unknown;
}

/** AutoGen's `FunctionExecutionResult`. */
export interface ToolResult {
  call_id?: unknown;
  name?: unknown;
  content?: unknown;
  is_error?: unknown;
}

export function isContainer(value: unknown): value is Message | unknown[] {
  return Array.isArray(value) || Object.prototype.toString.call(value) === "[object Object]";
}

/** False for an application's envelope, a `TaskResult` and a `Response`. */
export function isAgentMessage(value: Message): boolean {
  const hasMessageType = /(Message|Event)(\[|$)/.test(String(value.type));
  return typeof value.source === "string" && (hasMessageType || "models_usage" in value);
}

/** An assistant agent may be named `user` too. Its messages report the model's token usage. */
export function hasUserSource({ source, type, models_usage }: Message): boolean {
  return source === "user" && models_usage == null && !String(type).endsWith("Event");
}

/** A subclass of a message has its own `type`, so `content` is also recognized by the `key` of its items. */
export function hasItemsWithKey(content: unknown, key: string): boolean {
  return Array.isArray(content) && content.some((item) => isRecord(item) && key in item);
}

/** Names the kind of message, if it carries a tool's output in a form that the relay cannot check. */
export function getUnsupportedKind({ type, role, tool_responses }: Message): string | undefined {
  if (type === "CodeExecutionEvent") return type;
  const isLegacy = role === "tool" || role === "function" || Array.isArray(tool_responses);
  return isLegacy ? "tool_responses" : undefined;
}

export function readRecords(message: Message, key: string): Message[] {
  const records = message[key];
  if (Array.isArray(records) && records.every(isRecord)) return records;
  throw new RequestError("invalid", `The \`${key}\` of a tool message must be an array of objects.`);
}

export function readOptionalRecords(message: Message, key: string): Message[] | undefined {
  const records = message[key] == null ? [] : readRecords(message, key);
  return records.length > 0 ? records : undefined;
}

/** The strings and numbers in `value`, at any depth. */
export function listScalars(value: unknown): string[] {
  const scalars: string[] = [];
  // Iterative, because a model's arguments may be nested to any depth.
  const values = new Set([value]);
  for (const item of values) {
    if (typeof item === "string" || typeof item === "number") scalars.push(String(item));
    else if (isContainer(item)) for (const child of Object.values(item)) values.add(child);
  }
  return scalars;
}
