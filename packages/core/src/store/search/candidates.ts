// Reads the search index, to narrow a search to the ranges of the log that can contain a match.
import { parseCursor } from "../cursor.ts";
import type { Store, StoreQuery } from "../store.ts";
import { getSegmentKey, getShardPrefix, SEGMENT_PREFIX } from "./keys.ts";
import { decodeCursors, getQueryTerms, getShardNumber, type Segment } from "./segment.ts";
import { getTextParts, type Word } from "./words.ts";

/** Each term costs a read, and further terms seldom narrow a search. */
const MAX_TERM_COUNT = 12;
/** Segments are read in batches, so that a search that reaches its limit reads no more of them. */
const SEGMENT_BATCH_SIZE = 128;
/** Candidates within this distance of each other are fetched in one query. */
const MAX_RANGE_LENGTH = 64;
/** Bounds the time of one query over events that are not indexed. */
const MAX_SCAN_LENGTH = 20_000;

type CursorRange = Pick<Segment, "first" | "last">;

/** Yields bounds for `Store.events`, in the order of the query. They include every event that is not indexed. */
export async function* findCandidateRanges(
  store: Store,
  query: Partial<StoreQuery>,
  words: Word[],
): AsyncGenerator<Pick<StoreQuery, "after" | "before" | "textParts">> {
  const { since = -Infinity, until = Infinity, after, before, newest } = query;
  const [[firstEvent], [lastEvent], entries] = await Promise.all([
    store.events({ after, before, limit: 1 }),
    store.events({ after, before, limit: 1, newest: true }),
    store.list<Segment>(SEGMENT_PREFIX, { limit: Number.MAX_SAFE_INTEGER }),
  ]);
  if (!firstEvent || !lastEvent) return;
  const bounds = { first: parseCursor(firstEvent.cursor), last: parseCursor(lastEvent.cursor) };
  const segments = entries.map(([, segment]) => segment);
  const relevant = segments.filter(
    (segment) => intersectRanges(segment, bounds) && segment.latest >= since && segment.earliest < until,
  );
  const tenant = query.tenants?.length === 1 ? query.tenants[0] : query.tenant;
  const terms = getQueryTerms(words, { ...query, tenant }).slice(0, MAX_TERM_COUNT);
  const reader = new SegmentReader(store, segments, terms);
  const sortByQuery = <Range extends CursorRange>(ranges: Range[]): Range[] =>
    ranges.sort((left, right) => (newest ? right.first - left.first : left.first - right.first));

  for (const part of sortByQuery([...findGaps(segments, bounds), ...relevant])) {
    const isIndexed = "latest" in part;
    const textParts = isIndexed ? undefined : getTextParts(words);
    for (const range of isIndexed ? sortByQuery(await reader.findRanges(part as Segment)) : [part]) {
      const { first, last } = intersectRanges(range, bounds) ?? {};
      if (first && last) yield { after: String(first - 1), before: String(last + 1), textParts };
    }
  }
}

function intersectRanges(left: CursorRange, right: CursorRange): CursorRange | undefined {
  const range = { first: Math.max(left.first, right.first), last: Math.min(left.last, right.last) };
  return range.first <= range.last ? range : undefined;
}

/** The parts of `bounds` that no segment covers: events that are too new, or whose segment was pruned. */
function* findGaps(segments: Segment[], bounds: CursorRange): Generator<CursorRange> {
  for (let index = 0; index <= segments.length; index++) {
    const start = Math.max(bounds.first, (segments[index - 1]?.last ?? 0) + 1);
    const end = Math.min(bounds.last, (segments[index]?.first ?? Infinity) - 1);
    for (let first = start; first <= end; first += MAX_SCAN_LENGTH)
      yield { first, last: Math.min(end, first + MAX_SCAN_LENGTH - 1) };
  }
}

class SegmentReader {
  readonly #store: Store;
  readonly #segments: Segment[];
  readonly #indexes: Map<Segment, number>;
  #terms: number[];
  /** The index in `segments` at which the fetched batch starts. */
  #batchStart = -1;
  /** The batch's shards, by key. A shard number is fetched when a term first needs it. */
  readonly #shards = new Map<string, string>();
  readonly #fetchedPrefixes = new Set<string>();

  constructor(store: Store, segments: Segment[], terms: number[]) {
    this.#store = store;
    this.#segments = segments;
    this.#indexes = new Map(segments.map((segment, index) => [segment, index]));
    this.#terms = terms;
  }

  async findRanges(segment: Segment): Promise<CursorRange[]> {
    let cursors: number[] | undefined;
    for (const term of this.#terms) {
      const shard = await this.#getShard(segment, term);
      // A concurrent prune has removed the shard, and some of the segment's events may remain.
      if (shard === undefined) return [segment];
      const found = decodeCursors(segment, shard, term);
      const previous = cursors && new Set(cursors);
      cursors = previous ? found.filter((cursor) => previous.has(cursor)) : found;
      if (cursors.length > 0) continue;
      // A term that excludes this segment is the most likely to exclude the next.
      this.#terms = [term, ...this.#terms.filter((other) => other !== term)];
      break;
    }
    return groupCursors(cursors ?? []);
  }

  async #getShard(segment: Segment, term: number): Promise<string | undefined> {
    const index = this.#indexes.get(segment) as number;
    const batchStart = index - (index % SEGMENT_BATCH_SIZE);
    if (batchStart !== this.#batchStart) {
      this.#batchStart = batchStart;
      this.#shards.clear();
      this.#fetchedPrefixes.clear();
    }
    const prefix = getShardPrefix(getShardNumber(term));
    if (!this.#fetchedPrefixes.has(prefix)) {
      this.#fetchedPrefixes.add(prefix);
      const previous = this.#segments[batchStart - 1];
      const page = { after: previous && getSegmentKey(prefix, previous), limit: SEGMENT_BATCH_SIZE };
      for (const [key, shard] of await this.#store.list<string>(prefix, page)) this.#shards.set(key, shard);
    }
    return this.#shards.get(getSegmentKey(prefix, segment));
  }
}

function groupCursors(cursors: number[]): CursorRange[] {
  const ranges: CursorRange[] = [];
  for (const cursor of cursors) {
    const range = ranges.at(-1);
    if (range && cursor - range.first < MAX_RANGE_LENGTH) range.last = cursor;
    else ranges.push({ first: cursor, last: cursor });
  }
  return ranges;
}
