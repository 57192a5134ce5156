import {
  type ChainLink,
  Changes,
  type SearchIndexer,
  type Store,
  type StoredEvent,
  type StoreQuery,
  type Tally,
  type TallyQuery,
  type Transaction,
  UnavailableError,
} from "@checkrein/core/store";
import { Blocks } from "./blocks.ts";
import { ChainLease } from "./chain-lease.ts";
import type { Connection } from "./connection.ts";
import { Entries } from "./entries.ts";
import { toStoreError } from "./errors.ts";
import { Log } from "./log.ts";
import { findEvents } from "./search.ts";
import { createSearchIndexer } from "./search-indexer.ts";
import { tallyEvents } from "./tally.ts";
import { Writer } from "./writer.ts";

type Page = Parameters<Store["list"]>[1];

const rejectAsClosed = (): Promise<never> => Promise.reject(new UnavailableError("the store is closed"));

export class SqliteStore implements Store {
  readonly searchIndexer: SearchIndexer;
  readonly #connection: Connection;
  readonly #entries: Entries;
  readonly #blocks: Blocks;
  readonly #chainLease: ChainLease;
  readonly #log: Log;
  readonly #writer: Writer;
  readonly #tasks = new Set<Promise<unknown>>();
  #closing: Promise<void> | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
    // Its operations are not rejected while the store closes.
    this.searchIndexer = createSearchIndexer(connection, {
      transact: (decide) => this.#transact(decide),
      list: (prefix, page) => this.#list(prefix, page),
      events: (query) => connection.read(() => this.#log.readTexts(query)),
    });
    this.#entries = new Entries(connection);
    this.#blocks = new Blocks(connection);
    this.#chainLease = new ChainLease(this.#entries);
    this.#log = new Log(connection, this.#blocks, this.searchIndexer, this.#chainLease);
    this.#writer = new Writer(connection, [this.#entries, this.#log]);
  }

  transact<Result>(decide: (tx: Transaction) => Result, now?: number): Promise<Result> {
    return this.#closing ? rejectAsClosed() : this.#transact(decide, now);
  }

  list<Value>(prefix: string, page: Page): Promise<[string, Value][]> {
    return this.#runTask(() => this.#list(prefix, page));
  }

  events(query: StoreQuery): Promise<StoredEvent[]> {
    return this.#runTask(() => findEvents(this.#connection, this.#blocks, query));
  }

  tally(query: TallyQuery): Promise<Tally[]> {
    return this.#runTask(() => tallyEvents(this.#connection, this.#blocks, query));
  }

  anchors(): Promise<ChainLink[]> {
    return this.#runTask(() => this.#connection.read(() => this.#log.listAnchors()));
  }

  prune(before: number): Promise<{ events: number; entries: number }> {
    return this.#runTask(async () => {
      this.#assertWritable();
      const last = await this.#connection.read(() => this.#log.findLastIdBefore(before));
      const retainedChains = new Set<string>();
      return {
        events: await this.#pruneInBatches((from) => this.#log.prune(before, from, retainedChains), last),
        entries: await this.#pruneInBatches((from) => this.#entries.prune(before, from), Infinity),
      };
    });
  }

  close(): Promise<void> {
    this.#closing ??= Promise.allSettled([...this.#tasks, this.#writer.waitUntilDrained()])
      .then(() => this.#connection.disableReopening())
      .then(() => this.searchIndexer.finish())
      .then(() => this.#releaseChain())
      .then(() => this.#connection.close());
    return this.#closing;
  }

  #transact<Result>(decide: (tx: Transaction) => Result, now?: number): Promise<Result> {
    return this.#writer.run(() => {
      const changes = new Changes(now ?? Date.now(), this.#entries);
      const result = decide(changes);
      if (changes.writes.size > 0 || changes.events.length > 0) this.#assertWritable();
      for (const event of changes.events) this.#log.append(event);
      for (const [key, write] of changes.writes) this.#entries.write(key, write, changes.now);
      return result;
    });
  }

  #list<Value>(prefix: string, page: Page): Promise<[string, Value][]> {
    return this.#connection.read(() => this.#entries.readPage(prefix, page) as [string, Value][]);
  }

  /** Each batch is a separate job, so that transactions run between batches. */
  async #pruneInBatches(
    pruneBatch: (from: number) => { removed: number; next: number | undefined },
    last: number,
  ): Promise<number> {
    let total = 0;
    for (let from = 0; from < last; ) {
      const { removed, next = Infinity } = await this.#writer.run(() => pruneBatch(from));
      total += removed;
      from = next;
    }
    return total;
  }

  /** If this fails, the next writer starts a new chain. */
  async #releaseChain(): Promise<void> {
    if (this.#chainLease.isAcquired) await this.#writer.run(() => this.#chainLease.release()).catch(() => {});
  }

  #assertWritable(): void {
    if (this.#connection.options.readOnly) throw new UnavailableError("the store is open read-only");
  }

  /** Runs an asynchronous operation, and tracks it so that `close` waits for it. */
  async #runTask<Result>(start: () => Promise<Result>): Promise<Result> {
    if (this.#closing) return rejectAsClosed();
    const task = start();
    this.#tasks.add(task);
    try {
      return await task;
    } catch (error) {
      throw toStoreError(error);
    } finally {
      this.#tasks.delete(task);
    }
  }
}
