// The store as a job in a worker sees it. See transaction-host.ts for the other side.
import type { Approval } from "@checkrein/core";
import { APPROVAL_PREFIX, WAITING_PREFIX } from "@checkrein/core/internal/engine";
import {
  Changes,
  type EntryPage,
  type SearchIndexer,
  type Store,
  type Transaction,
} from "@checkrein/core/store";
import { HttpError } from "../http/errors.ts";
import { listInSteps } from "../jobs/stepped-list.ts";
import { weighValue } from "../jobs/weight.ts";
import type { Commit, Host, Read, Snapshot } from "./protocol.ts";

/** The store serializes and parses its values on the main thread. */
const MAX_WRITE_WEIGHT = 14 * 2 ** 20;
/** Each read may be a round trip to a database, so later ones are fetched together and the decision runs again. */
const MAX_SINGLE_READ_COUNT = 8;

/** Calls a method of the `Host`, and blocks until it returns. */
export type CallHost = <Method extends keyof Host>(
  method: Method,
  ...args: Parameters<Host[Method]>
) => Awaited<ReturnType<Host[Method]>>;

export function createWorkerStore(callHost: CallHost, hasSearchIndex: boolean): Store {
  const searchIndexer = { startUpdate: () => callHost("updateSearchIndex") } as SearchIndexer;
  return {
    searchIndexer: hasSearchIndex ? searchIndexer : undefined,
    transact(decide, _now, options) {
      let snapshot = callHost("beginTransaction", options);
      for (;;) {
        const { commit, finish } = runDecision(decide, snapshot, callHost);
        const nextSnapshot = callHost("commit", commit);
        if (!nextSnapshot) return finish();
        snapshot = nextSnapshot;
      }
    },
    list: listInSteps(
      async <Value>(prefix: string, page: EntryPage) =>
        callHost("readStep", prefix, page) as [string, Value][],
    ),
    events: async (query) => callHost("events", query),
    tally: async (query) => callHost("tally", query),
    anchors: async () => callHost("anchors"),
    prune: async (before) => callHost("prune", before),
    close: async () => {},
  };
}

/** An error of `decide` may come from inconsistent reads, so `finish` throws it only once they are validated. */
function runDecision<Result>(
  decide: (tx: Transaction) => Result,
  { now, results }: Snapshot,
  callHost: CallHost,
): { commit: Commit; finish: () => Result } {
  const values = new Map<string, unknown>();
  const unfetchedReads = new Set<string>();
  let singleReadCount = 0;
  let storeFailure: { error: unknown } | undefined;
  function readValue<Value>(...read: Read): Value | undefined {
    const id = JSON.stringify(read);
    if (values.has(id)) return values.get(id) as Value;
    if (!results.has(id) && ++singleReadCount > MAX_SINGLE_READ_COUNT) {
      unfetchedReads.add(id);
      return undefined;
    }
    try {
      const json = results.has(id) ? results.get(id) : callHost("read", id);
      values.set(id, json && JSON.parse(json));
      return values.get(id) as Value;
    } catch (error) {
      storeFailure ??= { error };
      throw error;
    }
  }
  const changes = new Changes(now, {
    get: (key) => readValue("get", key),
    list: (prefix) => readValue<[string, unknown][]>("list", prefix) ?? [],
    wasEvicted: (key, retention) => readValue<boolean>("wasEvicted", key, retention) ?? false,
    willRerun: () => unfetchedReads.size > 0,
    isFetched: (key) => !unfetchedReads.has(JSON.stringify(["get", key])),
  });

  let outcome: { result: Result } | { error: unknown };
  try {
    outcome = { result: decide(changes) };
  } catch (error) {
    outcome = { error };
  }
  // A rule may have caught the failure, and turned it into a verdict.
  if (storeFailure) throw storeFailure.error;
  if (unfetchedReads.size > 0)
    return runDecision(decide, { now, results: callHost("readAll", [...unfetchedReads]) }, callHost);
  const reads = [...values.keys()];
  if ("result" in outcome) {
    requireStorableWrites(changes, (key) => values.get(JSON.stringify(["get", key])));
    return {
      commit: { reads, writes: serializeWrites(changes), events: changes.events },
      finish: () => outcome.result,
    };
  }
  return {
    commit: { reads, writes: [], events: [] },
    finish() {
      throw outcome.error;
    },
  };
}

/** Only new data counts. A stored approval of any size must still be answered, voided and erased. */
function requireStorableWrites({ writes }: Changes, getReadValue: (key: string) => unknown): void {
  const newWrites = [...writes].flatMap(([key, write]) => {
    if (!write) return [];
    if (!key.startsWith(APPROVAL_PREFIX) && !key.startsWith(WAITING_PREFIX)) return write;
    const { id, revision } = write.value as Approval;
    const stored = getReadValue(APPROVAL_PREFIX + id) as Approval | undefined;
    return stored && stored.revision === revision ? [] : write;
  });
  if (weighValue(newWrites, MAX_WRITE_WEIGHT, new Set()) > MAX_WRITE_WEIGHT)
    throw new HttpError("too_large", "The request would store too much data as an approval or as facts.");
}

function serializeWrites({ writes }: Changes): Commit["writes"] {
  return Array.from(writes, ([key, write]) => ({
    key,
    json: JSON.stringify(write?.value),
    retention: write?.retention,
    prunableAfter: write?.prunableAfter,
  }));
}
