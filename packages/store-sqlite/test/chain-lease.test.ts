import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAdmin, type Store } from "@checkrein/core";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { sqliteStore } from "../src/index.ts";

function createPath(): string {
  const directory = mkdtempSync(join(tmpdir(), "checkrein-chains-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return join(directory, "rein.db");
}

const recordEvent = (store: Store) =>
  createAdmin({ store }).setWorkflow("order", "a", { state: "open", by: "test" });

/** Opens `writerCount` stores, records an event with each, and closes them. */
async function runWriters(path: string, writerCount: number) {
  const stores = await Promise.all(Array.from({ length: writerCount }, () => sqliteStore(path)));
  for (const store of stores) await recordEvent(store);
  await Promise.all(stores.map((store) => store.close()));
}

async function openAdmin(path: string) {
  const store = await sqliteStore(path);
  onTestFinished(() => store.close());
  return createAdmin({ store });
}

test("short-lived writers need only as many chains as are open at once", async () => {
  const path = createPath();
  for (const writerCount of [1, 1, 3, 2, 1, 3]) await runWriters(path, writerCount);
  const { ok, events, checkpoint } = await (await openAdmin(path)).verify();
  expect([ok, events, checkpoint.heads.length]).toEqual([true, 11, 3]);
});

test("the next writer reveals that a closed writer's events were deleted", async () => {
  const path = createPath();
  await runWriters(path, 1);
  new Database(path).exec("DELETE FROM events").close();
  await runWriters(path, 1);
  expect(await (await openAdmin(path)).verify()).toMatchObject({ ok: false, problem: { kind: "removed" } });
});

test("an event from a clock that runs ahead does not keep later writers' events from being pruned", async () => {
  const path = createPath();
  const store = await sqliteStore(path);
  const now = () => Date.now() + 365 * 86_400_000;
  await createAdmin({ store, now }).setWorkflow("order", "a", { state: "open", by: "test" });
  await recordEvent(store);
  await store.close();
  await runWriters(path, 1);
  await runWriters(path, 1);
  const pruner = await sqliteStore(path);
  onTestFinished(() => pruner.close());
  expect(await pruner.prune(Date.now() + 1)).toMatchObject({ events: 2 });
  expect(await createAdmin({ store: pruner }).verify()).toMatchObject({ ok: true, events: 2 });
});
