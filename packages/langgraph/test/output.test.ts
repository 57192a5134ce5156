import { inspect } from "node:util";
import { HumanMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import {
  Annotation,
  Command,
  MemorySaver,
  MessagesAnnotation,
  Overwrite,
  Send,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { governToolNode, governTools } from "../src/index.ts";
import {
  AGENTS,
  APPROVAL_ABOVE_100,
  APPROVE,
  createCall,
  createConversation,
  createModelMessage,
  createShop,
  createTestGuard,
  getInterrupts,
  getResultTexts,
  issueRefund,
  THREAD,
} from "./helpers.ts";

const RAW = "write to ana@example.com";
const schema = z.object({});
const read = (handler, fields = {}) => tool(handler, { name: "read", schema, ...fields });
const inspectDeeply = (value) => inspect(value, { depth: 30, maxArrayLength: null, maxStringLength: null });

const OUTPUTS = {
  text: read(() => RAW),
  "content blocks": read(() => [{ type: "text", text: RAW }]),
  "an artifact": read(() => [RAW, { rows: [RAW] }], { responseFormat: "content_and_artifact" }),
  "a message": read(
    () => new ToolMessage({ tool_call_id: "c", content: RAW, artifact: RAW, metadata: { note: RAW } }),
  ),
  "a Command": read(
    () =>
      new Command({
        update: { messages: [new ToolMessage({ tool_call_id: "c", content: RAW }), new HumanMessage(RAW)] },
      }),
  ),
  "a Command of plain objects": read(
    () => new Command({ update: { messages: [{ role: "tool", tool_call_id: "c", content: RAW }] } }),
  ),
  "an error": read(() => Promise.reject(new Error(RAW, { cause: new Error(RAW) }))),
  "a generator": read(async function* () {
    yield RAW;
    return RAW;
  }),
};

/** Everything that three runs publish: on each stream, in callbacks, in checkpoints and in events. */
async function collectPublished(build, tool, rules) {
  const seen = [];
  const note = (...values) => void seen.push(values[0]);
  const config = {
    ...THREAD,
    callbacks: [{ handleToolEnd: note, handleToolError: note, handleToolEvent: note }],
  };
  const streamMode = ["values", "updates", "messages", "tools", "debug"];
  const streamers = [
    (agent, input) => agent.stream(input, { ...config, streamMode }),
    (agent, input) => agent.streamEvents(input, { ...config, version: "v2" }),
    (agent, input) => agent.streamEvents(input, { ...config, version: "v3" }),
  ];
  let answers = [];
  for (const watch of streamers) {
    const { guard, admin } = createTestGuard({ read: rules });
    const { agent } = createConversation(build, [[createCall("read", {}, "c")]], { tools: [tool], guard });
    for await (const chunk of await watch(agent, { messages: [new HumanMessage("Read it.")] }))
      seen.push(chunk);
    for await (const snapshot of agent.getStateHistory(THREAD)) seen.push(snapshot);
    seen.push(await admin.events());
    answers = getResultTexts((await agent.getState(THREAD)).values);
  }
  return { seen: inspectDeeply(seen), answers };
}

describe.each(["governToolNode", "governMiddleware"])("%s publishes no raw result", (name) => {
  it.each(Object.entries(OUTPUTS))("of %s that is redacted", async (_, tool) => {
    const { seen, answers } = await collectPublished(AGENTS[name], tool, { redact: ["email"] });
    expect(answers).toEqual([expect.stringContaining("write to [redacted]")]);
    expect(seen.includes("ana@example.com")).toBe(false);
  });

  it.each(Object.entries(OUTPUTS).filter(([kind]) => kind !== "an error"))(
    "of %s that is withheld",
    async (_, tool) => {
      const { seen, answers } = await collectPublished(AGENTS[name], tool, { withhold_if: true });
      expect(answers).toEqual([expect.stringContaining("withheld")]);
      expect(seen.includes("ana@example.com")).toBe(false);
    },
  );
});

it("publishes each checked chunk of a generator", async () => {
  const chunks = [];
  const [governedTool] = governTools(
    [OUTPUTS["a generator"]],
    createTestGuard({ read: { redact: ["email"] } }).guard,
  );
  await governedTool.invoke(createCall("read"), {
    callbacks: [{ handleToolEvent: (chunk) => chunks.push(chunk), awaitHandlers: true }],
  });
  expect(chunks).toEqual(["write to [redacted]"]);
});

it("publishes no prefix of a card number while a generator's text grows", async () => {
  const growing = read(async function* () {
    yield* ["Card", "Card 4111 1111", "Card 4111 1111 1111 111"];
    return "Card 4111 1111 1111 1111";
  });
  const chunks = [];
  const [governedTool] = governTools([growing], createTestGuard({ read: { redact: ["card_number"] } }).guard);
  const { text } = await governedTool.invoke(createCall("read"), {
    callbacks: [{ handleToolEvent: (chunk) => chunks.push(chunk), awaitHandlers: true }],
  });
  expect([...chunks, text]).toEqual(["Card", "Card [redacted]", "Card [redacted]", "Card [redacted]"]);
});

it("redacts a handoff's own message, and not the history that it forwards", async () => {
  const handoff = read((_, { state, toolCallId }) => {
    const answer = new ToolMessage({ tool_call_id: toolCallId, content: RAW });
    return new Command({ update: { messages: [...state.messages, answer] } });
  });
  const { guard } = createTestGuard({ read: { redact: ["email"] } });
  const { sendMessage } = createConversation(AGENTS.governToolNode, [[createCall("read")]], {
    tools: [handoff],
    guard,
  });
  const { messages } = await sendMessage("I am ben@example.com");
  expect(messages.map(({ text }) => text)).toEqual([
    "I am ben@example.com",
    "",
    "write to [redacted]",
    "Done.",
  ]);
});

it("adds guidance to content blocks as a block", async () => {
  const { guard } = createTestGuard({ read: { read_only: true } });
  const [governedTool] = governTools([OUTPUTS["content blocks"]], guard);
  const [, second] = await guard.turn({}, async () => [
    await governedTool.invoke(createCall("read")),
    await governedTool.invoke(createCall("read")),
  ]);
  expect(second.content).toEqual([
    { type: "text", text: RAW },
    { type: "text", text: expect.stringContaining("[Checkrein]") },
  ]);
});

it("rebuilds a replayed Command and a replayed artifact", async () => {
  let runs = 0;
  const route = read((_, { toolCall }) => {
    runs++;
    const messages = [new ToolMessage({ tool_call_id: toolCall.id, content: "routed" })];
    return new Command({
      update: { messages, stage: new Overwrite("routed") },
      goto: new Send("next", { note: new HumanMessage("hi") }),
    });
  });
  const chart = tool(() => ["drawn", { run: ++runs }], {
    name: "chart",
    schema,
    responseFormat: "content_and_artifact",
  });
  const { guard } = createTestGuard({ ...APPROVAL_ABOVE_100, read: {}, chart: {} });
  const graph = new StateGraph(
    Annotation.Root({
      ...MessagesAnnotation.spec,
      stage: Annotation({ reducer: (a, b) => a + b, default: () => "new" }),
      heard: Annotation(),
    }),
  )
    .addNode("tools", governToolNode(new ToolNode([route, chart, ...createShop().tools]), guard), {
      ends: ["next"],
    })
    .addNode("next", ({ note }) => ({ heard: note.text }))
    .addEdge(START, "tools")
    .compile({ checkpointer: new MemorySaver() });
  const [pause] = getInterrupts(
    await graph.invoke(
      { messages: [createModelMessage(createCall("read"), createCall("chart"), issueRefund(300))] },
      THREAD,
    ),
  );
  const state = await graph.invoke(new Command({ resume: { [pause.id]: APPROVE } }), THREAD);
  expect(state).toMatchObject({ stage: "routed", heard: "hi" });
  expect(getResultTexts(state)).toEqual(["routed", "drawn", "refund 300 done"]);
  expect(state.messages[2].artifact).toEqual({ run: 2 });
  expect(runs).toBe(2);
});
