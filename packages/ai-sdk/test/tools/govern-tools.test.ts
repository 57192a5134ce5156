import { generateText, jsonSchema, streamText, tool } from "ai";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { BlockedError, governApproval, governTools, SetupError } from "../../src/index.ts";
import {
  CARD_NUMBER,
  createCall,
  createFixture,
  createRefundCall,
  createScriptedModel,
  getLastResultTexts,
  listToolResults,
  runners,
} from "../helpers.ts";

const prompt = "Refund me.";

describe.each(Object.entries(runners))("%s", (_, run) => {
  it("redacts the output that code sees, and passes no placeholder to toModelOutput", async () => {
    const { guard, createRefundTool } = createFixture({
      issue_refund: { max_amount: 100, redact: ["card_number"], withhold_if: "amount == 13" },
    });
    const issue_refund = createRefundTool({
      execute: () => ({ receipt: { card: CARD_NUMBER } }),
      toModelOutput: ({ output }) => ({ type: "text", value: `To ${output.receipt.card}` }),
    });
    const model = createScriptedModel([
      createRefundCall(5, "a"),
      createRefundCall(13, "b"),
      createRefundCall(500, "c"),
    ]);
    const { parts } = await run({ model, prompt, tools: governTools({ issue_refund }, guard) });
    expect(getLastResultTexts(model).sort()).toEqual([
      expect.stringContaining("did not run"),
      expect.stringContaining("withheld"),
      "To [redacted]",
    ]);
    const findFinalPart = (id) => parts.findLast(({ toolCallId }) => toolCallId === id);
    expect(findFinalPart("a").output).toEqual({ receipt: { card: "[redacted]" } });
    expect(findFinalPart("b").error).toMatchObject({ rule: "withhold_if", ran: true });
    expect(findFinalPart("c").error).toBeInstanceOf(BlockedError);
  });

  it("adds guidance to what the model reads, and not to the output", async () => {
    const { guard } = createFixture({ look: { read_only: true } });
    const look = tool({
      inputSchema: z.object({}),
      execute: () => ({ total: 120 }),
      toModelOutput: () => ({ type: "content", value: [{ type: "text", text: "120" }] }),
    });
    const model = createScriptedModel([createCall("look", {})], [createCall("look", {})]);
    const { parts, messages } = await run({ model, prompt, tools: governTools({ look }, guard) });
    expect(parts.flatMap(({ output }) => output ?? [])).toEqual([{ total: 120 }, { total: 120 }]);
    expect(listToolResults(messages)[1].output.value).toMatchObject([
      { text: "120" },
      { text: expect.stringContaining("[Checkrein]") },
    ]);
  });

  it("uses separate turns for runs that share a tool set and a prompt", async () => {
    const { guard, executedAmounts, createRefundTool } = createFixture(
      { issue_refund: {} },
      { loops: { repeats: 2 } },
    );
    const tools = governTools({ issue_refund: createRefundTool() }, guard);
    const runOnce = (request) =>
      run({ model: createScriptedModel(...Array(3).fill([createRefundCall(5)])), tools, ...request });
    await Promise.all([runOnce({ prompt }), runOnce({ prompt }), runOnce({ prompt })]);
    expect(executedAmounts).toHaveLength(6);
    const messages = [{ role: "user", content: prompt }];
    await runOnce({ messages });
    await runOnce({ messages });
    expect(executedAmounts).toHaveLength(10);
  });

  it("keeps one turn when prepareStep copies the messages", async () => {
    const { guard, createRefundTool, getVerdicts } = createFixture(
      { issue_refund: {} },
      { loops: { repeats: 2 } },
    );
    await run({
      model: createScriptedModel(...Array(3).fill([createRefundCall(5)])),
      prompt,
      tools: governTools({ issue_refund: createRefundTool() }, guard),
      prepareStep: ({ messages }) => ({ messages: structuredClone(messages) }),
    });
    expect(await getVerdicts()).toEqual(["allow", "allow", "repeats"]);
  });

  it("runs no call that fails schema validation or names an unknown tool", async () => {
    const { guard, executedAmounts, createRefundTool } = createFixture({ "*": {} });
    const model = createScriptedModel([createRefundCall("lots", "a"), createCall("wire_money", {}, "b")]);
    await run({ model, prompt, tools: governTools({ issue_refund: createRefundTool() }, guard) });
    expect([executedAmounts, getLastResultTexts(model).length]).toEqual([[], 2]);
  });
});

