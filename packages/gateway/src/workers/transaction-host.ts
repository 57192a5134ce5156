// The gateway's side of a worker's transaction. It is optimistic, so no store's lock is held while a worker
// decides: each read is a transaction of its own, and the commit first checks that none of them has changed.
import { setImmediate } from "node:timers/promises";
import type { Transaction, TransactOptions } from "@checkrein/core/store";
import { requireActiveKey } from "../access/keys.ts";
import { HttpError } from "../http/errors.ts";
import type { KeyLock, KeyLocks } from "../jobs/key-locks.ts";
import type { Runtime } from "../jobs/runtime.ts";
import { DecisionClock } from "./decision-clock.ts";
import type { Commit, Read, Snapshot } from "./protocol.ts";

const MAX_CONFLICT_COUNT = 16;

interface TransactionServices {
  transact: Runtime["transact"];
  locks: KeyLocks;
  /** A check waits for other tasks' locks on the keys that it writes, and must be on time even if it writes nothing. */
  isCheck: boolean;
  /** The id of an agent key that must still be active at the commit. */
  keyId?: string;
  isPolicyActive(): boolean;
}

/** The transactions of one task. */
export class TransactionHost {
  /** True from the start of a commit that writes, unless that commit is known to have written nothing. */
  mayHaveWritten = false;
  /** The policy was replaced before the task's first write, so all its commits fail and it must start again. */
  isOutdated = false;
  readonly #services: TransactionServices;
  #options: TransactOptions | undefined;
  #clock = new DecisionClock();
  #results: Snapshot["results"] = new Map();
  #contendedKeys = new Set<string>();
  #conflictCount = 0;
  #lock: KeyLock | undefined;

  constructor(services: TransactionServices) {
    this.#services = services;
  }

  begin(options?: TransactOptions): Promise<Snapshot> {
    this.#options = options;
    this.#contendedKeys = new Set();
    this.#conflictCount = 0;
    this.#clock = new DecisionClock();
    return this.#takeSnapshot([]);
  }

  async read(read: string): Promise<string | undefined> {
    return (await this.readAll([read])).get(read);
  }

  async readAll(reads: string[]): Promise<Snapshot["results"]> {
    const results = await this.#transact((tx) => reads.map((read) => performRead(tx, read)));
    for (const [index, read] of reads.entries()) this.#results.set(read, results[index]);
    return this.#results;
  }

  async commit({ reads, writes, events }: Commit): Promise<Snapshot | undefined> {
    const { isCheck, keyId, isPolicyActive, locks } = this.#services;
    const hadWritten = this.mayHaveWritten;
    const hasEffect = writes.length > 0 || events.length > 0;
    this.mayHaveWritten ||= hasEffect;
    const parsedWrites = writes.map(({ json, ...write }) => ({ ...write, value: json && JSON.parse(json) }));
    // Parsing large values and storing them are each a large part of what one iteration of the event loop may take.
    await setImmediate();
    await this.#clock.waitUntilDue();
    const attempt = await this.#transact((tx) => {
      if (!hadWritten && !isPolicyActive()) return undefined;
      // A completion is stored in any case, since its handler has run.
      if (keyId !== undefined && !this.#options?.isCompletion) requireActiveKey(tx, keyId);
      const conflictingKeys = [
        ...reads.filter((read) => performRead(tx, read) !== this.#results.get(read)).map(getReadKey),
        ...writes.map(({ key }) => key).filter((key) => this.#mustWaitForLock(key)),
      ];
      const isLate = (hasEffect || isCheck) && !this.#clock.isOnTime(tx.now);
      const isValid = conflictingKeys.length === 0 && !isLate;
      // A run that will be discarded still writes, so that the store takes its locks in the same round trip.
      if (isValid || tx.willRerun?.()) {
        for (const { key, value, retention, prunableAfter } of parsedWrites) {
          if (retention === undefined) tx.delete(key);
          else tx.set(key, value, retention, prunableAfter);
        }
        for (const event of events) tx.record({ ...event });
      }
      return { isValid, conflictingKeys, time: tx.now };
    });
    this.releaseLock();
    if (attempt?.isValid) return undefined;
    this.mayHaveWritten = hadWritten;
    if (!attempt) {
      this.isOutdated = true;
      throw new Error("The policy was reloaded during the task.");
    }
    if (++this.#conflictCount > MAX_CONFLICT_COUNT)
      throw new HttpError("overloaded", "The state that this large request depends on kept changing.");
    this.#clock.recordRollback(attempt.time);
    for (const key of attempt.conflictingKeys) this.#contendedKeys.add(key);
    this.#lock = await locks.acquire([...this.#contendedKeys]);
    await locks.waitForRetries();
    return this.#takeSnapshot(reads);
  }

  releaseLock(): void {
    this.#lock?.release();
    this.#lock = undefined;
  }

  #transact<Result>(decide: (tx: Transaction) => Result): Result | Promise<Result> {
    return this.#services.transact(decide, this.#options);
  }

  #mustWaitForLock(key: string): boolean {
    const { locks, isCheck } = this.#services;
    return isCheck && (locks.findLock(key) ?? this.#lock) !== this.#lock;
  }

  async #takeSnapshot(reads: string[]): Promise<Snapshot> {
    const { storeTime, results } = await this.#transact((tx) => ({
      storeTime: tx.now,
      results: new Map(reads.map((read) => [read, performRead(tx, read)])),
    }));
    this.#results = results;
    return { now: this.#clock.startRun(storeTime), results };
  }
}

function getReadKey(read: string): string {
  return (JSON.parse(read) as Read)[1];
}

/** Returns the result as JSON. */
function performRead(tx: Transaction, json: string): string | undefined {
  const read = JSON.parse(json) as Read;
  if (read[0] === "get") return JSON.stringify(tx.get(read[1]));
  if (read[0] === "wasEvicted") return JSON.stringify(tx.wasEvicted(read[1], read[2]));
  // A store lists in any order, and the results of two reads are compared.
  return JSON.stringify(tx.list(read[1]).toSorted(([a], [b]) => (a < b ? -1 : 1)));
}
