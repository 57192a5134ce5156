import { setImmediate } from "node:timers/promises";
import { memoryStore } from "@checkrein/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { createInlineStore } from "../../src/jobs/inline-store.ts";
import { KeyLocks } from "../../src/jobs/key-locks.ts";
import { TransactionHost } from "../../src/workers/transaction-host.ts";

const createHost = (transact, locks = new KeyLocks()) =>
  new TransactionHost({ transact, locks, isCheck: true, isPolicyActive: () => true });

test("a commit with a stale read writes nothing, and its key is then locked until the next commit", async () => {
  const store = memoryStore();
  const locks = new KeyLocks();
  const host = createHost((decide) => store.transact(decide, 0), locks);
  const increment = () =>
    createInlineStore(store, store.list, locks).transact((tx) =>
      tx.set("n", (tx.get<number>("n") ?? 0) + 1, "always"),
    );
  const getCount = () => store.transact((tx) => tx.get("n"));
  const read = JSON.stringify(["get", "n"]);
  const commit = (json: string) =>
    host.commit({ reads: [read], writes: [{ key: "n", json, retention: "always" }], events: [] });

  await host.begin();
  expect(await host.read(read)).toBeUndefined();
  await increment();
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const snapshot = await commit("10").finally(vi.useRealTimers);
  expect(snapshot?.results.get(read)).toBe("1");
  const postponed = increment();
  expect(getCount()).toBe(1);
  expect(await commit("11")).toBeUndefined();
  await postponed;
  expect(getCount()).toBe(12);
});

test.each([
  ["decision", 300, 0],
  ["store", 0, 300],
])(
  "with a slow %s, the third run is dated ahead, and commits at that time",
  async (_, decisionMs, storeMs) => {
    const store = memoryStore();
    let time = 0;
    const spy = vi.spyOn(performance, "now").mockImplementation(() => time);
    onTestFinished(() => spy.mockRestore());
    const host = createHost((decide) => {
      time += storeMs;
      return store.transact(decide, time);
    });
    const dates = [];
    for (let snapshot = await host.begin(); snapshot; ) {
      dates.push(snapshot.now);
      time += decisionMs;
      const writes = [{ key: "date", json: String(snapshot.now), retention: "always" }];
      snapshot = await host.commit({ reads: [], writes, events: [] });
    }
    expect(dates).toHaveLength(3);
    expect(Math.abs(store.transact((tx) => tx.get("date")) - time)).toBeLessThan(100);
  },
);

test("a check that writes nothing, such as a chunk of a result, is decided again if it is late", async () => {
  const store = memoryStore();
  let time = 0;
  const host = createHost((decide) => store.transact(decide, time));
  const commit = () => host.commit({ reads: [], writes: [], events: [] });
  await host.begin();
  time = 1000;
  expect(await commit()).toMatchObject({ now: 1000 });
  expect(await commit()).toBeUndefined();
});

test("a check waits for only one run of a late decision, and does not invalidate the next run", async () => {
  const store = memoryStore();
  const locks = new KeyLocks();
  let time = 0;
  const host = createHost((decide) => store.transact(decide, time), locks);
  // As in a database, a transaction starts some time after it is requested.
  const slowStore = {
    ...store,
    transact: (decide) => setImmediate().then(() => store.transact(decide, time)),
  };
  const increment = () =>
    createInlineStore(slowStore, store.list, locks).transact((tx) =>
      tx.set("n", (tx.get<number>("n") ?? 0) + 1, "always"),
    );
  const read = JSON.stringify(["get", "n"]);
  const commit = () =>
    host.commit({ reads: [read], writes: [{ key: "n", json: "10", retention: "always" }], events: [] });

  await host.begin();
  await host.read(read);
  await increment();
  await commit();
  const postponed = increment();
  time += 1000;
  expect((await commit())?.results.get(read)).toBe("2");
  await postponed;
  expect(await commit()).toBeUndefined();
});
