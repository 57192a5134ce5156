import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { RunControl } from "@langchain/langgraph";
import {
  ClearToolUsesEdit,
  contextEditingMiddleware,
  createAgent,
  createMiddleware,
  summarizationMiddleware,
} from "langchain";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { governMiddleware, governTools } from "../src/index.ts";
import {
  AGENTS,
  APPROVAL_ABOVE_100,
  APPROVE,
  createCall,
  createConversation,
  createShop,
  createTestGuard,
  getInterrupts,
  getResultTexts,
  issueRefund,
  ScriptedModel,
} from "./helpers.ts";

const createSummarizer = () =>
  summarizationMiddleware({
    model: new ScriptedModel(Array.from({ length: 20 }, () => new AIMessage("A summary."))),
    trigger: { messages: 4 },
    keep: { messages: 2 },
  });

const withMiddleware =
  (createEarlier) =>
  ({ guard, ...parts }) =>
    createAgent({ ...parts, middleware: [createEarlier(), governMiddleware(guard)] }).graph;

const withGovernedTools = ({ guard, tools, ...parts }) =>
  createAgent({ ...parts, tools: governTools(tools, guard), middleware: [createSummarizer()] }).graph;

describe.each([
  ["governMiddleware", withMiddleware(createSummarizer)],
  ["governTools", withGovernedTools],
])("%s under LangChain's summarizer", (_, build) => {
  const createSteps = (...amounts) => amounts.map((amount) => [issueRefund(amount)]);

  it("keeps the turn and its input in a run without a checkpointer", async () => {
    const { guard, admin } = createTestGuard(APPROVAL_ABOVE_100, { agent: { loops: { calls_per_turn: 4 } } });
    const { executed, tools } = createShop();
    const { sendMessage } = createConversation(build, createSteps(1, 2, 3, 4, 5), {
      tools,
      guard,
      checkpointer: undefined,
    });
    await sendMessage("Refund them.", {});
    expect(executed).toHaveLength(4);
    expect((await admin.events({ type: "before" })).map(({ input }) => input)).toEqual(
      Array(5).fill("Refund them."),
    );
  });

  it("keeps the turn and its input across a pause, and starts a turn at the next message", async () => {
    const { guard, admin } = createTestGuard(APPROVAL_ABOVE_100);
    const steps = [...createSteps(1, 2, 3, 300, 4), new AIMessage("Done."), ...createSteps(5)];
    const { sendMessage, resume } = createConversation(build, steps, { ...createShop(), guard });
    const paused = await sendMessage("First.");
    expect(paused.messages.map(({ text }) => text)).not.toContain("First.");
    await resume({ [getInterrupts(paused)[0].id]: APPROVE });
    await sendMessage("Second.");
    const events = await admin.events({ type: "before" });
    expect(events.map(({ input }) => input)).toEqual([...Array(5).fill("First."), "Second."]);
    expect(new Set(events.map(({ turn }) => turn)).size).toBe(2);
  });

  it("keeps apart concurrent runs that share a RunControl", async () => {
    const { guard, admin } = createTestGuard(APPROVAL_ABOVE_100);
    const control = new RunControl();
    const runAs = (user) =>
      createConversation(build, createSteps(1, 2, 3, 4), {
        ...createShop(),
        guard,
        checkpointer: undefined,
      }).sendMessage(user, { control, context: { user } });
    await Promise.all([runAs("ana"), runAs("ben")]);
    const events = await admin.events({ type: "before" });
    expect(events).toHaveLength(8);
    expect(events.filter(({ user, input }) => user !== input)).toEqual([]);
  });
});

describe("rereads", () => {
  async function countReads(build, steps) {
    let readCount = 0;
    const tools = [tool(() => `page ${++readCount}`, { name: "read", schema: z.object({}) })];
    const { guard } = createTestGuard({ read: { read_only: true } }, { agent: { loops: { repeats: 2 } } });
    await createConversation(build, steps, { tools, guard }).sendMessage();
    return readCount;
  }
  const createReads = (count) => Array.from({ length: count }, () => createCall("read"));
  const createSequentialReads = () => createReads(5).map((each) => [each]);
  const createEditor = (messages) => () =>
    contextEditingMiddleware({
      edits: [new ClearToolUsesEdit({ trigger: { messages: 1 }, keep: { messages } })],
    });

  it("allows a read whose result earlier middleware omits from the request", async () => {
    const createTrimmer = () =>
      createMiddleware({
        name: "Trimmer",
        wrapModelCall: (request, handler) => handler({ ...request, messages: request.messages.slice(0, 1) }),
      });
    expect(await countReads(withMiddleware(createTrimmer), createSequentialReads())).toBe(5);
  });

  it("blocks a repeat while one of its results is visible", async () => {
    expect(await countReads(withMiddleware(createEditor(3)), createSequentialReads())).toBe(2);
    expect(await countReads(AGENTS.governToolNode, createSequentialReads())).toBe(2);
  });

  it("counts duplicates in one batch as repeats", async () => {
    expect(await countReads(withMiddleware(createEditor(0)), [createReads(1), createReads(5)])).toBe(3);
  });
});

it("uses the user's message in the sub-agent of an ungoverned tool", async () => {
  const { guard, admin } = createTestGuard(APPROVAL_ABOVE_100);
  const subAgent = AGENTS.governMiddleware({
    model: new ScriptedModel([[issueRefund(5)]]),
    ...createShop(),
    guard,
  });
  const delegate = tool(
    async () =>
      getResultTexts(await subAgent.invoke({ messages: [new HumanMessage("Written by a model.")] })).join(),
    {
      name: "delegate",
      schema: z.object({}),
    },
  );
  await createConversation((parts) => createAgent(parts), [[createCall("delegate")]], {
    tools: [delegate],
  }).sendMessage("Refund me.");
  expect(await admin.events({ type: "before" })).toMatchObject([{ input: "Refund me." }]);
});
