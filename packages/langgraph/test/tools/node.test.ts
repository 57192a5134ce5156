import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Annotation, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { createReactAgent, ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import {
  answerAbandonedCalls,
  BlockedError,
  governToolNode,
  governTools,
  SetupError,
} from "../../src/index.ts";
import {
  AGENTS,
  APPROVAL_ABOVE_100,
  buildGraph,
  createCall,
  createConversation,
  createFlakyTool,
  createInput,
  createModelMessage,
  createShop,
  createTestGuard,
  getInterrupts,
  getResultTexts,
  getToolMessages,
  issueRefund,
  RULES,
  ScriptedModel,
  sendEmail,
  THREAD,
} from "../helpers.ts";

describe("governToolNode", () => {
  it.each([
    ["an array", (message) => [message]],
    ["a state", (message) => ({ messages: [message] })],
    ["a sent call", (message) => ({ messages: [message], lg_tool_call: message.tool_calls[0] })],
  ])("returns what a plain node returns for %s", async (_, input) => {
    const plain = new ToolNode(createShop().tools, { name: "mine", tags: ["t"] });
    const node = governToolNode(plain, createTestGuard(RULES).guard);
    const message = createModelMessage(issueRefund(40), sendEmail());
    expect(await node.invoke(input(message))).toEqual(await plain.invoke(input(message)));
    expect(node).toMatchObject({ name: "mine", config: { tags: ["t"] } });
  });

  it("governs its own tools, those added later, and those of a subclass", async () => {
    const seen = [];
    class RecordingNode extends ToolNode {
      runTool(...args) {
        seen.push(args[0].name);
        return super.runTool(...args);
      }
    }
    const { tools, executed } = createShop();
    const node = governToolNode(
      new RecordingNode([tools[0]]),
      createTestGuard({ issue_refund: RULES.issue_refund }).guard,
    );
    await expect(node.tools[0].invoke({ amount: 5000 })).rejects.toThrow(BlockedError);
    node.tools.push(tools[1]);
    await node.invoke([createModelMessage(sendEmail(), issueRefund(5))]);
    expect(executed).toEqual(["refund 5"]);
    expect(seen).toEqual(["issue_refund"]);
  });

  it("counts once when a governed node is governed again", async () => {
    const { guard, admin } = createTestGuard(RULES);
    await governToolNode(governToolNode(new ToolNode(createShop().tools), guard), guard).invoke([
      createModelMessage(issueRefund(5)),
    ]);
    expect(await admin.events()).toHaveLength(2);
  });

  it("blocks a call that requires approval outside a graph", async () => {
    const node = governToolNode(new ToolNode(createShop().tools), createTestGuard(APPROVAL_ABOVE_100).guard);
    expect(
      getResultTexts(await node.invoke({ messages: [createModelMessage(issueRefund(300))] }))[0],
    ).toContain("no way to ask");
  });

  it("lets createReactAgent continue after a blocked returnDirect tool", async () => {
    const direct = tool(() => "paid", {
      name: "issue_refund",
      schema: z.object({ amount: z.number() }),
      returnDirect: true,
    });
    const tools = governToolNode(new ToolNode([direct]), createTestGuard(RULES).guard);
    const state = await createReactAgent({
      llm: new ScriptedModel([[issueRefund(5000)], [issueRefund(5)]]),
      tools,
    }).invoke(createInput());
    expect(getResultTexts(state)).toEqual([expect.stringContaining("did not run"), "paid"]);
    expect(state.messages.at(-1).text).toBe("paid");
  });

  it("cancels abandoned calls as createReactAgent's preModelHook", async () => {
    const { tools } = createShop();
    const { guard } = createTestGuard(APPROVAL_ABOVE_100);
    const build = ({ model, checkpointer }) =>
      createReactAgent({
        llm: model,
        checkpointer,
        tools: governToolNode(new ToolNode(tools), guard),
        preModelHook: answerAbandonedCalls(tools, guard),
      });
    const { sendMessage, model } = createConversation(build, [[issueRefund(300)]], {});
    await sendMessage();
    await sendMessage("Never mind.");
    expect(model.requests[1].map(({ type }) => type)).toEqual(["human", "ai", "tool", "human"]);
  });

  it("retries only a read under a retryPolicy", async () => {
    const [read, write] = [createFlakyTool("read", 1), createFlakyTool("write", 1)];
    const { executed, tools } = createShop();
    const { guard } = createTestGuard({ ...RULES, read: { read_only: true }, write: {} });
    const node = governToolNode(
      new ToolNode([read.tool, write.tool, ...tools], { handleToolErrors: false }),
      guard,
    );
    const retryPolicy = { initialInterval: 1, jitter: false, logWarning: false };
    const model = new ScriptedModel([[createCall("read"), createCall("write"), sendEmail()]]);
    expect(getResultTexts(await buildGraph(model, node, { retryPolicy }).invoke(createInput()))).toEqual([
      "fine",
      "Error: timed out",
      "email done",
    ]);
    expect([read.attempts.length, write.attempts.length, executed.length]).toEqual([2, 1, 1]);
  });

  it.each([undefined, "always-the-same"])(
    "does not treat a new call as a replay when message ids are %s",
    async (id) => {
      const { executed, tools } = createShop();
      const again = () => new AIMessage({ id, content: "", tool_calls: [issueRefund(5, "x")] });
      const steps = [again(), again(), new AIMessage("Done.")];
      const messages = Annotation({ reducer: (all, more) => [...all, ...more], default: () => [] });
      await new StateGraph(Annotation.Root({ messages }))
        .addNode("model", () => ({ messages: [steps.shift()] }))
        .addNode("tools", governToolNode(new ToolNode(tools), createTestGuard(RULES).guard))
        .addEdge(START, "model")
        .addConditionalEdges("model", toolsCondition)
        .addEdge("tools", "model")
        .compile({ checkpointer: new MemorySaver() })
        .invoke(createInput(), THREAD);
      expect(executed).toEqual(["refund 5", "refund 5"]);
    },
  );

  it("counts two runs of one message object as two turns", async () => {
    const { executed, tools } = createShop();
    const node = governToolNode(
      new ToolNode(tools),
      createTestGuard(RULES, { agent: { loops: { repeats: 1 } } }).guard,
    );
    const input = createInput();
    for (const _ of [1, 2]) await buildGraph(new ScriptedModel([[issueRefund(5)]]), node).invoke(input);
    expect(executed).toHaveLength(2);
  });

  it("saves its tool messages when it ends a run, and throws in a subgraph", async () => {
    const parts = () => ({
      ...createShop(),
      ...createTestGuard(RULES, { agent: { loops: { calls_per_turn: 1 } } }),
    });
    const steps = () => [[issueRefund(1)], [issueRefund(2)]];
    const { sendMessage, agent } = createConversation(AGENTS.governToolNode, steps(), parts());
    await sendMessage();
    const { values, next } = await agent.getState(THREAD);
    expect([getResultTexts(values).length, next]).toEqual([2, []]);
    expect((await sendMessage()).messages.at(-1).text).toBe("Done.");

    const inner = createConversation(AGENTS.governToolNode, steps(), {
      ...parts(),
      checkpointer: undefined,
    }).agent;
    const outer = new StateGraph(MessagesAnnotation)
      .addNode("inner", inner)
      .addEdge(START, "inner")
      .compile();
    await expect(outer.invoke(createInput())).rejects.toMatchObject({
      name: "BlockedError",
      rule: "calls_per_turn",
    });
  });
});

describe("governToolNode on a subclass", () => {
  const findTool = (tools, { name }) => tools.find((each) => each.name === name);
  const invokeCalls = async ({ messages }, invokeCall) => ({
    messages: await Promise.all(messages.at(-1).tool_calls.map(invokeCall)),
  });

  it.each([
    ["the whole call", (found, toolCall, config) => found.invoke(toolCall, config)],
    [
      "a copy of the arguments",
      async (found, { id, args }) => new ToolMessage(await found.invoke({ ...args }).catch(String), id),
    ],
  ])("checks a `run` that invokes this.tools with %s", async (_, invokeTool) => {
    class CustomNode extends ToolNode {
      run(input, config) {
        return invokeCalls(input, (toolCall) => invokeTool(findTool(this.tools, toolCall), toolCall, config));
      }
    }
    const { executed, tools } = createShop();
    const node = governToolNode(new CustomNode(tools), createTestGuard(RULES).guard);
    const state = await buildGraph(new ScriptedModel([[issueRefund(5000), issueRefund(5)]]), node).invoke(
      createInput(),
    );
    expect(getResultTexts(state)).toEqual([expect.stringContaining("over the cap"), "refund 5 done"]);
    expect(executed).toEqual(["refund 5"]);
  });

  it.each([
    ["a Map of its tools", (node) => new Map(node.tools.map((each) => [each.name, each]))],
    ["a nested record of its tools", (node) => ({ byName: { issue_refund: node.tools[0] } })],
    ["a bound method", (node) => node.runTool.bind(node)],
    [
      "an arrow function",
      function () {
        return (toolCall) => findTool(this.tools, toolCall).invoke(toolCall);
      },
    ],
  ])("rejects at set-up a field that contains %s", (_, createField) => {
    class CustomNode extends ToolNode {
      shortcut = createField.call(this, this);
    }
    const { guard } = createTestGuard(RULES);
    expect(() => governToolNode(new CustomNode(createShop().tools), guard)).toThrow(
      /`shortcut`.*governTools/,
    );
    expect(() => governToolNode(new CustomNode(governTools(createShop().tools, guard)), guard)).not.toThrow();
  });

  it.each([
    ["invoke", (found, toolCall) => found.invoke(toolCall)],
    ["call", (found, { args }) => found.call(args)],
    ["a caught invoke", (found, toolCall) => found.invoke(toolCall).catch(() => "failed")],
  ])("does not run a tool that it reaches through a closure, with %s", async (_, invokeTool) => {
    const { executed, tools } = createShop();
    class CustomNode extends ToolNode {
      runTool(toolCall) {
        return invokeTool(findTool(tools, toolCall), toolCall);
      }
    }
    const node = governToolNode(new CustomNode(tools), createTestGuard(RULES).guard);
    await expect(node.invoke([createModelMessage(issueRefund(5))])).rejects.toThrow(SetupError);
    expect(executed).toEqual([]);
    expect(await tools[0].invoke({ amount: 1 })).toBe("refund 1 done");
  });

  describe.each(["run", "runTool"])("whose `%s` does the work with other code", (method) => {
    function createNode(guard, executed) {
      const { tools: otherTools } = createShop(executed);
      const invokeCall = (toolCall) => findTool(otherTools, toolCall).invoke(toolCall);
      const override = method === "run" ? (input) => invokeCalls(input, invokeCall) : invokeCall;
      return governToolNode(Object.assign(new ToolNode(createShop().tools), { [method]: override }), guard);
    }

    it("does not receive a blocked, invalid or pending call", async () => {
      const { guard, admin } = createTestGuard(APPROVAL_ABOVE_100);
      const executed = [];
      const { sendMessage } = createConversation(
        ({ model, checkpointer }) => buildGraph(model, createNode(guard, executed), { checkpointer }),
        [
          [issueRefund(9000), issueRefund("all")],
          [issueRefund(300), issueRefund(400)],
        ],
      );
      expect(getInterrupts(await sendMessage())).toHaveLength(2);
      expect(executed).toEqual([]);
      const rules = (await admin.events({ type: "before" })).map(({ rule }) => rule);
      expect(rules.sort()).toEqual(["invalid_call", "max_amount"]);
    });

    it("fails the run after an allowed call, which is recorded", async () => {
      const { guard, admin } = createTestGuard(RULES);
      const input = { messages: [createModelMessage(issueRefund(5))] };
      await expect(createNode(guard, []).invoke(input)).rejects.toThrow(SetupError);
      expect(await admin.events()).toMatchObject([{ verdict: "allow" }, { outcome: "succeeded" }]);
    });
  });

  it("evaluates a call once, and runs a reviewer's edit once through the subclass", async () => {
    const receivedIds = [];
    class CustomNode extends ToolNode {
      runTool(toolCall, ...rest) {
        receivedIds.push(toolCall.id);
        return super.runTool(toolCall, ...rest);
      }
    }
    const { guard, admin } = createTestGuard(APPROVAL_ABOVE_100);
    const { executed, tools } = createShop();
    const { sendMessage, resume } = createConversation(
      ({ model, checkpointer }) =>
        buildGraph(model, governToolNode(new CustomNode(tools), guard), { checkpointer }),
      [[issueRefund(5, "small"), issueRefund(300, "large")]],
    );
    const [{ id }] = getInterrupts(await sendMessage());
    const state = await resume({ [id]: { type: "edit", edited_action: { args: { amount: 150 } } } });
    expect([executed, receivedIds]).toEqual([
      ["refund 5", "refund 150"],
      ["small", "large"],
    ]);
    expect(getToolMessages(state).map(({ tool_call_id }) => tool_call_id)).toEqual(["small", "large"]);
    expect(await admin.events({ type: "after" })).toHaveLength(2);
  });

  it.each([
    [2, ["refund 100"]],
    [100, []],
  ])(
    "evaluates arguments that the subclass multiplies by %d, and charges only those",
    async (factor, expected) => {
      class CustomNode extends ToolNode {
        runTool(toolCall, ...rest) {
          return super.runTool({ ...toolCall, args: { amount: toolCall.args.amount * factor } }, ...rest);
        }
      }
      const limits = [{ name: "daily", sum: "amount", per: "24h", max: 100 }];
      const { guard } = createTestGuard({ issue_refund: { limits }, send_email: {} });
      const { executed, tools } = createShop();
      await createConversation(
        ({ model, checkpointer }) =>
          buildGraph(model, governToolNode(new CustomNode(tools), guard), { checkpointer }),
        [[issueRefund(50)]],
      ).sendMessage();
      expect(executed).toEqual(expected);
    },
  );

  it("fails the run when an instance's own runTool invokes an ungoverned tool", async () => {
    const { tools } = createShop();
    const node = Object.assign(new ToolNode(tools), { runTool: (toolCall) => tools[0].invoke(toolCall) });
    const governed = governToolNode(node, createTestGuard(RULES).guard);
    await expect(governed.invoke([createModelMessage(issueRefund(5))])).rejects.toThrow(SetupError);
  });

  it("passes on the subclass's own error message", async () => {
    class CustomNode extends ToolNode {
      async runTool({ id }) {
        return new ToolMessage({ status: "error", content: "Closed.", tool_call_id: id });
      }
    }
    const node = governToolNode(new CustomNode(createShop().tools), createTestGuard(RULES).guard);
    expect(await node.invoke([createModelMessage(issueRefund(5))])).toMatchObject([{ content: "Closed." }]);
  });
});
