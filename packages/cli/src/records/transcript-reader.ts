import type { Json } from "@checkrein/core";
import { formatGuidance, parseArguments } from "@checkrein/core/adapter";
import { isRecord, readCall } from "@checkrein/core/internal/engine";
import { parseTimestamp } from "../operations/time.ts";
import { type Entry, type Fields, type ReadOptions, RecordError, UNRECORDED } from "./entry.ts";
import { extractText, type MessageListener, readMessage } from "./messages.ts";
import type { SkippedRecords } from "./skipped.ts";

interface OpenCall {
  id: unknown;
  /** The index of the assistant message that made the call. */
  batch: number;
  before: Entry;
}

/** Matches the notice that a guard returns in place of a result. */
const GUARD_NOTICE = /^The call to \S+ (?:(did not run)\. |ran, but its result is withheld\. )/;
const GUIDANCE = `\n\n${formatGuidance("")}`;
/** No model makes this many parallel calls, so an older call will never get a result. */
const MAX_OPEN_CALL_COUNT = 4096;
/** Each call has a copy of the history. The engine keeps the older messages, which an earlier call carried. */
const MAX_REPEATED_MESSAGE_COUNT = 100;

/** Calls and turns are numbered across transcripts, since those may share a name. */
let lastId = 0;

/** Returns the first of `keys` that is a non-blank string or a number, in `record` or its metadata. */
export function findName(record: Fields, keys: readonly string[]): string | undefined {
  for (const key of keys) {
    const value = record[key];
    if ((typeof value === "string" && value.trim() !== "") || typeof value === "number") return String(value);
  }
  return isRecord(record.metadata) ? findName(record.metadata, keys) : undefined;
}

export const TENANT_KEYS = ["tenant", "tenant_id", "tenantId"];

/** Converts one conversation's messages to events. Each user message starts a turn. */
export class TranscriptReader implements MessageListener {
  readonly #conversation: string;
  readonly #agent: string;
  readonly #tenant: string | undefined;
  readonly #user: string | undefined;
  readonly #channel: string | undefined;
  readonly #context: Fields | undefined;
  readonly #now: number | undefined;
  readonly #entries: Entry[];
  readonly #skipped: SkippedRecords;

  #openCalls: OpenCall[] = [];
  #missingFields: string[] = [];
  #input: string | undefined;
  readonly #userMessages: string[] = [];
  /** The `author` of the user's first message, or `null` if it has none. */
  #firstAuthor: string | null | undefined;
  #time: number;
  #hasTime = false;
  #turn = "";
  #batch = 0;
  #messageCount = 0;

  constructor(
    conversation: string,
    record: Fields,
    options: ReadOptions,
    entries: Entry[],
    skipped: SkippedRecords,
  ) {
    this.#skipped = skipped;
    this.#conversation = conversation;
    this.#agent = options.resolveAgent(findName(record, ["agent"]));
    this.#tenant = findName(record, TENANT_KEYS) ?? options.tenant;
    this.#user = findName(record, ["user", "user_id", "userId"]) ?? options.user;
    this.#channel = findName(record, ["channel"]) ?? options.channel;
    this.#context = isRecord(record.context) ? record.context : undefined;
    this.#now = options.now;
    this.#time = Date.now();
    this.#setClock(options.now ?? readTimestamp(record));
    this.#entries = entries;
    this.onUserMessage("", false);
  }

  add(message: unknown): void {
    this.#messageCount++;
    try {
      if (isRecord(message)) this.setTime(message);
      readMessage(message, this);
    } catch (error) {
      if (!(error instanceof RecordError)) throw error;
      throw new RecordError(`Message ${this.#messageCount} of ${this.#conversation}: ${error.message}`);
    }
  }

