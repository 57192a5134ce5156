import { UnavailableError } from "@checkrein/core/store";
import { Batch, lockCalls } from "./batch.ts";
import { createEntryCache } from "./cache.ts";
import type { Call } from "./call.ts";
import { type ChainLease, ChainPool } from "./chains.ts";
import type { Connections, Session } from "./connections.ts";
import { isDataError, isKnownAborted, isReadOnlyError, isTransient, toStoreError } from "./errors.ts";
import type { Lock } from "./locks.ts";

/** After a longer wait for a connection, a batch's time could precede an expiry or date a charge too early. */
const MAX_CONNECTION_WAIT_MS = 1000;

/** The calls of one database transaction. */
export interface Work {
  calls: Call[];
  /** The calls have run already, and need one round trip. Without it, they run once their locks are held. */
  batch?: Batch;
  /** Waits for locks at the server, and then returns the calls in place of `calls`. */
  waitForCalls?: (session: Session) => Promise<Call[]>;
  isCompletion: boolean;
}

/** The calls that did not settle, and that are safe to run again. */
export interface Retries {
  calls: Call[];
  blocked: Map<Call, Lock>;
  isAfterError: boolean;
}

/** Runs the database transaction of a batch, and settles the calls that it commits or fails. */
export class Committer {
  readonly cache = createEntryCache();
  readonly #connections: Connections;
  readonly #timeoutMs: number;
  readonly #onCommit: (characterCount: number) => void;
  readonly #chains = new ChainPool();

  /** `onCommit` gets the length of the event text that a batch wrote. */
  constructor(connections: Connections, timeoutMs: number, onCommit: (characterCount: number) => void) {
    this.#connections = connections;
    this.#timeoutMs = timeoutMs;
    this.#onCommit = onCommit;
  }

  createBatch(): Batch {
    return new Batch(this.cache, this.#connections.server.getTime());
  }

  async commit(work: Work): Promise<Retries> {
    const { server } = this.#connections;
    let { calls, batch } = work;
    const requestedAt = performance.now();
    let lockedOut = new Map<Call, Lock>();
    let lease: ChainLease | undefined;
    let mayHaveCommitted = (): boolean => false;
    try {
      const { committed, blocked } = await this.#connections.transaction(
        async (session) => {
          ({ mayHaveCommitted } = session);
          if (work.waitForCalls) {
            calls = await work.waitForCalls(session);
            if (calls.length === 0) return { committed: [], blocked: lockedOut };
            session.setDeadline(this.#getDeadline(calls));
          }
          if (!batch) {
            lockedOut = await lockCalls(session, this.cache, calls, server.id);
            batch = this.createBatch();
            for (const call of calls)
              if (!lockedOut.has(call) && !batch.isOverSize) batch.add(call, batch.runCall(call));
          } else if (performance.now() - requestedAt > MAX_CONNECTION_WAIT_MS) {
            batch = this.createBatch();
            for (const call of calls) if (!batch.isFull) batch.add(call, batch.runCall(call));
          }
          lease = this.#chains.acquire(server.id);
          return batch.commit(session, lease.chain, {
            serverId: server.id,
            time: work.batch ? batch.time : null,
          });
        },
        { priority: work.isCompletion ? "completion" : "decision", deadline: this.#getDeadline(calls) },
      );
      lease?.release(true);
      this.#onCommit(batch?.eventCharacterCount ?? 0);
      for (const call of committed) call.finish();
      const finished = new Set(committed);
      const remaining = calls.filter((call) => !finished.has(call));
      for (const call of remaining) call.lastError = undefined;
      return { calls: remaining, blocked: new Map([...lockedOut, ...blocked]), isAfterError: false };
    } catch (error) {
      // Such a commit may have happened, so its writers are not run again and its chain is not continued.
      const writers = mayHaveCommitted() && !isKnownAborted(error) ? (batch?.listWriters() ?? []) : [];
      if (writers.length === 0) lease?.release(false);
      for (const call of writers) call.fail(createInDoubtError(error));
      const retries = calls.filter(
        (call) => !writers.includes(call) && retryOrFail(call, error, calls.length),
      );
      return { calls: retries, blocked: new Map(), isAfterError: true };
    }
  }

  /** A call that has just left the queue gets a fifth of `timeoutMs`, even past its own deadline. */
  #getDeadline(calls: Call[]): number {
    const now = performance.now();
    const earliest = Math.min(now + this.#timeoutMs, ...calls.map(({ deadline }) => deadline));
    return Math.max(earliest, now + this.#timeoutMs / 5);
  }
}

function createInDoubtError(error: unknown): Error {
  return new UnavailableError(
    `${toStoreError(error).message}, and the last write may or may not have been saved`,
  );
}

/** Returns true if `call` is to be retried. */
function retryOrFail(call: Call, error: unknown, batchSize: number): boolean {
  call.lastError = error;
  if (isTransient(error)) return true;
  if (isDataError(error) && batchSize > 1) {
    // Halving the batch isolates the call that the server rejects.
    call.maxBatchSize = Math.min(call.maxBatchSize, Math.ceil(batchSize / 2));
    return true;
  }
  if (call.hasReconnected || (isKnownAborted(error) && !isReadOnlyError(error))) {
    call.fail(toStoreError(error));
    return false;
  }
  // A pooled connection may be broken or lead to a demoted primary, so the call is retried on a new one.
  call.hasReconnected = true;
  return true;
}
