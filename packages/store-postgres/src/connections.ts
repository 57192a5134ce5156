import { UnavailableError } from "@checkrein/core/store";
import pg from "#pg";
import { isShutdownError, ReadOnlyError, TIMED_OUT } from "./errors.ts";
import { ignore, type Lease, Pool, type Priority } from "./pool.ts";
import { SERVER_ID, ServerEstimate, TRANSACTION_TIME } from "./server.ts";

/** A connection that was idle for longer may be broken, and a commit that is sent on it would be in doubt. */
const MAX_UNTESTED_IDLE_MS = 60_000;

export interface Settings {
  url: string;
  schema: string;
  timeoutMs: number;
}

/** One database transaction. Statements that are sent together share a round trip. */
export interface Session {
  query<Row extends pg.QueryResultRow>(text: string, values?: unknown[]): Promise<Row[]>;
  /** Sends the last statement and COMMIT in one round trip. */
  finish<Row extends pg.QueryResultRow>(text: string, values?: unknown[]): Promise<Row[]>;
  /** Sets the `performance.now()` time at which the transaction times out. */
  setDeadline(deadline: number): void;
  /** True once COMMIT was sent, unless the server had ended the session before BEGIN. */
  mayHaveCommitted(): boolean;
}

interface TransactionOptions {
  priority?: Priority;
  /** A `performance.now()` time. */
  deadline?: number;
}

interface ServerStatus {
  serverId: string;
  time: number;
  isReadOnly: boolean;
}

/**
 * Runs transactions that end within a bounded time. It keeps no connection to a read-only server, since after
 * a failover only a new connection reaches the new primary.
 */
export class Connections {
  readonly server = new ServerEstimate();
  readonly #pool: Pool;
  readonly #settings: Settings;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#pool = new Pool(settings.url, settings.timeoutMs);
  }

  async transaction<Result>(
    work: (session: Session) => Promise<Result>,
    { priority = "query", deadline = performance.now() + this.#settings.timeoutMs }: TransactionOptions = {},
  ): Promise<Result> {
    const timeout = new Deadline(deadline);
    try {
      return await this.#runTransaction(
        work,
        await this.#pool.acquire(priority, timeout.expiration),
        priority,
        timeout,
      );
    } finally {
      timeout.clear();
    }
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  async #runTransaction<Result>(
    work: (session: Session) => Promise<Result>,
    { client, idleMs, release }: Lease,
    priority: Priority,
    timeout: Deadline,
  ): Promise<Result> {
    let isReusable = true;
    let isReadOnly = false;
    let wasShutDown = false;
    let commit: Promise<unknown> | undefined;
    const send = (text: string, values?: unknown[]): Promise<pg.QueryResult> => {
      // Statements that are sent together share a system call, and wake the server once.
      client.connection.stream.cork();
      process.nextTick(() => client.connection.stream.uncork());
      return Promise.race([client.query(text, values), timeout.expiration]);
    };

    try {
      if (idleMs !== undefined && idleMs > MAX_UNTESTED_IDLE_MS) await send("select");
      const sentAt = performance.now();
      // If BEGIN fails, so does the next statement.
      send(formatBegin(this.#settings, priority)).then(
        (results) => {
          // The driver returns one result for each statement.
          const status: ServerStatus = (results as unknown as pg.QueryResult[]).at(-1)?.rows[0];
          isReadOnly = status.isReadOnly;
          this.server.update(status.serverId, status.time, sentAt);
        },
        (error) => {
          wasShutDown = isShutdownError(error);
        },
      );
      const result = await work({
        query: async (text, values) => (await send(text, values)).rows,
        async finish(text, values) {
          const response = send(text, values);
          commit = send("commit");
          return (await Promise.all([response, commit]))[0].rows;
        },
        setDeadline: (deadline) => timeout.set(deadline),
        mayHaveCommitted: () => commit !== undefined && !wasShutDown,
      });
      await (commit ?? send("commit"));
      // The server has been demoted since this connection's last use, so `result` may be out of date.
      if (isReadOnly && idleMs !== undefined) throw new ReadOnlyError();
      return result;
    } catch (error) {
      isReusable = await (commit ?? send("rollback")).then(
        () => true,
        () => false,
      );
      throw error;
    } finally {
      if (timeout.isExpired || isReadOnly) this.#pool.invalidate();
      release(isReusable && !isReadOnly);
    }
  }
}

/** Settings are per transaction, so they apply behind a transaction-mode pooler too. */
function formatBegin({ schema, timeoutMs }: Settings, priority: Priority): string {
  return `begin isolation level read committed;
    set local search_path = ${pg.escapeIdentifier(schema)}, pg_temp;
    set local jit = off;
    set local statement_timeout = ${Math.ceil(timeoutMs)};
    set local lock_timeout = ${Math.ceil(timeoutMs * (priority === "query" ? 0.8 : 0.2))};
    set local idle_in_transaction_session_timeout = ${Math.ceil(timeoutMs / 2)};
    select ${SERVER_ID} as "serverId", ${TRANSACTION_TIME} as time,
      current_setting('transaction_read_only')::boolean as "isReadOnly"`;
}

class Deadline {
  readonly expiration: Promise<never>;
  isExpired = false;
  #expire = ignore;
  #timer: NodeJS.Timeout | undefined;

  constructor(deadline: number) {
    this.expiration = new Promise((_, reject) => {
      this.#expire = () => {
        this.isExpired = true;
        reject(new UnavailableError(TIMED_OUT));
      };
    });
    this.expiration.catch(ignore);
    this.set(deadline);
  }

  set(deadline: number): void {
    this.clear();
    // `setImmediate` lets a response that arrived during an event-loop stall be read first.
    this.#timer = setTimeout(() => setImmediate(this.#expire), Math.max(0, deadline - performance.now()));
  }

  clear(): void {
    clearTimeout(this.#timer);
  }
}
