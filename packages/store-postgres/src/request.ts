import type { ChainLink, EventDraft } from "@checkrein/core/store";
import { encodeTextArray, SHARED_FIELDS, toColumn } from "./columns.ts";
import { getPrefix, isListName, type Lock, type LockMode } from "./locks.ts";
import type { Row } from "./rows.ts";
import { SCHEMA_VERSION } from "./schema.ts";

const PARAMETER_COUNT = 28;

export const WRITE = `select * from write(${Array.from({ length: PARAMETER_COUNT }, (_, index) => `$${index + 1}`)})`;

/** One assumption that the SQL function `write` has rejected. `ordinal` counts from 1. */
export interface Rejection {
  reason: "lock" | "read" | "chain" | "all";
  ordinal: number;
  actual: string;
}

/** What the whole request assumes. */
export interface Assumptions {
  serverId: string;
  /** The estimate of the server's time as the request is sent, or `null` if that time has just been read. */
  time: number | null;
}

interface Read {
  group: number;
  name: string;
  expected: string;
  /** What the cache had when the request was made. */
  cachedText: string | undefined;
}

/** A response, by group. */
export interface Response {
  isRejected(group: number): boolean;
  contendedLocks: Map<number, Lock[]>;
  /** The entries whose text was not the expected one. */
  changedTexts: Map<string, string>;
  /** If the server has linked the events anew, the link that precedes them. */
  head: ChainLink | undefined;
}

/** The arguments of the SQL function `write`, which commits or rejects each numbered group as a whole. */
export class Request {
  readonly locks: { group: number; name: string; mode: LockMode }[] = [];
  readonly reads: Read[] = [];
  readonly writes: { group: number; key: string; row: Row | undefined }[] = [];
  readonly events: { group: number; event: EventDraft }[] = [];

  /** The links of `events` follow `head`. */
  toParameters({ serverId, time }: Assumptions, head?: ChainLink): unknown[] {
    const { locks, reads, writes, events } = this;
    const kinds = new KindTable();
    const kindOffsets = encodeScalars(events, ({ event }) => kinds.add(event));
    return [
      SCHEMA_VERSION,
      serverId,
      time,
      encodeScalars(locks, ({ group }) => group),
      encodeTexts(locks, ({ name }) => name),
      encodeScalars(locks, ({ mode }) => mode),
      encodeScalars(reads, ({ group }) => group),
      encodeTexts(reads, ({ name }) => (isListName(name) ? getPrefix(name) : name)),
      encodeScalars(reads, ({ name }) => isListName(name)),
      encodeTexts(reads, ({ expected }) => expected),
      encodeScalars(writes, ({ group }) => group),
      encodeTexts(writes, ({ key }) => key),
      encodeTexts(writes, ({ row }) => row?.json ?? null),
      encodeScalars(writes, ({ row }) => row?.removableAfter ?? null),
      encodeScalars(writes, ({ row }) => row?.byClock ?? null),
      head?.chain,
      head?.seq,
      head?.hash,
      encodeTextArray(kinds.columns),
      encodeScalars(events, ({ group }) => group),
      encodeScalars(events, ({ event }) => (event.link as ChainLink).seq),
      encodeTexts(events, ({ event }) => (event.link as ChainLink).hash),
      encodeScalars(events, ({ event }) => Number(event.time)),
      encodeTexts(events, ({ event }) => event.text),
      kindOffsets,
      encodeTexts(events, ({ event }) => toColumn(event.user)),
      encodeTexts(events, ({ event }) => toColumn(event.conversation)),
      encodeTexts(events, ({ event }) => toColumn(event.call)),
    ];
  }

  readResponse(rejections: Rejection[]): Response {
    const rejectedGroups = new Set<number>();
    const contendedLocks: Response["contendedLocks"] = new Map();
    const changedTexts: Response["changedTexts"] = new Map();
    let head: ChainLink | undefined;
    for (const { reason, ordinal, actual } of rejections) {
      if (reason === "chain") {
        head = JSON.parse(actual);
      } else if (reason === "read") {
        const { group, name } = this.reads[ordinal - 1] as Read;
        rejectedGroups.add(group);
        changedTexts.set(name, actual);
      } else if (reason === "lock") {
        const { group, name, mode } = this.locks[ordinal - 1] as Request["locks"][number];
        rejectedGroups.add(group);
        contendedLocks.set(group, [...(contendedLocks.get(group) ?? []), [name, mode]]);
      }
    }
    const isAllRejected = rejections.some(({ reason }) => reason === "all");
    return {
      isRejected: (group) => isAllRejected || rejectedGroups.has(group),
      contendedLocks,
      changedTexts,
      head,
    };
  }
}

/** The distinct values of `SHARED_FIELDS` among a request's events. Each combination is sent and counted once. */
class KindTable {
  readonly columns: (string | null)[] = [];
  readonly #offsets = new Map<string, number>();

  /** Returns the offset in `columns` at which the event's fields start. */
  add(event: EventDraft): number {
    const names = SHARED_FIELDS.map((field) =>
      event[field] === undefined ? undefined : String(event[field]),
    );
    const key = JSON.stringify(names);
    const offset = this.#offsets.get(key) ?? this.columns.length;
    if (offset === this.columns.length) {
      this.#offsets.set(key, offset);
      this.columns.push(...names.map(toColumn));
    }
    return offset;
  }
}

function encodeTexts<Item>(items: Item[], select: (item: Item) => string | null): Buffer {
  return encodeTextArray(items.map(select));
}

function encodeScalars<Item>(items: Item[], select: (item: Item) => number | boolean | null): string {
  return `{${items.map((item) => select(item) ?? "null")}}`;
}
