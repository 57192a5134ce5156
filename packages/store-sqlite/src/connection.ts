import { setImmediate } from "node:timers/promises";
import { SetupError, UnavailableError } from "@checkrein/core/store";
import type { Database, Statement } from "better-sqlite3";
import { getResultCode, retryWhileLocked } from "./errors.ts";
import { Handle } from "./handle.ts";
import { NEWER_SCHEMA } from "./schema.ts";

export interface ConnectionOptions {
  create: boolean;
  readOnly: boolean;
  lockTimeoutMs: number;
}

const TIME_SLICE_MS = 4;
/** An idle connection must also release a replaced file: its lock blocks the next process from opening it. */
const FILE_POLL_MS = 200;

/** A connection to whichever file is at `path`. It reopens the path when the file is replaced. */
export class Connection {
  readonly options: ConnectionOptions;
  /** Incremented on each reopen. State cached under an earlier generation is invalid. */
  generation = 0;
  readonly #path: string;
  readonly #pollTimer: NodeJS.Timeout;
  #handle: Handle;
  #canReopen = true;

  constructor(path: string, options: ConnectionOptions) {
    this.options = options;
    this.#path = path;
    this.#handle = new Handle(path, options);
    this.#pollTimer = setInterval(() => {
      try {
        this.#ensureCurrent();
      } catch {
        // The next operation retries, and reports the error.
      }
    }, FILE_POLL_MS).unref();
  }

  get db(): Database {
    return this.#handle.db;
  }

  prepare<Row = unknown>(text: string): Statement<unknown[], Row> {
    return this.#handle.prepare(text);
  }

  getValue<Value>(text: string, ...parameters: unknown[]): Value | undefined {
    return this.#handle.getValue(text, ...parameters);
  }

  /** Begins a transaction on the current file. Returns true if another connection has committed since the last. */
  begin(): boolean {
    this.#ensureCurrent();
    const hasOtherCommit = this.#handle.begin();
    return this.db.open ? hasOtherCommit : this.begin();
  }

  /** Throws if the file was replaced during the transaction, since the commit is then in the old file. */
  commit(): void {
    this.#handle.commit();
    if (this.#handle.checkFiles(this.#path) === "stale")
      throw new UnavailableError("the store's file was replaced during a transaction");
  }

  /** Runs `query` in one snapshot. */
  read<Result>(query: () => Result): Promise<Result> {
    return retryWhileLocked(() => {
      this.#ensureCurrent();
      return this.db.transaction(query)();
    }, this.options.lockTimeoutMs);
  }

  /** Repeats `step` until it returns false, and yields to the event loop every `TIME_SLICE_MS`. */
  async readInSlices(step: () => boolean): Promise<void> {
    const runSlice = (): boolean => {
      const deadline = performance.now() + TIME_SLICE_MS;
      while (step()) if (performance.now() >= deadline) return true;
      return false;
    };
    while (await this.read(runSlice)) await setImmediate();
  }

  /** After this, an operation fails if the file was replaced, so that closing does not modify the new file. */
  disableReopening(): void {
    this.#canReopen = false;
  }

  close(): void {
    clearInterval(this.#pollTimer);
    this.#handle.discardIfStale(this.#path);
    this.#handle.close();
  }

  #ensureCurrent(): void {
    try {
      this.#handle.discardIfStale(this.#path);
      if (this.db.open) return;
      if (!this.#canReopen) throw new SetupError("The store is closing.");
      // Never creates: an empty store would reset every budget and kill switch.
      this.#handle = new Handle(this.#path, { ...this.options, create: false });
      this.generation++;
    } catch (error) {
      throw getResultCode(error) ? error : new UnavailableError(describeReopenError(error), { cause: error });
    }
  }
}

/** The error's own message contains the path, which a model must not see. */
function describeReopenError(error: unknown): string {
  if ((error as SetupError).cause === NEWER_SCHEMA) return "a newer Checkrein has upgraded the store";
  return error instanceof SetupError
    ? "the store's file was replaced by one that cannot be used"
    : "the store's file is missing or inaccessible";
}
