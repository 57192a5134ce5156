import { createRequire } from "node:module";
import { ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { governToolEdge } from "../src/index.ts";
import {
  buildEdgeAgent,
  createCall,
  createConversation,
  createInput,
  createModelMessage,
  createModelNode,
  createShop,
  createTestGuard,
  getResultTexts,
  getToolMessages,
  issueRefund,
  RULES,
  ScriptedModel,
} from "./helpers.ts";

describe("governToolEdge", () => {
  it("routes only the calls that have no result", async () => {
    const { route } = governToolEdge(createShop().tools, createTestGuard(RULES).guard);
    const messages = [
      createModelMessage(issueRefund(1, "a"), issueRefund(2, "b")),
      new ToolMessage("done", "a"),
    ];
    expect(await route({ messages })).toMatchObject([{ node: "tools", args: { lg_tool_call: { id: "b" } } }]);
    expect(await route({ messages: [...messages, new ToolMessage("done", "b")] })).toBe(END);
    expect(await route({ messages: [] })).toBe(END);
  });

  it("evaluates the parsed arguments, and routes the raw ones", async () => {
    const schema = z.object({ amount: z.number().transform((dollars) => dollars * 100) });
    const tools = [tool(({ amount }) => `paid ${amount}`, { name: "issue_refund", schema })];
    const state = await createConversation(buildEdgeAgent, [[issueRefund(5), issueRefund(50)]], {
      tools,
      ...createTestGuard(RULES),
    }).sendMessage();
    expect(getResultTexts(state)).toEqual(["paid 500", expect.stringContaining("did not run")]);
  });

  it("routes to nodes of other names", async () => {
    const { tools } = createShop();
    const { route, refusals } = governToolEdge(tools, createTestGuard(RULES).guard, {
      toolNode: "act",
      refusalNode: "deny",
    });
    const graph = new StateGraph(MessagesAnnotation)
      .addNode({
        model: createModelNode(new ScriptedModel([[issueRefund(5), issueRefund(5000)]])),
        act: new ToolNode(tools),
        deny: refusals,
      })
      .addEdge(START, "model")
      .addConditionalEdges("model", route);
    expect(getToolMessages(await graph.compile().invoke(createInput())).map(({ status }) => status)).toEqual([
      "success",
      "error",
    ]);
  });

  it.each([
    { needs_approval: true },
    { redact: ["email"] },
    { withhold_if: true },
    { failed_if: true },
    { remember: { as: "refunds", key: "args.amount" } },
  ])("rejects %j at set-up, and names governToolNode", (rule) => {
    const { guard } = createTestGuard({ issue_refund: rule });
    expect(() => governToolEdge(createShop().tools, guard)).toThrow(
      new RegExp(`${Object.keys(rule)[0]}.*governToolNode`),
    );
  });

  it("runs a computed default with the value that was evaluated", async () => {
    let next = 0;
    const schema = z.object({ payment: z.object({ amount: z.number().default(() => ++next) }) });
    const tools = [tool(({ payment }) => `paid ${payment.amount}`, { name: "pay", schema })];
    const { guard, admin } = createTestGuard({ pay: {} });
    const state = await createConversation(buildEdgeAgent, [[createCall("pay", { payment: {} })]], {
      tools,
      guard,
    }).sendMessage();
    const [{ args }] = await admin.events();
    expect(getResultTexts(state)).toEqual([`paid ${args.payment.amount}`]);
  });

  it("blocks a call whose arguments parse differently each time", async () => {
    let next = 0;
    const schema = z.object({ amount: z.number().transform((amount) => amount * ++next) });
    const tools = [tool(() => "paid", { name: "issue_refund", schema })];
    const state = await createConversation(buildEdgeAgent, [[issueRefund(900)]], {
      tools,
      ...createTestGuard(RULES),
    }).sendMessage();
    expect(getResultTexts(state)).toEqual([expect.stringMatching(/did not run.*differently/)]);
  });
});

it("reports a second copy of LangGraph before it evaluates any call", async () => {
  const { StateGraph, MessagesAnnotation } = createRequire(import.meta.url)("@langchain/langgraph");
  const { guard, admin } = createTestGuard(RULES);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("model", createModelNode(new ScriptedModel([[issueRefund(40)]])))
    .addEdge(START, "model")
    .addConditionalEdges("model", governToolEdge(createShop().tools, guard).route);
  await expect(graph.compile().invoke({ messages: ["Refund me."] })).rejects.toThrow("second copy");
  expect(await admin.events()).toEqual([]);
});
