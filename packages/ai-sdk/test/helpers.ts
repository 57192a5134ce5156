import { generateText, isStepCount, streamText, ToolLoopAgent, tool } from "ai";
import { convertArrayToReadableStream, MockLanguageModelV4 } from "ai/test";
import * as z from "zod";
import { createAdmin, createGuard, definePolicy, memoryStore } from "../src/index.ts";

export const CARD_NUMBER = "4111 1111 1111 1111";

export const createCall = (toolName, input, toolCallId = "call-1", overrides = {}) => ({
  type: "tool-call",
  toolCallId,
  toolName,
  input: JSON.stringify(input),
  ...overrides,
});

export const createRefundCall = (amount, id?) => createCall("issue_refund", { amount }, id);

/** A model that returns `responses` in order, then stops. `prompts` records its requests. */
export function createScriptedModel(...responses) {
  const prompts = [];
  const next = ({ prompt }) => {
    const content = responses[prompts.length] ?? [];
    prompts.push(prompt);
    const finishReason = { unified: content.length > 0 ? "tool-calls" : "stop" };
    return { content, finishReason, usage: { inputTokens: {}, outputTokens: {} }, warnings: [] };
  };
  const model = new MockLanguageModelV4({
    doGenerate: async (options) => {
      const response = next(options);
      return { ...response, response: { body: JSON.stringify(response.content) } };
    },
    async doStream(options) {
      const { content, ...metadata } = next(options);
      return { stream: convertArrayToReadableStream([...content, { type: "finish", ...metadata }]) };
    },
  });
  return Object.assign(model, { prompts });
}

export const listToolResults = (messages) =>
  messages.flatMap(({ role, content }) =>
    role === "tool" ? content.filter(({ type }) => type === "tool-result") : [],
  );

export const getResultText = ({ output }) =>
  output.reason ?? (typeof output.value === "string" ? output.value : JSON.stringify(output.value));

/** The tool results in the model's last prompt. */
export const getLastResultTexts = (model) => listToolResults(model.prompts.at(-1)).map(getResultText);

const addStepLimit = (settings) => ({ stopWhen: isStepCount(20), ...settings });

async function consumeStream(result) {
  const parts = [];
  for await (const part of result.stream) {
    if (part.type === "error") throw part.error;
    parts.push(part);
  }
  return { parts, messages: await result.responseMessages };
}

/** Each runner returns the run's parts, and the messages that it adds. */
export const runners = {
  async generateText(settings) {
    const { content, responseMessages } = await generateText(addStepLimit(settings));
    return { parts: content, messages: responseMessages };
  },
  streamText: (settings) => consumeStream(streamText({ onError() {}, ...addStepLimit(settings) })),
  async ToolLoopAgent({ prompt, messages, abortSignal, ...settings }) {
    return consumeStream(
      await new ToolLoopAgent(addStepLimit(settings)).stream({ prompt, messages, abortSignal }),
    );
  },
};

export function createFixture(
  declared_tools,
  { mode = "block", loops = {}, store = memoryStore(), ...hooks } = {},
) {
  const policy = definePolicy({ version: 1, mode, agents: { support: { loops, declared_tools } } });
  const admin = createAdmin({ store });
  const executedAmounts = [];
  return {
    admin,
    store,
    executedAmounts,
    guard: createGuard({ policy, store, ...hooks }),
    getVerdicts: async () =>
      (await admin.events())
        .filter(({ type }) => type === "before")
        .map(({ verdict, rule }) => (verdict === "allow" ? verdict : rule)),
    createRefundTool: (overrides = {}) =>
      tool({
        inputSchema: z.object({ amount: z.number() }),
        execute({ amount }) {
          executedAmounts.push(amount);
          return `Paid back ${amount}.`;
        },
        ...overrides,
      }),
  };
}

export const listParts = (messages, type) =>
  messages.flatMap(({ content }) => [content].flat()).filter((part) => part.type === type);

/** The history as a client resends it, with a response to its last approval request. */
export function appendResponse(history, approved = true, reason?) {
  const { approvalId } = listParts(history, "tool-approval-request").at(-1);
  const content = [{ type: "tool-approval-response", approvalId, approved, reason }];
  return JSON.parse(JSON.stringify([...history, { role: "tool", content }]));
}
