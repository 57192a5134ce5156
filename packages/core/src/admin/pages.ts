import { setImmediate } from "node:timers/promises";
import { parseCursor } from "../store/cursor.ts";
import type { Store, StoredEvent, StoreQuery } from "../store/store.ts";

const DEFAULT_PAGE_SIZE = 1000;
const EVENT_PAGE_SIZE = 250;
/** After this much event text, other callers get the event loop. */
const MAX_UNINTERRUPTED_LENGTH = 2 ** 18;

/** Oldest first or, with `newest`, newest first. */
export async function* iterateEvents(store: Store, query: Partial<StoreQuery>): AsyncGenerator<StoredEvent> {
  let pageQuery = query;
  let length = 0;
  for (let remaining = query.limit ?? Infinity; remaining > 0; remaining -= EVENT_PAGE_SIZE) {
    const page = await store.events({ ...pageQuery, limit: Math.min(remaining, EVENT_PAGE_SIZE) });
    for (const event of query.newest ? page.toReversed() : page) {
      yield event;
      length += event.text.length;
      if (length > MAX_UNINTERRUPTED_LENGTH) length = await setImmediate(0);
    }
    if (page.length < EVENT_PAGE_SIZE) return;
    pageQuery = query.newest
      ? { ...query, before: page[0]?.cursor }
      : { ...query, after: page.at(-1)?.cursor };
  }
}

/**
 * Merges several searches in the order of `iterateEvents`. They run at different times, so each is given a
 * query that ends at the log's current end. Otherwise paging could skip an event that commits in between.
 */
export async function* mergeEvents(
  store: Store,
  query: Partial<StoreQuery>,
  createSources: (bounded: Partial<StoreQuery>) => AsyncGenerator<StoredEvent>[],
): AsyncGenerator<StoredEvent> {
  const [last] = await store.events({ before: query.before, newest: true, limit: 1 });
  if (!last) return;
  const direction = query.newest ? -1 : 1;
  const heads: { event: StoredEvent; source: AsyncGenerator<StoredEvent> }[] = [];
  async function readNextEvent(source: AsyncGenerator<StoredEvent>): Promise<void> {
    const { done, value: event } = await source.next();
    if (!done) heads.push({ event, source });
    heads.sort((a, b) => direction * (parseCursor(a.event.cursor) - parseCursor(b.event.cursor)));
  }
  for (const source of createSources({ ...query, before: String(parseCursor(last.cursor) + 1) }))
    await readNextEvent(source);
  for (let head = heads.shift(); head; head = heads.shift()) {
    yield head.event;
    await readNextEvent(head.source);
  }
}

interface PageOptions {
  /** A whole key, exclusive. */
  after?: string;
  pageSize?: number;
}

/** The values under `prefix`, in key order. */
export async function* iterateEntryPages<Value>(
  store: Store,
  prefix: string,
  { after, pageSize = DEFAULT_PAGE_SIZE }: PageOptions = {},
): AsyncGenerator<Value[]> {
  for (;;) {
    const page = await store.list<Value>(prefix, { after, limit: pageSize });
    if (page.length > 0) yield page.map(([, value]) => value);
    if (page.length < pageSize) return;
    after = page.at(-1)?.[0];
  }
}

export async function* iterateEntries<Value>(
  store: Store,
  prefix: string,
  options?: PageOptions,
): AsyncGenerator<Value> {
  for await (const page of iterateEntryPages<Value>(store, prefix, options)) yield* page;
}

/** Maps `items`, omitting those that map to `undefined`, and returns at most `limit` values. */
export async function collectValues<Item, Value>(
  items: AsyncIterable<Item>,
  mapItem: (item: Item) => Value | undefined,
  limit = Infinity,
): Promise<Value[]> {
  const values: Value[] = [];
  if (limit === 0) return values;
  for await (const item of items) {
    const value = mapItem(item);
    if (value !== undefined && values.push(value) >= limit) break;
  }
  return values;
}
