import { type ChainLink, type EventBody, FILTER_FIELDS } from "../model/event.ts";
import { MAX_BYTES_PER_CHARACTER } from "../util/json.ts";
import { Chain } from "./chain.ts";
import { parseCursor } from "./cursor.ts";
import { createEventDraft } from "./event-draft.ts";
import type { EventDraft, StoredEvent, StoreQuery, Tally, TallyQuery } from "./store.ts";

const PAGE_BYTES = 256 * 1024;
/** A small log has small pages, so that evicting one loses few events. */
const MIN_PAGE_COUNT = 16;
const HASH_BYTES = 64;
const HOUR = 3_600_000;

/** Consecutive events, each stored as its text followed by its hash. */
interface Page {
  bytes: Buffer;
  firstSeq: number;
  /** The start offset of each event, followed by the end offset of the last. */
  bounds: number[];
}

type Search = Omit<StoreQuery, "limit">;

/**
 * The memory store's events: one chain, whose `seq` is the cursor. They are stored in buffers, so their size
 * is known exactly and they add no garbage collection work.
 */
export class MemoryLog {
  anchor: ChainLink | undefined;
  readonly #chain = new Chain();
  readonly #pages: Page[] = [];
  readonly #maxBytes: number;
  #bytes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  append(event: EventDraft): void {
    const { bytes, bounds } = this.#getPageWithCapacity(event.text);
    let end = bounds.at(-1) as number;
    end += bytes.write(event.text, end);
    end += bytes.write(this.#chain.append(event).hash, end, "latin1");
    bounds.push(end);
  }

  find(query: StoreQuery): StoredEvent[] {
    const events: StoredEvent[] = [];
    for (const event of this.#iterateMatches(query)) {
      if (events.length >= query.limit) break;
      events.push(event);
    }
    return query.newest ? events.reverse() : events;
  }

  tally(query: TallyQuery): Tally[] {
    const tallies = new Map<string, Tally>();
    for (const { time, type, agent, tool, verdict, rule, ruleName, warningNames } of this.#iterateMatches(
      query,
    )) {
      const kind = {
        hour: Math.floor(time / HOUR) * HOUR,
        type,
        agent,
        tool,
        verdict,
        rule,
        ruleName,
        warningNames,
        tenant: query.tenant,
        count: 0,
      };
      const key = JSON.stringify(kind);
      const tally = tallies.get(key) ?? kind;
      if (tally.count++ === 0) tallies.set(key, tally);
    }
    return [...tallies.values()];
  }

  /** Removes the leading events older than `before`, one in each step. */
  *prune(before: number): Generator<boolean> {
    for (;;) {
      const [page] = this.#pages;
      if (!page) return;
      const index = (this.anchor?.seq ?? 0) + 1 - page.firstSeq;
      if (index < page.bounds.length - 1) {
        const { time, chain, seq, hash } = this.#readEvent(page, index);
        if (time >= before) return;
        this.anchor = { chain, seq, hash };
        yield true;
      } else if (this.#pages.length > 1) this.#evictOldestPage();
      else return;
    }
  }

  #getPageWithCapacity(text: string): Page {
    const last = this.#pages.at(-1);
    const freeBytes = last ? last.bytes.length - (last.bounds.at(-1) as number) - HASH_BYTES : -1;
    if (last && text.length * MAX_BYTES_PER_CHARACTER <= freeBytes) return last;
    const textBytes = Buffer.byteLength(text);
    if (last && textBytes <= freeBytes) return last;

    const size = Math.max(
      textBytes + HASH_BYTES,
      Math.min(PAGE_BYTES, Math.floor(this.#maxBytes / MIN_PAGE_COUNT)),
    );
    let reusable: Buffer | undefined;
    while (this.#pages.length > 0 && this.#bytes + size > this.#maxBytes) reusable = this.#evictOldestPage();
    const bytes = reusable?.length === size ? reusable : Buffer.alloc(size);
    const page = { bytes, firstSeq: this.#chain.head.seq + 1, bounds: [0] };
    this.#pages.push(page);
    this.#bytes += size;
    return page;
  }

  #evictOldestPage(): Buffer {
    const page = this.#pages.shift() as Page;
    const { chain, seq, hash } = this.#readEvent(page, page.bounds.length - 2);
    if (seq > (this.anchor?.seq ?? 0)) this.anchor = { chain, seq, hash };
    this.#bytes -= page.bytes.length;
    return page.bytes;
  }

  /** Oldest first or, with `newest`, newest first. */
  *#iterateMatches(query: Search): Generator<StoredEvent> {
    const { since = -Infinity, until = Infinity, newest, tenants, warningNamesPart } = query;
    const after = Math.max(this.anchor?.seq ?? 0, query.after === undefined ? 0 : parseCursor(query.after));
    const before = query.before === undefined ? Infinity : parseCursor(query.before);
    const fields = FILTER_FIELDS.filter((field) => query[field] !== undefined);
    for (const page of newest ? this.#pages.toReversed() : this.#pages) {
      const first = Math.max(0, after + 1 - page.firstSeq);
      const end = Math.min(page.bounds.length - 1, before - page.firstSeq);
      if (first >= end || !fields.every((field) => page.bytes.includes(JSON.stringify(query[field]))))
        continue;
      for (let step = 0; step < end - first; step++) {
        const event = this.#readEvent(page, newest ? end - 1 - step : first + step);
        const inRange = event.time >= since && event.time < until;
        if (warningNamesPart && !event.warningNames?.includes(warningNamesPart)) continue;
        const isOfTenants = tenants?.includes(event.tenant as string) ?? true;
        if (inRange && isOfTenants && fields.every((field) => event[field] === query[field])) yield event;
      }
    }
  }

  #readEvent({ bytes, bounds, firstSeq }: Page, index: number): StoredEvent {
    const end = bounds[index + 1] as number;
    const text = bytes.toString("utf8", bounds[index], end - HASH_BYTES);
    const hash = bytes.toString("latin1", end - HASH_BYTES, end);
    const seq = firstSeq + index;
    const link = { chain: this.#chain.head.chain, seq, hash, cursor: String(seq) };
    return Object.assign(createEventDraft(JSON.parse(text) as EventBody, text), link);
  }
}
