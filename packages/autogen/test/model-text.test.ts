import { describe, expect, it } from "vitest";
import { createFixture, EMAIL, RULES } from "./fixture.ts";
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

const lookUp = createCall("a", "look_up", {});
const createLookUpStep = (content) => createStep([lookUp], [createResult(lookUp, content)]);
const createReply = (content) => createText(content, "assistant");
const createChunk = (content) => createMessage("ModelClientStreamingChunkEvent", "assistant", content);

describe("a redacted value", () => {
  it.each([
    [`Bought by ${EMAIL}.`, `Write to ${EMAIL.toUpperCase()}!`],
    [`bob@example.com ${EMAIL}`, `Write to ${EMAIL}!`],
    [`{'note': 'Bought by ${EMAIL}', 'total': 5}`, `Write to ${EMAIL}!`],
    ["{'buyer': {'address': {'street': '7 Elm St'}}}", "Write to 7 Elm St!"],
  ])("in %s is redacted from later messages", async (result, reply) => {
    const messages = [...createLookUpStep(result), createText("Thanks."), createReply(reply)];
    expect((await createFixture().relay(messages)).at(-1).content).toBe("Write to [redacted]!");
  });

  it("is not repeated by chunks, arguments, an AgentTool's result or the TaskResult", async () => {
    const messages = [
      ...createDelegation("Find the buyer.", createLookUpStep(`Bought by ${EMAIL}.`), {
        output: `It is ${EMAIL}.`,
      }),
      createChunk("ana@exam"),
      createChunk("ple.com"),
      createRequest([createCall("b", "send", { to: EMAIL })]),
    ];
    const relayed = await createFixture({ ...RULES, helper: {} }).relay([
      ...messages,
      createTaskResult(messages),
    ]);
    expect(JSON.stringify(relayed)).toContain("It is [redacted].");
    expect(JSON.stringify(relayed)).not.toMatch(/ana@|ple\.com/);
  });
});

describe("a withheld result", () => {
  const WITHHOLDING_RULES = { look_up: { withhold_if: "true" }, helper: {} };
  const messages = [
    createText("Look it up."),
    createReply("One moment."),
    ...createDelegation("Find it.", createLookUpStep("It is sealed."), { output: "The record is sealed." }),
    createChunk("sealed"),
    createReply("I found that it is sealed."),
  ];

  it("withholds the model's text until the turn ends", async () => {
    const nextTurn = [createText("Thanks."), createReply("You are welcome.")];
    const relayed = await createFixture(WITHHOLDING_RULES).relay([
      ...messages,
      createTaskResult(messages),
      ...nextTurn,
    ]);
    expect(JSON.stringify(relayed)).not.toContain("sealed");
    expect(relayed.at(-3).messages.slice(0, 2)).toEqual(messages.slice(0, 2));
    expect(relayed.slice(-2)).toEqual(nextTurn);
  });

  it("leaves the model's text unchanged when model_text is acknowledged", async () => {
    const relayed = await createFixture(WITHHOLDING_RULES).relay(messages, { acknowledge: ["model_text"] });
    expect(relayed.slice(-2)).toEqual(messages.slice(-2));
  });

  it("of a misspelled call leaves the model's text unchanged", async () => {
    const call = createCall("a", "lookup", {});
    const step = createStep([call], [createResult(call, "Error: tool 'lookup' not found", true)]);
    expect((await createFixture().relay([...step, createReply("Sorry.")])).at(-1).content).toBe("Sorry.");
  });
});

it.each([
  [
    "CodeExecutionEvent",
    { type: "CodeExecutionEvent", source: "coder", result: { exit_code: 0, output: EMAIL } },
  ],
  ["tool_responses", { role: "tool", content: EMAIL, tool_responses: [{ role: "tool", content: EMAIL }] }],
])("a message with %s is rejected unless acknowledged", async (kind, message) => {
  const { relay } = createFixture();
  await expect(relay([message])).rejects.toThrow(`acknowledge: ["${kind}"]`);
  expect(await relay([message], { acknowledge: [kind] })).toEqual([message]);
});
