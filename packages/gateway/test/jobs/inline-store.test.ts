import { definePolicy, memoryStore } from "@checkrein/core";
import { expect, test } from "vitest";
import { createInlineStore, InlineLimitError } from "../../src/jobs/inline-store.ts";
import { Runtime } from "../../src/jobs/runtime.ts";

const compare = { require: [{ that: "args.ids.all(a, args.ids.all(b, a == b)) || true", else: "No." }] };
const bash = { shell: { argument: "command", allow: ["echo"] } };
const policy = definePolicy({ version: 1, agents: { a: { declared_tools: { compare, bash } } } });

test.each([
  ["compare", { ids: [1] }, { ids: Array(2000).fill(1) }],
  ["bash", { command: "echo" }, { command: "echo;".repeat(2000) }],
])(
  "a small call to %s that needs much work is aborted, and nothing is recorded",
  async (tool, cheap, costly) => {
    const store = memoryStore();
    const { engine } = new Runtime({ policy, store: createInlineStore(store, store.list) });
    const authorize = (args: object) =>
      engine.authorize({ operation: "authorize", id: "1", call: { agent: "a", tool, args } });
    await expect(authorize(costly)).rejects.toThrow(InlineLimitError);
    expect(await store.events({ limit: 1 })).toEqual([]);
    expect(await authorize(cheap)).toMatchObject({ verdict: "allow" });
  },
);

test("the error names the largest entry that was read, even if a small one passed the limit", async () => {
  const store = memoryStore();
  store.transact((tx) => {
    tx.set("large", "x".repeat(128 * 1024 - 10), "always");
    tx.set("small", 1, "always");
  });
  const reads = createInlineStore(store, store.list).transact((tx) => [tx.get("large"), tx.get("small")]);
  await expect(reads).rejects.toMatchObject({ key: "large" });
});

test("repeated reads of one entry weigh less than its first read, and are still limited", async () => {
  const store = memoryStore();
  await store.transact((tx) => tx.set("page", "x".repeat(50_000), "always"));
  const readRepeatedly = (readCount: number) =>
    createInlineStore(store, store.list).transact((tx) => {
      for (let index = 0; index < readCount; index++) tx.get("page");
    });
  await expect(readRepeatedly(100)).resolves.toBeUndefined();
  await expect(readRepeatedly(1000)).rejects.toMatchObject({ key: "page" });
});
