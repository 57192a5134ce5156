import { UnavailableError } from "@checkrein/core/store";
import pg from "#pg";
import { isConnectionLimitError, OVERLOADED, TIMED_OUT, toStoreError } from "./errors.ts";

/** In the order in which they get a connection. */
const PRIORITIES = ["completion", "decision", "query"] as const;
export type Priority = (typeof PRIORITIES)[number];

const MAX_CONNECTION_COUNT = 10;
/** The other connections are for decisions, so that a slow query delays none. */
const MAX_QUERY_COUNT = 4;
const MAX_WAITING_QUERY_COUNT = 1000;
/** After the server refuses a connection, the open ones are shared for this long. */
const CONNECT_RETRY_MS = 500;
/** The last connection outlasts a slow handler, whose result needs it, and not a NAT gateway's idle timeout. */
const LAST_IDLE_TIMEOUT_MS = 180_000;

export interface Lease {
  client: pg.PoolClient;
  /** How long the connection was unused. It is `undefined` for a new one. */
  idleMs: number | undefined;
  release(isReusable: boolean): void;
}

export const ignore = (): void => {};

/** Grants connections by priority. If the server allows no more of them, requests wait for the open ones. */
export class Pool {
  readonly #pool: pg.Pool;
  readonly #openedAt = new WeakMap<pg.ClientBase, number>();
  readonly #releasedAt = new WeakMap<pg.ClientBase, number>();
  readonly #waiting: Record<Priority, Set<() => void>> = {
    completion: new Set(),
    decision: new Set(),
    query: new Set(),
  };
  readonly #idleTimer = setTimeout(() => this.#closeIdleConnection(), LAST_IDLE_TIMEOUT_MS).unref();
  #slotCount = MAX_CONNECTION_COUNT;
  #usedSlotCount = 0;
  #queryCount = 0;
  /** The server's refusal, while it limits `#slotCount`. */
  #limitError: unknown;
  #invalidatedAt = 0;

  constructor(url: string, timeoutMs: number) {
    this.#pool = new pg.Pool({
      connectionString: url,
      min: 1,
      max: MAX_CONNECTION_COUNT,
      pipeline: true,
      allowExitOnIdle: true,
      connectionTimeoutMillis: timeoutMs,
      fallback_application_name: "checkrein",
    });
    // A connection error also rejects the statement in progress, which reports it.
    this.#pool.on("error", ignore).on("connect", (client) => {
      client.on("error", ignore);
      this.#openedAt.set(client, performance.now());
    });
  }

  /** Rejects if `expiration` does first. */
  async acquire(priority: Priority, expiration: Promise<never>): Promise<Lease> {
    if (priority === "query" && this.#waiting.query.size >= MAX_WAITING_QUERY_COUNT)
      throw new UnavailableError(OVERLOADED);
    for (;;) {
      await this.#takeSlot(priority, expiration);
      const connecting = this.#connect();
      try {
        return this.#createLease(await Promise.race([connecting, expiration]), priority);
      } catch (error) {
        connecting.then((lateClient) => lateClient.release(), ignore);
        if (isConnectionLimitError(error)) this.#limitSlots(error);
        this.#freeSlot(priority);
        if (!isConnectionLimitError(error)) throw error;
      }
    }
  }

  /** Discards the open connections: a timeout or a failover affects all of them. */
  invalidate(): void {
    this.#invalidatedAt = performance.now();
  }

  close(): Promise<void> {
    clearTimeout(this.#idleTimer);
    return this.#pool.end();
  }

  #createLease(client: pg.PoolClient, priority: Priority): Lease {
    const releasedAt = this.#releasedAt.get(client);
    return {
      client,
      idleMs: releasedAt && performance.now() - releasedAt,
      release: (isReusable) => {
        this.#releasedAt.set(client, performance.now());
        releaseClient(client, isReusable);
        this.#idleTimer.refresh();
        this.#freeSlot(priority);
      },
    };
  }

  async #connect(): Promise<pg.PoolClient> {
    for (;;) {
      const client = await this.#pool.connect();
      if ((this.#openedAt.get(client) ?? 0) > this.#invalidatedAt) return client;
      releaseClient(client, false);
    }
  }

  #takeSlot(priority: Priority, expiration: Promise<never>): Promise<void> {
    const waiting = this.#waiting[priority];
    return new Promise((resolve, reject) => {
      waiting.add(resolve);
      this.#grantSlots();
      expiration.catch(() => {
        if (waiting.delete(resolve))
          reject(this.#limitError ? toStoreError(this.#limitError) : new UnavailableError(TIMED_OUT));
      });
    });
  }

  #freeSlot(priority: Priority): void {
    this.#usedSlotCount--;
    if (priority === "query") this.#queryCount--;
    this.#grantSlots();
  }

  #grantSlots(): void {
    for (const priority of PRIORITIES) {
      for (const grant of this.#waiting[priority]) {
        if (this.#usedSlotCount >= this.#slotCount) return;
        if (priority === "query" && this.#queryCount >= MAX_QUERY_COUNT) return;
        this.#usedSlotCount++;
        if (priority === "query") this.#queryCount++;
        this.#waiting[priority].delete(grant);
        grant();
      }
    }
  }

  #limitSlots(error: unknown): void {
    this.#slotCount = this.#pool.totalCount;
    if (this.#limitError) return;
    this.#limitError = error;
    setTimeout(() => {
      this.#limitError = undefined;
      this.#slotCount = MAX_CONNECTION_COUNT;
      this.#grantSlots();
    }, CONNECT_RETRY_MS).unref();
  }

  #closeIdleConnection(): void {
    if (this.#pool.idleCount > 0) this.#pool.connect().then((client) => client.release(true), ignore);
  }
}

function releaseClient(client: pg.PoolClient, isReusable: boolean): void {
  // A graceful close would wait for a server that may be unresponsive.
  if (!isReusable) client.connection.stream.destroy();
  client.release(!isReusable);
}