it("keeps the turn that a stream began in, wherever it is read", async () => {
  const { guard, admin, createRefundTool } = createFixture({ issue_refund: {} });
  const tools = governTools({ issue_refund: createRefundTool() }, guard);
  const model = createScriptedModel([createRefundCall(1)], [createRefundCall(2)], [createRefundCall(3)]);
  const result = guard.turn({ user: "ana" }, () =>
    streamText({ model, prompt, tools, stopWhen: () => false }),
  );
  await guard.turn({ user: "ben" }, () => result.consumeStream());
  expect((await admin.events()).map(({ user }) => user)).toEqual(Array(6).fill("ana"));
});

it("gives a nested run its parent's user and turn", async () => {
  const { guard, admin, createRefundTool } = createFixture({ "*": {} });
  const inner = governTools({ issue_refund: createRefundTool() }, guard);
  const execute = async () =>
    (await generateText({ model: createScriptedModel([createRefundCall(5)]), prompt: "Pay.", tools: inner }))
      .text;
  const tools = governTools({ delegate: tool({ inputSchema: z.object({}), execute }) }, guard, {
    user: "ana",
  });
  await generateText({ model: createScriptedModel([createCall("delegate", {})]), prompt, tools });
  const [outer, nested] = await admin.events();
  expect(nested).toMatchObject({ tool: "issue_refund", user: "ana", turn: outer.turn });
});

it("applies two guards, and does not mutate the tool", async () => {
  const first = createFixture({ issue_refund: { max_amount: 100 } });
  const second = createFixture({ issue_refund: { require: [{ that: "amount != 13" }] } });
  const issue_refund = Object.freeze(first.createRefundTool());
  const tools = governTools(governTools({ issue_refund }, first.guard), second.guard);
  await runners.generateText({
    model: createScriptedModel([createRefundCall(500)], [createRefundCall(13)], [createRefundCall(5)]),
    prompt,
    tools,
  });
  expect(first.executedAmounts).toEqual([5]);
});

it("checks rules against a JSON Schema, and not against names that a transform replaces", () => {
  const { guard, createRefundTool } = createFixture({
    issue_refund: { require: [{ that: "args.cents < 9" }] },
  });
  const withSchema = (inputSchema) => () =>
    governTools({ issue_refund: createRefundTool({ inputSchema }) }, guard);
  expect(withSchema(jsonSchema({ type: "object", properties: { amount: {} } }))).toThrow(/args\.cents/);
  expect(withSchema(z.object({ amount: z.number() }).transform(() => ({ cents: 1 })))).not.toThrow();
});

it("names the cause of each set-up error", () => {
  const { guard, createRefundTool } = createFixture({ "*": {} });
  const tools = { issue_refund: createRefundTool() };
  expect(() => governTools([createRefundTool()], guard)).toThrow(SetupError);
  expect(() => governTools(Promise.resolve(tools), guard)).toThrow(/await it/);
  expect(() => governTools(tools, Promise.resolve(guard))).toThrow(/Pass a guard/);
  expect(() => governTools({ gone: undefined }, guard)).toThrow(/gone is not a tool/);
  expect(() => governApproval(tools)).toThrow(/issue_refund is not governed/);
});

it("governed twice, takes the later options, and loses no earlier identity or needsApproval", async () => {
  const { guard, admin, executedAmounts, createRefundTool } = createFixture({ issue_refund: {} });
  const originalTools = { issue_refund: createRefundTool({ needsApproval: true }) };
  const once = governTools(originalTools, guard, { user: "ana", conversation: "c-1" });
  const tools = governTools(once, guard, { conversation: "c-2" });
  await runners.generateText({ model: createScriptedModel([createRefundCall(5)]), prompt, tools });
  expect([executedAmounts, await admin.approvals()]).toMatchObject([
    [],
    [{ user: "ana", conversation: "c-2" }],
  ]);
  once.issue_refund.needsApproval = true;
  expect(() => governTools(once, guard)).toThrow(/Give its needsApproval/);
});
