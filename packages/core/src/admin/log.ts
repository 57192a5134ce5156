import { readEvent, recordAction } from "../audit/events.ts";
import { eraseExpiredCalls } from "../engine/deferred-calls.ts";
import { requireKnownFields } from "../model/known-keys.ts";
import type { Admin } from "./admin.ts";
import type { AdminContext } from "./context.ts";
import { type EventSource, iterateCountedEvents } from "./counted-events.ts";
import { collectValues, iterateEvents } from "./pages.ts";
import {
  parseAttribution,
  parseEventQuery,
  parseSearch,
  parseTimeRange,
  parseTimestamp,
} from "./requests.ts";
import { searchEvents } from "./search.ts";
import { computeStats } from "./stats.ts";
import { verifyLog } from "./verify.ts";

export function createLogMethods(
  context: AdminContext,
): Pick<Admin, "events" | "stats" | "verify" | "prune"> {
  const { store, transact } = context;
  return {
    async events(query = {}) {
      const storeQuery = parseEventQuery(query);
      const words = query.search === undefined ? undefined : parseSearch(query.search);
      const findEvents: EventSource = (each) =>
        words ? searchEvents(store, each, words) : iterateEvents(store, each);
      const events = await collectValues(
        query.statistic
          ? iterateCountedEvents(context, query.statistic, storeQuery, findEvents)
          : findEvents({ isTextOnly: true, ...storeQuery }),
        (stored) => Object.assign(readEvent(stored.text, stored), { cursor: stored.cursor }),
        query.limit,
      );
      return query.newest ? events.reverse() : events;
    },

    async stats(query = {}) {
      requireKnownFields("A statistics query", query, ["agent", "since", "until"]);
      return computeStats(context, { ...parseTimeRange(query), agent: query.agent });
    },

    verify: (checkpoint, onProgress) => verifyLog(store, checkpoint, onProgress),

    async prune(request) {
      requireKnownFields("A request to prune", request, ["before", "by", "note"]);
      const attribution = parseAttribution(request);
      const requestedTime = parseTimestamp(request.before, "before");
      // Whatever `before` is, and while the summaries that list them still exist. A gateway may restart this step.
      await eraseExpiredCalls(store, transact);
      // Recorded before the deletion, since an interrupted prune has still deleted events.
      const before = await transact((tx) => {
        // A later time would remove this event, and approvals that are still open.
        const data = { before: Math.min(requestedTime, tx.now) };
        recordAction(tx, { action: "prune", ...attribution, data });
        return data.before;
      });
      const removed = await store.prune(before);
      await transact((tx) =>
        recordAction(tx, { action: "pruned", by: attribution.by, data: { before, ...removed } }),
      );
      return removed;
    },
  };
}
