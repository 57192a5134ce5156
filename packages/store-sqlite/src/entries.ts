import { type Committed, type EntryPage, getPrunableTime, type Write } from "@checkrein/core/store";
import { LRUCache } from "lru-cache";
import type { Connection } from "./connection.ts";
import type { WriteBuffer } from "./writer.ts";

const MAX_CACHED_CHARACTERS = 8 * 2 ** 20;
/** Added to each cached entry's size, which bounds their number: `max` would preallocate the cache. */
const ENTRY_OVERHEAD_CHARACTERS = 128;
const MAX_ABSENT_KEY_COUNT = 1024;
const PRUNE_BATCH_SIZE = 1024;

// Not `DO UPDATE`, for which SQLite copies each page that it touches in case it must undo the statement.
const UPDATE = "UPDATE OR FAIL entries SET prunable_after = ?, value = ? WHERE key = ?";
const INSERT =
  "INSERT OR FAIL INTO entries (prunable_after, value, key) VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
const DELETE = "DELETE FROM entries WHERE key = ?";

interface PendingWrite {
  value: unknown;
  prunableAfter: number | null;
}

/** The `entries` table. A key that one batch sets several times is written once. */
export class Entries implements Committed, WriteBuffer {
  readonly #connection: Connection;
  /** Committed values. */
  readonly #cache = new LRUCache<string, { value: unknown }>({ maxSize: MAX_CACHED_CHARACTERS });
  /** Apart from `#cache`, because most are looked up by one call, and would evict budgets. */
  readonly #absentKeys = new LRUCache<string, true>({ max: MAX_ABSENT_KEY_COUNT });
  /** `undefined` is a deletion. */
  readonly #pending = new Map<string, PendingWrite | undefined>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  get(key: string): unknown {
    if (this.#pending.has(key)) return this.#pending.get(key)?.value;
    const cached = this.#cache.get(key);
    if (cached) return cached.value;
    if (this.#absentKeys.get(key)) return undefined;
    const text = this.#connection.getValue<string>("SELECT value FROM entries WHERE key = ?", key);
    if (text === undefined) {
      this.#absentKeys.set(key, true);
      return undefined;
    }
    const value = JSON.parse(text);
    this.#cacheValue(key, value, text);
    return value;
  }

  list(prefix: string): [string, unknown][] {
    const entries = new Map(this.readPage(prefix, { limit: Infinity }));
    for (const [key, write] of this.#pending) {
      if (!key.startsWith(prefix)) continue;
      if (write) entries.set(key, write.value);
      else entries.delete(key);
    }
    return [...entries];
  }

  /** Reads committed entries only, in key order. */
  readPage(prefix: string, { after = "", limit, maxLength = Infinity }: EntryPage): [string, unknown][] {
    // "0" is the character after "/".
    const end = `${prefix.slice(0, -1)}0`;
    const rows = this.#connection
      .prepare<[key: string, value: string]>(
        `SELECT key, value FROM entries
        WHERE key >= max(:prefix, :after) AND key < :end AND key <> :after ORDER BY key LIMIT :limit`,
      )
      .raw()
      .iterate({ prefix, after, end, limit: Math.min(limit, Number.MAX_SAFE_INTEGER) });
    const entries: [string, unknown][] = [];
    let length = 0;
    for (const [key, text] of rows) {
      entries.push([key, JSON.parse(text)]);
      length += text.length;
      if (length >= maxLength) break;
    }
    return entries;
  }

  write(key: string, write: Write | undefined, now: number): void {
    this.#pending.set(
      key,
      write && { value: write.value, prunableAfter: getPrunableTime(write, now) ?? null },
    );
  }

  flush(): void {
    for (const [key, write] of this.#pending) {
      if (write) this.#writeRow(key, write);
      else this.#deleteRow(key);
    }
    this.#pending.clear();
  }

  invalidate(): void {
    this.#pending.clear();
    this.#cache.clear();
    this.#absentKeys.clear();
  }

  /** Prunes up to `PRUNE_BATCH_SIZE` rows after rowid `from`. `next` is the last rowid examined. */
  prune(before: number, from: number): { removed: number; next: number | undefined } {
    const next = this.#connection.getValue<number>(
      "SELECT max(rowid) FROM (SELECT rowid FROM entries WHERE rowid > ? ORDER BY rowid LIMIT ?)",
      from,
      PRUNE_BATCH_SIZE,
    );
    const { changes } = this.#connection
      .prepare("DELETE FROM entries WHERE rowid > ? AND rowid <= ? AND prunable_after < ?")
      .run(from, next ?? from, before);
    if (changes > 0) this.#cache.clear();
    return { removed: changes, next };
  }

  #writeRow(key: string, { value, prunableAfter }: PendingWrite): void {
    const text = JSON.stringify(value);
    const tryStatement = (sql: string): boolean =>
      this.#connection.prepare(sql).run(prunableAfter, text, key).changes > 0;
    // A key that is not cached is usually new.
    const [likely, fallback] = this.#cache.has(key) ? [UPDATE, INSERT] : [INSERT, UPDATE];
    if (!tryStatement(likely)) tryStatement(fallback);
    this.#absentKeys.delete(key);
    this.#cacheValue(key, value, text);
  }

  #deleteRow(key: string): void {
    this.#connection.prepare(DELETE).run(key);
    this.#cache.delete(key);
  }

  #cacheValue(key: string, value: unknown, text: string): void {
    this.#cache.set(key, { value }, { size: ENTRY_OVERHEAD_CHARACTERS + key.length + text.length });
  }
}
