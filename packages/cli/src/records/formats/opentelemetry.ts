// Spans with OpenTelemetry's GenAI attributes, in OTLP JSON or one span for each line.
import { isRecord } from "@checkrein/core/internal/engine";
import { type Fields, RecordError } from "../entry.ts";
import { createUnknownTypeError } from "../skipped.ts";
import { readTimestamp } from "../transcript-reader.ts";
import { parseIfJson, type Span } from "./span.ts";

const ERROR_CODES = new Set<unknown>([2, "STATUS_CODE_ERROR", "ERROR"]);
/** Attributes with which other conventions record a call. */
const FOREIGN_CALL_KEY = /^(?:tool\.name|ai\.toolCall\.name)$|(?:completion|output_messages)\..*tool_calls/;

export function parseOpenTelemetrySpans(record: Fields): Span[] | undefined {
  if (record.resourceSpans !== undefined) {
    return listObjects(record.resourceSpans)
      .flatMap(({ scopeSpans }) => listObjects(scopeSpans))
      .flatMap(({ spans }) => listObjects(spans))
      .map(toSpan);
  }
  return record.attributes !== undefined && getIds(record).traceId ? [toSpan(record)] : undefined;
}

function listObjects(value: unknown = []): Fields[] {
  if (Array.isArray(value) && value.every(isRecord)) return value;
  throw new RecordError("This is not valid OTLP JSON or GenAI data: expected an array of objects.");
}

function getIds(span: Fields): { traceId: unknown; id: unknown } {
  const ids = isRecord(span.context) ? span.context : span;
  return { traceId: ids.traceId ?? ids.trace_id, id: ids.spanId ?? ids.span_id ?? ids.id };
}

function decodeAttributes(attributes: unknown): Fields {
  if (isRecord(attributes)) return attributes;
  return Object.fromEntries(listObjects(attributes).map(({ key, value }) => [key, decodeValue(value)]));
}

function decodeValue(value: unknown): unknown {
  if (!isRecord(value)) return undefined;
  if (isRecord(value.kvlistValue)) return decodeAttributes(value.kvlistValue.values);
  if (isRecord(value.arrayValue)) return listObjects(value.arrayValue.values).map(decodeValue);
  if (value.intValue !== undefined) return Number(value.intValue);
  return value.stringValue ?? value.doubleValue ?? value.boolValue;
}

function toSpan(record: Fields): Span {
  const attributes = decodeAttributes(record.attributes);
  const { traceId, id } = getIds(record);
  const operation = attributes["gen_ai.operation.name"];
  const name = attributes["gen_ai.tool.name"];
  const parent = record.parentSpanId ?? record.parent_id ?? record.parentSpanContext;
  // An agent's output repeats its models' outputs.
  const isAgent = operation === "invoke_agent" || operation === "invoke_workflow";
  const output = isAgent ? [] : listObjects(parseIfJson(attributes["gen_ai.output.messages"]));
  const span: Span = {
    traceId: String(traceId),
    id,
    parentId: isRecord(parent) ? parent.spanId : parent,
    start: readTime(record.startTimeUnixNano ?? record.start_time ?? record.startTime ?? record.timestamp),
    end: readTime(record.endTimeUnixNano ?? record.end_time ?? record.endTime),
    identity: {
      conversation: attributes["gen_ai.conversation.id"] ?? attributes["session.id"],
      user: attributes["user.id"] ?? attributes["enduser.id"],
    },
    input: listObjects(parseIfJson(attributes["gen_ai.input.messages"])).map(convertMessage),
    output: output.map(convertMessage),
    unapprovedCallIds: output
      .flatMap(({ parts }) => listObjects(parts))
      .flatMap((part) => (part.type === "tool_approval_request" ? [part.tool_call_id] : [])),
    hasUnrecordedCalls:
      !isAgent && output.length === 0 && /tool/.test(String(attributes["gen_ai.response.finish_reasons"])),
  };
  if (operation === "execute_tool" || (operation === undefined && name !== undefined)) {
    const status = isRecord(record.status) ? record.status : {};
    span.tool = {
      id: attributes["gen_ai.tool.call.id"],
      name: name ?? String(record.name).replace(/^execute_tool /, ""),
      args: attributes["gen_ai.tool.call.arguments"],
      result: attributes["gen_ai.tool.call.result"],
      failed: ERROR_CODES.has(status.code ?? status.status_code) || attributes["error.type"] !== undefined,
    };
  } else if (span.output.length === 0 && Object.keys(attributes).some((key) => FOREIGN_CALL_KEY.test(key)))
    throw createUnknownTypeError(record.name);
  return span;
}

/** The JavaScript SDK's time is `[seconds, nanoseconds]`. */
function readTime(time: unknown): number | undefined {
  return readTimestamp({ timestamp: Array.isArray(time) ? time[0] * 1000 + time[1] / 1e6 : time });
}

function convertMessage(message: Fields): Fields {
  return message.parts
    ? { role: message.role, content: listObjects(message.parts).map(convertPart) }
    : message;
}

function convertPart(part: Fields): Fields {
  if (part.type === "text") return { type: "text", text: part.content };
  if (part.type !== "tool_call_response") return part;
  const response = part.response ?? part.result;
  // The AI SDK's `execution-denied`.
  if (isRecord(response) && response.denied === true)
    return { type: "tool-result", toolCallId: part.id, output: { ...response, type: "execution-denied" } };
  return { type: "tool_result", tool_use_id: part.id, content: response };
}
