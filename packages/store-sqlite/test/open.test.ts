import { existsSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { createAdmin, createGuard, definePolicy } from "@checkrein/core";
import { SetupError } from "@checkrein/core/store";
import { createEventDraft, recordEvents } from "@checkrein/testing/store";
import { expect, it } from "vitest";
import { sqliteStore } from "../src/index.ts";
import { connect, createTempPath, openStore } from "./helpers.ts";

async function expectSetupError(path: string, message: RegExp, options = {}) {
  const error = await sqliteStore(path, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SetupError);
  expect(error.message).toMatch(message);
}

it.each(["missing", "empty"])(
  "keeps a file that was %s, and its -wal and -shm files, private",
  async (state) => {
    const path = createTempPath();
    if (state === "empty") writeFileSync(path, "", { mode: 0o644 });
    await recordEvents(await openStore(path), [createEventDraft()]);
    const modes = readdirSync(dirname(path)).map((name) => [
      name,
      statSync(join(dirname(path), name)).mode & 0o777,
    ]);
    expect(Object.fromEntries(modes)).toEqual({
      "store.db": 0o600,
      "store.db-shm": 0o600,
      "store.db-wal": 0o600,
    });
  },
);

it("creates missing directories", async () => {
  const path = join(dirname(createTempPath()), "a b", "c", "store.db");
  await openStore(path);
  expect(statSync(dirname(path)).mode & 0o777).toBe(0o700);
});

it.each([{ create: false }, { readOnly: true }])("creates nothing with %o", async (options) => {
  const path = createTempPath();
  await expectSetupError(path, /no store at .*store\.db/, options);
  expect(existsSync(path)).toBe(false);
  writeFileSync(path, "");
  await expectSetupError(path, /is empty/, options);
});

it("follows a live store read-only, and rejects writes", async () => {
  const path = createTempPath();
  const writer = await openStore(path);
  const reader = await openStore(path, { readOnly: true });
  for (const value of [1, 2]) {
    await writer.transact((tx) => tx.set("n", value, "always"));
    await recordEvents(writer, [createEventDraft()]);
    expect(await reader.transact((tx) => tx.get("n"))).toBe(value);
    expect(await reader.events({ limit: 5 })).toHaveLength(value);
  }
  await expect(recordEvents(reader, [createEventDraft()])).rejects.toThrow("read-only");
  await expect(reader.prune(Date.now())).rejects.toThrow("read-only");
});

it("accepts a file URL object", async () => {
  const path = createTempPath();
  await openStore(pathToFileURL(path));
  expect(existsSync(path)).toBe(true);
});

it("rejects a value that is not a file path", async () => {
  await expectSetupError("", /needs the path/);
  await expectSetupError(":memory:", /memoryStore/);
  await expectSetupError(
    "postgres://app:secret@localhost/app",
    /^sqliteStore needs the path of a file, not a URL\.$/,
  );
  for (const prefix of ["file:", "sqlite:"]) await expectSetupError(prefix + createTempPath(), /not a URL/);
  await expectSetupError(dirname(createTempPath()), /is not a file/);
  await expectSetupError(createTempPath(), /lockTimeoutMs/, { lockTimeoutMs: Number.NaN });
});

it.each([
  ["a text file", /not a SQLite database/, (path: string) => writeFileSync(path, "version: 1\n".repeat(50))],
  [
    "another program's database",
    /another program/,
    (path: string) => connect(path).exec("CREATE TABLE orders (id)"),
  ],
  [
    "a newer version",
    /schema version 99.*Upgrade/,
    async (path: string) => {
      await (await openStore(path)).close();
      connect(path).exec("PRAGMA user_version = 99").close();
    },
  ],
  [
    "a store that was truncated",
    /damaged/,
    async (path: string) => {
      await (await openStore(path)).close();
      truncateSync(path, 10_000);
    },
  ],
])("rejects %s, and leaves it unmodified", async (_, message, prepare) => {
  const path = createTempPath();
  await prepare(path);
  const before = readFileSync(path);
  await expectSetupError(path, message);
  expect(readFileSync(path).equals(before)).toBe(true);
});

it("stops writing once a newer version has upgraded the file", async () => {
  const path = createTempPath();
  const store = await openStore(path);
  await recordEvents(store, [createEventDraft()]);
  connect(path).pragma("user_version = 99");
  await expect(recordEvents(store, [createEventDraft()])).rejects.toThrow("a newer Checkrein");
});

it("indexes the approval requests of a version 3 store, so that its statistics do not change", async () => {
  const path = createTempPath();
  const store = await openStore(path);
  const tools = { pay: { needs_approval: true } };
  const policy = definePolicy({ version: 1, agents: { clerk: { declared_tools: tools } } });
  const [guard, admin] = [createGuard({ policy, store }), createAdmin({ store })];
  const calls = [undefined, "tenant-1", "tenant-2"].map((tenant, amount) => ({
    tool: "pay",
    args: { amount, text: "\0" },
    tenant,
    idempotencyKey: `key-${amount}`,
  }));
  for (const call of calls) await guard.preCheck(call);
  for (const { id } of await admin.approvals()) await admin.reject(id, { by: "reviewer" });
  await guard.preCheck(calls[2]);
  const expectedIndex = await store.list("unconcluded/", { limit: 9 });
  const expectedStats = await admin.stats();
  expect([expectedIndex.length, expectedStats.refused]).toEqual([2, 3]);
  await store.close();
  connect(path).exec("DELETE FROM entries WHERE key GLOB 'unconcluded/*'; PRAGMA user_version = 3").close();

  const upgraded = await openStore(path);
  expect(await upgraded.list("unconcluded/", { limit: 9 })).toEqual(expectedIndex);
  expect(await createAdmin({ store: upgraded }).stats()).toEqual(expectedStats);
});
