import { type IndexedStore, SearchIndexer, UnavailableError } from "@checkrein/core/store";
import type { Connection } from "./connection.ts";

/** Creates an indexer that never writes a segment of one file's events to the file that replaced it. */
export function createSearchIndexer(connection: Connection, store: IndexedStore): SearchIndexer {
  let segmentGeneration = connection.generation;
  return new SearchIndexer({
    events: store.events,
    list(prefix, page) {
      // The indexer starts each segment by reading the index's head.
      segmentGeneration = connection.generation;
      return store.list(prefix, page);
    },
    transact: (decide) =>
      store.transact((tx) => {
        if (connection.generation === segmentGeneration) return decide(tx);
        throw new UnavailableError("the store's file was replaced during an update of the search index");
      }),
  });
}
