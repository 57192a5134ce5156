import { createEventDraft } from "@checkrein/testing/store";
import { expect, it, onTestFinished, vi } from "vitest";
import { decodeMarker, SELECT_MARKER } from "../src/marker.ts";
import { connect, createTempPath, disableRandomUpdates, openStore } from "./helpers.ts";

const getValue = (store, key) => store.transact((tx) => tx.get(key));
const setValue = (store, key, value) => store.transact((tx) => tx.set(key, value, "always"));

it("runs one statement for each write, and six for the transaction", async () => {
  disableRandomUpdates();
  const path = createTempPath();
  const store = await openStore(path);
  const charge = (call) =>
    store.transact((tx) => {
      tx.set("total", (tx.get("total") ?? 0) + 1, "always");
      tx.set(call, true, "always");
      tx.record(createEventDraft());
    });
  await charge("first");
  const statementPrototype = Object.getPrototypeOf(connect(path).prepare("SELECT 1"));
  const spies = ["run", "get", "all"].map((method) => vi.spyOn(statementPrototype, method));
  onTestFinished(() => vi.restoreAllMocks());
  await charge("second");
  expect(spies.flatMap((spy) => spy.mock.calls)).toHaveLength(3 + 6);
});

it("overwrites a stored key that it has not read", async () => {
  const path = createTempPath();
  await setValue(await openStore(path), "key", 1);
  await setValue(await openStore(path), "key", 2);
  expect(await getValue(await openStore(path), "key")).toBe(2);
});

it("finds a key that was absent, after its own or another connection's write", async () => {
  const path = createTempPath();
  const [store, otherStore] = [await openStore(path), await openStore(path)];
  // The first value is too large to cache.
  for (const [key, writer, value] of [
    ["own", store, "x".repeat(9 * 2 ** 20)],
    ["other", otherStore, "x"],
  ]) {
    expect(await getValue(store, key)).toBeUndefined();
    await setValue(writer, key, value);
    expect((await getValue(store, key))?.length).toBe(value.length);
  }
});

it("counts each commit that writes once in the marker, whichever connection makes it", async () => {
  const path = createTempPath();
  const [store, otherStore] = [await openStore(path), await openStore(path)];
  const readCommitCount = () => decodeMarker(connect(path).prepare(SELECT_MARKER).pluck().get()).commitCount;
  const initialCount = readCommitCount();
  for (const [value, writer] of [store, store, otherStore, store].entries())
    await setValue(writer, "key", value);
  await getValue(store, "key");
  await expect(setValue(store, "key", 1n)).rejects.toThrow();
  await setValue(store, "key", "last");
  expect(readCommitCount() - initialCount).toBe(5n);
});