  setTime(record: Fields): void {
    if (this.#now === undefined) this.#setClock(readTimestamp(record));
  }

  end(): void {
    this.#entries.push({ type: "end", time: this.#time, conversation: this.#conversation });
  }

  onUserMessage(text: string, isFromModel: boolean, author?: string): void {
    if (text && !isFromModel && this.#firstAuthor === undefined) this.#firstAuthor = author ?? null;
    // A supervisor's workers report in the user's role, under their own names.
    const isFromUser = !isFromModel && (author === undefined || author === this.#firstAuthor);
    if (text && isFromUser) this.#userMessages.push(text);
    this.#turn = `t${++lastId}`;
    this.#input = (isFromUser && text) || undefined;
    this.#missingFields = [];
    if (!this.#tenant) this.#missingFields.push("tenant");
    if (!this.#user) this.#missingFields.push("user");
    if (!this.#channel) this.#missingFields.push("channel");
    if (!this.#context) this.#missingFields.push("context");
    if (!this.#input) this.#missingFields.push("input");
    if (!this.#hasTime) this.#missingFields.push("now");
  }

  onAssistantMessage(): void {
    this.#batch++;
  }

  onCall(id: unknown, tool: unknown, rawValue: unknown): void {
    // Unique arguments keep two unrecorded calls from counting as a repeat.
    const digest = rawValue === UNRECORDED ? String(++lastId) : undefined;
    const { args, invalid } = parseArguments(digest ? { "(cut)": digest } : rawValue);
    const { call, fault } = readCall(
      {
        tool: tool as string,
        args,
        tenant: this.#tenant,
        user: this.#user,
        conversation: this.#conversation,
        turn: this.#turn,
        channel: this.#channel,
        input: this.#input,
        userMessages: this.#userMessages,
        context: this.#context,
      },
      this.#agent,
    );
    this.#userMessages.splice(0, this.#userMessages.length - MAX_REPEATED_MESSAGE_COUNT);
    const reason = invalid ? `The call to ${call.tool} did not run. ${invalid}` : fault?.reason;
    const before: Entry = {
      type: "before",
      time: this.#time,
      call: `c${++lastId}`,
      checkedCall: call,
      missingFields: this.#missingFields,
      verdict: reason ? "block" : "allow",
      rule: reason ? "invalid_call" : undefined,
      reason,
    };
    if (digest) before.cut = { args: digest };
    this.#entries.push(before);
    if (this.#openCalls.push({ id, batch: this.#batch, before }) > MAX_OPEN_CALL_COUNT)
      this.#openCalls.shift();
  }

  onResult(id: unknown, tool: unknown, rawValue: unknown, failed: boolean): void {
    const before = this.#takeOpenCall(id, tool);
    if (before?.verdict !== "allow") return;
    const notice = GUARD_NOTICE.exec(extractText(rawValue));
    // A guard blocked the call. In a file of single messages, `before` may have been yielded already.
    if (notice?.[1]) before.verdict = "block";
    const guidanceAt = typeof rawValue === "string" ? rawValue.indexOf(GUIDANCE) : -1;
    this.#entries.push({
      type: "after",
      time: this.#time,
      call: before.call,
      verdict: notice?.[1] ? "block" : notice ? "withhold" : "allow",
      outcome: failed && !notice ? "failed" : "succeeded",
      ...(rawValue === UNRECORDED
        ? { cut: { result: "" } }
        : { result: (guidanceAt < 0 ? rawValue : (rawValue as string).slice(0, guidanceAt)) as Json }),
    });
  }

  onDenial(id: unknown, tool: unknown, reason?: unknown): void {
    // Unlike a person's denial, a guard's block depends on the policy.
    if (GUARD_NOTICE.test(extractText(reason))) {
      this.onResult(id, tool, reason, false);
      return;
    }
    const before = this.#takeOpenCall(id, tool);
    if (before?.verdict !== "allow") return;
    this.#entries.push({
      type: "after",
      time: this.#time,
      call: before.call,
      verdict: "allow",
      outcome: "failed",
      error: "",
      notStarted: true,
    });
  }

  onSkip(kind: string): void {
    this.#skipped.add(kind);
  }

  #setClock(time: number | undefined): void {
    if (time === undefined) return;
    if (!this.#hasTime) this.#missingFields = this.#missingFields.filter((field) => field !== "now");
    this.#time = time;
    this.#hasTime = true;
  }

  /**
   * Models reuse ids, so a result belongs to the first matching call of the latest message that has one
   * open.
   */
  #takeOpenCall(id: unknown, tool: unknown): Entry | undefined {
    // Fast path: usually one call is open.
    if (id && this.#openCalls.length === 1 && this.#openCalls[0]?.id === id)
      return this.#openCalls.pop()?.before;
    const hasName = ({ before }: OpenCall): boolean => before.checkedCall?.tool === tool;
    const candidates = this.#openCalls.filter((call) =>
      id && call.id ? String(call.id) === String(id) : !tool || hasName(call),
    );
    const latest = candidates.filter(({ batch }) => batch === candidates.at(-1)?.batch);
    const found = latest.find(hasName) ?? latest[0];
    if (found) this.#openCalls.splice(this.#openCalls.indexOf(found), 1);
    return found?.before;
  }
}

/** Every millisecond timestamp since 1973 is in this range. */
const [MIN_TIMESTAMP_MS, MAX_TIMESTAMP_MS] = [1e11, 1e14];

/** From seconds, milliseconds, microseconds or nanoseconds since 1970. */
function toMilliseconds(count: number): number {
  if (count >= MAX_TIMESTAMP_MS) return toMilliseconds(count / 1000);
  return Math.floor(count < MIN_TIMESTAMP_MS ? count * 1000 : count);
}

export function readTimestamp({ timestamp, created_at, createdAt }: Fields): number | undefined {
  const rawValue = timestamp ?? created_at ?? createdAt;
  if (rawValue === undefined || rawValue === null || rawValue === "") return undefined;
  const count =
    typeof rawValue === "string" && /^\d{10,}(\.\d+)?$/.test(rawValue) ? Number(rawValue) : rawValue;
  if (typeof count === "number" && count >= 0 && Number.isFinite(count)) return toMilliseconds(count);
  // Python writes a space for the T, and often no zone. UTC makes such a replay the same on every machine.
  const text = String(rawValue)
    .replace(/(?<=\d) (?=\d\d:)/, "T")
    .replace(/ ?UTC$/, "Z")
    // PostgreSQL writes an offset as +01, and `strftime` as +0100.
    .replace(/(?<=:[\d.]+) ?([+-]\d\d)(\d\d)?$/, (_, hours, minutes = "00") => `${hours}:${minutes}`);
  try {
    return parseTimestamp(/T[\d:.]+$/.test(text) ? `${text}Z` : text);
  } catch {
    const advice = "Write it as 2027-01-04T09:00:00Z, or give one time for all calls with --now.";
    throw new RecordError(`${JSON.stringify(text.slice(0, 60))} is not a time. ${advice}`);
  }
}
