// A trace can record a call as a model's request, as a tool's span, or as both. Each is read once.
import { isRecord } from "@checkrein/core/internal/engine";
import { UNRECORDED } from "../entry.ts";
import { type MessageListener, readMessage } from "../messages.ts";
import type { TranscriptReader } from "../transcript-reader.ts";
import { createAncestorLister, IGNORING_LISTENER, parseIfJson, type Span, type ToolCall } from "./span.ts";

export interface TraceCall extends ToolCall {
  start: number | undefined;
  end: number | undefined;
  source: "span" | "request" | "both";
  /** The call did not run. */
  isDenied?: boolean;
}

type SkipListener = (kind: string) => void;

/** Each of `traces` is a trace's spans, in order of their start. */
export function listTraceCalls(
  traces: readonly Span[][],
  onSkip: SkipListener,
): { spans: Span[]; calls: TraceCall[] }[] {
  const results = traces.map((spans) => ({ spans, calls: listCalls(spans, onSkip) }));
  // A run that pauses for approval has the request in one trace, and the execution in a later one.
  const resumedCalls = new Set<string>();
  for (const trace of results.toReversed()) {
    trace.calls = trace.calls.filter(({ id, name, source, result }) => {
      const key = JSON.stringify([id, name]);
      if (id && source === "span") resumedCalls.add(key);
      return !(source === "request" && result === UNRECORDED && resumedCalls.delete(key));
    });
  }
  return results;
}

export function readTraceCalls(calls: readonly TraceCall[], transcript: TranscriptReader): void {
  const steps = calls.flatMap(({ name, args, result, failed, isDenied, start, end = start }, index) => [
    { time: start, run: () => transcript.onCall(index + 1, name, args) },
    {
      time: end && Math.max(end, start ?? 0),
      run: () =>
        isDenied
          ? transcript.onDenial(index + 1, name, result)
          : transcript.onResult(index + 1, name, result, failed),
    },
  ]);
  for (const { time, run } of steps.sort((a, b) => (a.time ?? 0) - (b.time ?? 0))) {
    transcript.setTime({ timestamp: time });
    run();
  }
}

function listCalls(spans: readonly Span[], onSkip: SkipListener): TraceCall[] {
  const requests = listRequests(spans, onSkip);
  const executions = listExecutions(spans, onSkip);
  const matches = matchRequests(executions, requests);
  const matchedRequests = new Set(matches.values());
  const tracedTools = new Set(executions.map(({ name }) => name));
  if (executions.length === 0)
    for (const span of spans) if (span.hasUnrecordedCalls) onSkip("model response with unrecorded calls");
  return [
    ...executions.map((execution) => mergeCall(execution, matches.get(execution))),
    // If its tool's calls have spans, a request without one did not run.
    ...requests
      .filter((request) => !matchedRequests.has(request))
      .map((request) => (tracedTools.has(request.name) ? { ...request, isDenied: true } : request)),
  ];
}

/** Returns the calls in the models' outputs, each with its result from a later input. */
function listRequests(spans: readonly Span[], onSkip: SkipListener): TraceCall[] {
  const requests: TraceCall[] = [];
  const openCalls = new Map<unknown, TraceCall>();
  const inputListener: MessageListener = {
    ...IGNORING_LISTENER,
    onResult: (id, _, result, failed) =>
      Object.assign(openCalls.get(id) ?? {}, { result, failed, isDenied: false }),
    onDenial: (id, _, reason) => Object.assign(openCalls.get(id) ?? {}, { result: reason, isDenied: true }),
  };
  for (const { input, output, start, end = start, unapprovedCallIds } of spans) {
    const outputListener: MessageListener = {
      ...IGNORING_LISTENER,
      onSkip,
      onCall(id, name, args) {
        // A framework and its model client can each record the same response.
        if (id && openCalls.has(id)) return;
        const call: TraceCall = {
          id,
          name,
          args,
          result: UNRECORDED,
          failed: false,
          isDenied: unapprovedCallIds?.includes(id),
          source: "request",
          start: end,
          // The calls of one response are parallel, so their results sort after all of them.
          end: end && end + 0.5,
        };
        requests.push(call);
        openCalls.set(id, call);
      },
    };
    for (const message of input) readMessage(message, inputListener);
    for (const [id, { result }] of openCalls) if (result !== UNRECORDED) openCalls.delete(id);
    for (const message of output) readMessage(message, outputListener);
  }
  return requests;
}

/** A wrapper, an MCP client and its server can each have a span for one call. The outermost is kept. */
function listExecutions(spans: readonly Span[], onSkip: SkipListener): TraceCall[] {
  const listAncestors = createAncestorLister(spans);
  return spans.flatMap((span) => {
    const { tool, start, end } = span;
    if (!tool) return [];
    const outer = listAncestors(span).find((each) => each.tool || each.input.length + each.output.length > 0);
    const { name, id } = outer?.tool ?? {};
    if (!outer || name !== tool.name || (id && tool.id && id !== tool.id))
      return { ...tool, start, end, source: "span" };
    onSkip("repeated span");
    return [];
  });
}

/** Matches by id, and then the remaining executions by name: with equal arguments, or else in order. */
function matchRequests(executions: TraceCall[], requests: TraceCall[]): Map<TraceCall, TraceCall> {
  const matches = new Map<TraceCall, TraceCall>();
  const unmatched = new Set(requests);
  const keyFunctions: ((call: TraceCall) => unknown)[] = [
    ({ id, name }) => id && [id, name],
    ({ name, args }) => [name, parseIfJson(args)],
    ({ name }) => name,
  ];
  for (const getKey of keyFunctions) {
    const queues = new Map<string, TraceCall[]>();
    for (const request of unmatched) {
      const key = JSON.stringify(getKey(request));
      if (!queues.get(key)?.push(request)) queues.set(key, [request]);
    }
    for (const execution of executions) {
      const key = matches.has(execution) ? undefined : getKey(execution);
      const request = key ? queues.get(JSON.stringify(key))?.shift() : undefined;
      if (!request) continue;
      matches.set(execution, request);
      unmatched.delete(request);
    }
  }
  return matches;
}

/** A span's input may be absent, or an object that is not JSON, such as a Python dictionary's text. */
function mergeCall(execution: TraceCall, request: TraceCall | undefined): TraceCall {
  const input = parseIfJson(execution.args);
  const isUnreadable = input === undefined || (typeof input === "string" && input.startsWith("{"));
  return {
    ...execution,
    args: isRecord(input) ? input : (request?.args ?? (isUnreadable ? UNRECORDED : { input })),
    result: execution.result ?? request?.result ?? UNRECORDED,
    source: request ? "both" : "span",
  };
}
