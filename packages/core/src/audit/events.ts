import type { AuditEvent, ChainLink, EventBody, EventType } from "../model/event.ts";
import { mayNeedLogRedaction, redactForLog } from "../redaction/log-redaction.ts";
import { createEventDraft } from "../store/event-draft.ts";
import type { Transaction } from "../store/store.ts";
import { getWarningNames } from "../store/warning-names.ts";
import { type Json, type JsonObject, MAX_BYTES_PER_CHARACTER, sha256 } from "../util/json.ts";
import type { CallRedactor } from "./call-redactor.ts";
import { toLoggedId } from "./logged-id.ts";
import { ID_FIELDS, MEMBER_SERIALIZERS } from "./members.ts";

export const MAX_FIELD_BYTES = 16 * 1024;
/** The fields whose text may quote the arguments. */
const QUOTING_FIELDS = new Set(["input", "reason", "detail", "guidance", "note", "quality", "sources"]);

export type EventFields = Omit<EventBody, "type" | "time" | "scrubbed" | "cut">;

/** Event fields that are safe to store. They are serialized once, however many events share them. */
export interface LoggedFields {
  /** After redaction and truncation. */
  values: EventFields;
  /** The members of `values` as JSON, each after a comma. */
  json: string;
  /** The total length of the fields that were scanned, before truncation. */
  scannedLength: number;
  /** The names of the fields that were redacted. */
  scrubbed?: string[];
  /** The fields that were truncated, each with the digest of its full value. */
  cut?: Record<string, string>;
}

/** Computes the logged form of a handler's output on first use. */
export interface LoggedOutputSource {
  getLoggedOutput(): LoggedFields;
}

/**
 * The cost grows with the input, so call it outside a transaction where possible. `isRedacted` specifies
 * that the fields contain no card number or secret.
 */
export function toLoggedFields(fields: EventFields, isRedacted = false): LoggedFields {
  const logged: LoggedFields = { values: fields, json: "", scannedLength: 0 };
  for (const name in fields) {
    const value = fields[name as keyof EventFields] as Json | undefined;
    if (value === undefined) continue;
    logged.json +=
      MEMBER_SERIALIZERS.get(name)?.(value) ||
      `,"${name}":${serializeField(logged, name, value, isRedacted)}`;
  }
  return logged;
}

/** Returns the field's JSON after redaction and truncation, and marks either in `logged`. */
function serializeField(logged: LoggedFields, name: string, original: Json, isRedacted: boolean): string {
  let text = toText(original);
  logged.scannedLength += text.length;
  // One scan of the text is much faster than walking a value that has nothing to redact.
  let value = !isRedacted && mayNeedLogRedaction(text) ? redactField(name, original) : original;
  if (value !== original) {
    logged.scrubbed = [...(logged.scrubbed ?? []), name];
    text = toText(value);
  }
  if (text.length * MAX_BYTES_PER_CHARACTER > MAX_FIELD_BYTES && Buffer.byteLength(text) > MAX_FIELD_BYTES) {
    logged.cut = { ...logged.cut, [name]: sha256(text) };
    value = truncateField(text);
  }
  if (value !== original) logged.values = { ...logged.values, [name]: value };
  return typeof value === "string" ? JSON.stringify(value) : text;
}

const toText = (value: Json): string => (typeof value === "string" ? value : JSON.stringify(value));

/** Like `toLoggedFields`, and first applies the tool's own `redact` rules. */
export function toLoggedCallFields(fields: EventFields, redactor: CallRedactor | undefined): LoggedFields {
  if (!redactor) return toLoggedFields(fields);
  const values: Record<string, Json> = {};
  const scrubbed: string[] = [];
  for (const [name, original] of Object.entries(fields) as [string, Json | undefined][]) {
    if (original === undefined) continue;
    values[name] = redactCallField(name, original, redactor);
    if (values[name] !== original) scrubbed.push(name);
  }
  const logged = toLoggedFields(values);
  if (scrubbed.length > 0) logged.scrubbed = [...new Set([...scrubbed, ...(logged.scrubbed ?? [])])];
  return logged;
}

function redactCallField(name: string, value: Json, redactor: CallRedactor): Json {
  if (name === "args" || name === "callArgs" || name === "context") return redactor.redactData(value);
  if (QUOTING_FIELDS.has(name)) return redactor.redactStrings(value);
  if (name !== "resolvedPaths") return value;
  const entries = Object.entries(value as JsonObject);
  const redacted = redactor.redactStrings(entries);
  return redacted === entries ? value : Object.fromEntries(redacted as [string, Json][]);
}

function redactField(name: string, value: Json): Json {
  return typeof value === "string" && ID_FIELDS.includes(name) ? toLoggedId(value) : redactForLog(value);
}

/** Truncates at a character boundary. */
function truncateField(text: string): string {
  const bytes = new Uint8Array(MAX_FIELD_BYTES);
  const { written } = new TextEncoder().encodeInto(text, bytes);
  return Buffer.from(bytes.buffer, 0, written).toString();
}

/** Records one event with the fields of `fieldSets`. No two of them may have the same field. */
export function recordEvent(tx: Transaction, type: EventType, fieldSets: readonly LoggedFields[]): void {
  const draft = createEventDraft({ type, time: tx.now }, "");
  const marks: Pick<EventBody, "scrubbed" | "cut"> = {};
  let members = `"type":"${type}","time":${tx.now}`;
  for (const { values, json, scrubbed, cut } of fieldSets) {
    members += json;
    if (scrubbed) marks.scrubbed = [...(marks.scrubbed ?? []), ...scrubbed];
    if (cut) marks.cut = { ...marks.cut, ...cut };
    draft.call ??= values.call;
    draft.agent ??= values.agent;
    draft.tool ??= values.tool;
    draft.tenant ??= values.tenant;
    draft.user ??= values.user;
    draft.conversation ??= values.conversation;
    draft.verdict ??= values.verdict;
    draft.rule ??= values.rule;
    draft.ruleName ??= values.ruleName;
    draft.warningNames ??= getWarningNames(values);
  }
  if (marks.scrubbed || marks.cut) members += `,${JSON.stringify(marks).slice(1, -1)}`;
  draft.text = `{${members}}`;
  tx.record(draft);
}

/** Records an operator's action. */
export function recordAction(tx: Transaction, fields: EventFields & { action: string; by: string }): void {
  recordEvent(tx, "admin", [toLoggedFields(fields)]);
}

export function readEvent(text: string, { chain, seq, hash }: ChainLink): AuditEvent {
  return Object.assign(JSON.parse(text) as EventBody, { chain, seq, hash });
}
