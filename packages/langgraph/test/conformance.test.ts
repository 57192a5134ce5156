import { describeAdapter } from "@checkrein/testing/adapter";
import { AIMessage, HumanMessage, RemoveMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command, MemorySaver, REMOVE_ALL_MESSAGES } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import {
  ClearToolUsesEdit,
  contextEditingMiddleware,
  createAgent,
  createMiddleware,
  summarizationMiddleware,
} from "langchain";
import * as z from "zod";
import {
  answerAbandonedCalls,
  governMiddleware,
  governToolEdge,
  governToolNode,
  governTools,
} from "../src/index.ts";
import { buildEdgeGraph, buildGraph, createCall, getInterrupts, ScriptedModel } from "./helpers.ts";

const PROVIDER_TOOL = { type: "web_search_20250305", name: "web_search" };

const countMessages = (steps) => 1 + steps.reduce((count, step) => count + 1 + step.length, 0);

/** LangChain's own middleware, triggered by the message count at `beforeStep`. */
function createCompactionMiddleware({ compaction, steps }) {
  if (!compaction) return [];
  const trigger = { messages: countMessages(steps.slice(0, compaction.beforeStep)) };
  const keep = { messages: 0 };
  if (compaction.summary === undefined)
    return [contextEditingMiddleware({ edits: [new ClearToolUsesEdit({ trigger, keep })] })];
  const model = new ScriptedModel(steps.map(() => new AIMessage(compaction.summary)));
  return [summarizationMiddleware({ model, trigger, keep })];
}

/** A model node that first compacts the history, as a hand-written graph does with `RemoveMessage`. */
function createCompactingModel(model, { compaction }) {
  return async ({ messages }) => {
    if (model.requests.length !== compaction?.beforeStep) return { messages: [await model.invoke(messages)] };
    const summary = { content: compaction.summary, additional_kwargs: { lc_source: "summarization" } };
    const kept = [compaction.summary === undefined ? messages[0] : new HumanMessage(summary)];
    return { messages: [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), ...kept, await model.invoke(kept)] };
  };
}

function describeEntryPoint(name, buildAgent, without = {}) {
  describeAdapter({
    name,
    without,
    async run(scenario) {
      const { steps, identity, userKey = "user", signal, subAgentTask, secondGuard, providerTool } = scenario;
      const script = steps.map((step) => step.map(({ tool, args }) => createCall(tool, args)));
      const model = new ScriptedModel(script);
      const parentModel = new ScriptedModel([[createCall("delegate")]]);
      const checkpointer = identity && !scenario.cannotPause ? new MemorySaver() : undefined;
      const options = { acknowledge: providerTool?.acknowledged ? [PROVIDER_TOOL.name] : [] };

      function createRootAgent(guard) {
        let tools = scenario.tools.map(({ handler, ...fields }) => tool(handler, fields));
        if (scenario.governTwice || secondGuard) tools = governTools(tools, guard);
        if (providerTool) tools.push(PROVIDER_TOOL);
        const parts = { model, tools, guard: secondGuard ?? guard, options, scenario, collectResults };
        if (subAgentTask === undefined) return buildAgent({ ...parts, checkpointer });
        const subAgent = buildAgent(parts);
        const delegate = tool(
          async () => {
            collectResults((await subAgent.invoke({ messages: [new HumanMessage(subAgentTask)] })).messages);
            return "Delegated.";
          },
          { name: "delegate", schema: z.object({}) },
        );
        return buildAgent({ ...parts, model: parentModel, tools: [delegate], checkpointer });
      }

      const results = new Map();
      function collectResults(messages) {
        for (const message of messages.filter(ToolMessage.isInstance))
          if (!results.has(message.id) && !message.response_metadata.context_editing)
            results.set(message.id, message);
      }

      const config = {
        signal,
        recursionLimit: 100,
        ...(identity && {
          configurable: { thread_id: identity.conversation },
          context: { [userKey]: identity.user, tenant: identity.tenant },
        }),
      };
      async function invokeAgent(input, guard, checkpoint = {}) {
        const agent = createRootAgent(guard);
        const state = {};
        for await (const values of await agent.stream(input, {
          ...config,
          ...checkpoint,
          streamMode: "values",
        }))
          collectResults(Object.assign(state, values).messages);
        const getTexts = ({ id }) =>
          [...results.values()].filter(({ tool_call_id }) => tool_call_id === id).map(({ text }) => text);
        const last = state.messages.at(-1);
        const finished = AIMessage.isInstance(last) && last.text === "Done.";
        const [pause] = getInterrupts(state);
        const paused = pause && createPausedRun(pause, (await agent.getState(config)).config);
        return { toolResults: script.flat().map(getTexts), finished, paused };
      }

      const createPausedRun = ({ id }, checkpoint) => ({
        resume: ({ approved, by }, guard) =>
          invokeAgent(
            new Command({ resume: { [id]: { type: approved ? "approve" : "reject", by } } }),
            guard,
            checkpoint,
          ),
        sendMessage: (text) => invokeAgent({ messages: [new HumanMessage(text)] }, scenario.guard),
      });

      const { userText, modelText } = scenario.earlierExchange ?? {};
      const history = userText ? [new HumanMessage(userText), new AIMessage(modelText)] : [];
      return invokeAgent(
        { messages: [...history, new HumanMessage(identity?.input ?? "Hello.")] },
        scenario.guard,
      );
    },
  });
}

const withToolNode =
  (createToolNode) =>
  ({ model, tools, guard, options, checkpointer, scenario }) =>
    buildGraph(model, createToolNode(tools, guard, options), {
      checkpointer,
      entry: answerAbandonedCalls(tools, guard, options),
      modelAction: createCompactingModel(model, scenario),
    });

describeEntryPoint(
  "governToolNode",
  withToolNode((tools, guard, options) => governToolNode(new ToolNode(tools), guard, options)),
);

describeEntryPoint(
  "governTools",
  withToolNode((tools, guard, options) => new ToolNode(governTools(tools, guard, options))),
  {
    "ending the run": "a tool cannot route its graph",
    "invalid calls": "the plain node handles an unknown tool name",
  },
);

describeEntryPoint(
  "governMiddleware",
  ({ model, tools, guard, options, checkpointer, scenario, collectResults }) => {
    // Context editing changes the state's array in place, before the `values` stream is read.
    const recorder = createMiddleware({
      name: "Recorder",
      wrapModelCall(request, handler) {
        collectResults(request.messages);
        return handler(request);
      },
    });
    const middleware = [recorder, ...createCompactionMiddleware(scenario), governMiddleware(guard, options)];
    return createAgent({ model, tools, checkpointer, middleware }).graph;
  },
);

describeEntryPoint(
  "governToolEdge",
  ({ model, tools, guard, options, checkpointer, scenario }) =>
    buildEdgeGraph(model, tools, governToolEdge(tools, guard, options), {
      checkpointer,
      modelAction: createCompactingModel(model, scenario),
    }),
  {
    results: "an edge receives no results",
    "graceful close": "an edge runs no handler",
    approvals: "an edge rejects such a policy at set-up",
    "approval unavailable": "an edge rejects such a policy at set-up",
    pause: "an edge rejects such a policy at set-up",
    "governing twice": "an edge is for a node whose tools are ungoverned",
    "two guards": "an edge is for a node whose tools are ungoverned",
  },
);
