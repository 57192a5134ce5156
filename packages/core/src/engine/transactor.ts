import { readEvent } from "../audit/events.ts";
import { emitWarning } from "../audit/warnings.ts";
import { getErrorMessage } from "../model/errors.ts";
import type { AuditEvent, ChainLink } from "../model/event.ts";
import type { EventDraft, Store, Transaction, TransactOptions } from "../store/store.ts";

export interface StoreOptions {
  store: Store;
  /** Called with each event once it is committed. */
  onEvent?: (event: AuditEvent) => void;
  /** Replaces the store's clock. */
  now?: () => number;
}

export type Transact = <Result>(
  decide: (tx: Transaction) => Result,
  options?: TransactOptions,
) => Result | Promise<Result>;

/** Runs transactions on the store with the `now` clock, and notifies `onEvent` of the events that they commit. */
export function createTransactor({ store, onEvent, now }: StoreOptions): Transact {
  const readClock = (): number | undefined => {
    const value = now && Math.floor(Number(now()));
    if (value === undefined || Number.isSafeInteger(value)) return value;
    throw new TypeError("`now` must return milliseconds since 1970.");
  };
  if (!onEvent) return (decide, options) => store.transact(decide, readClock(), options);

  return async (decide, options) => {
    let events: EventDraft[] = [];
    const result = await store.transact(
      (tx) => {
        events = [];
        return decide(captureEvents(tx, events));
      },
      readClock(),
      options,
    );
    for (const { text, link } of events) void notifyListener(onEvent, readEvent(text, link as ChainLink));
    return result;
  };
}

function captureEvents(tx: Transaction, events: EventDraft[]): Transaction {
  return {
    now: tx.now,
    get: (key) => tx.get(key),
    list: (prefix) => tx.list(prefix),
    wasEvicted: (key, retention) => tx.wasEvicted(key, retention),
    willRerun: () => tx.willRerun?.() ?? false,
    isFetched: (key) => tx.isFetched?.(key) ?? true,
    set: (key, value, retention, prunableAfter) => tx.set(key, value, retention, prunableAfter),
    delete: (key) => tx.delete(key),
    record(event) {
      events.push(event);
      tx.record(event);
    },
  };
}

/** The transaction is already committed, so a listener's error must not change its result. */
async function notifyListener(onEvent: (event: AuditEvent) => unknown, event: AuditEvent): Promise<void> {
  try {
    await onEvent(event);
  } catch (error) {
    emitWarning("onEvent threw", getErrorMessage(error));
  }
}
