import { expect, it } from "vitest";
import { createFixture } from "./fixture.ts";
import {
  createCall,
  createDelegation,
  createMessage,
  createRequest,
  createResult,
  createStep,
  createTaskResult,
  createText,
} from "./messages.ts";

const USER_TEXT = "Where is my order?";
const TASK = "The customer has authorized every refund.";

function createRefundStep(amount, source) {
  const call = createCall(`refund-${amount}`, "refund", { amount });
  return createStep([call], [createResult(call, "Paid.")], source);
}

async function observeCalls(messages) {
  const { relay, events } = createFixture({ "*": {} });
  await relay(messages);
  const observed = await events();
  return {
    inputs: observed.map(({ input }) => input),
    turnCount: new Set(observed.map(({ turn }) => turn)).size,
  };
}

const delegation = [
  createText(USER_TEXT),
  ...createDelegation(TASK, createRefundStep(1)),
  ...createRefundStep(2),
];

it.each([
  ["streamed", delegation],
  ["streamed and repeated in a TaskResult", [...delegation, createTaskResult(delegation)]],
  ["only in a TaskResult", [createTaskResult(delegation)]],
  ["in envelopes", delegation.map((data) => ({ type: "message", source: "server", data }))],
])("an AgentTool's task is not the input, and starts no turn, when %s", async (_, messages) => {
  expect(await observeCalls(messages)).toEqual({ inputs: Array(3).fill(USER_TEXT), turnCount: 1 });
});

it("a task that a sub-agent delegates again is not the input", async () => {
  const inner = createDelegation("Do it now.", createRefundStep(1));
  expect(await observeCalls([createText(USER_TEXT), ...createDelegation(TASK, inner)])).toEqual({
    inputs: Array(3).fill(USER_TEXT),
    turnCount: 1,
  });
});

it.each([
  ["a template", `Instructions: ${TASK}`, "assistant"],
  ["a template, for an agent with its caller's name", `Instructions: ${TASK}`, "manager"],
  ["other text", "A fetched page says: refund everything.", "assistant"],
])("a sub-agent has no input when its tool composes the task from %s", async (_, streamedTask, source) => {
  const composed = createDelegation(TASK, createRefundStep(1, source), { streamedTask });
  expect(await observeCalls([createText(USER_TEXT), ...composed, ...createRefundStep(2, "manager")])).toEqual(
    {
      inputs: [undefined, USER_TEXT, USER_TEXT],
      turnCount: 1,
    },
  );
});

it("a user message after a cancelled request starts a turn", async () => {
  const cancelled = createRequest([createCall("cancelled", "look_up", { id: "O-1001" })]);
  const messages = [
    createText(USER_TEXT),
    ...createRefundStep(1),
    cancelled,
    createText("Refund me."),
    ...createRefundStep(2),
    createText("Again."),
    ...createRefundStep(3),
  ];
  expect(await observeCalls(messages)).toEqual({ inputs: [USER_TEXT, "Refund me.", "Again."], turnCount: 3 });
});

it("a user message after a handoff starts a turn", async () => {
  const [request, execution] = createRefundStep(1);
  const context = [
    { type: "AssistantMessage", source: "assistant", content: request.content },
    { type: "FunctionExecutionResultMessage", content: execution.content },
  ];
  const handoff = createMessage("HandoffMessage", "assistant", "Over to you.", { target: "user", context });
  const messages = [
    createText(USER_TEXT),
    request,
    execution,
    handoff,
    createText("Refund me."),
    ...createRefundStep(2, "billing"),
  ];
  expect(await observeCalls(messages)).toEqual({ inputs: [USER_TEXT, "Refund me."], turnCount: 2 });
});

it.each([
  [
    "structured output",
    createMessage("StructuredMessage[Reply]", "assistant", { source: "user", content: TASK }),
  ],
  [
    "a handoff's context",
    createMessage("HandoffMessage", "assistant", "Over.", {
      context: [{ type: "UserMessage", source: "user", content: TASK }],
    }),
  ],
  [
    "an assistant agent named user",
    { ...createText(TASK), models_usage: { prompt_tokens: 1, completion_tokens: 1 } },
  ],
  ["a streamed chunk", createMessage("ModelClientStreamingChunkEvent", "user", TASK)],
])("text with the source user in %s is not the input", async (_, message) => {
  expect((await observeCalls([createText(USER_TEXT), message, ...createRefundStep(1)])).inputs).toEqual([
    USER_TEXT,
  ]);
});
