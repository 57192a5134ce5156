import { DynamicTool, StructuredTool } from "@langchain/core/tools";
import { expect, it } from "vitest";
import * as z from "zod";
import * as z3 from "zod3";
import { governTools } from "../src/index.ts";
import {
  createAgent,
  createCall,
  createFixture,
  createRefundCall,
  createScriptedModel,
  createTeam,
} from "./helpers.ts";

async function runScenario(tools, ...responses) {
  const model = await createScriptedModel(...responses);
  const { status } = await createTeam([createAgent("Clerk", model, tools, { maxIterations: 10 })]).start();
  return { status, resultTexts: model.getResultTexts(), prompt: model.requests[0][0].content };
}

const createPlainTool = (invoke) => ({
  name: "look",
  description: "Looks.",
  schema: { type: "object" },
  invoke,
});

it("acts as the agent that it is given, for the user of the enclosing turn", async () => {
  const { guard, executedAmounts, createRefundTool, getDecisions } = createFixture({
    clerk: {},
    billing: { issue_refund: {} },
  });
  const tools = governTools([createRefundTool()], guard, { agent: "billing" });
  await guard.turn({ user: "ana" }, () => runScenario(governTools(tools, guard), createRefundCall(5)));
  expect(executedAmounts).toEqual([5]);
  expect(await getDecisions()).toMatchObject([{ agent: "billing", user: "ana" }]);
});

it("passes on a null result, and a synchronous one", async () => {
  const results = [null, { total: 120 }];
  const tools = governTools(
    [createPlainTool(() => results.shift())],
    createFixture({ clerk: { look: {} } }).guard,
  );
  expect((await runScenario(tools, createCall("look", {}), createCall("look", {}))).resultTexts).toEqual([
    "null",
    '{"total":120}',
  ]);
});

it("keeps guidance where Kaiban passes on only an object's `result`", async () => {
  const { guard } = createFixture({ clerk: { look: { read_only: true } } });
  const tools = governTools([createPlainTool(() => ({ result: "delivered", trace: "x-1" }))], guard, {
    turn: "t-1",
  });
  const { resultTexts } = await runScenario(tools, createCall("look", {}), createCall("look", {}));
  expect(resultTexts).toEqual(["delivered", expect.stringMatching(/^delivered\n\n\[Checkrein\]/)]);
});

it("lets a tool block its task", async () => {
  const stop = createPlainTool(() => ({ action: "BLOCK_TASK", reason: "Fraud." }));
  const tools = governTools([stop], createFixture({ clerk: { look: {} } }).guard);
  expect((await runScenario(tools, createCall("look", {}))).status).toBe("BLOCKED");
});

