// Langfuse's traces and observations, from its API or an export.
import { isRecord } from "@checkrein/core/internal/engine";
import { type Fields, RecordError } from "../entry.ts";
import { findName, readTimestamp, TENANT_KEYS } from "../transcript-reader.ts";
import { listMessages, listOutputMessages, parseIfJson, type Span } from "./span.ts";

export function parseLangfuseSpans(record: Fields): Span[] | undefined {
  const { observations } = record;
  if (!Array.isArray(observations)) {
    const traceId = record.traceId ?? record.trace_id;
    const isObservation = typeof traceId === "string" && /^[A-Z]+$/.test(String(record.type));
    return isObservation ? [toSpan(record, traceId)] : undefined;
  }
  if (!observations.every(isRecord))
    throw new RecordError(
      "This trace lists only the ids of its observations. Export it with the observations.",
    );
  const trace = isRecord(record.trace) ? record.trace : record;
  const traceId = findName(trace, ["id"]);
  if (traceId === undefined) throw new RecordError("This trace has no `id`.");
  const spans = observations.map((observation) => toSpan(observation, traceId));
  const rootId = `trace ${traceId}`;
  const root = { ...toSpan({ ...trace, type: "TRACE", startTime: trace.timestamp }, traceId), id: rootId };
  return [root, ...spans.map((span) => ({ ...span, parentId: span.parentId || rootId }))];
}

function toSpan(observation: Fields, traceId: string): Span {
  const { id, type, name, input, output, level } = observation;
  const span: Span = {
    traceId,
    id,
    parentId: observation.parentObservationId ?? observation.parent_observation_id,
    start: readTimestamp({ timestamp: observation.startTime ?? observation.start_time }),
    end: readTimestamp({ timestamp: observation.endTime ?? observation.end_time }),
    identity: {
      conversation: findName(observation, ["sessionId", "session_id"]),
      user: findName(observation, ["userId", "user_id"]),
      tenant: findName(observation, TENANT_KEYS),
    },
    input: [],
    output: type === "GENERATION" ? listOutputMessages(output) : [],
  };
  const parsedInput = parseIfJson(input);
  if (type === "TOOL") {
    // LangChain's callback records the tool's message, not its result.
    const message = parseIfJson(output);
    const fields = isRecord(message) ? (isRecord(message.kwargs) ? message.kwargs : message) : {};
    const result = fields.tool_call_id ? fields.content : output;
    const failed = level === "ERROR" || (Boolean(fields.tool_call_id) && fields.status === "error");
    span.tool = { id: fields.tool_call_id, name, args: readToolInput(parsedInput), result, failed };
  } else if (type === "TRACE" && typeof parsedInput === "string")
    span.input = [{ role: "user", content: parsedInput }];
  else span.input = listMessages(parsedInput);
  return span;
}

/** An export has "" for no input. Python's `@observe` records a function's `args` and `kwargs`. */
function readToolInput(input: unknown): unknown {
  if (!isRecord(input) || !Array.isArray(input.args) || !isRecord(input.kwargs)) return input || undefined;
  // Positional arguments have no names.
  return input.args.length === 0 ? input.kwargs : undefined;
}
