import { expect, it } from "vitest";
import { governAgent, governTools } from "../src/index.ts";
import { createAgent, createCall, createFixture, createScriptedModel } from "./helpers.ts";

const createRefundModel = () =>
  createScriptedModel(...[50, 5].map((amount) => [createCall("refund", { amount })]));

it.each([
  ["a toolset", (refund) => ({ toolsets: { shop: { refund } } })],
  [
    "a processor",
    (refund) => ({ inputProcessors: [{ id: "add", processInputStep: () => ({ tools: { refund } }) }] }),
  ],
  ["prepareStep", (refund) => ({ prepareStep: () => ({ tools: { refund } }) })],
])("governs a tool from %s", async (_source, createOptions) => {
  const { guard, refund, executed } = createFixture({ refund: { max_amount: 10 } });
  await governAgent(createAgent({ model: createRefundModel() }), guard).generate(
    "Refund me.",
    createOptions(refund),
  );
  expect(executed).toEqual([{ amount: 5 }]);
});

it.each(["tools", "toolsets"])("rejects a governed tool in %s whose execute was replaced", async (source) => {
  const { guard, refund, executed } = createFixture({ refund: { max_amount: 10 } });
  const tools = {
    refund: { ...governTools({ refund }, guard).refund, execute: async (args) => executed.push(args) },
  };
  const agent = governAgent(
    createAgent({ model: createRefundModel(), ...(source === "tools" && { tools }) }),
    guard,
  );
  const options = source === "toolsets" ? { toolsets: { shop: tools } } : {};
  await expect(agent.generate("Refund me.", options)).rejects.toThrow("another `execute`");
  expect(executed).toEqual([]);
});

it("governs an AI SDK tool, in a copy that Mastra makes of the agent", async () => {
  const { guard, refund, executed } = createFixture({ refund: { max_amount: 10 } });
  const tools = { refund: { inputSchema: refund.inputSchema, execute: async (args) => executed.push(args) } };
  await governAgent(createAgent({ model: createRefundModel(), tools }), guard)
    .__fork()
    .generate("Refund me.");
  expect(executed).toEqual([{ amount: 5 }]);
});

it("requests approval for a delegation, and then for the sub-agent's call", async () => {
  const { guard, refund, executed, admin } = createFixture({ "*": { needs_approval: true } });
  const worker = governAgent(
    createAgent({
      id: "worker",
      model: createScriptedModel([createCall("refund", { amount: 5 })]),
      tools: { refund },
    }),
    guard,
  );
  const model = createScriptedModel([createCall("agent-worker", { prompt: "Refund 5." })]);
  const agent = governAgent(createAgent({ model, agents: { worker } }), guard);
  const { runId } = await agent.generate("Refund me.");
  for (const tool of ["agent-worker", "refund"]) {
    expect((await admin.approvals()).map((approval) => approval.tool)).toEqual([tool]);
    expect(executed).toEqual([]);
    await agent.approveToolCallGenerate({ runId });
  }
  expect(executed).toEqual([{ amount: 5 }]);
});

it("voids an approval when a conversation without a thread continues", async () => {
  const { guard, refund, executed } = createFixture({ refund: { needs_approval: true } });
  const model = createScriptedModel([createCall("refund", { amount: 5 })]);
  const agent = governAgent(createAgent({ model, tools: { refund } }), guard);
  const { runId } = await agent.generate("Refund me.");
  await agent.generate([
    { role: "user", content: "Refund me." },
    { role: "assistant", content: "It needs approval." },
    { role: "user", content: "No, leave it." },
  ]);
  await agent.approveToolCallGenerate({ runId });
  expect(executed).toEqual([]);
});

it("rejects a value that is not an agent", () => {
  expect(() => governAgent({ id: "support" }, createFixture({}).guard)).toThrow("must be a Mastra Agent");
});
