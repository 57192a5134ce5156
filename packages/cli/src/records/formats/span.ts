// A span, independent of its tracer's format.
import { isRecord } from "@checkrein/core/internal/engine";
import type { Fields } from "../entry.ts";
import { isMessage, type MessageListener } from "../messages.ts";
import { requireNoCall } from "../skipped.ts";

export interface Span {
  traceId: string;
  id: unknown;
  parentId: unknown;
  /** In milliseconds since 1970. */
  start: number | undefined;
  end: number | undefined;
  /** `conversation`, `user` and `tenant`, where the span has them. */
  identity: Fields;
  tool?: ToolCall;
  /** The messages that an agent or a model received. */
  input: unknown[];
  /** The messages that a model returned. */
  output: unknown[];
  /** The calls in `output` that do not run until they are approved. */
  unapprovedCallIds?: unknown[];
  /** True if a model requested calls, and the tracer did not capture its output. */
  hasUnrecordedCalls?: boolean;
}

export interface ToolCall {
  id: unknown;
  name: unknown;
  args: unknown;
  result: unknown;
  failed: boolean;
}

export const IGNORING_LISTENER: MessageListener = {
  onUserMessage() {},
  onAssistantMessage() {},
  onCall() {},
  onResult() {},
  onDenial() {},
  onSkip() {},
};

/** Exporters write a value as JSON or as JSON text. */
export function parseIfJson(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{"]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** Returns the messages in a request, a response or a list. */
export function listMessages(rawValue: unknown): Fields[] {
  return listItems(rawValue).filter(isMessage);
}

/** Like `listMessages`, for a model's response, which some integrations record without a role. */
export function listOutputMessages(rawValue: unknown): Fields[] {
  return listItems(rawValue).flatMap<Fields>((item) => {
    if (isMessage(item)) return item;
    if (item.tool_calls ?? item.toolCalls) return { ...item, role: "assistant" };
    if (item.toolCallId || isRecord(item.function)) return { role: "assistant", tool_calls: [item] };
    // Anything else is structured output, unless it has the type of a call.
    requireNoCall({ type: item.type });
    return [];
  });
}

function listItems(rawValue: unknown): Fields[] {
  const value = parseIfJson(rawValue);
  const list =
    isRecord(value) && !isMessage(value) && !value.toolCallId
      ? (value.messages ?? value.choices ?? value.output ?? value.input ?? value)
      : value;
  return ([list].flat() as unknown[]).filter(isRecord);
}

/** The function returns a span's ancestors among `spans`, nearest first. */
export function createAncestorLister(spans: readonly Span[]): (span: Span) => Span[] {
  const spansById = new Map(spans.map((span) => [span.id, span]));
  return (span) => {
    // A set ends a cycle of parents.
    const lineage = new Set([span]);
    for (const { parentId } of lineage) lineage.add((parentId ? spansById.get(parentId) : span) ?? span);
    return [...lineage].slice(1);
  };
}
