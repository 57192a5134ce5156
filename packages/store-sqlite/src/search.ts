import {
  computeFingerprint,
  type EpochRange,
  type EventIndex,
  FILTER_FIELDS,
  parseCursor,
  type StoredEvent,
  type StoreQuery,
} from "@checkrein/core/store";
import {
  BLOCK_SIZE,
  type Blocks,
  type Column,
  type Fingerprint,
  getBlockNumber,
  ID_FIELDS,
  KIND_FIELDS,
  type Kind,
  type TimeSpan,
} from "./blocks.ts";
import type { Connection } from "./connection.ts";
import { ALL_COLUMNS, TEXT_COLUMNS, toEvent } from "./event-row.ts";

const ALL_SLOTS = Array.from({ length: BLOCK_SIZE }, (_, slot) => slot);
/** Bounds the time of one step. */
const MAX_BLOCKS_PER_STEP = 64;

/** LIKE matches no BLOB and ignores the case of ASCII only. A text that is not ASCII has more bytes than characters. */
const TEXT_PARTS_PREDICATE = `(
  NOT EXISTS (SELECT 1 FROM json_each(:textPartsJson) WHERE text NOT LIKE '%' || value || '%')
  OR length(text) < octet_length(text) OR text LIKE '%\\u%' OR typeof(text) = 'blob')`;

/** The ids that a search covers, both inclusive, and the first of them that no block covers. */
interface IdRange {
  first: number;
  last: number;
  unindexed: number;
}

/** Read once for each query. Later commits have higher ids, so paging by cursor misses no event. */
export function getIdRange(connection: Connection, blocks: Blocks): IdRange {
  return {
    first: connection.getValue<number>("SELECT min(id) FROM events") ?? 1,
    last: connection.getValue<number>("SELECT max(id) FROM events") ?? 0,
    unindexed: blocks.getFirstUnindexedId(),
  };
}

/** Returns a `field = :field` predicate for each of `fields` that `filter` sets, and those of its other filters. */
export function buildConditions(
  filter: Partial<StoreQuery & EventIndex>,
  fields: readonly (keyof EventIndex)[],
): string[] {
  const conditions = fields
    .filter((field) => filter[field] !== undefined)
    .map((field) => `${field} = :${field}`);
  if (filter.warningNamesPart) conditions.push("instr(warningNames, :warningNamesPart) > 0");
  return filter.tenants
    ? [...conditions, "tenant IN (SELECT value FROM json_each(:tenantsJson))"]
    : conditions;
}

export async function findEvents(
  connection: Connection,
  blocks: Blocks,
  query: StoreQuery,
): Promise<StoredEvent[]> {
  const after = query.after === undefined ? -Infinity : parseCursor(query.after);
  const before = query.before === undefined ? Infinity : parseCursor(query.before);
  const search = await connection.read(() => {
    const { first, last, unindexed } = getIdRange(connection, blocks);
    return new Search(connection, blocks, query, {
      first: Math.max(first, after + 1),
      last: Math.min(last, before - 1),
      unindexed,
    });
  });
  await connection.readInSlices(() => search.step());
  return query.newest ? search.results.reverse() : search.results;
}

/** One query's scan of the log, a block at a time, in either direction. */
class Search {
  readonly results: StoredEvent[] = [];
  readonly #connection: Connection;
  readonly #blocks: Blocks;
  readonly #query: StoreQuery & Required<EpochRange> & { tenantsJson?: string; textPartsJson?: string };
  /** The ids that remain to be scanned. */
  readonly #idRange: IdRange;
  readonly #unfiltered: boolean;
  /** The statement that reads matching rows from a range of ids, and the one for an array of ids. */
  readonly #sql: Record<"range" | "array", string>;
  /** The kinds that match, if the filter narrows them. */
  readonly #kinds: Set<number> | undefined;
  readonly #fingerprints: Fingerprint[];

  constructor(connection: Connection, blocks: Blocks, query: StoreQuery, idRange: IdRange) {
    this.#connection = connection;
    this.#blocks = blocks;
    this.#idRange = idRange;
    const { since = -Infinity, until = Infinity } = query;
    this.#query = {
      ...query,
      since,
      until,
      tenantsJson: JSON.stringify(query.tenants),
      textPartsJson: JSON.stringify(query.textParts),
    };

