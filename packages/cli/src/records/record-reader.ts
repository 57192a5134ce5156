import type { AuditEvent } from "@checkrein/core";
import { isRecord } from "@checkrein/core/internal/engine";
import { requireDistinctKeys } from "./distinct-keys.ts";
import { type Entry, type Fields, type ReadOptions, RecordError } from "./entry.ts";
import { ClaudeCodeReader } from "./formats/claude-code.ts";
import { CodexReader } from "./formats/codex.ts";
import type { FormatContext, FormatReader } from "./formats/format.ts";
import { GeminiReader, isGeminiSession } from "./formats/gemini.ts";
import { parseLangfuseSpans } from "./formats/langfuse.ts";
import { parseOpenTelemetrySpans } from "./formats/opentelemetry.ts";
import { SpanReader } from "./formats/spans.ts";
import type { ValueReader } from "./json-splitter.ts";
import { isEvent, LogReader } from "./log-reader.ts";
import { isMessage } from "./messages.ts";
import { SkippedRecords } from "./skipped.ts";
import { findName, TENANT_KEYS, TranscriptReader } from "./transcript-reader.ts";

const CONVERSATION_KEYS = "conversation conversation_id conversationId thread_id session_id sessionId".split(
  " ",
);
const TRANSCRIPT_KEYS = ["id", ...CONVERSATION_KEYS];

/** Classifies each value in a file as an event, a transcript, one message, or a line of a host's or tracer's format. */
export class RecordReader implements ValueReader, FormatContext {
  /** The entries read so far. The caller drains the array. */
  readonly entries: Entry[] = [];
  readonly skipped: SkippedRecords;
  readonly #formats: FormatReader[] = [
    new CodexReader(this),
    new SpanReader(this, [parseOpenTelemetrySpans, parseLangfuseSpans]),
    new ClaudeCodeReader(this),
    new GeminiReader(this),
  ];
  readonly #options: ReadOptions;
  readonly #log: LogReader;
  /** Transcripts that arrive one message at a time, by tenant and conversation id. */
  readonly #openTranscripts = new Map<string, TranscriptReader>();
  readonly #transcriptKeys = new WeakMap<TranscriptReader, string>();
  readonly #latestTenants = new Map<string | undefined, string>();
  #transcriptCount = 0;

  constructor(options: ReadOptions, skipped = new SkippedRecords()) {
    this.skipped = skipped;
    this.#options = options;
    this.#log = new LogReader(options.logNow);
  }

  onValue(value: unknown, text?: string): void {
    const record = Array.isArray(value) ? { messages: value } : value;
    if (!isRecord(record)) throw new RecordError("This is not a transcript or an event.");
    // A log is machine-written and large, so it skips the duplicate-key check.
    if (text !== undefined && !isEvent(record)) requireDistinctKeys(text, value);
    const messages = findMessages(record);
    const collection = record.conversations ?? record.transcripts ?? record.events ?? record.data;
    if (messages && !isGeminiSession(record)) {
      const transcript = this.#startTranscript(findName(record, TRANSCRIPT_KEYS), record);
      for (const message of messages) transcript.add(message);
      transcript.end();
    } else if (isEvent(record)) this.entries.push(this.#log.read(record as unknown as AuditEvent));
    else if (this.#formats.some((format) => format.read(record))) return;
    else if (isMessage(record)) this.getTranscript(record).add(record);
    else if (Array.isArray(collection)) {
      for (const item of collection) this.onValue(item);
      // A page of an API's `data` can end inside a trace.
      if (collection !== record.data) this.onArrayEnd();
    } else {
      throw new RecordError(
        "This is not a transcript, which has a `messages` array, nor a message, a trace or an event.",
      );
    }
  }

  getTranscript(record: Fields): TranscriptReader {
    const name = findName(record, CONVERSATION_KEYS);
    // A message without a tenant continues the latest transcript that has its conversation id.
    const tenant = findName(record, TENANT_KEYS) ?? this.#latestTenants.get(name);
    if (tenant !== undefined) this.#latestTenants.set(name, tenant);
    const key = JSON.stringify([tenant, name]);
    const transcript = this.#openTranscripts.get(key) ?? this.#startTranscript(name, record);
    this.#openTranscripts.set(key, transcript);
    this.#transcriptKeys.set(transcript, key);
    return transcript;
  }

  endTranscript(transcript: TranscriptReader): void {
    transcript.end();
    this.#openTranscripts.delete(this.#transcriptKeys.get(transcript) ?? "");
  }

  onArrayEnd(): void {
    for (const format of this.#formats) format.end();
    for (const transcript of this.#openTranscripts.values()) transcript.end();
    this.#openTranscripts.clear();
    this.#latestTenants.clear();
  }

  #startTranscript(name: string | undefined, record: Fields): TranscriptReader {
    this.#transcriptCount++;
    return new TranscriptReader(
      name ?? `conversation-${this.#transcriptCount}`,
      record,
      this.#options,
      this.entries,
      this.skipped,
    );
  }
}

/** LangGraph keeps a thread's messages under `values`, and a checkpoint's under `channel_values`. */
function findMessages({
  messages,
  values,
  channel_values,
  conversation,
  history,
  object,
  output,
}: Fields): unknown[] | undefined {
  const state = values ?? channel_values;
  const list =
    messages ??
    history ??
    (object === "response" ? output : undefined) ??
    (isRecord(state) ? state.messages : conversation);
  return Array.isArray(list) ? list : undefined;
}
