// Each fixture is the last checkpoint and the store entries of a run that version 0.1.0 paused.
import { readFileSync } from "node:fs";
import { memoryStore } from "@checkrein/core";
import { tool } from "@langchain/core/tools";
import { interrupt, MemorySaver, task } from "@langchain/langgraph";
import { describe, expect, it } from "vitest";
import {
  AGENTS,
  APPROVAL_ABOVE_100,
  APPROVE,
  createConversation,
  createShop,
  createTestGuard,
  getResultTexts,
} from "./helpers.ts";

async function restoreRun(name, { fixture = name, createTools = createShop } = {}) {
  const checkpointer = new MemorySaver();
  const file = readFileSync(new URL(`fixtures/paused-0.1.0-${fixture}.json`, import.meta.url), "utf8");
  const { recordedAt, interruptId, entries, checkpoint, metadata, pendingWrites } =
    await checkpointer.serde.loadsTyped("json", file);
  const address = await checkpointer.put(
    { configurable: { thread_id: "t-1", checkpoint_ns: "" } },
    checkpoint,
    metadata,
  );
  for (const taskId of new Set(pendingWrites.map(([id]) => id))) {
    const writes = pendingWrites.filter(([id]) => id === taskId).map(([, ...write]) => write);
    await checkpointer.putWrites(address, writes, taskId);
  }
  const store = memoryStore();
  await store.transact((tx) => {
    for (const { key, value } of entries) tx.set(key, JSON.parse(value), "always");
  });
  const { guard } = createTestGuard(APPROVAL_ABOVE_100, { store, now: () => recordedAt + 1000 });
  const { executed, tools } = createTools();
  return {
    executed,
    interruptId,
    address,
    ...createConversation(AGENTS[name], [], { tools, guard, checkpointer }),
  };
}

it("does not repeat the `task()` calls of a handler that 0.1.0 paused beside another call", async () => {
  function createTools() {
    const { executed, tools } = createShop();
    const runStep = task("step", (name) => `${name} ${executed.push(name)}`);
    const handler = async () =>
      [await runStep("reserve"), await runStep("notify"), interrupt("Sure?"), await runStep("pay")].join();
    return { executed, tools: [tool(handler, { name: "issue_refund", schema: tools[0].schema }), tools[1]] };
  }
  const { executed, resume } = await restoreRun("governToolNode", { fixture: "subtasks", createTools });
  expect(getResultTexts(await resume("yes"))).toEqual(["email done", "reserve 2,notify 3,yes,pay 1"]);
  expect(executed).toEqual(["pay"]);
});

describe.each(["governToolNode", "governMiddleware"])("a run that 0.1.0 paused under %s", (name) => {
  it("resumes, and runs only the approved call, once", async () => {
    const { executed, interruptId, address, resume } = await restoreRun(name);
    expect(getResultTexts(await resume({ [interruptId]: APPROVE }))).toEqual([
      "email done",
      "refund 300 done",
    ]);
    await resume({ [interruptId]: APPROVE }, { ...address, context: { user: "ana" } });
    expect(executed).toEqual(["refund 300"]);
  });

  it("is cancelled when the user writes again", async () => {
    const { executed, interruptId, address, sendMessage, resume } = await restoreRun(name);
    expect(getResultTexts(await sendMessage("No, leave it."))).toEqual([
      "email done",
      expect.stringContaining("moved on"),
    ]);
    await resume({ [interruptId]: APPROVE }, { ...address, context: { user: "ana" } });
    expect(executed).toEqual([]);
  });
});
