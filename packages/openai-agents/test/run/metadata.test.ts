import { readFileSync } from "node:fs";
import { Agent } from "@openai/agents";
import { expect, it } from "vitest";
import { governTools, memoryStore } from "../../src/index.ts";
import {
  approveAll,
  createAgent,
  createGuardFixture,
  createModel,
  createShopTools,
  resumeRun,
} from "../helpers.ts";

// The states and store entries that version 0.1.0 saved. Never regenerate them.
const PAUSED_RUNS = JSON.parse(
  readFileSync(new URL("../fixtures/paused-runs-0.1.0.json", import.meta.url), "utf8"),
);

it.each([
  ["direct", approveAll, 200],
  ["nested", approveAll, 200],
  ["user_id", approveAll, 200],
  ["answered", () => {}, 150],
])("the %s run that version 0.1.0 paused resumes, and runs its call once", async (name, decide, amount) => {
  const { now, state, entries } = PAUSED_RUNS[name];
  const store = memoryStore();
  await store.transact((tx) => {
    for (const [key, value] of entries) tx.set(key, value, "always");
  }, now);
  const rules = { ask_billing: {}, issue_refund: { needs_approval: true } };
  const { guard, listEvents } = createGuardFixture(rules, { store, now: () => now + 1000 });
  const executed = [];

  for (let attempt = 0; attempt < 2; attempt++) {
    const shopTools = createShopTools(executed);
    const billing = new Agent({ name: "Billing", tools: shopTools, model: createModel() });
    const tools = name === "nested" ? [billing.asTool({ toolName: "ask_billing" })] : shopTools;
    expect((await resumeRun(createAgent(governTools(tools, guard)), state, decide)).finalOutput).toBe(
      "Done.",
    );
  }
  expect(executed).toEqual([amount]);
  expect(await listEvents("before")).toMatchObject([{ verdict: "allow", input: "Refund me." }]);
});
