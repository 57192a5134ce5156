/*
 * The log's index. A B-tree for each field would cost several times the event itself on every insert.
 * Instead each range of BLOCK_SIZE ids, once full, gets one row of packed columns with a slot for each event:
 * its time, its kind, and a fingerprint of its call, conversation and user. Writing that is an append,
 * and a search on any mix of fields scans a few bytes an event. The unfinished block is read by SQL.
 */
import { computeFingerprint, type EpochRange, type EventIndex } from "@checkrein/core/store";
import { LRUCache } from "lru-cache";
import type { Connection } from "./connection.ts";

export const BLOCK_SIZE = 1024;

/** Fields with few values. Each combination is a row of `kinds`, so they are matched and counted exactly. */
export const KIND_FIELDS = [
  "type",
  "agent",
  "tool",
  "verdict",
  "rule",
  "tenant",
  "ruleName",
  "warningNames",
] as const;
/** Fields with many values. A matching fingerprint is a candidate, to be checked against its row. */
export const ID_FIELDS = ["call", "conversation", "user"] as const;
export const INDEX_COLUMNS = ["time", ...KIND_FIELDS, ...ID_FIELDS].join(", ");

export type Kind = Pick<EventIndex, (typeof KIND_FIELDS)[number]>;

/** A value for each slot. A slot whose `kind` is 0 has no event. */
export type Column = Int32Array | Float64Array;
type ColumnName = "kind" | "time" | (typeof ID_FIELDS)[number];

export type Fingerprint = [field: (typeof ID_FIELDS)[number], value: number];

/** The range of a block's event times. */
export interface TimeSpan {
  earliest: number;
  latest: number;
}

const MAX_CACHED_KIND_COUNT = 50_000;
const SAME_KIND = KIND_FIELDS.map((field) => `${field} IS :${field}`).join(" AND ");

export const getBlockNumber = (id: number): number => Math.floor(id / BLOCK_SIZE);

export function replaceNulls<Row>(row: Row): Row {
  for (const name in row) if (row[name] === null) row[name] = undefined as Row[typeof name];
  return row;
}

/** The columns of one block, in memory. */
export class BlockBuilder implements TimeSpan {
  earliest = Infinity;
  latest = -Infinity;
  readonly kind = new Int32Array(BLOCK_SIZE);
  readonly call = new Int32Array(BLOCK_SIZE);
  readonly conversation = new Int32Array(BLOCK_SIZE);
  readonly user = new Int32Array(BLOCK_SIZE);
  readonly time = new Float64Array(BLOCK_SIZE);
  readonly #getKindId: (kind: Kind) => number;

  constructor(getKindId: (kind: Kind) => number) {
    this.#getKindId = getKindId;
  }

  add(id: number, event: EventIndex): void {
    const slot = id % BLOCK_SIZE;
    this.kind[slot] = this.#getKindId(event);
    this.call[slot] = computeFingerprint(event.call);
    this.conversation[slot] = computeFingerprint(event.conversation);
    this.user[slot] = computeFingerprint(event.user);
    this.time[slot] = event.time;
    this.earliest = Math.min(this.earliest, event.time);
    this.latest = Math.max(this.latest, event.time);
  }
}

