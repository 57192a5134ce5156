import type { EventBody } from "../model/event.ts";
import { findCandidateRanges } from "../store/search/candidates.ts";
import { createEventMatcher, type Word } from "../store/search/words.ts";
import type { Store, StoredEvent, StoreQuery } from "../store/store.ts";
import { iterateEvents } from "./pages.ts";

/** Like `iterateEvents` without a limit, for the events that contain `words`. A store with no index is scanned. */
export async function* searchEvents(
  store: Store,
  { limit, ...query }: Partial<StoreQuery>,
  words: Word[],
): AsyncGenerator<StoredEvent> {
  const isMatch = createEventMatcher(words);
  // One call or conversation has few events, and the store finds them faster than the search index does.
  const indexer = (query.call ?? query.conversation) === undefined ? store.searchIndexer : undefined;
  // A backlog is scanned much faster than it is indexed, so only later searches use this update.
  indexer?.startUpdate();
  for await (const range of indexer ? findCandidateRanges(store, query, words) : [{}]) {
    for await (const event of iterateEvents(store, { ...query, ...range }))
      if (isMatch(JSON.parse(event.text) as EventBody)) yield event;
  }
}
