/*
 * One segment of the search index: for a range of events, the offsets of those that have each term. A term
 * is a token, two adjacent tokens of one word, or a filter's value. Only its fingerprint is stored, so the
 * index discloses no text, and a match is a candidate that must be compared with its event.
 */
import type { EventBody, EventFilter } from "../../model/event.ts";
import { computeFingerprint } from "../../util/fingerprint.ts";
import { getSearchableText, splitRuns, tokenizeRun, type Word } from "./words.ts";

/** Terms are divided among shards by fingerprint, so that a search reads a small part of each segment. */
const SHARD_COUNT = 64;
/** Part of the stored format, so it does not follow `FILTER_FIELDS`. */
const INDEXED_FILTERS = [
  "tenant",
  "agent",
  "tool",
  "user",
  "type",
  "verdict",
  "rule",
] as const satisfies (keyof EventFilter)[];

export interface Segment {
  /** The cursors that it covers, both inclusive. */
  first: number;
  last: number;
  /** The range of its events' times. */
  earliest: number;
  latest: number;
}

export const getShardNumber = (term: number): number => (term >>> 16) % SHARD_COUNT;

/** The terms that every match has. A pair of tokens is more selective than either, and implies both. */
export function getQueryTerms(words: Word[], filter: EventFilter): number[] {
  const terms = words.flatMap((word) => getWordTerms(word).slice(word.length > 1 ? word.length : 0));
  const fields = INDEXED_FILTERS.filter((field) => filter[field] !== undefined);
  return [...new Set([...terms, ...fields.map((field) => getFilterTerm(field, filter[field]))])];
}

/** The terms of the word's tokens, followed by those of its pairs. */
function getWordTerms(word: Word): number[] {
  const terms = word.map((token) => computeFingerprint(token));
  for (let index = 1; index < word.length; index++)
    terms.push(computeFingerprint(word[index], ~(terms[index - 1] as number)));
  return terms;
}

function getFilterTerm(field: string, value: string | undefined): number {
  return computeFingerprint(value, computeFingerprint(field));
}

/** The events that have one term, as ascending offsets from `segment.first`. */
type Postings = number[];

export class SegmentBuilder {
  readonly segment: Segment;
  readonly #postings = new Map<number, Postings>();
  /** The events of one call have the same text, and most runs occur in many texts. */
  readonly #postingsByText = new Map<string, Postings[]>();
  readonly #postingsByRun = new Map<string, Postings[]>();

  constructor(first: number) {
    this.segment = { first, last: first - 1, earliest: Infinity, latest: -Infinity };
  }

  /** Events are added in cursor order. */
  add(cursor: number, event: EventBody): void {
    const { segment } = this;
    segment.last = cursor;
    segment.earliest = Math.min(segment.earliest, event.time);
    segment.latest = Math.max(segment.latest, event.time);
    const offset = cursor - segment.first;
    for (const field of INDEXED_FILTERS)
      if (event[field] !== undefined)
        addOffset(this.#getPostings(getFilterTerm(field, event[field])), offset);
    for (const postings of this.#getTextPostings(getSearchableText(event))) addOffset(postings, offset);
  }

  /** Each shard is a sequence of `term:delta,delta;`, after a leading `;`. */
  encodeShards(): string[] {
    const shards = new Array<string>(SHARD_COUNT).fill(";");
    for (const [term, offsets] of this.#postings) {
      const deltas = offsets.map((offset, index) => offset - (offsets[index - 1] ?? 0));
      shards[getShardNumber(term)] += `${term}:${deltas.join(",")};`;
    }
    return shards;
  }

  #getTextPostings(text: string): Postings[] {
    return getOrInsert(this.#postingsByText, text, () => {
      const lists: Postings[] = [];
      for (const run of splitRuns(text)) for (const list of this.#getRunPostings(run)) lists.push(list);
      return lists;
    });
  }

  #getRunPostings(run: string): Postings[] {
    return getOrInsert(this.#postingsByRun, run, () =>
      getWordTerms(tokenizeRun(run)).map((term) => this.#getPostings(term)),
    );
  }

  #getPostings(term: number): Postings {
    return getOrInsert(this.#postings, term, () => []);
  }
}

function getOrInsert<Key, Value>(map: Map<Key, Value>, key: Key, createValue: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = createValue();
    map.set(key, value);
  }
  return value;
}

function addOffset(postings: Postings, offset: number): void {
  if (postings.at(-1) !== offset) postings.push(offset);
}

/** The cursors of the events in `segment` that have `term`, in ascending order. */
export function decodeCursors(segment: Segment, shard: string, term: number): number[] {
  const label = `;${term}:`;
  const start = shard.indexOf(label);
  if (start < 0) return [];
  const deltas = shard.slice(start + label.length, shard.indexOf(";", start + 1)).split(",");
  let cursor = segment.first;
  return deltas.map((delta) => {
    cursor += Number(delta);
    return cursor;
  });
}
