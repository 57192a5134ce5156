import {
  type EpochRange,
  type EventDraft,
  type EventFilter,
  FILTER_FIELDS,
  RequestError,
  type Store,
  type StoreQuery,
  type Tally,
  type TallyQuery,
} from "@checkrein/core/store";
import { describe, expect, it } from "vitest";
import {
  createEventDraft,
  createSeededRandom,
  getTexts,
  HOUR,
  listAllEvents,
  recordEvents,
  START,
  times,
} from "./helpers.ts";

const WARNING_FIELDS = [["daily"], ["daily-total", "daily"], ["daily-total", "require"]].map((names) => ({
  warnings: names.map((ruleName) => ({ rule: "require" as const, ruleName })),
  warningNames: `,${names},`,
}));

/** Longer than any store's page or index block, with times slightly out of order. */
function createVariedLog(): EventDraft[] {
  const random = createSeededRandom(1);
  const pick = <const Item>(...items: Item[]): Item => items[Math.floor(random() * items.length)] as Item;
  return times(2600, (index) =>
    createEventDraft({
      time: START + index * 10_000 + pick(0, 0, 1, -25_000),
      type: pick("before", "after", "admin"),
      agent: pick("support", "billing", undefined),
      tool: index % 500 === 7 ? "rare" : pick("refund", "look_up", "", undefined),
      user: pick("alice", "Alice", "o'hara %", "7", "07", undefined),
      conversation: `c${Math.floor(index / 40)}`,
      call: `call${index % 1300}`,
      verdict: pick("allow", "block", undefined),
      rule: pick("limits", "require", undefined),
      tenant: ["acme", "Acme", 'o"hara', undefined, "undefined"][index % 5],
      ruleName: ["daily", 'o"wn', undefined][index % 3],
      ...WARNING_FIELDS[index % 7],
    }),
  );
}

const FILTERS: (EventFilter & Pick<StoreQuery, "tenants" | "warningNamesPart">)[] = [
  {},
  { agent: "support" },
  { verdict: "block" },
  { tool: "rare" },
  { tool: "" },
  { user: "alice" },
  { user: "7" },
  { user: "o'hara %" },
  { user: "nobody" },
  { conversation: "c25" },
  { call: "call1023" },
  { type: "admin" },
  { rule: "limits" },
  { agent: "billing", verdict: "block" },
  { user: "alice", tool: "refund", conversation: "c51" },
  { tenant: "acme" },
  { tenant: "undefined", user: "alice" },
  { tenants: ["acme", 'o"hara'], verdict: "block" },
  { tenants: [] },
  { ruleName: 'o"wn' },
  { warningNamesPart: ",daily," },
  { warningNamesPart: ",require,", ruleName: "daily", user: "alice" },
];

const RANGES: EpochRange[] = [
  {},
  { since: START + 2 * HOUR },
  { until: START + HOUR },
  { since: START + 10_001, until: START + 6 * HOUR + 20_000 },
  { since: START + 50_000, until: START + 90_000 },
  { since: START + HOUR, until: START },
];

function filterEvents(log: EventDraft[], query: Omit<StoreQuery, "limit">): EventDraft[] {
  const { since = -Infinity, until = Infinity } = query;
  return log
    .filter(({ time }) => time >= since && time < until)
    .filter(({ tenant }) => query.tenants?.includes(tenant as string) ?? true)
    .filter(({ warningNames = "" }) => warningNames.includes(query.warningNamesPart ?? ""))
    .filter((event) =>
      FILTER_FIELDS.every((name) => query[name] === undefined || query[name] === event[name]),
    );
}

function sumByKind(tallies: Tally[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { hour, type, agent, tool, verdict, rule, ruleName, warningNames, count } of tallies) {
    const kind = [hour, type, agent, tool, verdict, rule, ruleName, warningNames].map(String).join();
    counts[kind] = (counts[kind] ?? 0) + count;
  }
  return counts;
}

async function expectTallies(store: Store, log: EventDraft[]): Promise<void> {
  const filters: TallyQuery[] = [{}, { agent: "billing" }, { tenant: "acme" }];
  for (const query of filters.flatMap((filter) => RANGES.map((range) => ({ ...range, ...filter })))) {
    const expected = filterEvents(log, query).map((event) => ({
      ...event,
      hour: event.time - (event.time % HOUR),
      count: 1,
    }));
    const tallies = await store.tally(query);
    expect(sumByKind(tallies), JSON.stringify(query)).toEqual(sumByKind(expected));
    expect(tallies.filter(({ tenant }) => tenant !== query.tenant)).toEqual([]);
    expect(tallies).toHaveLength(Object.keys(sumByKind(expected)).length);
  }
}

