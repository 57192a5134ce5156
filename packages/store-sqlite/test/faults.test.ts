import { setTimeout } from "node:timers/promises";
import { createAdmin } from "@checkrein/core";
import { UnavailableError } from "@checkrein/core/store";
import { createEventDraft, recordEvents, times } from "@checkrein/testing/store";
import Database from "better-sqlite3";
import { describe, expect, it, vi } from "vitest";
import { sqliteStore } from "../src/index.ts";
import { connect, createTempPath, openStore } from "./helpers.ts";

async function openWithConnection(path: string) {
  const pragma = vi.spyOn(Database.prototype, "pragma");
  const store = await openStore(path);
  const db = pragma.mock.contexts[0] as Database.Database;
  pragma.mockRestore();
  return { store, db };
}

it("syncs every commit to a write-ahead log, and never waits inside SQLite", async () => {
  const { db } = await openWithConnection(createTempPath());
  const settings = ["journal_mode", "synchronous", "busy_timeout"].map((name) =>
    db.pragma(name, { simple: true }),
  );
  expect(settings).toEqual(["wal", 2, 0]);
});

it("batches concurrent calls into shared commits", async () => {
  const path = createTempPath();
  const store = await openStore(path);
  const count = connect(path).prepare("SELECT count(*) FROM events").pluck();
  const seen = await Promise.all(
    times(64, () => recordEvents(store, [createEventDraft()]).then(() => count.get())),
  );
  expect(seen).toEqual(times(64, () => 64));
});

it("lists the writes of earlier transactions in the same batch", async () => {
  const store = await openStore(createTempPath());
  await store.transact((tx) => tx.set("p/old", 1, "always"));
  const [, , listed] = await Promise.all([
    store.transact((tx) => tx.set("p/new", 2, "always")),
    store.transact((tx) => tx.delete("p/old")),
    store.transact((tx) => tx.list("p/")),
  ]);
  expect(listed).toEqual([["p/new", 2]]);
});

it("fails only the transaction whose data cannot be stored", async () => {
  const store = await openStore(createTempPath());
  const outcomes = await Promise.allSettled([
    recordEvents(store, [createEventDraft()]),
    store.transact((tx) => tx.set("n", 1n, "always")),
    recordEvents(store, [createEventDraft({ time: Number.NaN })]),
    recordEvents(store, [createEventDraft()]),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "rejected", "fulfilled"]);
  expect(await createAdmin({ store }).verify()).toMatchObject({ ok: true, events: 2 });
});

it("reports a full disk, loses nothing, and recovers", async () => {
  const { store, db } = await openWithConnection(createTempPath());
  await store.transact((tx) => tx.set("n", 1, "always"));
  await recordEvents(store, [createEventDraft()]);
  db.pragma("max_page_count = 30");
  const oversized = store.transact((tx) => {
    tx.set("n", 2, "always");
    for (const event of times(1100, () => createEventDraft({ tool: "new" }))) tx.record(event);
  });
  await expect(oversized).rejects.toEqual(new UnavailableError("the store's disk is full"));
  expect(await store.transact((tx) => tx.get("n"))).toBe(1);

  db.pragma("max_page_count = 100000");
  await recordEvents(
    store,
    times(1100, () => createEventDraft({ tool: "new" })),
  );
  expect(await createAdmin({ store }).verify()).toMatchObject({ ok: true, events: 1101 });
});

