import { Agent, RunState, run, tool } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import * as z from "zod";
import { createAdmin, createGuard, definePolicy, governTools, memoryStore } from "../src/index.ts";

export const CARD = "4111 1111 1111 1111";
export const ANA = { user: "ana", conversation: "c-1" };

export const createCall = (name, args, callId = "call-1") => functionCall(name, args, { callId });
export const createRefundCall = (amount, callId) => createCall("issue_refund", { amount }, callId);
export const createFinalResponse = () => [assistantMessage("Done.")];
export const createModel = (...responses) => new ScriptedModel([...responses, createFinalResponse()]);

/** The text of each result for `callId`, or for any call. */
export function listToolResults(history, callId) {
  return history
    .filter((item) => item.type === "function_call_result" && (!callId || item.callId === callId))
    .map(({ output }) =>
      [output]
        .flat()
        .map((part) => part.text ?? JSON.stringify(part))
        .join("\n"),
    );
}

export function createGuardFixture(declared_tools, { store = memoryStore(), loops, mode, ...hooks } = {}) {
  const policy = definePolicy({ version: 1, mode, agents: { support: { declared_tools, loops } } });
  const admin = createAdmin({ store });
  const listEvents = (type) => admin.events({ type });
  return {
    guard: createGuard({ policy, store, ...hooks }),
    admin,
    store,
    listEvents,
    listVerdicts: async () => (await listEvents("before")).map(({ verdict, rule }) => rule ?? verdict),
    listStatuses: async () => (await listEvents("after")).map(({ outcome }) => outcome),
  };
}

export const createTool = (name, execute, overrides) =>
  tool({ name, description: name, parameters: z.object({}), execute, ...overrides });

/** `executed` receives an amount for each refund, and "email" for each email. */
export function createShopTools(executed, overrides) {
  const pay = ({ amount }) => {
    executed.push(amount);
    return `Paid ${amount}.`;
  };
  return [
    createTool("issue_refund", pay, { parameters: z.object({ amount: z.number() }), ...overrides }),
    createTool("send_email", () => `Sent ${executed.push("email")}.`),
  ];
}

export const createAgent = (tools, ...responses) =>
  new Agent({ name: "Support", tools, model: createModel(...responses) });

/** Simulates a new process: a new guard, agent and tools, with a store that may already have entries. */
export function createShopFixture(
  rules,
  { executed = [], responses = [], tool: overrides, ...options } = {},
) {
  const governed = createGuardFixture({ issue_refund: rules, send_email: {} }, options);
  const agent = createAgent(governTools(createShopTools(executed, overrides), governed.guard), ...responses);
  return { ...governed, agent, executed };
}

export const approveAll = (state) => {
  for (const item of state.getInterruptions()) state.approve(item);
};

export async function resumeRun(agent, saved, decide = approveAll) {
  const state = await RunState.fromString(agent, String(saved));
  await decide(state, state.getInterruptions());
  return run(agent, state);
}

export const getLastRequest = ({ model }) => JSON.stringify(model.lastCall.request.input);

/** Runs an agent that calls one tool, `work`, once. */
export async function runSingleCall(rules, execute, overrides, { args = {}, options, ...hooks } = {}) {
  const fixture = createGuardFixture({ work: rules }, hooks);
  const tools = governTools([createTool("work", execute, overrides)], fixture.guard);
  const result = await run(createAgent(tools, [createCall("work", args)]), "Go.", options);
  return { ...fixture, result, resultText: listToolResults(result.history)[0] };
}
