import type { Retention, Store, Transaction } from "@checkrein/core/store";
import { describe, expect, it } from "vitest";
import { createEventDraft, HOUR, listAllEvents, readEntry, START, times } from "./helpers.ts";

export function increment(tx: Transaction, key: string): number {
  const count = (tx.get<number>(key) ?? 0) + 1;
  tx.set(key, count, "always");
  return count;
}

async function setKeys(store: Store, keys: string[]): Promise<void> {
  await store.transact((tx) => {
    for (const key of keys) tx.set(key, { key }, "always");
  });
}

export function describeEntries(open: () => Promise<Store>): void {
  describe("transactions", () => {
    it("returns every type of JSON value unchanged", async () => {
      const store = await open();
      const values = [
        null,
        false,
        0,
        0.1,
        1e21,
        "",
        "007",
        "a\0b",
        "\ud800",
        "é😀'\\",
        [],
        { b: 1, a: [{}] },
      ];
      const all = [...values, JSON.parse('{"__proto__":1}'), "x".repeat(2 ** 21)];
      await store.transact((tx) => {
        for (const [index, value] of all.entries()) tx.set(`v/${index}`, value, "always");
      });
      expect(await store.transact((tx) => all.map((_, index) => tx.get(`v/${index}`)))).toEqual(all);
      expect(await readEntry(store, "v/absent")).toBeUndefined();
    });

    it("distinguishes keys that a database might compare as equal", async () => {
      const store = await open();
      const keys = ["7", "07", "7.0", "a", "A", "a ", "\u00e9", "e\u0301", "'; --", "😀", "k".repeat(999)];
      await setKeys(store, keys);
      expect(await store.transact((tx) => keys.map((key) => tx.get(key)))).toEqual(
        keys.map((key) => ({ key })),
      );
    });

    it("sees its own writes and deletions", async () => {
      const store = await open();
      await setKeys(store, ["old"]);
      const seen = await store.transact((tx) => {
        tx.set("new", 1, "always");
        tx.delete("old");
        tx.delete("never-set");
        return [tx.get("new"), tx.get("old")];
      });
      expect(seen).toEqual([1, undefined]);
      expect(await readEntry(store, "old")).toBeUndefined();
    });

    it("uses the `now` argument, or else its own clock", async () => {
      const store = await open();
      const [given, zero, own] = await Promise.all(
        [5, 0, undefined].map(async (now) => store.transact((tx) => tx.now, now)),
      );
      expect([given, zero]).toEqual([5, 0]);
      expect(Math.abs((own as number) - Date.now())).toBeLessThan(60_000);
    });

    it("loses no update among concurrent transactions on one key", async () => {
      const store = await open();
      const counts = await Promise.all(times(1500, async () => store.transact((tx) => increment(tx, "n"))));
      expect(counts.sort((a, b) => a - b)).toEqual(times(1500, (index) => index + 1));
      expect(await readEntry(store, "n")).toBe(1500);
    });

    it("follows a key that is named by another key's value", async () => {
      const store = await open();
      await store.transact((tx) => {
        for (let step = 0; step < 4; step++) tx.set(`step/${step}`, `step/${step + 1}`, "always");
      });
      const last = await store.transact((tx) => {
        let key = "step/0";
        for (let next = tx.get<string>(key); next; next = tx.get<string>(key)) key = next;
        return key;
      });
      expect(last).toBe("step/4");
    });

    it("rolls back a transaction that throws, and commits the others in its batch", async () => {
      const store = await open();
      const error = new Error("decide failed");
      const outcomes = await Promise.allSettled(
        times(9, async (index) =>
          store.transact((tx) => {
            increment(tx, "n");
            tx.record(createEventDraft({ call: `${index}` }));
            if (index % 3 === 1) throw error;
          }),
        ),
      );
      const failures = outcomes.filter(({ status }) => status === "rejected");
      expect(failures).toEqual(times(3, () => ({ status: "rejected", reason: error })));
      expect(await readEntry(store, "n")).toBe(6);
      const events = await listAllEvents(store);
      expect(events.map(({ call }) => call).sort()).toEqual(["0", "2", "3", "5", "6", "8"]);
    });
  });

  describe("listing", () => {
    const matchingKeys = ["a_%/1", "a_%/10", "a_%/2", "a_%/B", "a_%/a", "a_%/a/b", "a_%/é", "a_%/😀"];
    const otherKeys = ["a_%", "a_%.", "a_%0", "ab%/1", "A_%/1", "a_x/1"];

    it("lists exactly the entries under a prefix in a transaction", async () => {
      const store = await open();
      await setKeys(store, [...matchingKeys, ...otherKeys, "a_%/gone"]);
      await store.transact((tx) => tx.delete("a_%/gone"));
      const listed = await store.transact((tx) => tx.list("a_%/"));
      expect(Object.fromEntries(listed)).toEqual(
        Object.fromEntries(matchingKeys.map((key) => [key, { key }])),
      );
    });

    it("pages in key order", async () => {
      const store = await open();
      await setKeys(store, [...otherKeys, ...matchingKeys.toReversed()]);
      expect(await store.list("a_%/", { limit: 3 })).toEqual(
        matchingKeys.slice(0, 3).map((key) => [key, { key }]),
      );
      const rest = await store.list("a_%/", { after: matchingKeys[2], limit: 100 });
      expect(rest.map(([key]) => key)).toEqual(matchingKeys.slice(3));
      expect(await store.list("a_%/", { after: "A", limit: 100 })).toHaveLength(matchingKeys.length);
      expect(await store.list("nothing/", { limit: 5 })).toEqual([]);
    });

    it("ends a page no earlier than at the entry that reaches `maxLength`", async () => {
      const store = await open();
      await setKeys(store, ["a/1", "a/2", "a/3"]);
      const page = await store.list("a/", { limit: 3, maxLength: '{"key":"a/1"}'.length + 1 });
      expect(page.slice(0, 2).map(([key]) => key)).toEqual(["a/1", "a/2"]);
      expect(await store.list("a/", { limit: 3, maxLength: 1 })).not.toEqual([]);
    });
  });

  it("prunes only the entries whose retention allows it", async () => {
    const store = await open();
    const cutoff = START + HOUR;
    const write = async (key: string, retention: Retention, now = START): Promise<void> =>
      store.transact((tx) => tx.set(`e/${key}`, 1, retention), now);
    await write("always", "always");
    await write("while-room", "while-room");
    await write("old", "until-pruned");
    await write("new", "until-pruned", cutoff);
    await write("rewritten", "until-pruned");
    await write("rewritten", "until-pruned", cutoff);
    await write("expired", cutoff - 1);
    await write("unexpired", cutoff);
    await write("promoted", cutoff - 1);
    await write("promoted", "always");

    expect(await store.prune(cutoff)).toEqual({ events: 0, entries: 2 });
    const remaining = await store.list("e/", { limit: 100 });
    expect(remaining.map(([key]) => key.slice(2))).toEqual([
      "always",
      "new",
      "promoted",
      "rewritten",
      "unexpired",
      "while-room",
    ]);
    expect(await readEntry(store, "e/old")).toBeUndefined();
  });
}
