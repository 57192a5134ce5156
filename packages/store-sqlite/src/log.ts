import {
  type ChainLink,
  type EventDraft,
  parseCursor,
  type SearchIndexer,
  type StoredEvent,
  type StoreQuery,
} from "@checkrein/core/store";
import { BLOCK_SIZE, type BlockBuilder, type Blocks, getBlockNumber, INDEX_COLUMNS } from "./blocks.ts";
import type { ChainLease } from "./chain-lease.ts";
import type { Connection } from "./connection.ts";
import type { WriteBuffer } from "./writer.ts";

const INSERT = `INSERT INTO events (id, ${INDEX_COLUMNS}, chain, seq, hash, text)
  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;

/** Appends events to this writer's chain. Ids increase in commit order, so they serve as cursors. */
export class Log implements WriteBuffer {
  readonly #connection: Connection;
  readonly #blocks: Blocks;
  readonly #searchIndexer: SearchIndexer;
  readonly #chainLease: ChainLease;
  #pending: EventDraft[] = [];
  /** The unfinished block, if this writer has written all of its events. */
  #block: BlockBuilder | undefined;
  #nextId: number | undefined;

  constructor(connection: Connection, blocks: Blocks, searchIndexer: SearchIndexer, chainLease: ChainLease) {
    this.#connection = connection;
    this.#blocks = blocks;
    this.#searchIndexer = searchIndexer;
    this.#chainLease = chainLease;
  }

  append(event: EventDraft): void {
    // Now, because the entries are flushed before the events.
    this.#chainLease.acquire(event.time);
    this.#pending.push(event);
  }

  flush(): void {
    if (this.#pending.length === 0) return;
    const insert = this.#connection.prepare(INSERT);
    let id = this.#nextId ?? this.#findNextId();
    for (const event of this.#pending.splice(0)) {
      const { time, type, agent, tool, verdict, rule, tenant, call, conversation, user, text } = event;
      const { chain, seq, hash } = this.#chainLease.acquire(time).append(event);
      insert.run(
        id,
        time,
        type,
        agent,
        tool,
        verdict,
        rule,
        tenant,
        event.ruleName,
        event.warningNames,
        call,
        conversation,
        user,
        chain,
        seq,
        hash,
        text,
      );
      this.#searchIndexer.countWrite(text.length, id);
      if (id % BLOCK_SIZE === 0) this.#block = this.#blocks.createBuilder();
      this.#block?.add(id, event);
      if (++id % BLOCK_SIZE === 0) this.#blocks.writeBlock(getBlockNumber(id - 1), this.#block);
    }
    this.#nextId = id;
  }

  invalidate(): void {
    this.#pending = [];
    this.#block = undefined;
    this.#nextId = undefined;
  }

  /** Ends the chain: a failed commit may be on disk after a crash, and a restored file may lack the head. */
  reset(): void {
    this.#chainLease.abandon();
    this.#blocks.clearKindCache();
  }

  /** For the search index, which needs no other column. */
  readTexts({ after = "0", limit, newest }: StoreQuery): Pick<StoredEvent, "cursor" | "text">[] {
    const rows = this.#connection
      .prepare<[number, string]>(
        `SELECT id, text FROM events WHERE id > ? ORDER BY id ${newest ? "DESC" : ""} LIMIT ?`,
      )
      .raw()
      .all(parseCursor(after), limit);
    return (newest ? rows.reverse() : rows).map(([id, text]) => ({ cursor: String(id), text }));
  }

  listAnchors(): ChainLink[] {
    return this.#connection.prepare<ChainLink>("SELECT chain, seq, hash FROM anchors").all();
  }

  /** Returns an upper bound on the ids of the events earlier than `time`. */
  findLastIdBefore(time: number): number {
    const connection = this.#connection;
    const inTail = connection.getValue<number>(
      "SELECT max(id) FROM events WHERE id >= ? AND time < ?",
      this.#blocks.getFirstUnindexedId(),
      time,
    );
    return (
      inTail ??
      connection.getValue<number>(
        `SELECT (max(block) + 1) * ${BLOCK_SIZE} - 1 FROM blocks WHERE earliest < ?`,
        time,
      ) ??
      0
    );
  }

  /**
   * Prunes the first block that has an event after id `from`. `next` is that block's last id.
   * `retainedChains` accumulates the chains that have reached an event that is not expired.
   */
  prune(
    before: number,
    from: number,
    retainedChains: Set<string>,
  ): { removed: number; next: number | undefined } {
    const connection = this.#connection;
    const first = connection.getValue<number>("SELECT min(id) FROM events WHERE id > ?", from);
    if (first === undefined) return { removed: 0, next: undefined };
    const block = getBlockNumber(first);
    const last = (block + 1) * BLOCK_SIZE - 1;
    const events = connection
      .prepare<ChainLink & { id: number; time: number }>(
        "SELECT id, time, chain, seq, hash FROM events WHERE id BETWEEN ? AND ? ORDER BY id",
      )
      .all(first, last);
    const expired = events.filter(({ time, chain }) => {
      if (time >= before) retainedChains.add(chain);
      return !retainedChains.has(chain);
    });
    for (const { id } of expired) connection.prepare("DELETE FROM events WHERE id = ?").run(id);
    for (const anchor of new Map(expired.map((event) => [event.chain, event])).values()) {
      connection.prepare("INSERT OR REPLACE INTO anchors VALUES (:chain, :seq, :hash, :id)").run(anchor);
    }
    if (expired.length > 0 && this.#blocks.getTimeSpan(block)) this.#blocks.writeBlock(block);
    this.#block = undefined;
    return { removed: expired.length, next: last };
  }

  /** Returns an id above every id ever used, since a cursor stays valid after its event is pruned. */
  #findNextId(): number {
    const lastUsed = this.#connection.getValue<number>(
      "SELECT max(ifnull((SELECT max(id) FROM events), 0), ifnull((SELECT max(id) FROM anchors), 0))",
    );
    return Math.max((lastUsed ?? 0) + 1, this.#blocks.getFirstUnindexedId());
  }
}
