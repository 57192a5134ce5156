import type { EventBody } from "../../model/event.ts";
import { parseCursor } from "../cursor.ts";
import type { Store, StoredEvent, StoreQuery } from "../store.ts";
import { getSegmentKey, getShardPrefix, HEAD_KEY, HEAD_PREFIX, SEGMENT_PREFIX } from "./keys.ts";
import { SegmentBuilder } from "./segment.ts";

/** The maximum amount of event text in one segment, roughly. */
const SEGMENT_CHARACTERS = 2 * 2 ** 20;
/** The writer of an event whose cursor is a multiple of this starts an update. */
const UPDATE_INTERVAL = 2048;
/** Fewer events than this are cheaper to scan than to index. */
const MIN_BACKLOG = 512;
/** Small, since the event loop is blocked while one page is tokenized. */
const PAGE_SIZE = 256;
/** More than one, so that short-lived writers reduce a backlog. */
const MAX_SEGMENTS_AT_CLOSE = 2;

/** The operations of a store that the indexer uses. They must work until `finish` has resolved. */
export interface IndexedStore extends Pick<Store, "list" | "transact"> {
  events(
    query: Pick<StoreQuery, "after" | "limit" | "newest">,
  ): Promise<Pick<StoredEvent, "cursor" | "text">[]>;
}

/**
 * Maintains the search index in a store's own entries, for a store whose cursors are increasing integers.
 * It indexes committed events in the background, so a decision neither waits for it nor fails with it.
 */
export class SearchIndexer {
  readonly #store: IndexedStore;
  /** Starts at random, so that many short-lived writers start updates as often as a single writer would. */
  #writtenCharacters = Math.random() * SEGMENT_CHARACTERS;
  #remainingSegmentCount = Infinity;
  #runningUpdate: Promise<void> | undefined;

  constructor(store: IndexedStore) {
    this.#store = store;
  }

  /**
   * The store calls it with the length of the event text that it has written. With each event's `cursor`,
   * the backlog is bounded in events too, however many writers share the log.
   */
  countWrite(characterCount: number, cursor?: number): void {
    this.#writtenCharacters += characterCount;
    const isIntervalEnd = cursor !== undefined && cursor % UPDATE_INTERVAL === 0;
    if (this.#writtenCharacters < SEGMENT_CHARACTERS && !isIntervalEnd) return;
    this.#writtenCharacters = 0;
    this.startUpdate();
  }

  startUpdate(): void {
    void this.update();
  }

  /** Never rejects: if the store is read-only or unavailable, a search scans the events that are not indexed. */
  update(): Promise<void> {
    this.#runningUpdate ??= this.#indexBacklog()
      .catch(() => {})
      .finally(() => {
        this.#runningUpdate = undefined;
      });
    return this.#runningUpdate;
  }

  /**
   * Shortens a running update, and waits for it. A store calls it as it closes: otherwise a log that is
   * written only by short-lived processes would never be indexed.
   */
  async finish(): Promise<void> {
    this.#remainingSegmentCount = MAX_SEGMENTS_AT_CLOSE;
    await this.#runningUpdate;
  }

  async #indexBacklog(): Promise<void> {
    await yieldToEventLoop();
    // Read once, so that the update ends on a busy log.
    const [newest] = await this.#store.events({ limit: 1, newest: true });
    if (!newest) return;
    while (this.#remainingSegmentCount-- > 0) {
      const [[, head] = ["", 0]] = await this.#store.list<number>(HEAD_PREFIX, { limit: 1 });
      if (parseCursor(newest.cursor) - head < MIN_BACKLOG || !(await this.#indexSegment(head))) return;
    }
  }

  /** Returns false if no event follows `head`. */
  async #indexSegment(head: number): Promise<boolean> {
    const builder = new SegmentBuilder(head + 1);
    const { segment } = builder;
    for (let characterCount = 0; characterCount < SEGMENT_CHARACTERS; await yieldToEventLoop()) {
      const page = await this.#store.events({ after: String(segment.last), limit: PAGE_SIZE });
      for (const { cursor, text } of page) {
        builder.add(parseCursor(cursor), JSON.parse(text) as EventBody);
        characterCount += text.length;
      }
      if (page.length < PAGE_SIZE) break;
    }
    if (segment.last === head) return false;

    const shards = builder.encodeShards();
    await this.#store.transact((tx) => {
      // Another process has indexed these events.
      if ((tx.get<number>(HEAD_KEY) ?? 0) !== head) return;
      tx.set(HEAD_KEY, segment.last, "always");
      // With this retention, the segment is pruned with its latest event.
      tx.set(getSegmentKey(SEGMENT_PREFIX, segment), segment, segment.latest);
      for (const [shardNumber, shard] of shards.entries())
        tx.set(getSegmentKey(getShardPrefix(shardNumber), segment), shard, segment.latest);
    });
    return true;
  }
}

const yieldToEventLoop = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));
