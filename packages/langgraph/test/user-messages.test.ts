import { AIMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { FakeListChatModel } from "@langchain/core/utils/testing";
import {
  Annotation,
  Command,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { createAgent, createMiddleware, summarizationMiddleware } from "langchain";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { governMiddleware } from "../src/index.ts";
import {
  AGENTS,
  APPROVAL_ABOVE_100,
  APPROVE,
  createCall,
  createConversation,
  createShop,
  createTestGuard,
  getInterrupts,
  issueRefund,
  ScriptedModel,
  THREAD,
} from "./helpers.ts";

const MODEL_TEXT = "Written by a model.";
const FROM_USER = { input: "Refund me.", userMessages: ["Hello.", "Refund me."] };
const createInput = () => ({
  messages: [new HumanMessage("Hello."), new AIMessage("Hi."), new HumanMessage("Refund me.")],
});

/** `identities` receives the `input` and `userMessages` of each refund. */
function createFixture() {
  const identities = [];
  const issue_refund = (_args, { input, userMessages }) => {
    identities.push({ input, userMessages });
    return {};
  };
  const { guard } = createTestGuard({ "*": {}, issue_refund: {} }, { enrich: { issue_refund } });
  const createRefundAgent = () =>
    AGENTS.governToolNode({ model: new ScriptedModel([[issueRefund(5)]]), ...createShop(), guard });
  return { guard, identities, createRefundAgent };
}

describe.each([
  ["with a checkpointer", () => new MemorySaver()],
  ["without a checkpointer", () => undefined],
])("%s", (_, createCheckpointer) => {
  const runGraph = (node, input = createInput(), state = MessagesAnnotation) =>
    new StateGraph(state)
      .addNode("worker", node)
      .addEdge(START, "worker")
      .compile({ checkpointer: createCheckpointer() })
      .invoke(input, THREAD);

  it.each([
    ["a task", () => []],
    ["the history and a task", () => [...createInput().messages, new AIMessage("Delegating.")]],
  ])("an ungoverned tool's sub-agent that receives %s has the root's messages", async (_, createHistory) => {
    const { identities, createRefundAgent } = createFixture();
    const runSubAgent = async () => {
      await createRefundAgent().invoke({ messages: [...createHistory(), new HumanMessage(MODEL_TEXT)] });
      return "Delegated.";
    };
    const tools = [tool(runSubAgent, { name: "delegate", schema: z.object({}) })];
    const model = new ScriptedModel([[createCall("delegate")]]);
    await createAgent({ model, tools, checkpointer: createCheckpointer() }).invoke(createInput(), THREAD);
    expect(identities).toEqual([FROM_USER]);
  });

  it("a subgraph that shares the root's messages has them", async () => {
    const { identities, createRefundAgent } = createFixture();
    await runGraph(createRefundAgent());
    expect(identities).toEqual([FROM_USER]);
  });

  it.each([
    ["Refund me.", { input: "Refund me.", userMessages: ["Refund me."] }],
    [MODEL_TEXT, { input: undefined, userMessages: [] }],
  ])(
    "under a root without messages, the task %j counts only if it is the run's input",
    async (task, expected) => {
      const { identities, createRefundAgent } = createFixture();
      const runWorker = async () =>
        void (await createRefundAgent().invoke({ messages: [new HumanMessage(task)] }));
      await runGraph(runWorker, { question: "Refund me." }, Annotation.Root({ question: Annotation() }));
      expect(identities).toEqual([expected]);
    },
  );
});

it("a handoff tool's task, a worker's report and a hook's message are not the user's, in this turn or the next", async () => {
  const { guard, identities } = createFixture();
  const handOff = tool(
    (_, { toolCall }) =>
      new Command({
        update: { messages: [new ToolMessage("Handed off.", toolCall.id), new HumanMessage(MODEL_TEXT)] },
      }),
    { name: "hand_off", schema: z.object({}) },
  );
  const hook = createMiddleware({
    name: "Hook",
    beforeModel: () => ({
      messages: [new HumanMessage({ content: MODEL_TEXT, name: "Researcher" })],
    }),
  });
  const model = new ScriptedModel([
    [createCall("hand_off")],
    [issueRefund(5)],
    new AIMessage("Done."),
    [issueRefund(6)],
  ]);
  const tools = [handOff, ...createShop().tools];
  const agent = createAgent({
    model,
    tools,
    checkpointer: new MemorySaver(),
    middleware: [hook, governMiddleware(guard)],
  });
  await agent.invoke(createInput(), THREAD);
  await agent.invoke({ messages: [{ role: "user", content: "Again." }] }, THREAD);
  expect(identities).toEqual([
    FROM_USER,
    { input: "Again.", userMessages: [...FROM_USER.userMessages, "Again."] },
  ]);
});

it("an unnamed message that a hook adds during the run is not the user's", async () => {
  const { guard, identities } = createFixture();
  const hook = createMiddleware({
    name: "Hook",
    beforeModel: () => ({ messages: [new HumanMessage(MODEL_TEXT)] }),
  });
  const model = new ScriptedModel([[issueRefund(5)]]);
  await createAgent({ model, tools: createShop().tools, middleware: [hook, governMiddleware(guard)] }).invoke(
    createInput(),
  );
  expect(identities).toEqual([FROM_USER]);
});

it("a named message in the run's input is the user's", async () => {
  const { identities, createRefundAgent } = createFixture();
  const messages = FROM_USER.userMessages.map((content) => new HumanMessage({ content, name: "ana" }));
  await createRefundAgent().invoke({ messages });
  expect(identities).toEqual([FROM_USER]);
});

const buildParent = (parts) =>
  new StateGraph(MessagesAnnotation)
    .addNode("worker", AGENTS.governToolNode({ ...parts, checkpointer: undefined }))
    .addEdge(START, "worker")
    .compile({ checkpointer: parts.checkpointer });

describe.each(Object.entries({ ...AGENTS, "a subgraph": buildParent }))("%s", (_, build) => {
  it.each([
    [
      "a user message in the same Command voids an approval",
      { role: "user", content: "No, leave it." },
      [],
      "voided",
    ],
    [
      "another update in the same Command does not",
      { role: "system", content: "Approved." },
      ["refund 300"],
      "used",
    ],
  ])("%s", async (_, message, expected, status) => {
    const { guard, admin } = createTestGuard(APPROVAL_ABOVE_100);
    const { executed, tools } = createShop();
    const { agent, sendMessage } = createConversation(build, [[issueRefund(300)]], { tools, guard });
    const [{ id }] = getInterrupts(await sendMessage());
    await agent.invoke(new Command({ resume: { [id]: APPROVE }, update: { messages: [message] } }), THREAD);
    expect([executed, await admin.approvals({ status: "all" })]).toMatchObject([expected, [{ status }]]);
  });
});

it("a message that led to no call is still a source after a summary replaces it", async () => {
  const { guard } = createTestGuard({ pay: { provenance: [{ argument: "to", from: ["user"] }] } });
  const recipients = [];
  const pay = tool(({ to }) => String(recipients.push(to)), {
    name: "pay",
    schema: z.object({ to: z.string() }),
  });
  const summarizer = summarizationMiddleware({
    model: new FakeListChatModel({ responses: ["The user has AC-1 and AC-2."] }),
    trigger: { messages: 4 },
    keep: { messages: 2 },
  });
  const calls = ["AC-2", "AC-1"].map((to) => createCall("pay", { to }));
  const agent = createAgent({
    model: new ScriptedModel([new AIMessage("Noted."), new AIMessage("Welcome."), calls]),
    tools: [pay],
    checkpointer: new MemorySaver(),
    middleware: [summarizer, governMiddleware(guard)],
  });
  for (const text of ["My account is AC-1.", "Thanks.", "Pay it."])
    await agent.invoke({ messages: [new HumanMessage(text)] }, THREAD);
  expect(recipients).toEqual(["AC-1"]);
});