export class Blocks {
  readonly #connection: Connection;
  /** With `max`, the cache would allocate its whole capacity when the store opens. */
  readonly #kindIds = new LRUCache<string, number>({
    maxSize: MAX_CACHED_KIND_COUNT,
    sizeCalculation: () => 1,
  });

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Returns the first id that no block covers. */
  getFirstUnindexedId(): number {
    return ((this.#connection.getValue<number>("SELECT max(block) FROM blocks") ?? -1) + 1) * BLOCK_SIZE;
  }

  /** Returns `undefined` for a block that no search can find, such as one whose `earliest` is not a number. */
  getTimeSpan(block: number): TimeSpan | undefined {
    return this.findBlock(block, block, { since: -Infinity, until: Infinity });
  }

  /**
   * Returns the first block from `start` to `end`, in either direction, that overlaps `range` and whose columns
   * contain the bytes of `fingerprints`. SQLite examines the others, so that their columns are not copied.
   */
  findBlock(
    start: number,
    end: number,
    { since, until }: Required<EpochRange>,
    fingerprints: readonly Fingerprint[] = [],
  ): (TimeSpan & { block: number }) | undefined {
    return this.#connection
      .prepare<TimeSpan & { block: number }>(
        `SELECT block, earliest, latest FROM blocks WHERE block BETWEEN ? AND ? AND latest >= ? AND earliest < ?
        ${fingerprints.map(([field]) => `AND instr(${field}, ?)`).join(" ")}
        ORDER BY block ${start > end ? "DESC" : ""} LIMIT 1`,
      )
      .get(
        Math.min(start, end),
        Math.max(start, end),
        since,
        until,
        ...fingerprints.map(([, value]) => Buffer.from(Int32Array.of(value).buffer)),
      );
  }

  /** Returns an empty column if the block does not exist. */
  getColumn(block: number, name: ColumnName): Column {
    const bytes = this.#connection.getValue<Buffer>(`SELECT ${name} FROM blocks WHERE block = ?`, block);
    const Values = name === "time" ? Float64Array : Int32Array;
    if (bytes?.length !== BLOCK_SIZE * Values.BYTES_PER_ELEMENT) return new Values();
    return new Values(bytes.buffer as ArrayBuffer, bytes.byteOffset, BLOCK_SIZE);
  }

  getKind(id: number): Kind | undefined {
    return replaceNulls(
      this.#connection.prepare<Kind>(`SELECT ${KIND_FIELDS} FROM kinds WHERE id = ?`).get(id),
    );
  }

  createBuilder(): BlockBuilder {
    return new BlockBuilder((kind) => this.#getKindId(kind));
  }

  /** Rewrites a block, or deletes it if it has no events. Without `builder`, they are read from the table. */
  writeBlock(block: number, builder = this.#readEvents(block)): void {
    const { earliest, latest, kind, call, conversation, user, time } = builder;
    if (earliest > latest) this.#connection.prepare("DELETE FROM blocks WHERE block = ?").run(block);
    else {
      this.#connection
        .prepare("INSERT OR REPLACE INTO blocks VALUES (?, ?, ?, ?, ?, ?, ?, ?)")
        .run(block, earliest, latest, kind, call, conversation, user, time);
    }
  }

  /** Cached ids are invalid after a rollback or a restore. */
  clearKindCache(): void {
    this.#kindIds.clear();
  }

  #readEvents(block: number): BlockBuilder {
    const rows = this.#connection
      .prepare<EventIndex & { id: number }>(
        `SELECT id, ${INDEX_COLUMNS} FROM events WHERE id >= ? AND id < ?`,
      )
      .all(block * BLOCK_SIZE, (block + 1) * BLOCK_SIZE);
    const builder = this.createBuilder();
    for (const row of rows) builder.add(row.id, replaceNulls(row));
    return builder;
  }

  #getKindId({ type, agent, tool, verdict, rule, tenant, ruleName, warningNames }: Kind): number {
    // The lengths distinguish an absent name from the string "undefined".
    const name = `${type}\0${verdict}\0${rule}\0${agent?.length}\0${tool?.length}\0${tenant?.length}\0${ruleName?.length}\0${warningNames}\0${agent}${tool}${tenant}${ruleName}`;
    let id = this.#kindIds.get(name);
    if (id === undefined) {
      const kind = { type, agent, tool, verdict, rule, tenant, ruleName, warningNames };
      id =
        this.#connection.getValue<number>(`SELECT id FROM kinds WHERE ${SAME_KIND}`, kind) ??
        (this.#connection.getValue<number>(
          `INSERT INTO kinds (${KIND_FIELDS}) VALUES (${KIND_FIELDS.map((field) => `:${field}`)}) RETURNING id`,
          kind,
        ) as number);
      this.#kindIds.set(name, id);
    }
    return id;
  }
}
