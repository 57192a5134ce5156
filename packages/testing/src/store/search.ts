import { type Admin, createAdmin, createGuard, definePolicy, type EventQuery } from "@checkrein/core";
import type { EventDraft, Store } from "@checkrein/core/store";
import { describe, expect, it, vi } from "vitest";
import { createEventDraft, createSeededRandom, recordEvents, START, times } from "./helpers.ts";

const EVENT_COUNT = 3000;
const COLORS = ["red", "green", "blue"];
const policy = definePolicy({
  version: 1,
  agents: { support: { declared_tools: { refund: { needs_approval: true, redact: ["email"] } } } },
});

/** Long enough that the events fill several segments of the index. */
function createOrderEvent(index: number): EventDraft {
  const draft = createEventDraft({
    time: START + index,
    user: `user-${index % 7}`,
    tenant: `tenant-${index % 3}`,
  });
  const args = { order: { id: `O-${index % 500}` }, colors: [COLORS[index % 3]] };
  return { ...draft, text: JSON.stringify({ ...draft, text: undefined, args, note: "x".repeat(2000) }) };
}

async function recordOrders(store: Store, start = 0, count = EVENT_COUNT): Promise<void> {
  await recordEvents(
    store,
    times(count, (offset) => createOrderEvent(start + offset)),
  );
}

async function findIndexes(admin: Admin, query: EventQuery): Promise<number[]> {
  return (await admin.events(query)).map(({ time }) => time - START);
}

