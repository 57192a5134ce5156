import type { AuditEvent } from "@checkrein/core";
import type { EventDraft, EventIndex, Store, StoredEvent } from "@checkrein/core/store";
import { onTestFinished } from "vitest";

/** Modifies the log directly in the database, bypassing the store. */
export interface Tamper {
  /** Overwrites the stored text, or the column that `user` is searched by, and nothing else. */
  edit(event: StoredEvent, column: "text" | "user", value: string): unknown;
  remove(event: StoredEvent): unknown;
  /** Swaps two events' positions in storage order. Each keeps its text and its link. */
  swap(first: StoredEvent, second: StoredEvent): unknown;
}

/** An empty store. The suite closes it, and every store that `reopen` returns. */
export interface StoreFixture {
  store: Store;
  /** For a durable store: another writer on the same data. */
  reopen?: () => Promise<Store>;
  /** For a durable store. Each method may return a promise. */
  tamper?: Tamper;
}

export type StoreFactory = () => StoreFixture | Promise<StoreFixture>;

export function closeAfterTest(store: Store): Store {
  onTestFinished(() => store.close());
  return store;
}

export const HOUR = 3_600_000;
export const START = Date.UTC(2027, 0, 4, 9);

export function createEventDraft(
  fields: Partial<EventIndex> & Pick<AuditEvent, "note" | "warnings"> = {},
): EventDraft {
  const { note, warnings, ...index } = { type: "before" as const, time: START, ...fields };
  return { ...index, text: JSON.stringify({ ...index, note, warnings }) };
}

export async function recordEvents(store: Store, events: EventDraft[]): Promise<void> {
  await store.transact((tx) => {
    for (const event of events) tx.record({ ...event });
  });
}

export async function readEntry(store: Store, key: string): Promise<unknown> {
  return store.transact((tx) => tx.get(key));
}

export function listAllEvents(store: Store): Promise<StoredEvent[]> {
  return store.events({ limit: 1_000_000 });
}

export function getTexts(events: { text: string }[]): string[] {
  return events.map(({ text }) => text);
}

export function times<Item>(count: number, createItem: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => createItem(index));
}

/** Returns a deterministic generator of numbers in [0, 1). */
export function createSeededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}