describe("while another connection holds the lock", () => {
  it("does not block the event loop or readers, and commits afterwards", async () => {
    const path = createTempPath();
    const store = await openStore(path, { lockTimeoutMs: 50_000 });
    const other = connect(path).exec("BEGIN IMMEDIATE");
    const waiting = recordEvents(store, [createEventDraft()]);
    await setTimeout(30);
    expect(await (await openStore(path)).events({ limit: 1 })).toEqual([]);
    other.exec("COMMIT");
    await waiting;
    expect(await store.events({ limit: 5 })).toHaveLength(1);
  });

  it("times out with a reason, and never commits the transaction later", async () => {
    const path = createTempPath();
    const store = await openStore(path, { lockTimeoutMs: 30 });
    const other = connect(path).exec("BEGIN IMMEDIATE");
    await expect(recordEvents(store, [createEventDraft({ call: "late" })])).rejects.toThrow(
      /stayed locked .* 30 ms/,
    );
    other.exec("COMMIT");
    await recordEvents(store, [createEventDraft({ call: "next" })]);
    expect(await store.events({ limit: 5 })).toMatchObject([{ call: "next", seq: 1 }]);
  });

  it("waits to initialize a new file, for a bounded time", async () => {
    const path = createTempPath();
    const other = connect(path).exec("BEGIN EXCLUSIVE");
    await expect(sqliteStore(path, { lockTimeoutMs: 30 })).rejects.toBeInstanceOf(UnavailableError);
    const opening = openStore(path, { lockTimeoutMs: 50_000 });
    await setTimeout(30);
    other.exec("ROLLBACK");
    expect(await (await opening).events({ limit: 1 })).toEqual([]);
  });
});

describe("the index", () => {
  it("covers blocks that several writers filled", async () => {
    const path = createTempPath();
    const [first, second] = [await openStore(path), await openStore(path)];
    for (let round = 0; round < 8; round++) {
      await recordEvents(
        round % 2 ? first : second,
        times(300, (n) => createEventDraft({ user: `u${n}`, tool: `t${round}` })),
      );
    }
    expect(await first.events({ user: "u7", limit: 100 })).toMatchObject(
      times(8, (n) => ({ tool: `t${n}` })),
    );
    expect((await second.tally({})).map(({ count }) => count)).toEqual(times(8, () => 300));
    expect(await createAdmin({ store: first }).verify()).toMatchObject({ ok: true, events: 2400 });
  });

  it("distinguishes two names with one fingerprint", async () => {
    const store = await openStore(createTempPath());
    await recordEvents(
      store,
      times(1100, (n) => createEventDraft({ user: n === 5 ? "costarring" : "liquid" })),
    );
    expect(await store.events({ user: "costarring", limit: 5 })).toMatchObject([{ seq: 6 }]);
  });

  it.each([
    "UPDATE blocks SET user = zeroblob(length(user))",
    "UPDATE blocks SET time = x''",
    "UPDATE blocks SET latest = 0",
    "UPDATE blocks SET earliest = 'text'",
    "UPDATE blocks SET earliest = x'30'",
    "UPDATE kinds SET verdict = 'allow'",
    "DELETE FROM blocks WHERE block = 0",
  ])("cannot hide an event without failing verification: %s", async (edit) => {
    const path = createTempPath();
    const store = await openStore(path);
    await recordEvents(
      store,
      times(2100, () => createEventDraft({ user: "alice", verdict: "block" })),
    );
    connect(path).exec(edit);
    expect(await createAdmin({ store }).verify()).toMatchObject({
      ok: false,
      problem: { kind: "edited", seq: 1 },
    });
  });

  it("searches an event whose text was changed to a BLOB, which has the same hash", async () => {
    const path = createTempPath();
    const store = await openStore(path);
    await recordEvents(store, [createEventDraft({ args: { order: "O-1001" } })]);
    connect(path).exec("UPDATE events SET text = CAST(text AS BLOB)");
    expect(await createAdmin({ store }).events({ search: "O-1001" })).toHaveLength(1);
  });
});

it("runs transactions during a prune", async () => {
  const store = await openStore(createTempPath());
  await recordEvents(
    store,
    times(5000, () => createEventDraft({ time: 1 })),
  );
  const pruning = store.prune(2);
  await recordEvents(store, [createEventDraft()]);
  expect(await store.events({ until: 2, limit: 1 })).toHaveLength(1);
  expect(await pruning).toEqual({ events: 5000, entries: 0 });
  expect(await createAdmin({ store }).verify()).toMatchObject({ ok: true, events: 1 });
});
