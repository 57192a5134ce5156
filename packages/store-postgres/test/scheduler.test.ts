import { UnavailableError } from "@checkrein/core/store";
import { isPostgresMissing, runSql } from "@checkrein/testing/postgres";
import { createEventDraft, recordEvents, times } from "@checkrein/testing/store";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { holdLock, increment, openStore, useServer } from "./helpers.ts";

const DAY = 86_400_000;
const LONG_TIMEOUT = { timeoutMs: 30_000 };

describe.skipIf(isPostgresMissing())("a shared PostgreSQL store", () => {
  const server = useServer();

  async function openStores(count) {
    const url = await server.createDatabase();
    return { url, stores: await Promise.all(times(count, () => openStore(url, LONG_TIMEOUT))) };
  }

  const waitForLockWaiters = (url, count = 1) =>
    expect
      .poll(
        async () =>
          (
            await runSql(
              url,
              "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'",
            )
          ).length,
        { timeout: 20_000 },
      )
      .toBeGreaterThanOrEqual(count);

  describe("locks", () => {
    it.each([
      ["its advisory lock", "select pg_advisory_xact_lock(lock_id('held'))"],
      ["its row", "select from entries where key = 'held' for update"],
    ])("commits other keys while a session locks one key by %s", async (_, statement) => {
      const { url, stores } = await openStores(1);
      const call = (key) => stores[0].transact((tx) => tx.get("kill") ?? increment(tx, key));
      await call("held");
      const holder = await holdLock(url, statement);

      let settledCount = 0;
      const waiting = times(40, () => call("held").finally(() => settledCount++));
      expect(await Promise.all(times(40, (index) => call(`other/${index}`)))).toEqual(times(40, () => 1));
      await waitForLockWaiters(url);
      expect([await call("other/0"), settledCount]).toEqual([2, 0]);

      await holder.release();
      expect(Math.max(...(await Promise.all(waiting)))).toBe(41);
    });

    it("commits other keys when more keys are locked than it has connections", async () => {
      const { url, stores } = await openStores(1);
      const call = (key) => stores[0].transact((tx) => increment(tx, key));
      const holder = await holdLock(
        url,
        "select pg_advisory_xact_lock(lock_id('k' || generate_series(0, 19)))",
      );
      const waiting = times(20, (index) => call(`k${index}`));
      await waitForLockWaiters(url, 4);
      expect(await call("free")).toBe(1);
      await holder.release();
      expect(await Promise.all(waiting)).toEqual(times(20, () => 1));
    });

    it("allows no write skew over absent keys", async () => {
      const { stores } = await openStores(2);
      const claim = (side, round) =>
        stores[side].transact((tx) => {
          if (tx.get(`${round}/${1 - side}`)) return 0;
          tx.set(`${round}/${side}`, true, "always");
          return 1;
        });
      for (let round = 0; round < 40; round++) {
        expect((await Promise.all([claim(0, round), claim(1, round)])).sort()).toEqual([0, 1]);
      }
    });

    it("finishes transfers that cross the same few keys in every order", async () => {
      const { stores } = await openStores(4);
      const transfer = (store, from, to) =>
        store.transact((tx) => {
          tx.set(`a/${from}`, (tx.get(`a/${from}`) ?? 0) - 1, "always");
          tx.set(`a/${to}`, (tx.get(`a/${to}`) ?? 0) + 1, "always");
          tx.record(createEventDraft());
        });
      await Promise.all(
        times(32, async (worker) => {
          for (let step = 0; step < 10; step++) {
            await transfer(stores[worker % 4], (worker + step) % 5, (worker + step + 1 + (worker % 3)) % 5);
          }
        }),
      );
      expect((await stores[0].list("a/", { limit: 9 })).map(([, balance]) => balance)).toEqual([
        0, 0, 0, 0, 0,
      ]);
      expect(await stores[0].events({ limit: 999 })).toHaveLength(320);
    });

    it("starves neither a writer of the hot key nor a writer of the key that all read", async () => {
      const { stores } = await openStores(3);
      const load = times(48, async (worker) => {
        while (await stores[worker % 2].transact((tx) => !tx.get("kill") && increment(tx, "hot")));
      });
      for (let turn = 0; turn < 20; turn++) await stores[2].transact((tx) => increment(tx, "hot"));
      const atKill = await stores[2].transact((tx) => {
        tx.set("kill", true, "always");
        return tx.get("hot");
      });
      await Promise.all(load);
      expect(await stores[0].transact((tx) => tx.get("hot"))).toBe(atKill);
    });

    it("batches concurrent calls into shared commits", async () => {
      const { url, stores } = await openStores(1);
      await Promise.all(times(64, () => recordEvents(stores[0], [createEventDraft()])));
      expect(await runSql(url, "select distinct xmin::text from checkrein.events")).toHaveLength(2);
    });

    it("fails only the call that has an invalid key or value", async () => {
      const { stores } = await openStores(1);
      const writes = [
        ["a\0", 1],
        ["\ud800", 1],
        ["é".repeat(500), 1],
        ["big", 1n],
        ["none", undefined],
        ["😀", 1],
      ];
      const outcomes = await Promise.allSettled(
        writes.map(([key, value]) => stores[0].transact((tx) => tx.set(key, value, "always"))),
      );
      expect(outcomes.map(({ status }) => status)).toEqual([...times(5, () => "rejected"), "fulfilled"]);
    });

    it.each([
      ["a key", "select pg_advisory_xact_lock(lock_id('n'))"],
      ["the entries", "lock table entries"],
      ["the log", "lock table events"],
    ])("fails a call while %s stays locked, and writes none of it", async (_, statement) => {
      const { url, stores } = await openStores(1);
      const shortTimeoutStore = await openStore(url, { timeoutMs: 1500 });
      const call = (store) =>
        store.transact((tx) => {
          tx.record(createEventDraft());
          return increment(tx, "n");
        });
      const holder = await holdLock(url, statement);
      const error = await call(shortTimeoutStore).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(UnavailableError);
      expect(error.message).toMatch(/locked|in time/);
      await holder.release();
      expect(await call(stores[0])).toBe(1);
    });
  });

  describe("time", () => {
    it("is the database's, for decisions and for pruning", async () => {
      const { stores } = await openStores(1);
      const [store] = stores;
      const real = Date.now();
      await store.transact((tx) => {
        tx.set("charge/live", 1, tx.now + DAY);
        tx.set("charge/spent", 1, tx.now - 1);
      });
      const clock = vi.spyOn(Date, "now").mockReturnValue(real + 30 * DAY);
      onTestFinished(() => clock.mockRestore());
      expect(Math.abs((await store.transact((tx) => tx.now)) - real)).toBeLessThan(DAY / 24);
      await store.prune(Date.now());
      expect(await store.list("charge/", { limit: 5 })).toEqual([["charge/live", 1]]);
    });

    it("prunes more entries than fit in one step", async () => {
      const { stores } = await openStores(1);
      const write = (index) => (tx) => tx.set(`e/${index}`, 1, index % 10 ? "until-pruned" : "always");
      await Promise.all(times(4500, (index) => stores[0].transact(write(index), 1)));
      expect(await stores[0].prune(2)).toEqual({ events: 0, entries: 4050 });
    });
  });

  describe("the log", () => {
    it("returns no cursor past an uncommitted event", async () => {
      const { url, stores } = await openStores(2);
      await runSql(
        url,
        `create function checkrein.stall() returns trigger language plpgsql
          as 'begin perform pg_advisory_xact_lock(1); return null; end';
        create constraint trigger stall after insert on checkrein.events initially deferred
          for each row when (new.call = 'late') execute function checkrein.stall()`,
      );
      const holder = await holdLock(url, "select pg_advisory_xact_lock(1)");
      const late = recordEvents(stores[0], [createEventDraft({ call: "late" })]);
      await waitForLockWaiters(url);
      await recordEvents(stores[1], [createEventDraft({ call: "prompt" })]);
      const reading = stores[1].events({ limit: 9 });
      await waitForLockWaiters(url, 2);
      await recordEvents(stores[1], [createEventDraft({ call: "while reading" })]);
      await holder.release();
      await late;

      const page = await reading;
      const rest = await stores[1].events({ after: page.at(-1).cursor, limit: 9 });
      expect([...page, ...rest].map(({ call }) => call)).toEqual(["late", "prompt", "while reading"]);
    });

    it("shows an event at once while an unrelated transaction stays open", async () => {
      const { url, stores } = await openStores(1);
      await holdLock(url, "create table public.unrelated as select 1");
      await recordEvents(stores[0], [createEventDraft({ call: "new" })]);
      expect(await stores[0].events({ limit: 9 })).toMatchObject([{ call: "new" }]);
    });

    it("distinguishes long names with a common prefix, and names that need escaping", async () => {
      const { stores } = await openStores(1);
      const long = times(5000, (index) => String.fromCodePoint(0x4e00 + ((index * 7919) % 20_000))).join("");
      const names = [
        `${long}a`,
        `${long}b`,
        long.slice(0, 200),
        "a\0",
        "a\\u0000",
        "\ud800",
        "\ufffd",
        "NULL",
      ];
      await recordEvents(
        stores[0],
        names.map((name) => createEventDraft({ user: name, tool: name })),
      );
      for (const user of names) expect(await stores[0].events({ user, limit: 9 })).toMatchObject([{ user }]);
      expect((await stores[0].tally({})).map(({ tool }) => tool).sort()).toEqual(names.toSorted());
    });
  });
});
