// A store parses a whole page in one iteration of the event loop, and each entry can be megabytes long.
import { setImmediate as waitForNextIteration } from "node:timers/promises";
import type { EntryPage, Store } from "@checkrein/core/store";
import { weighValue } from "./weight.ts";

const MAX_STEP_WEIGHT = 2 ** 20;

/** Returns the first entries of a page: at least one, unless the page is empty. */
export type ReadStep = Store["list"];

/** Each step has a bounded size, and an iteration of the event loop to itself. */
export function createStepReader(store: Store): ReadStep {
  let lastTurn = Promise.resolve();
  return async <Value>(prefix: string, page: EntryPage) => {
    lastTurn = lastTurn.then(() => waitForNextIteration());
    await lastTurn;
    const entries = await store.list<Value>(prefix, { ...page, maxLength: MAX_STEP_WEIGHT });
    // A store may ignore `maxLength`, and the step may yet be serialized for a worker.
    let weight = 0;
    const lastIndex = entries.findIndex((entry) => {
      weight += weighValue(entry, MAX_STEP_WEIGHT);
      return weight >= MAX_STEP_WEIGHT;
    });
    return lastIndex < 0 ? entries : entries.slice(0, lastIndex + 1);
  };
}

export function listInSteps(readStep: ReadStep): Store["list"] {
  return async <Value>(prefix: string, { after, limit }: EntryPage) => {
    const entries: [string, Value][] = [];
    while (entries.length < limit) {
      const step = await readStep<Value>(prefix, {
        after: entries.at(-1)?.[0] ?? after,
        limit: limit - entries.length,
      });
      if (step.length === 0) break;
      entries.push(...step);
    }
    return entries;
  };
}
