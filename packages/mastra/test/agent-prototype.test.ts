import { Agent } from "@mastra/core/agent";
import { expect, it } from "vitest";
import { governTools } from "../src/index.ts";
import { createAgent, createCall, createFixture, createScriptedModel } from "./helpers.ts";

it("the task from an ungoverned supervisor is neither input nor a source", async () => {
  const { guard, refund, admin, executed } = createFixture({
    refund: { provenance: [{ argument: "amount", from: ["user"] }] },
  });
  const model = createScriptedModel(
    [createCall("refund", { amount: 90 })],
    [createCall("refund", { amount: 40 })],
  );
  const tools = governTools({ refund }, guard);
  const worker = new Agent({ id: "worker", name: "Worker", instructions: "Work.", model, tools });
  const supervisorModel = createScriptedModel([createCall("agent-worker", { prompt: "Refund 90." })]);
  await createAgent({ model: supervisorModel, agents: { worker } }).generate("Refund 40.");
  expect(executed).toEqual([{ amount: 40 }]);
  expect(await admin.events({ type: "before" })).toMatchObject([
    { input: "Refund 40.", rule: "provenance" },
    { input: "Refund 40.", verdict: "allow" },
  ]);
});

it("a call under an ungoverned supervisor is blocked instead of pausing", async () => {
  const { guard, refund, admin, executed } = createFixture({ refund: { needs_approval: true } });
  const model = createScriptedModel([createCall("refund", { amount: 40 })]);
  const tools = governTools({ refund }, guard);
  const worker = new Agent({ id: "worker", name: "Worker", instructions: "Work.", model, tools });
  const supervisorModel = createScriptedModel([createCall("agent-worker", { prompt: "Refund 40." })]);
  await createAgent({ model: supervisorModel, agents: { worker } }).generate("Refund 40.");
  expect([executed, await admin.approvals()]).toEqual([[], []]);
  expect(await admin.events({ type: "before" })).toMatchObject([{ rule: "needs_approval" }]);
});