export function describeSearch(openTwice: () => Promise<[Store, Store]>): void {
  describe("searching the log", () => {
    it("finds who approved a call, by a value in its arguments, and nothing that was redacted", async () => {
      const [store] = await openTwice();
      const guard = createGuard({ policy, store, approver: () => ({ approved: true, by: "manager-1" }) });
      const admin = createAdmin({ store });
      for (const id of ["O-1001", "O-10011"]) {
        const args = { order_id: id, contact: "kim@ledger.test" };
        await guard.run({ tool: "refund", args, input: `It arrived broken (${id}).` }, () => "refunded");
      }

      const events = await admin.events({ search: "o-1001" });
      expect(events.map(({ type, by }) => [type, by])).toEqual([
        ["approval", undefined],
        ["approval", "manager-1"],
        ["before", "manager-1"],
        ["after", undefined],
      ]);
      expect(await admin.events({ search: "broken", type: "before" })).toHaveLength(2);
      expect(await admin.events({ search: "kim@ledger.test" })).toEqual([]);
    });

    it("returns what a scan returns, for any mix of filters, bounds and direction", async () => {
      const [store, other] = await openTwice();
      const admin = createAdmin({ store });
      await Promise.all([recordOrders(store), other.searchIndexer?.update(), store.searchIndexer?.update()]);
      await store.searchIndexer?.update();
      await recordOrders(other, EVENT_COUNT, 100);
      const cursors = (await admin.events()).map(({ cursor }) => cursor);
      const random = createSeededRandom(7);
      const pick = (count: number): number => Math.floor(random() * count);
      const pickSometimes = (count: number): number | undefined => (random() < 0.4 ? pick(count) : undefined);

      for (let round = 0; round < 30; round++) {
        const [order, user, limit] = [pickSometimes(500), pickSometimes(7), 1 + pick(40)];
        const [color, newest] = [pick(3), random() < 0.5];
        const [after, before, since] = times(3, () => pickSometimes(cursors.length));
        const matches = times(cursors.length, (index) => index).filter(
          (index) =>
            index % 3 === color &&
            index % 500 === (order ?? index % 500) &&
            index % 7 === (user ?? index % 7) &&
            index > (after ?? -1) &&
            index < (before ?? Infinity) &&
            index >= (since ?? 0),
        );
        const query = {
          search: `${COLORS[color]} ${order === undefined ? "" : `O-${order}`}`,
          user: user === undefined ? undefined : `user-${user}`,
          after: cursors[after ?? -1],
          before: cursors[before ?? -1],
          since: START + (since ?? 0),
          limit,
          newest,
        };
        const expected = newest ? matches.slice(-limit) : matches.slice(0, limit);
        expect(await findIndexes(admin, query), JSON.stringify(query)).toEqual(expected);
      }
    });

    it("indexes without being searched, and then reads only the candidates", async (context) => {
      const [store] = await openTwice();
      if (!store.searchIndexer) return context.skip("This store has no index.");
      await recordOrders(store);
      await vi.waitFor(
        async () => expect(await store.list("search/head/", { limit: 1 })).toHaveLength(1),
        20_000,
      );
      await store.searchIndexer.update();
      const readEvents = vi.spyOn(store, "events");

      expect(await findIndexes(createAdmin({ store }), { search: "O-7" })).toHaveLength(6);
      const pages = await Promise.all(readEvents.mock.results.map(({ value }) => value));
      expect(pages.flat().length).toBeLessThan(EVENT_COUNT / 5);

      readEvents.mockClear();
      const restricted = createAdmin({ store, tenants: ["tenant-0", "tenant-1"] });
      expect(await findIndexes(restricted, { search: "O-7" })).toEqual([7, 507, 1507, 2007]);
      const restrictedPages = await Promise.all(readEvents.mock.results.map(({ value }) => value));
      expect(restrictedPages.flat().length).toBeLessThan(EVENT_COUNT / 5);
      expect(await findIndexes(createAdmin({ store, tenants: ["tenant-2"] }), { search: "O-7" })).toEqual([
        1007, 2507,
      ]);
    });

    it("does not wait for a backlog to be indexed, and reads only its candidates", async (context) => {
      const [store] = await openTwice();
      if (!store.searchIndexer) return context.skip("This store has no index.");
      const update = vi.spyOn(store.searchIndexer, "update").mockReturnValue(new Promise(() => {}));
      const inputs = ["ZEBRA-7", "ｚｅｂｒａ-７", "first\nzebra/7", "zebra-77", "café", "escaped-7"];
      const events = times(20_010, (index) => {
        const draft = createEventDraft({ time: START + index });
        const text = JSON.stringify({ time: draft.time, input: inputs[index - 19_998] ?? "horse-7" });
        return { ...draft, text: text.replace("escaped", "\\u007aebra") };
      });
      await recordEvents(store, events);
      update.mockClear();
      const readEvents = vi.spyOn(store, "events");

      const admin = createAdmin({ store });
      expect(await findIndexes(admin, { search: "Zebra-7" })).toEqual([19_998, 19_999, 20_000, 20_003]);
      expect(await findIndexes(admin, { search: "zebra-7", newest: true, limit: 3 })).toEqual([
        19_999, 20_000, 20_003,
      ]);
      const pages = await Promise.all(readEvents.mock.results.map(({ value }) => value));
      expect(pages.flat().length).toBeLessThan(20);
      expect(update).toHaveBeenCalled();
    });

    it("finishes an update of the index as it closes", async (context) => {
      const [store, other] = await openTwice();
      if (!store.searchIndexer) return context.skip("This store has no index.");
      await Promise.all([recordOrders(store, 0, 1100), store.close()]);
      expect(await other.list("search/head/", { limit: 1 })).toHaveLength(1);
    });

    it("finds the events that a prune leaves, even those whose part of the index it removes", async () => {
      const [store] = await openTwice();
      const admin = createAdmin({ store });
      await recordOrders(store, 0, 1500);
      // A chain is pruned only up to its first recent event.
      await recordEvents(store, [createEventDraft({ time: START + 10_000 })]);
      await recordOrders(store, 1500, 2500);
      await store.searchIndexer?.update();
      await store.prune(START + 5000);

      expect(await findIndexes(admin, { search: "O-7" })).toEqual([1507, 2007, 2507, 3007, 3507]);
    });
  });
}
