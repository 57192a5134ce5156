import { setTimeout as sleep } from "node:timers/promises";
import { SetupError, UnavailableError } from "../model/errors.ts";
import { requireKnownOptions } from "../model/known-keys.ts";
import { Changes } from "./changes.ts";
import { MemoryEntries } from "./memory-entries.ts";
import { MemoryLog } from "./memory-log.ts";
import type { EventDraft, Store } from "./store.ts";

export interface MemoryStoreOptions {
  /**
   * 256 MiB by default. A quarter is for events, a quarter for results, facts, used keys and loop counts,
   * and half for totals, labels and workflow states. The tombstones of evicted entries take up to a further
   * quarter, and at least 3 MiB.
   */
  maxBytes?: number;
}

const PRUNE_BATCH_SIZE = 1000;

/** A bounded store for one process. Its contents are lost on restart. */
export function memoryStore(options: MemoryStoreOptions = {}): Store {
  requireKnownOptions("memoryStore", options, ["maxBytes"]);
  const { maxBytes = 256 * 2 ** 20 } = options;
  if (!(maxBytes > 0))
    throw new SetupError(`Invalid maxBytes ${String(maxBytes)}: expected a positive number.`);
  const entries = new MemoryEntries({
    pinnedBytes: maxBytes / 2,
    evictableBytes: maxBytes / 4,
    tombstoneBytes: maxBytes / 4,
  });
  const log = new MemoryLog(maxBytes / 4);

  return {
    transact(decide, now = Date.now()) {
      const changes = new Changes(now, entries);
      const result = decide(changes);
      // Only new calls are blocked: calls in flight must be able to complete, and operators to act.
      if (changes.events.some(isNewCallEvent) && !entries.reserveCapacity(changes.writes, now)) {
        throw new UnavailableError("the memory store is full of charges, approvals and workflow states");
      }
      for (const [key, write] of changes.writes) entries.write(key, write, now);
      for (const event of changes.events) log.append(event);
      return result;
    },
    async list<Value>(prefix: string, { after = "", limit }: { after?: string; limit: number }) {
      const matches = entries.list(prefix).filter(([key]) => key > after) as [string, Value][];
      return matches.sort(([a], [b]) => (a < b ? -1 : 1)).slice(0, limit);
    },
    events: async (query) => log.find(query),
    tally: async (query) => log.tally(query),
    anchors: async () => (log.anchor ? [log.anchor] : []),
    prune: async (before) => ({
      events: await countRemovals(log.prune(before)),
      entries: await countRemovals(entries.prune(before)),
    }),
    close: async () => {},
  };
}

/** Runs the steps in batches, so that calls run between them. */
async function countRemovals(steps: Iterable<boolean>): Promise<number> {
  let stepCount = 0;
  let removedCount = 0;
  for (const isRemoved of steps) {
    if (isRemoved) removedCount++;
    if (++stepCount % PRUNE_BATCH_SIZE === 0) await sleep(0);
  }
  return removedCount;
}

function isNewCallEvent({ type, verdict }: EventDraft): boolean {
  return type === "before" || type === "observed" || verdict === "ask";
}
