import type { EventDraft, Retention, Transaction } from "./store.ts";

/** The committed state that a transaction reads. */
export interface Committed {
  get(key: string): unknown;
  list(prefix: string): [key: string, value: unknown][];
  /** Omitted by a store that never evicts. */
  wasEvicted?(key: string, retention: Retention): boolean;
  /** Both are omitted by a store that reads synchronously. */
  willRerun?(): boolean;
  isFetched?(key: string): boolean;
}

export interface Write {
  value: unknown;
  retention: Retention;
  prunableAfter?: number;
}

/** Pruning removes an entry that was written at `now` if this time is before its cutoff. `undefined` is never. */
export function getPrunableTime({ retention, prunableAfter }: Write, now: number): number | undefined {
  if (retention === "until-pruned") return now;
  return typeof retention === "number" ? retention : prunableAfter;
}

/** A transaction that only collects its writes and events, for a store to commit or discard. */
export class Changes implements Transaction {
  readonly now: number;
  /** `undefined` is a deletion. */
  readonly writes = new Map<string, Write | undefined>();
  readonly events: EventDraft[] = [];
  readonly #committed: Committed;

  constructor(now: number, committed: Committed) {
    this.now = now;
    this.#committed = committed;
  }

  get<Value>(key: string): Value | undefined {
    const value = this.writes.has(key) ? this.writes.get(key)?.value : this.#committed.get(key);
    return value as Value | undefined;
  }

  list<Value>(prefix: string): [key: string, value: Value][] {
    return this.#committed.list(prefix) as [string, Value][];
  }

  wasEvicted(key: string, retention: Retention): boolean {
    return this.#committed.wasEvicted?.(key, retention) ?? false;
  }

  willRerun(): boolean {
    return this.#committed.willRerun?.() ?? false;
  }

  isFetched(key: string): boolean {
    return (this.#committed.isFetched?.(key) ?? true) || this.writes.has(key);
  }

  set(key: string, value: unknown, retention: Retention, prunableAfter?: number): void {
    this.writes.set(key, { value, retention, prunableAfter });
  }

  delete(key: string): void {
    this.writes.set(key, undefined);
  }

  record(event: EventDraft): void {
    this.events.push(event);
  }

  /** Repeats the collected writes and events in an enclosing transaction. */
  applyTo(tx: Transaction): void {
    for (const [key, write] of this.writes) {
      if (write) tx.set(key, write.value, write.retention, write.prunableAfter);
      else tx.delete(key);
    }
    for (const event of this.events) tx.record(event);
  }
}
