import { createAdmin, type Verification } from "@checkrein/core";
import type { Store, StoredEvent } from "@checkrein/core/store";
import { describe, expect, it } from "vitest";
import { createEventDraft, listAllEvents, recordEvents, START, times } from "./helpers.ts";

const EVENT_COUNT = 3500;

/** Event `seq` has the time `START + seq`, so `prune(START + seq + 1)` removes the events up to `seq`. */
async function fillLog(store: Store): Promise<Store> {
  await recordEvents(
    store,
    times(EVENT_COUNT, (index) => createEventDraft({ time: START + index + 1 })),
  );
  return store;
}

/** Prunes `step` more events before each read that `verify` makes. `alterEvents` simulates tampering. */
function verifyWhilePruning(
  store: Store,
  step: number,
  alterEvents = (events: StoredEvent[]) => events,
): Promise<Verification> {
  let prunedCount = 0;
  const pruneStep = (): Promise<unknown> => {
    prunedCount += step;
    return store.prune(START + prunedCount + 1);
  };
  const reader: Pick<Store, "events" | "anchors"> = {
    events: (query) =>
      pruneStep()
        .then(() => store.events(query))
        .then(alterEvents),
    anchors: () => pruneStep().then(() => store.anchors()),
  };
  const racingStore = new Proxy(store, {
    get: (_, name) => Reflect.get(name in reader ? reader : store, name),
  });
  return createAdmin({ store: racingStore }).verify();
}

export function describeVerification(open: () => Promise<Store>): void {
  describe("verification during pruning", () => {
    it.each([1, 400, 1100])("passes when %i events are pruned between any two reads", async (step) => {
      expect(await verifyWhilePruning(await fillLog(await open()), step)).toMatchObject({ ok: true });
    });

    it.each([
      [
        "removed",
        (events: StoredEvent[]) =>
          events.map((event) => ({ ...event, seq: event.seq + Number(event.seq >= 3400) })),
      ],
      [
        "edited",
        (events: StoredEvent[]) =>
          events.map((event) => (event.seq === 3400 ? { ...event, text: `${event.text} ` } : event)),
      ],
    ])("still reports a retained event as %s", async (kind, alterEvents) => {
      const result = await verifyWhilePruning(await fillLog(await open()), 100, alterEvents);
      expect(result).toMatchObject({ ok: false, problem: { kind, seq: 3400 } });
    });

    it("passes when both run concurrently", async () => {
      const store = await fillLog(await open());
      const admin = createAdmin({ store });
      const { checkpoint } = await admin.verify();
      for (const seq of [700, 2500, EVENT_COUNT]) {
        const [result] = await Promise.all([admin.verify(checkpoint), store.prune(START + seq + 1)]);
        expect(result.problem).toBeUndefined();
      }
      expect(await listAllEvents(store)).toEqual([]);
    });

    it("reports an anchor whose hash differs from the checkpoint", async () => {
      const store = await fillLog(await open());
      const admin = createAdmin({ store });
      const heads = (await admin.verify()).checkpoint.heads.map((head) => ({ ...head, hash: "other" }));
      await store.prune(START + EVENT_COUNT + 1);
      expect(await admin.verify({ version: 1, heads })).toMatchObject({
        problem: { kind: "edited", seq: EVENT_COUNT },
      });
    });
  });
}
