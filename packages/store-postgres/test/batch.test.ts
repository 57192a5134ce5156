import { createAdmin, createGuard, definePolicy } from "@checkrein/core";
import { isPostgresMissing, runSql } from "@checkrein/testing/postgres";
import { createEventDraft, times } from "@checkrein/testing/store";
import { beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { holdLock, increment, openStore, useServer } from "./helpers.ts";

describe.skipIf(isPostgresMissing())("a batch", () => {
  const server = useServer();
  let url: string;
  let schemaCount = 0;
  beforeAll(async () => {
    url = await server.createDatabase();
  });

  async function openStores() {
    const options = { schema: `store_${schemaCount++}`, timeoutMs: 30_000 };
    return [await openStore(url, options), await openStore(url, options), options.schema];
  }

  const incrementWithEvent = (store, key, fields) =>
    store.transact((tx) => {
      tx.record(createEventDraft({ call: key, ...fields }));
      return increment(tx, key);
    });

  it("commits the calls that guessed right, and runs only the others again", async () => {
    const [store, other] = await openStores();
    const keys = ["a", "stale", "b", "stale", "c"];
    await Promise.all(keys.map((key) => incrementWithEvent(store, key)));
    await incrementWithEvent(other, "stale");
    const decisions = keys.map((key) =>
      vi.fn((tx) => {
        tx.record(createEventDraft({ call: key }));
        return increment(tx, key);
      }),
    );
    expect(await Promise.all(decisions.map((decide) => store.transact(decide)))).toEqual([2, 4, 2, 5, 2]);
    expect(decisions.map(({ mock }) => mock.calls.length)).toEqual([1, 2, 1, 2, 1]);
    expect(await createAdmin({ store }).verify()).toMatchObject({ ok: true, events: 11 });
  });

  it("decides again if the decision's time is outdated when it gets a connection", async () => {
    const [store] = await openStores();
    const decisionTimes = [];
    const committedTime = await store.transact((tx) => {
      // Delays the step between the decision and its round trip, as a wait for a connection does.
      if (decisionTimes.push(tx.now) === 1)
        queueMicrotask(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100));
      tx.set("time", tx.now, "always");
      return tx.now;
    });
    expect(committedTime).toBeGreaterThan(decisionTimes[0] + 1000);
  });

  it("settles no call on an outdated value, even one that only reads, lists or throws", async () => {
    const [store, other] = await openStores();
    const readAll = () =>
      Promise.allSettled([
        store.transact((tx) => tx.get("t/a")),
        store.transact((tx) => tx.list("t/").length),
        store.transact((tx) => tx.get("t/a").toFixed()),
      ]);
    expect((await readAll()).map(({ value }) => value)).toEqual([undefined, 0, undefined]);
    await other.transact((tx) => tx.set("t/a", 7, "always"));
    expect((await readAll()).map(({ value }) => value)).toEqual([7, 1, "7"]);
  });

  it("commits no decision that was made with a wrong estimate of the server's clock", async () => {
    const [store] = await openStores();
    const getRealTime = performance.now.bind(performance);
    const clock = vi.spyOn(performance, "now");
    onTestFinished(() => clock.mockRestore());
    // The first step makes the estimate lead, and the second makes it lag.
    for (const step of [3_600_000, 0]) {
      clock.mockImplementation(() => getRealTime() + step);
      expect(Math.abs((await store.transact((tx) => tx.now)) - Date.now())).toBeLessThan(600_000);
    }
  });

  it("finishes its other calls before one that needs many round trips", async () => {
    const [store, other] = await openStores();
    await other.transact((tx) => times(20, (step) => tx.set(`step-${step}`, `step-${step + 1}`, "always")));
    let stepCount = 0;
    const slow = store.transact((tx) => {
      stepCount = 0;
      for (let key = "step-0"; key; key = tx.get(key)) stepCount++;
    });
    await Promise.all(times(10, (index) => incrementWithEvent(store, `key-${index}`)));
    expect(stepCount).toBeLessThan(6);
    await slow;
    expect(stepCount).toBe(21);
  });

  it("fails only the call whose event the server rejects, or whose entry is corrupt", async () => {
    const [store, , schema] = await openStores();
    await runSql(url, `insert into ${schema}.entries values ('key-6', '{', null, false)`);
    const outcomes = await Promise.allSettled(
      times(8, (index) => incrementWithEvent(store, `key-${index}`, index === 3 ? { type: undefined } : {})),
    );
    expect(outcomes.map(({ value, reason }) => value ?? reason.message)).toEqual(
      times(8, () => 1)
        .with(3, expect.stringContaining("23502"))
        .with(6, expect.stringContaining("not JSON")),
    );
    expect(await store.events({ limit: 9 })).toHaveLength(6);
  });

  it("reads more keys than the server's lock table holds, and still waits for their writer", async () => {
    const [store, other, schema] = await openStores();
    const countEntries = (count) =>
      store.transact((tx) => times(count, (index) => tx.get(`t/${index}`)).filter(Boolean).length);
    await other.transact((tx) => tx.set("t/19999", 1, "always"));
    expect(await countEntries(20_000)).toBe(1);

    const writer = await holdLock(
      url,
      `set local search_path = ${schema}; select pg_advisory_xact_lock_shared(lock_id('t/'));
      insert into entries values ('t/5', '1', null, false)`,
    );
    const counting = countEntries(200);
    await expect
      .poll(
        () =>
          runSql(
            url,
            "select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'",
          ),
        { timeout: 20_000 },
      )
      .toHaveLength(1);
    await writer.release();
    expect(await counting).toBe(1);
  });

  it("allows no write skew between a reader of many keys and a writer of one", async () => {
    const [store, other] = await openStores();
    for (let round = 0; round < 10; round++) {
      const claim = (writer, key, readKeys) =>
        writer.transact((tx) => {
          if (readKeys.filter((each) => tx.get(each)).length > 0) return 0;
          tx.set(key, true, "always");
          return 1;
        });
      const claims = await Promise.all([
        claim(
          store,
          `flag-${round}`,
          times(101, (index) => `${round}/${index}`),
        ),
        claim(other, `${round}/7`, [`flag-${round}`]),
      ]);
      expect(claims.sort()).toEqual([0, 1]);
    }
  });

  it("commits a large call alone, while other calls keep arriving", async () => {
    const [store, , schema] = await openStores();
    let isDone = false;
    const load = times(40, async (index) => {
      for (let step = 0; !isDone; step++)
        await store.transact((tx) => increment(tx, `key-${index}`), undefined, {
          isCompletion: step % 2 === 1,
        });
    });
    const large = store.transact((tx) => {
      tx.set("large", "x".repeat(2 ** 21), "always");
    });
    await large.finally(() => {
      isDone = true;
    });
    await Promise.all(load);
    const sameCommit = `select key from ${schema}.entries where xmin = (select xmin from ${schema}.entries where key = 'large')`;
    expect(await runSql(url, sameCommit)).toEqual([{ key: "large" }]);
  });

  it("takes a completion before the decisions that were queued earlier", async () => {
    const [store] = await openStores();
    const decisions = times(400, () => store.transact((tx) => increment(tx, "n")));
    expect(await store.transact((tx) => increment(tx, "n"), undefined, { isCompletion: true })).toBeLessThan(
      130,
    );
    await Promise.all(decisions);
  });

  it("withholds no result when two stores share five connections", async () => {
    const role = `limited_${Date.now()}`;
    await runSql(
      url,
      `create role ${role} login password 'limited-secret' connection limit 5; create schema authorization ${role}`,
    );
    const limitedUrl = Object.assign(new URL(url), { username: role, password: "limited-secret" }).href;
    const limits = [{ name: "calls", by: "user", max: 1000 }];
    const policy = definePolicy({
      version: 1,
      agents: { clerk: { declared_tools: { refund: { limits } } } },
    });
    const stores = await Promise.all(
      times(2, () => openStore(limitedUrl, { schema: role, timeoutMs: 30_000 })),
    );
    // One store's queries take every connection that is left.
    await Promise.all(times(4, () => stores[0].tally({})));

    const guards = stores.map((store) => createGuard({ policy, store }));
    const verdicts = await Promise.all(
      times(48, async (caller) => {
        const results = [];
        for (let step = 0; step < 10; step++) {
          const call = { tool: "refund", args: {}, user: `user-${(caller + step) % 7}` };
          results.push((await guards[caller % 2].run(call, () => "done")).verdict);
        }
        return results;
      }),
    );
    expect(verdicts.flat()).toEqual(times(480, () => "allow"));
    expect(await createAdmin({ store: stores[1] }).verify()).toMatchObject({ ok: true, events: 960 });
  });
});
