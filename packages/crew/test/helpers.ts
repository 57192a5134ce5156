import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { tool } from "@langchain/core/tools";
import { Agent, Task, Team } from "kaibanjs";
import { onTestFinished } from "vitest";
import * as z from "zod";
import { createAdmin, createGuard, definePolicy, memoryStore } from "../src/index.ts";

export const API_KEY = "key-of-the-loopback-model";
const RESULT_PREFIX = "You got this result from the tool: ";

export const createCall = (action, actionInput) => ({ thought: "Next.", action, actionInput });
export const createRefundCall = (amount) => createCall("issue_refund", { amount });

/** An OpenAI endpoint on loopback. It returns `responses` in order, and then a final answer. */
export async function createScriptedModel(...responses) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { messages } = await json(request);
    const content = JSON.stringify(responses[requests.length] ?? { finalAnswer: "Done." });
    requests.push(messages);
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices: [{ message: { role: "assistant", content } }] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const configuration = { baseURL: `http://127.0.0.1:${server.address().port}/v1` };
  return {
    llmConfig: { provider: "openai", model: "gpt-4o-mini", apiKey: API_KEY, configuration },
    requests,
    /** The message that the model received after each of its responses. */
    getResultTexts: () => requests.slice(1).map((messages) => parseToolResult(messages.at(-1).content)),
  };
}

function parseToolResult(text) {
  if (!text.startsWith(RESULT_PREFIX) || text.endsWith(": undefined")) return text;
  const result = JSON.parse(text.slice(RESULT_PREFIX.length));
  return typeof result === "string" ? result : JSON.stringify(result);
}

export const createAgent = (role, { llmConfig }, tools, overrides = {}) =>
  new Agent({
    name: role,
    role,
    goal: "Help.",
    background: "Support.",
    llmConfig,
    tools,
    maxIterations: 50,
    ...overrides,
  });

export const createTask = (agent, description = "Sort out the order.", overrides = {}) =>
  new Task({ description, expectedOutput: "A summary.", agent, ...overrides });

export const createTeam = (agents, tasks = agents.map((agent) => createTask(agent))) =>
  new Team({ name: "Shop", agents, tasks, logLevel: "silent" });

/** `agents` maps each of the policy's agents to its declared tools. */
export function createFixture(agents, hooks = {}) {
  const store = memoryStore();
  const declared = Object.entries(agents).map(([name, declared_tools]) => [name, { declared_tools }]);
  const policy = definePolicy({ version: 1, agents: Object.fromEntries(declared) });
  const admin = createAdmin({ store });
  const executedAmounts = [];
  const getDecisions = async () => (await admin.events()).filter(({ type }) => type === "before");
  const payRefund = ({ amount }) => {
    executedAmounts.push(amount);
    return `Paid back ${amount}.`;
  };
  return {
    admin,
    executedAmounts,
    getDecisions,
    guard: createGuard({ policy, store, agent: Object.keys(agents)[0], ...hooks }),
    getVerdicts: async () =>
      (await getDecisions()).map(({ verdict, rule }) => (verdict === "allow" ? verdict : rule)),
    createRefundTool: ({ handler = payRefund, schema = z.object({ amount: z.number() }) } = {}) =>
      tool(handler, { name: "issue_refund", description: "Pays back.", schema }),
  };
}