    const predicates = buildConditions(query, FILTER_FIELDS);
    if (since > -Infinity) predicates.push("time >= :since");
    if (until < Infinity) predicates.push("time < :until");
    if (query.textParts?.length) predicates.push(TEXT_PARTS_PREDICATE);
    this.#unfiltered = predicates.length === 0;
    const buildSql = (idPredicate: string): string =>
      `SELECT ${query.isTextOnly ? TEXT_COLUMNS : ALL_COLUMNS} FROM events
      WHERE ${[idPredicate, ...predicates].join(" AND ")}
      ORDER BY id ${query.newest ? "DESC" : ""} LIMIT :rowLimit`;
    this.#sql = {
      range: buildSql("id BETWEEN :first AND :last"),
      array: buildSql("id IN (SELECT value FROM json_each(:ids))"),
    };

    const filteredFields = ID_FIELDS.filter((field) => query[field] !== undefined);
    this.#fingerprints = filteredFields.map((field) => [field, computeFingerprint(query[field])]);
    const kindPredicate = buildConditions(query, KIND_FIELDS).join(" AND ");
    if (kindPredicate)
      this.#kinds = new Set(
        connection.prepare<number>(`SELECT id FROM kinds WHERE ${kindPredicate}`).pluck().all(this.#query),
      );
  }

  /** Searches more blocks, and returns false when the search is complete. */
  step(): boolean {
    const idRange = this.#idRange;
    const { newest, limit } = this.#query;
    if (idRange.first > idRange.last || this.results.length >= limit) return false;
    const block = getBlockNumber(newest ? idRange.last : idRange.first);
    const isIndexed = block * BLOCK_SIZE < idRange.unindexed;
    const lastBlock =
      isIndexed && !this.#unfiltered ? this.#searchIndex(block) : this.#scanBlock(block, isIndexed);
    if (newest) idRange.last = lastBlock * BLOCK_SIZE - 1;
    else idRange.first = (lastBlock + 1) * BLOCK_SIZE;
    this.#skipGap();
    return true;
  }

  /** Reads the rows of `block`, and returns it. */
  #scanBlock(block: number, isIndexed: boolean): number {
    const first = Math.max(this.#idRange.first, block * BLOCK_SIZE);
    const last = Math.min(this.#idRange.last, (block + 1) * BLOCK_SIZE - 1);
    const events = this.#readRows("range", { first, last });
    if (isIndexed && !this.#query.isTextOnly) this.#checkIndex(block, events);
    return block;
  }

  /** Searches from block `start` up to the next one that may have a match. Returns the last block searched. */
  #searchIndex(start: number): number {
    const { first, last, unindexed } = this.#idRange;
    const end = this.#query.newest
      ? Math.max(start - MAX_BLOCKS_PER_STEP, getBlockNumber(first))
      : Math.min(start + MAX_BLOCKS_PER_STEP, getBlockNumber(Math.min(last, unindexed - 1)));
    const found =
      this.#kinds?.size !== 0 && this.#blocks.findBlock(start, end, this.#query, this.#fingerprints);
    if (!found) return end;
    const ids = this.#findCandidateIds(found.block, found).filter((id) => id >= first && id <= last);
    if (ids.length > 0) this.#readRows("array", { ids: JSON.stringify(ids) });
    return found.block;
  }

  #readRows(statement: "range" | "array", parameters: object): StoredEvent[] {
    const rowLimit = Math.min(BLOCK_SIZE, this.#query.limit - this.results.length);
    const rows = this.#connection.prepare<unknown[]>(this.#sql[statement]).raw();
    const events = rows.all({ ...this.#query, ...parameters, rowLimit }).map(toEvent);
    for (const event of events) this.results.push(event);
    return events;
  }

  /** Pruning can leave a long range of ids without events. */
  #skipGap(): void {
    const idRange = this.#idRange;
    const nearest = this.#connection.getValue<number>(
      `SELECT ${this.#query.newest ? "max" : "min"}(id) FROM events WHERE id BETWEEN :first AND :last`,
      idRange,
    );
    if (this.#query.newest) idRange.last = nearest ?? -Infinity;
    else idRange.first = nearest ?? Infinity;
  }

  #findCandidateIds(block: number, { earliest, latest }: TimeSpan): number[] {
    const query = this.#query;
    const kinds = this.#kinds;
    let slots: readonly number[] = ALL_SLOTS;
    for (const [field, fingerprint] of this.#fingerprints) {
      const column = this.#blocks.getColumn(block, field);
      slots =
        slots === ALL_SLOTS
          ? findSlots(fingerprint, column)
          : slots.filter((slot) => column[slot] === fingerprint);
      if (slots.length === 0) return [];
    }
    if (kinds) {
      const column = this.#blocks.getColumn(block, "kind");
      slots = slots.filter((slot) => kinds.has(column[slot] as number));
    }
    if (slots.length > 0 && (earliest < query.since || latest >= query.until)) {
      const column = this.#blocks.getColumn(block, "time");
      slots = slots.filter((slot) => isInRange(column[slot] as number, query));
    }
    return slots.map((slot) => block * BLOCK_SIZE + slot);
  }

  /**
   * Verification reads the log unfiltered, and compares each event's fields with its text. An event that
   * the index would hide from a search gets `time: NaN`, so that it is reported as edited.
   */
  #checkIndex(block: number, events: StoredEvent[]): void {
    const span = this.#blocks.getTimeSpan(block);
    const times = this.#blocks.getColumn(block, "time");
    const kindIds = this.#blocks.getColumn(block, "kind");
    const fingerprintColumns = ID_FIELDS.map(
      (field) => [field, this.#blocks.getColumn(block, field)] as const,
    );
    const kinds = new Map<number, Kind | undefined>();
    const isIndexed = (event: StoredEvent): boolean => {
      if (!span || event.time < span.earliest || event.time > span.latest) return false;
      const slot = Number(event.cursor) % BLOCK_SIZE;
      const id = kindIds[slot] ?? 0;
      if (!kinds.has(id)) kinds.set(id, this.#blocks.getKind(id));
      const kind = kinds.get(id);
      return (
        times[slot] === event.time &&
        KIND_FIELDS.every((field) => kind?.[field] === event[field]) &&
        fingerprintColumns.every(([field, column]) => column[slot] === computeFingerprint(event[field]))
      );
    };
    for (const event of events) if (!isIndexed(event)) event.time = Number.NaN;
  }
}

function findSlots(fingerprint: number, column: Column): number[] {
  const slots: number[] = [];
  for (let slot = column.indexOf(fingerprint); slot >= 0; slot = column.indexOf(fingerprint, slot + 1))
    slots.push(slot);
  return slots;
}

export function isInRange(time: number, { since, until }: Required<EpochRange>): boolean {
  return time >= since && time < until;
}
