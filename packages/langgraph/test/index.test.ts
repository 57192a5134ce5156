import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { describe, expect, it } from "vitest";
import { governTools } from "../src/index.ts";
import {
  AGENTS,
  APPROVAL_ABOVE_100,
  buildEdgeAgent,
  buildGraph,
  createConversation,
  createShop,
  createTestGuard,
  getResultTexts,
  getToolMessages,
  issueRefund,
  RULES,
  sendEmail,
} from "./helpers.ts";

const malformed = (tool_calls) =>
  new AIMessage({
    content: "",
    tool_calls,
    invalid_tool_calls: [{ id: "bad", name: "issue_refund", args: "{amount:" }],
  });

describe.each([
  ["governToolNode", AGENTS.governToolNode],
  ["governToolNode with Send", AGENTS["governToolNode with Send"]],
  ["governMiddleware", AGENTS.governMiddleware],
  ["governToolEdge", buildEdgeAgent],
])("%s", (_, build) => {
  it("evaluates and runs a call whose id has an earlier result", async () => {
    const { executed, tools } = createShop();
    const steps = [[issueRefund(5, "x")], [issueRefund(5000, "x")], [issueRefund(5, "x")]];
    const state = await createConversation(build, steps, { tools, ...createTestGuard(RULES) }).sendMessage();
    expect(getToolMessages(state).map(({ status }) => status)).toEqual(["success", "error", "success"]);
    expect(executed).toEqual(["refund 5", "refund 5"]);
  });

  it("records a malformed call, and sends the provider both the call and its result", async () => {
    const { guard, admin } = createTestGuard(RULES);
    const { sendMessage, model } = createConversation(
      build,
      [malformed([issueRefund(5, "good"), sendEmail()])],
      { ...createShop(), guard },
    );
    const state = await sendMessage();
    expect(getToolMessages(state).filter(({ tool_call_id }) => tool_call_id === "bad")).toMatchObject([
      { status: "error" },
    ]);
    expect(await admin.events({ verdict: "block" })).toMatchObject([{ rule: "invalid_call" }]);
    const [, request, ...answers] = model.requests[1];
    expect(answers.map(({ tool_call_id }) => tool_call_id).sort()).toEqual(
      request.tool_calls.map(({ id }) => id).sort(),
    );
  });

  it("adds results for a response with only malformed calls before the next model request", async () => {
    const { guard, admin } = createTestGuard(RULES);
    const { sendMessage, model } = createConversation(build, [malformed([])], { ...createShop(), guard });
    await sendMessage();
    await sendMessage();
    expect(model.requests[1][2]).toMatchObject({ tool_call_id: "bad", status: "error" });
    expect(await admin.events()).toMatchObject([{ rule: "invalid_call" }]);
  });
});

it("blocks, pauses and replays in a node that passes only the model's arguments", async () => {
  const { tools, executed } = createShop();
  const governedTool = governTools(tools, createTestGuard(APPROVAL_ABOVE_100).guard);
  const handWrittenNode = async (state) => {
    const messages = [];
    for (const { id, name, args } of state.messages.at(-1).tool_calls) {
      const content = await governedTool.find((each) => each.name === name).invoke(args);
      messages.push(new ToolMessage({ tool_call_id: id, content }));
    }
    return { messages };
  };
  const build = ({ model, checkpointer }) => buildGraph(model, handWrittenNode, { checkpointer });
  const { sendMessage, resume } = createConversation(
    build,
    [[sendEmail(), issueRefund(9000), issueRefund(300)]],
    {},
  );
  await sendMessage();
  const state = await resume({ type: "approve" });
  expect(getResultTexts(state)).toEqual([
    "email done",
    expect.stringContaining("did not run"),
    "refund 300 done",
  ]);
  expect(executed).toEqual(["email", "refund 300"]);
});