export function describeLog(open: () => Promise<Store>): void {
  async function createFilledStore(): Promise<{ store: Store; log: EventDraft[] }> {
    const store = await open();
    const log = createVariedLog();
    for (let start = 0; start < log.length; start += 650)
      await recordEvents(store, log.slice(start, start + 650));
    return { store, log };
  }

  describe("the log", () => {
    it("is empty at first", async () => {
      const store = await open();
      expect([await listAllEvents(store), await store.tally({}), await store.anchors()]).toEqual([
        [],
        [],
        [],
      ]);
      expect(await store.events({ user: "alice", limit: 5, newest: true })).toEqual([]);
      expect(await store.prune(START)).toEqual({ events: 0, entries: 0 });
    });

    it("returns each event's text byte for byte, with its fields and the link that it was given", async () => {
      const store = await open();
      const full = createEventDraft({
        call: "k",
        agent: "a",
        tool: "t",
        tenant: "é",
        user: "😀",
        conversation: "7",
        verdict: "block",
        rule: "limits",
      });
      const escaped = createEventDraft({ note: "\0 \ud800 \\u0000 é" });
      const spaced = { ...createEventDraft(), text: `{ "time": ${START},  "type": "before", "n": 1.0 }` };
      const events = [full, escaped, spaced];
      await store.transact((tx) => {
        for (const event of events) tx.record(event);
      });
      const stored = await listAllEvents(store);
      expect(stored).toEqual(
        events.map(({ link, ...fields }) => ({ ...fields, ...link, cursor: expect.any(String) })),
      );
      expect(stored.map(({ seq }) => seq)).toEqual([1, 2, 3]);
    });

    it("keeps a time that has a fraction", async () => {
      const store = await open();
      await recordEvents(store, [createEventDraft({ time: START + 0.5 })]);
      expect(await store.events({ since: START + 0.25, limit: 1 })).toMatchObject([{ time: START + 0.5 }]);
      expect(await store.events({ since: START + 0.75, limit: 1 })).toEqual([]);
    });

    it("finds the first and the last matches of each filter in each range", async () => {
      const { store, log } = await createFilledStore();
      for (const query of FILTERS.flatMap((filter) => RANGES.map((range) => ({ ...filter, ...range })))) {
        const expected = getTexts(filterEvents(log, query));
        const label = JSON.stringify(query);
        expect(getTexts(await store.events({ ...query, limit: 5000 })), label).toEqual(expected);
        expect(getTexts(await store.events({ ...query, limit: 7 })), label).toEqual(expected.slice(0, 7));
        expect(getTexts(await store.events({ ...query, limit: 7, newest: true })), label).toEqual(
          expected.slice(-7),
        );
      }
    });

    it.each([{}, { verdict: "block" }] as const)(
      "pages both ways with cursors, filtered by %o",
      async (filter) => {
        const { store, log } = await createFilledStore();
        for (const newest of [false, true]) {
          const seen: string[] = [];
          let page = await store.events({ ...filter, newest, limit: 256 });
          while (page.length > 0) {
            seen.splice(newest ? 0 : seen.length, 0, ...getTexts(page));
            const from = newest ? { before: page[0]?.cursor } : { after: page.at(-1)?.cursor };
            page = await store.events({ ...filter, ...from, newest, limit: 256 });
          }
          expect(seen).toEqual(getTexts(filterEvents(log, filter)));
        }
        const all = await listAllEvents(store);
        const between = { ...filter, after: all[1000]?.cursor, before: all[2100]?.cursor, limit: 5000 };
        expect(getTexts(await store.events(between))).toEqual(
          getTexts(filterEvents(log.slice(1001, 2100), filter)),
        );
      },
    );

    it.each(["", "nonsense", "-1", "1e3", "1 OR 1=1", "9".repeat(40)])(
      "rejects the cursor %j",
      async (cursor) => {
        const store = await open();
        await expect(store.events({ after: cursor, limit: 1 })).rejects.toBeInstanceOf(RequestError);
        await expect(store.events({ before: cursor, limit: 1 })).rejects.toBeInstanceOf(RequestError);
      },
    );

    it("tallies by the hour, exactly at a range's edges", async () => {
      const { store, log } = await createFilledStore();
      await expectTallies(store, log);
    });

    it("prunes a chain's leading events only, and omits them from queries and tallies", async () => {
      const { store, log } = await createFilledStore();
      const all = await listAllEvents(store);
      const before = START + 4 * HOUR;
      const count = log.findIndex(({ time }) => time >= before);
      await recordEvents(store, [createEventDraft({ time: START })]);
      const remaining = [...log.slice(count), createEventDraft({ time: START })];

      expect(await store.prune(before)).toEqual({ events: count, entries: 0 });
      const { chain, seq, hash } = all[count - 1] ?? {};
      expect(await store.anchors()).toEqual([{ chain, seq, hash }]);
      expect(getTexts(await listAllEvents(store))).toEqual(getTexts(remaining));
      expect(getTexts(await store.events({ user: "alice", limit: 5000 }))).toEqual(
        getTexts(filterEvents(remaining, { user: "alice" })),
      );
      await expectTallies(store, remaining);
      expect(await store.prune(before)).toEqual({ events: 0, entries: 0 });
    });

    it("continues from a cursor after everything up to it was pruned", async () => {
      const store = await open();
      await recordEvents(
        store,
        times(3, () => createEventDraft()),
      );
      const after = (await listAllEvents(store)).at(-1)?.cursor;
      await store.prune(START + 1);
      await recordEvents(store, [createEventDraft({ call: "later" })]);
      expect(await store.events({ after, limit: 5 })).toMatchObject([{ call: "later" }]);
    });
  });
}
