// What tracing formats share: a trace's spans, in any order, become one turn of a transcript.
import type { Fields } from "../entry.ts";
import { readMessage } from "../messages.ts";
import type { TranscriptReader } from "../transcript-reader.ts";
import type { FormatContext, FormatReader } from "./format.ts";
import { createAncestorLister, IGNORING_LISTENER, type Span } from "./span.ts";
import { listTraceCalls, readTraceCalls } from "./trace-calls.ts";

/** Returns `undefined` if `record` is in another format. */
export type SpanParser = (record: Fields) => Span[] | undefined;

const MAX_BUFFERED_CHARACTER_COUNT = 32 * 2 ** 20;

export class SpanReader implements FormatReader {
  readonly #context: FormatContext;
  readonly #parsers: readonly SpanParser[];
  /** The least recently extended trace is first. */
  readonly #traces = new Map<string, { spans: Map<unknown, Span>; size: number }>();
  #bufferedSize = 0;

  constructor(context: FormatContext, parsers: readonly SpanParser[]) {
    this.#context = context;
    this.#parsers = parsers;
  }

  read(record: Fields): boolean {
    for (const parseSpans of this.#parsers) {
      const spans = parseSpans(record);
      if (!spans) continue;
      for (const span of spans) this.#addSpan(span);
      if (this.#bufferedSize > MAX_BUFFERED_CHARACTER_COUNT) this.#flush(MAX_BUFFERED_CHARACTER_COUNT / 2);
      return true;
    }
    return false;
  }

  end(): void {
    this.#flush(0);
  }

  #addSpan(span: Span): void {
    const trace = this.#traces.get(span.traceId) ?? { spans: new Map(), size: 0 };
    if (trace.spans.has(span.id)) this.#context.skipped.add("repeated span");
    else if (!span.tool && span.input.length + span.output.length === 0) this.#context.skipped.add("span");
    const size = JSON.stringify(span).length;
    trace.spans.set(span.id ?? Symbol(), span);
    trace.size += size;
    this.#bufferedSize += size;
    this.#traces.delete(span.traceId);
    this.#traces.set(span.traceId, trace);
  }

  #flush(remainingSize: number): void {
    const traces: Span[][] = [];
    for (const [traceId, { spans, size }] of this.#traces) {
      if (this.#bufferedSize <= remainingSize) break;
      this.#traces.delete(traceId);
      this.#bufferedSize -= size;
      traces.push([...spans.values()].sort(compareStarts));
    }
    traces.sort(([a], [b]) => compareStarts(a, b));
    for (const { spans, calls } of listTraceCalls(traces, (kind) => this.#context.skipped.add(kind))) {
      const findIdentity = (key: string): unknown =>
        spans.find(({ identity }) => identity[key])?.identity[key];
      const conversation = findIdentity("conversation");
      const transcript = this.#context.getTranscript({
        conversation: conversation ?? spans[0]?.traceId,
        user: findIdentity("user"),
        tenant: findIdentity("tenant"),
      });
      readUserMessages(spans, transcript);
      readTraceCalls(calls, transcript);
      if (conversation === undefined) this.#context.endTranscript(transcript);
    }
  }
}

function compareStarts(a: Span | undefined, b: Span | undefined): number {
  return (a?.start ?? 0) - (b?.start ?? 0);
}

/** Only the first input counts: a later one, or one inside a tool, may be a model's task for a sub-agent. */
function readUserMessages(spans: readonly Span[], transcript: TranscriptReader): void {
  const first = spans.find(({ tool, input, output }) => tool || input.length + output.length > 0);
  transcript.onUserMessage("", false);
  if (!first) return;
  // A parent and its child can start in the same millisecond.
  const outermost = [first, ...createAncestorLister(spans)(first)].findLast(
    ({ tool, input }) => tool || input.length > 0,
  );
  if (!outermost || outermost.tool) return;
  const listener = { ...IGNORING_LISTENER, onUserMessage: transcript.onUserMessage.bind(transcript) };
  for (const message of outermost.input) readMessage(message, listener);
}