it.each([
  ["zod 3", z3],
  ["zod 4", z],
])("with %s, parses once, evaluates the output, and keeps the parameters in the prompt", async (_, zod) => {
  const { guard, executedAmounts, createRefundTool, getVerdicts } = createFixture({
    clerk: { issue_refund: { max_amount: 1000 } },
  });
  const schema = zod.object({
    amount: zod.coerce
      .number()
      .describe("In dollars")
      .transform((dollars) => dollars * 100),
  });
  const tools = governTools([createRefundTool({ schema })], guard);
  const { prompt } = await runScenario(
    tools,
    createRefundCall("5"),
    createRefundCall(50),
    createRefundCall("lots"),
  );
  expect([executedAmounts, await getVerdicts()]).toEqual([[500], ["allow", "max_amount", "invalid_call"]]);
  expect(prompt).toMatch(/"properties":\{"amount":\{.*In dollars/);
});

it("checks rules against a zod 3 schema at set-up", () => {
  const { guard, createRefundTool } = createFixture({ clerk: { issue_refund: { max_amount: 9 } } });
  expect(() => governTools([createRefundTool({ schema: z3.object({ sum: z3.number() }) })], guard)).toThrow(
    /args\.amount/,
  );
});

it("blocks arguments that contain another call", async () => {
  const { guard, executedAmounts, createRefundTool, getVerdicts } = createFixture({
    clerk: { issue_refund: { max_amount: 100 } },
  });
  const tools = governTools([createRefundTool({ schema: { type: "object" } })], guard);
  await runScenario(
    tools,
    createCall("issue_refund", { type: "tool_call", amount: 1, args: { amount: 5000 } }),
    createRefundCall(5),
  );
  expect([executedAmounts, await getVerdicts()]).toEqual([[5], ["invalid_call", "allow"]]);
});

it("evaluates a tool that takes one string on `args.input`", async () => {
  const { guard } = createFixture({ clerk: { echo: { require: [{ that: 'args.input != "secret"' }] } } });
  const echo = new DynamicTool({ name: "echo", description: "Echoes.", func: async (text) => `<${text}>` });
  const responses = [
    createCall("echo", "a"),
    createCall("echo", { input: "b" }),
    createCall("echo", "secret"),
  ];
  const { resultTexts } = await runScenario(governTools([echo], guard), ...responses);
  expect(resultTexts).toEqual(["<a>", "<b>", expect.stringContaining("did not run")]);
});

it("passes a scalar input unchanged to a tool with no schema", async () => {
  const { guard } = createFixture({ clerk: { echo: { require: [{ that: 'args.input == "hello"' }] } } });
  const [echo] = governTools([{ name: "echo", description: "Echoes.", invoke: (input) => input }], guard);
  expect(await echo.invoke("hello")).toBe("hello");
});

it("runs a subclass with its private fields, and governs each way to call it", async () => {
  class Refund extends StructuredTool {
    name = "issue_refund";
    description = "Pays back.";
    schema = z3.object({ amount: z3.number() });
    #paid = 0;
    async _call({ amount }) {
      this.#paid += amount;
      return `${this.#paid} in all.`;
    }
  }
  const [governed] = governTools(
    [new Refund()],
    createFixture({ clerk: { issue_refund: { max_amount: 100 } } }).guard,
  );
  const excessiveArgs = { amount: 500 };
  const blockedResults = [await governed.call(excessiveArgs), ...(await governed.batch([excessiveArgs]))];
  expect(blockedResults).toEqual(Array(2).fill(expect.stringContaining("did not run")));
  expect((await runScenario([governed], createRefundCall(5))).resultTexts).toEqual(["5 in all."]);
});

it("ends as BLOCKED when a model keeps retrying a blocked call", async () => {
  const { guard, executedAmounts, createRefundTool, getVerdicts } = createFixture({ clerk: {} });
  const { status } = await runScenario(
    governTools([createRefundTool()], guard),
    ...Array(20).fill(createRefundCall(5)),
  );
  expect([status, executedAmounts, await getVerdicts()]).toEqual([
    "BLOCKED",
    [],
    Array(10).fill("declared_tools"),
  ]);
});

it("names the cause of each set-up error", () => {
  const { guard, createRefundTool } = createFixture({ clerk: {} });
  expect(() => governTools(createRefundTool(), guard)).toThrow(/list of tools/);
  expect(() => governTools([], Promise.resolve(guard))).toThrow(/Pass a guard/);
  expect(() => governTools([{ name: "look" }], guard)).toThrow(/`invoke`/);
  expect(() => governTools([], guard, { team: "Shop" })).toThrow(/\(\) => team/);
});

it("governed twice, takes the later options, and the earlier for what they omit", async () => {
  const { guard, createRefundTool, getDecisions } = createFixture({ clerk: { issue_refund: {} } });
  const once = governTools([createRefundTool()], guard, {
    channel: "web",
    user: "ana",
    conversation: "c-1",
    team: () => team,
  });
  const tools = governTools(once, guard, { conversation: "c-2" });
  const team = createTeam([createAgent("Clerk", await createScriptedModel(createRefundCall(5)), tools)]);
  await team.start();
  expect(await getDecisions()).toMatchObject([
    {
      channel: "web",
      user: "ana",
      conversation: "c-2",
      input: expect.stringContaining("Sort out the order."),
    },
  ]);
});

it.each([
  ["user", { user: "ana" }, { user: "lee" }],
  ["team", { team: createTeam([]) }, { team: createTeam([]) }],
])("governed again for another %s, keeps none of the earlier identity", async (_, first, later) => {
  const { guard, createRefundTool, getDecisions } = createFixture({ clerk: { issue_refund: {} } });
  const once = governTools([createRefundTool()], guard, { ...first, channel: "staff" });
  await governTools(once, guard, later)[0].invoke({ amount: 5 });
  expect((await getDecisions()).map(({ channel }) => channel)).toEqual([undefined]);
});

it("requires `team` or an acknowledgement for a tool that can wait for an approver", () => {
  const agents = { clerk: { issue_refund: { needs_approval: true } } };
  const { guard, createRefundTool } = createFixture(agents, { approver: "queue" });
  const tools = [createRefundTool()];
  expect(() => governTools(tools, guard)).toThrow(/team: \(\) => team.*acknowledge: \["issue_refund"\]/);
  expect(governTools(tools, guard, { acknowledge: ["issue_refund"] })).toHaveLength(1);
  // Without an approver the call is blocked at once, and never waits.
  expect(governTools(tools, createFixture(agents).guard)).toHaveLength(1);
});

it("a tool whose approval is deferred needs no team", async () => {
  const rules = { support: { issue_refund: { needs_approval: true } } };
  const { guard, createRefundTool } = createFixture(rules, { approver: "defer" });
  const [refund] = governTools([createRefundTool()], guard);
  expect(await refund.invoke({ amount: 5 })).toContain("pending review");
});
