import type { AuditEvent, Call } from "@checkrein/core";
import { isRecord, readCall } from "@checkrein/core/internal/engine";
import { getValueAt } from "@checkrein/core/internal/messages";
import { type Entry, RecordError } from "./entry.ts";

const EVENT_TYPES = new Set<unknown>(["before", "after", "observed", "replay", "approval", "admin"]);

export function isEvent(value: Record<string, unknown>): boolean {
  return EVENT_TYPES.has(value.type) && "time" in value;
}

/** Reads a log's events in order, and detects missing or reordered ones. */
export class LogReader {
  readonly #heads = new Map<string, number>();
  readonly #now: number | undefined;

  constructor(now: number | undefined) {
    this.#now = now;
  }

  read(event: AuditEvent): Entry {
    const { type, chain, seq, time, call } = event;
    if (!Number.isSafeInteger(time))
      throw new RecordError("This event's time is not milliseconds since 1970.");
    if (type !== "admin" && !(typeof call === "string" && /^[\w-]{1,128}$/.test(call))) {
      throw new RecordError("This event has no valid `call` id.");
    }
    if (seq !== undefined && !Number.isSafeInteger(seq))
      throw new RecordError("This event's seq is not a number.");
    const entry: Entry = event;
    const head = this.#heads.get(chain) ?? 0;
    if (seq <= head) {
      throw new RecordError(
        "This event is repeated or out of order. A log must list each event once, oldest first.",
      );
    }
    // If a writer's whole chain is missing, only the store's cursor, which starts at 1, shows it.
    const startsLate = this.#heads.size === 0 && Number(event.cursor) > 1;
    this.#heads.set(chain, seq);
    entry.followsGap = seq > head + 1 || startsLate || undefined;
    entry.time = this.#now ?? time;
    entry.checkedCall =
      type === "before" || type === "observed" || event.verdict === "ask" ? readLoggedCall(event) : undefined;
    return entry;
  }
}

function readLoggedCall(event: AuditEvent): Entry["checkedCall"] {
  const { cut = {}, scrubbed = [] } = event;
  if (!isRecord(cut) || !Array.isArray(scrubbed) || typeof event.agent !== "string" || !event.verdict) {
    throw new RecordError("This event has an invalid agent, verdict, cut or scrubbed field.");
  }
  const { tool, tenant, user, conversation, turn, channel, input, loops, reread, outerCalls } = event;
  const { call, fault } = readCall(
    {
      tool,
      tenant,
      user,
      conversation,
      turn,
      channel,
      input,
      inputFromModel: event.inputFromModel,
      userMessages: listUserValues(event),
      loops,
      reread,
      args: getValueOrDigest(event, "args"),
      context: getValueOrDigest(event, "context"),
      risk: event.registeredRisk,
    } as Call,
    event.agent,
  );
  if (fault && event.rule !== "invalid_call") throw new RecordError(`This event is damaged. ${fault.reason}`);
  if (
    outerCalls !== undefined &&
    !(Array.isArray(outerCalls) && outerCalls.every((id) => typeof id === "string"))
  )
    throw new RecordError("This event's outerCalls is not an array of call ids.");
  // `readCall` ignores these fields, since only a guard may set them.
  call.hasRedactedArgs = scrubbed.includes("args") && event.rule !== "placeholder";
  call.outerCalls = outerCalls;
  return call;
}

/** The log lacks `userMessages`, but shows which of the call's values the user wrote. */
function listUserValues({ sources, args }: AuditEvent): string[] | undefined {
  if (!Array.isArray(sources)) return undefined;
  return sources.flatMap((source) => {
    const value =
      source?.from === "user" && Array.isArray(source.path) ? getValueAt(args, source.path) : undefined;
    return value === undefined || typeof value === "object" ? [] : String(value);
  });
}

/** A truncated value is replaced by its digest, which is equal only for identical calls. */
function getValueOrDigest(event: AuditEvent, field: "args" | "context"): unknown {
  const digest = event.cut?.[field];
  return digest === undefined ? event[field] : { "(cut)": digest };
}
