import { Agent, handoff, run } from "@openai/agents";
import { expect, it, vi } from "vitest";
import { governTools } from "../../src/index.ts";
import { createAgent, createCall, createGuardFixture, createModel, createTool } from "../helpers.ts";

function createFixture() {
  const rules = { look_up: { read_only: true }, "transfer_to_*": {}, delegate: {} };
  const fixture = createGuardFixture(rules, { loops: { repeats: 1 } });
  const handler = vi.fn(() => "Found.");
  return { ...fixture, handler, tools: governTools([createTool("look_up", handler)], fixture.guard) };
}
const createLookup = (callId) => createCall("look_up", {}, callId);

it.each([
  ["visible", 1, []],
  ["before a compaction item", 2, [{ type: "compaction", encrypted_content: "summary" }]],
])("with the earlier result %s, the handler runs %d times", async (_, expected, inserted) => {
  const { tools, handler } = createFixture();
  const callModelInputFilter = ({ modelData }) => ({
    ...modelData,
    input: [...modelData.input, ...inserted],
  });
  await run(createAgent(tools, [createLookup("a")], [createLookup("b")]), "Go.", { callModelInputFilter });
  expect(handler).toHaveBeenCalledTimes(expected);
});

it("allows one reread after a handoff filter has removed the result, and blocks its duplicate", async () => {
  const { tools, handler } = createFixture();
  const next = new Agent({ name: "Next", tools, model: createModel([createLookup("b"), createLookup("c")]) });
  const agent = createAgent(tools, [createLookup("a")], [createCall("transfer_to_Next", {}, "transfer")]);
  agent.handoffs = [handoff(next, { inputFilter: (data) => ({ ...data, preHandoffItems: [] }) })];
  await run(agent, "Go.");
  expect(handler).toHaveBeenCalledTimes(2);
});

it("allows a sub-agent to read what only its parent has seen", async () => {
  const { tools, handler } = createFixture();
  const helper = new Agent({
    name: "Helper",
    tools,
    model: createModel([createLookup("b")], [createLookup("c")]),
  });
  const delegate = helper.asTool({ toolName: "delegate" });
  const responses = [[createLookup("a")], [createCall("delegate", { input: "Check." }, "delegation")]];
  await run(createAgent([...tools, delegate], ...responses), "Go.");
  expect(handler).toHaveBeenCalledTimes(2);
});
