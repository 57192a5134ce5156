import { createAdmin, createGuard, definePolicy, memoryStore } from "@checkrein/core";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command, END, MemorySaver, MessagesAnnotation, Send, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { createAgent } from "langchain";
import * as z from "zod";
import {
  answerAbandonedCalls,
  governMiddleware,
  governToolEdge,
  governToolNode,
  governTools,
} from "../src/index.ts";

let nextId = 0;
export const createCall = (name, args = {}, id = `call-${++nextId}`) => ({
  type: "tool_call" as const,
  id,
  name,
  args,
});
export const issueRefund = (amount, id?) => createCall("issue_refund", { amount }, id);
export const sendEmail = () => createCall("send_email", { to: "ana@example.com" });
export const createModelMessage = (...tool_calls) => new AIMessage({ content: "", tool_calls });

/** Responds with each step in order, an array of calls or a whole message, and then with text. */
export class ScriptedModel extends BaseChatModel {
  /** The messages of each request. */
  readonly requests: BaseMessage[][] = [];
  readonly steps;

  constructor(steps) {
    super({});
    this.steps = steps;
  }
  _llmType() {
    return "scripted";
  }
  bindTools() {
    return this;
  }
  async _generate(messages) {
    const step = this.steps[this.requests.push(messages) - 1];
    const message = Array.isArray(step) ? createModelMessage(...step) : (step ?? new AIMessage("Done."));
    return { generations: [{ text: "", message }] };
  }
}

const createPolicy = (declared_tools, agent = {}, top = {}) =>
  definePolicy({ version: 1, ...top, agents: { support: { ...agent, declared_tools } } });

export function createTestGuard(
  declared_tools,
  { store = memoryStore(), agent = {}, top = {}, ...hooks } = {},
) {
  const guard = createGuard({ policy: createPolicy(declared_tools, agent, top), store, ...hooks });
  return { guard, store, admin: createAdmin({ store }) };
}

export const APPROVAL_ABOVE_100 = {
  send_email: {},
  issue_refund: { max_amount: 5000, needs_approval: "amount > 100" },
};

export function createShop(executed: string[] = []) {
  const recordExecution = (text) => {
    executed.push(text);
    return `${text} done`;
  };
  const tools = [
    tool(({ amount }) => recordExecution(`refund ${amount}`), {
      name: "issue_refund",
      schema: z.object({ amount: z.number() }),
    }),
    tool(() => recordExecution("email"), { name: "send_email", schema: z.object({ to: z.string() }) }),
  ];
  return { executed, tools };
}

export const createModelNode =
  (model) =>
  async ({ messages }) => ({ messages: [await model.invoke(messages)] });

export function buildGraph(
  model,
  toolNode,
  { checkpointer, route = toolsCondition, entry, retryPolicy, modelAction = createModelNode(model) } = {},
) {
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("model", modelAction)
    .addNode("tools", toolNode, { retryPolicy })
    .addConditionalEdges("model", route)
    .addEdge("tools", "model");
  if (entry) graph.addNode("entry", entry).addEdge(START, "entry").addEdge("entry", "model");
  else graph.addEdge(START, "model");
  return graph.compile({ checkpointer });
}

export function buildEdgeGraph(
  model,
  tools,
  { route, refusals },
  { checkpointer, modelAction = createModelNode(model) } = {},
) {
  return new StateGraph(MessagesAnnotation)
    .addNode("model", modelAction)
    .addNode("tools", new ToolNode(tools))
    .addNode("refusals", refusals)
    .addEdge(START, "model")
    .addConditionalEdges("model", route, ["tools", "refusals", END])
    .addEdge("tools", "model")
    .addEdge("refusals", "model")
    .compile({ checkpointer });
}

function sendEachCall(state) {
  const calls = state.messages.at(-1).tool_calls ?? [];
  return calls.length > 0 ? calls.map((lg_tool_call) => new Send("tools", { ...state, lg_tool_call })) : END;
}

const withToolNode =
  (toolNode, route?) =>
  ({ model, tools, guard, checkpointer, options }) =>
    buildGraph(model, toolNode(tools, guard, options), {
      checkpointer,
      route,
      entry: answerAbandonedCalls(tools, guard),
    });
const createGovernedNode = (tools, guard, options) => governToolNode(new ToolNode(tools), guard, options);
const withAgentVersion =
  (version) =>
  ({ model, tools, guard, checkpointer, options: { needsApproval, ...options } = {} }) =>
    createAgent({
      model,
      tools: needsApproval ? governTools(tools, guard, { needsApproval }) : tools,
      checkpointer,
      version,
      middleware: [governMiddleware(guard, options)],
    }).graph;

/** Each way to build an agent whose calls are checked before and after they run. */
export const AGENTS = {
  governToolNode: withToolNode(createGovernedNode),
  "governToolNode with Send": withToolNode(createGovernedNode, sendEachCall),
  governTools: withToolNode((tools, guard, options) => new ToolNode(governTools(tools, guard, options))),
  governMiddleware: withAgentVersion("v2"),
  "governMiddleware on v1": withAgentVersion("v1"),
};

export const THREAD = { configurable: { thread_id: "t-1" }, context: { user: "ana" } };

/** One conversation with an agent. Without `checkpointer: undefined`, it can pause. */
export function createConversation(build, steps, parts) {
  const model = new ScriptedModel(steps);
  const agent = build({ model, checkpointer: new MemorySaver(), ...parts });
  return {
    agent,
    model,
    sendMessage: (text = "Please help.", config = THREAD) =>
      agent.invoke({ messages: [new HumanMessage(text)] }, config),
    resume: (resume?, config = THREAD) =>
      agent.invoke(resume === undefined ? null : new Command({ resume }), config),
  };
}

export const APPROVE = { type: "approve", by: "dana" };
export const REJECT = { type: "reject", by: "dana" };

export const getToolMessages = ({ messages }) => messages.filter(ToolMessage.isInstance);
export const getResultTexts = (state) => getToolMessages(state).map(({ text }) => text);
export const getInterrupts = (state) => state.__interrupt__ ?? [];

export const RULES = { issue_refund: { max_amount: 1000 }, send_email: {} };
export const createInput = () => ({ messages: [new HumanMessage("Hello.")] });
export const buildEdgeAgent = ({ model, tools, guard }) =>
  buildEdgeGraph(model, tools, governToolEdge(tools, guard));
export function createFlakyTool(name, failures, attempts = []) {
  const handler = () => {
    if (attempts.push(name) <= failures) throw new Error("timed out");
    return "fine";
  };
  return { attempts, tool: tool(handler, { name, schema: z.object({}) }) };
}
