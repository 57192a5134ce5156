// What a store is built from.

export { RequestError, SetupError, UnavailableError } from "./model/errors.ts";
export { type ChainLink, type EventFilter, FILTER_FIELDS } from "./model/event.ts";
export { requireKnownOptions } from "./model/known-keys.ts";
export { Chain } from "./store/chain.ts";
export { Changes, type Committed, getPrunableTime, type Write } from "./store/changes.ts";
export { parseCursor } from "./store/cursor.ts";
export { INDEX_FIELDS } from "./store/event-draft.ts";
export { type IndexedStore, SearchIndexer } from "./store/search/indexer.ts";
export type * from "./store/store.ts";
export { computeFingerprint } from "./util/fingerprint.ts";
