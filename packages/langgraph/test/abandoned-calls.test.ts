import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { describe, expect, it, vi } from "vitest";
import * as z from "zod";
import { governToolNode } from "../src/index.ts";
import {
  AGENTS,
  APPROVAL_ABOVE_100,
  APPROVE,
  buildGraph,
  createCall,
  createConversation,
  createModelNode,
  createShop,
  createTestGuard,
  getInterrupts,
  getResultTexts,
  issueRefund,
  ScriptedModel,
  THREAD,
} from "./helpers.ts";

const RULES = { ...APPROVAL_ABOVE_100, delegate: {} };
const VOIDED = { status: "voided", voided: expect.stringContaining("moved on") };

const buildWithoutHook = ({ model, tools, guard, checkpointer }) =>
  buildGraph(model, governToolNode(new ToolNode(tools), guard), { checkpointer });
const buildUngoverned = ({ model, tools, checkpointer }) =>
  buildGraph(model, new ToolNode(tools), { checkpointer });

/** Repeats one response, with the same ids, when a replay of the parent's checkpoint restarts the sub-agent. */
class RefundingModel extends ScriptedModel {
  async _generate(messages) {
    const isTask = messages.length === 1;
    const fields = isTask ? { id: "m-1", content: "", tool_calls: [issueRefund(300, "r")] } : "Done.";
    return { generations: [{ text: "", message: new AIMessage(fields) }] };
  }
}

/** Pauses a conversation on its sub-agent's refund. */
async function pauseSubAgent(buildParent, buildSubAgent = AGENTS.governMiddleware) {
  const { guard, admin } = createTestGuard(RULES);
  const { executed, tools } = createShop();
  const subAgent = buildSubAgent({ model: new RefundingModel([]), tools, guard });
  const delegate = tool(
    async () => getResultTexts(await subAgent.invoke({ messages: [new HumanMessage("Refund it.")] })).join(),
    {
      name: "delegate",
      schema: z.object({}),
    },
  );
  const conversation = createConversation(buildParent, [[createCall("delegate")]], {
    tools: [delegate],
    guard,
    subAgent,
  });
  const [pause] = getInterrupts(await conversation.sendMessage());
  const checkpoint = { ...THREAD, ...(await conversation.agent.getState(THREAD)).config };
  return { ...conversation, admin, executed, pause, checkpoint, approvalId: pause.value.approval.id };
}

const buildSubgraphParent = ({ subAgent, checkpointer }) =>
  new StateGraph(MessagesAnnotation)
    .addNode("inner", subAgent)
    .addEdge(START, "inner")
    .compile({ checkpointer });

describe("a sub-agent's approval, after the user writes again", () => {
  it.each([...Object.entries(AGENTS), ["a subgraph node", buildSubgraphParent]])(
    "is voided at once under %s",
    async (_, build) => {
      const { sendMessage, resume, admin, executed, pause, checkpoint, approvalId } =
        await pauseSubAgent(build);
      await sendMessage("No, leave it.");
      expect(await admin.approval(approvalId)).toMatchObject(VOIDED);
      await expect(admin.approve(approvalId, { by: "dana" })).rejects.toThrow(/voided/);
      await resume({ [pause.id]: APPROVE }, checkpoint);
      expect(executed).toEqual([]);
    },
  );

  describe.each([
    ["a governed tool", buildWithoutHook],
    ["an ungoverned tool", buildUngoverned],
    ["a subgraph node", buildSubgraphParent],
  ])("with no hook before the model, in %s", (_, build) => {
    it.each(["a resume value", "the queue"])("is voided when approved through %s", async (source) => {
      const { sendMessage, resume, admin, executed, pause, checkpoint, approvalId } = await pauseSubAgent(
        build,
        buildWithoutHook,
      );
      await sendMessage("No, leave it.");
      if (source === "the queue") await admin.approve(approvalId, { by: "dana" });
      await resume(source === "the queue" ? undefined : { [pause.id]: APPROVE }, checkpoint);
      expect(await admin.approval(approvalId)).toMatchObject(VOIDED);
      expect(executed).toEqual([]);
    });

    it("still runs from its checkpoint if the user has not written", async () => {
      const { resume, executed, pause, checkpoint } = await pauseSubAgent(build, buildWithoutHook);
      await resume({ [pause.id]: APPROVE }, checkpoint);
      expect(executed).toEqual(["refund 300"]);
    });
  });
});

it("does not treat a user message that a node adds before the tools as a new turn", async () => {
  const { executed, tools } = createShop();
  const build = ({ model, checkpointer }) =>
    new StateGraph(MessagesAnnotation)
      .addNode("model", createModelNode(model))
      .addNode("review", () => ({ messages: [new HumanMessage("Go ahead.")] }))
      .addNode("tools", governToolNode(new ToolNode(tools), createTestGuard(RULES).guard))
      .addEdge(START, "model")
      .addConditionalEdges("model", (state) => (toolsCondition(state) === "tools" ? "review" : "__end__"))
      .addEdge("review", "tools")
      .compile({ checkpointer });
  const { sendMessage, resume } = createConversation(build, [[issueRefund(300)]], {});
  const [pause] = getInterrupts(await sendMessage());
  await resume({ [pause.id]: APPROVE });
  expect(executed).toEqual(["refund 300"]);
});

it.each([false, true])(
  "keeps a parallel subgraph's approval in the same turn (guard.turn: %s)",
  async (hasOwnTurn) => {
    const { guard, admin } = createTestGuard(RULES);
    const buildSubAgent = (steps) =>
      AGENTS.governMiddleware({ model: new ScriptedModel(steps), ...createShop(), guard });
    async function runAfterApprovalRequest(state) {
      await vi.waitUntil(async () => (await admin.approvals()).length > 0, 20_000);
      return buildSubAgent([]).invoke(state);
    }
    const build = ({ checkpointer }) =>
      new StateGraph(MessagesAnnotation)
        .addNode({ early: buildSubAgent([[issueRefund(300)]]), late: runAfterApprovalRequest })
        .addEdge(START, "early")
        .addEdge(START, "late")
        .compile({ checkpointer });
    const { sendMessage } = createConversation(build, [], {});
    await (hasOwnTurn ? guard.turn({}, sendMessage) : sendMessage());
    expect(await admin.approvals()).toMatchObject([{ status: "pending" }]);
  },
);
