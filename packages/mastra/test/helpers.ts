import { Agent } from "@mastra/core/agent";
import { Mastra } from "@mastra/core/mastra";
import { InMemoryStore } from "@mastra/core/storage";
import { createTool } from "@mastra/core/tools";
import * as z from "zod";
import {
  createAdmin,
  createGuard,
  definePolicy,
  governAgent,
  governTools,
  memoryStore,
} from "../src/index.ts";

let callCount = 0;

export const createCall = (toolName, args, toolCallId = `call-${callCount++}`) => ({
  type: "tool-call",
  toolCallId,
  toolName,
  input: JSON.stringify(args),
});

/** A model that makes each batch of calls in turn, and then responds with text. */
export function createScriptedModel(...responses) {
  const prompts = [];
  const usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 };
  function respond({ prompt }) {
    const calls = responses[prompts.push(structuredClone(prompt)) - 1];
    return { calls, finishReason: calls ? "tool-calls" : "stop" };
  }
  return {
    specificationVersion: "v2",
    provider: "scripted",
    modelId: "scripted",
    supportedUrls: {},
    prompts,
    async doGenerate(options) {
      const { calls, finishReason } = respond(options);
      return { content: calls ?? [{ type: "text", text: "Done." }], finishReason, usage, warnings: [] };
    },
    async doStream(options) {
      const { calls, finishReason } = respond(options);
      const text = [
        { type: "text-start", id: "text" },
        { type: "text-delta", id: "text", delta: "Done." },
        { type: "text-end", id: "text" },
      ];
      return { stream: ReadableStream.from([...(calls ?? text), { type: "finish", finishReason, usage }]) };
    },
  };
}

/** The text of each result for the call, in the first prompt that has one. */
export function listResultTexts(model, { toolCallId }) {
  const resultsByPrompt = model.prompts.map((prompt) =>
    prompt
      .flatMap(({ role, content }) => (role === "tool" ? content : []))
      .filter((part) => part.toolCallId === toolCallId)
      .map(({ output }) => (typeof output.value === "string" ? output.value : JSON.stringify(output))),
  );
  return resultsByPrompt.find(({ length }) => length > 0) ?? [];
}

/** Agents that are created with the same `storage` share their paused runs, as after a restart. */
export function createAgent(config, storage = new InMemoryStore()) {
  const agent = new Agent({ id: "support", name: "Support", instructions: "Help.", ...config });
  return new Mastra({ agents: { agent }, storage, logger: false }).getAgent("agent");
}

export const runners = {
  generate: {
    start: (agent, messages, options?) => agent.generate(messages, options),
    approve: (agent, options) => agent.approveToolCallGenerate(options),
    decline: (agent, options) => agent.declineToolCallGenerate(options),
  },
  stream: {
    start: async (agent, messages, options?) => readStream(await agent.stream(messages, options)),
    approve: async (agent, options) => readStream(await agent.approveToolCall(options)),
    decline: async (agent, options) => readStream(await agent.declineToolCall(options)),
  },
};

async function readStream(stream) {
  const chunks = await Array.fromAsync(stream.fullStream);
  return { ...(await stream.getFullOutput()), runId: stream.runId, chunks };
}

/** A guard whose policy declares `rules`, and a refund tool that records the arguments of each execution. */
export function createFixture(rules, toolOptions = {}, { mode = "block", ...guardOptions } = {}) {
  const store = memoryStore();
  const policy = definePolicy({ version: 1, mode, agents: { support: { declared_tools: rules } } });
  const executed = [];
  const refund = createTool({
    id: "refund-id",
    description: "Refunds an order.",
    inputSchema: z.object({ amount: z.coerce.number() }),
    async execute(args) {
      executed.push(args);
      return { refunded: args.amount };
    },
    ...toolOptions,
  });
  return {
    guard: createGuard({ policy, store, ...guardOptions }),
    admin: createAdmin({ store }),
    refund,
    executed,
  };
}

/** The two ways to govern an agent's tools. */
const wrappers = {
  governTools: (tools, guard, model, storage?) =>
    createAgent({ model, tools: governTools(tools, guard) }, storage),
  governAgent: (tools, guard, model, storage?) => governAgent(createAgent({ model, tools }, storage), guard),
};

export const variants = Object.entries(runners).flatMap(([method, runner]) =>
  Object.entries(wrappers).map(([wrapper, createGoverned]) => ({
    method,
    wrapper,
    createGoverned,
    ...runner,
  })),
);
