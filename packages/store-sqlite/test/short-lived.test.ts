import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { createAdmin } from "@checkrein/core";
import { createEventDraft, recordEvents, times } from "@checkrein/testing/store";
import { expect, it } from "vitest";
import { connect, createTempPath, disableRandomUpdates, openStore } from "./helpers.ts";

/** Repeats what a process of one call does: it opens the store, commits twice and closes. */
const WRITER_SCRIPT = `
  import { setTimeout } from "node:timers/promises";
  import { sqliteStore } from "./dist/index.js";
  for (let index = 0; index < Number(process.argv[2]); index++) {
    const store = await sqliteStore(process.argv[1], { lockTimeoutMs: 30_000 });
    for (const type of ["before", "after"]) {
      await store.transact((tx) => {
        tx.set("count", (tx.get("count") ?? 0) + 1, "always");
        tx.record({ type, time: tx.now, text: JSON.stringify({ type, time: tx.now }) });
      });
    }
    await store.close();
    await setTimeout(index % 7 * 4);
  }`;

const getIndexHead = async (store) => (await store.list("search/head/", { limit: 1 }))[0]?.[1] ?? 0;
const createDrafts = (count) => times(count, () => createEventDraft());

it("loses no commit while processes open and close one file concurrently", { timeout: 60_000 }, async () => {
  const [path, processCount, callCount] = [createTempPath(), 6, 25];
  const args = ["--input-type=module", "-e", WRITER_SCRIPT, path, String(callCount)];
  const options = { cwd: new URL("..", import.meta.url) };
  await Promise.all(times(processCount, () => promisify(execFile)(process.execPath, args, options)));

  const store = await openStore(path);
  const commitCount = 2 * processCount * callCount;
  expect(await store.transact((tx) => tx.get("count"))).toBe(commitCount);
  expect(await createAdmin({ store }).verify()).toMatchObject({ ok: true, events: commitCount });
  expect(connect(path).pragma("integrity_check", { simple: true })).toBe("ok");
});

it("extends the search index when each writer closes after one event", async () => {
  disableRandomUpdates();
  const path = createTempPath();
  const indexHeads = [];
  for (const eventCount of [2046, 1, 1, 1]) {
    const writer = await openStore(path);
    await recordEvents(writer, createDrafts(eventCount));
    await writer.close();
    indexHeads.push(await getIndexHead(await openStore(path)));
  }
  expect(indexHeads).toEqual([0, 0, 2048, 2048]);
});

it("indexes only part of a large backlog as it closes", async () => {
  const path = createTempPath();
  const writer = await openStore(path);
  const text = JSON.stringify({ time: 1, note: "x".repeat(4096) });
  const drafts = createDrafts(3000).map((draft) => ({ ...draft, text }));
  await Promise.all([recordEvents(writer, drafts), writer.close()]);
  expect(await getIndexHead(await openStore(path))).toBe(1024);
});
