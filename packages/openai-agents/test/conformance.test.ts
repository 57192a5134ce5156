import { describeAdapter } from "@checkrein/testing/adapter";
import { Agent, MaxTurnsExceededError, RunState, run, tool, webSearchTool } from "@openai/agents";
import { assistantMessage } from "@openai/agents/testing";
import { answer, governAgent, governedTool, governTools } from "../src/index.ts";
import { createCall, createFinalResponse, createModel, listToolResults } from "./helpers.ts";

const toToolOptions = ({ name, description, schema, handler }) => ({
  name,
  description,
  parameters: schema,
  execute: handler,
  errorFunction: (_context, error) => error.message,
});

const createAgent = (tools) => new Agent({ name: "Support", tools });
const createTools = (definitions) => definitions.map((definition) => tool(toToolOptions(definition)));

/** `others` are tools that `governedTool` cannot create. */
const ENTRY_POINTS = {
  governTools: (definitions, others, guard, options) =>
    createAgent(governTools([...createTools(definitions), ...others], guard, options)),
  governAgent: (definitions, others, guard, options) =>
    governAgent(createAgent([...createTools(definitions), ...others]), guard, options),
  governedTool: (definitions, others, guard, options) =>
    createAgent([
      ...definitions.map((definition) => governedTool(toToolOptions(definition), guard)),
      ...governTools(others, guard, options),
    ]),
};

for (const [entryPoint, stream] of [
  ["governTools", false],
  ["governTools", true],
  ["governAgent", false],
  ["governedTool", false],
]) {
  describeAdapter({
    name: stream ? `${entryPoint}, streamed,` : entryPoint,
    without: { "approval unavailable": "a run can always pause" },
    run: (scenario) => runScenario(scenario, ENTRY_POINTS[entryPoint], stream),
  });
}

async function runScenario(scenario, createGovernedAgent, stream) {
  const { tools, steps, identity, userKey = "user", subAgentTask, providerTool, signal } = scenario;
  let callCount = 0;
  const responses = steps.map((step) =>
    step.map(({ tool, args }) => createCall(tool, args, `call-${callCount++}`)),
  );
  const model = createModel(...responses);
  const parentModel = createModel([createCall("delegate", { input: subAgentTask }, "delegation")]);

  function createRootAgent(guard) {
    const options = { acknowledge: providerTool?.acknowledged ? ["web_search"] : [] };
    const agent = createGovernedAgent(tools, providerTool ? [webSearchTool()] : [], guard, options);
    if (scenario.governTwice) governAgent(agent, guard).tools = governTools(agent.tools, guard);
    if (scenario.secondGuard) agent.tools = governTools(agent.tools, scenario.secondGuard);
    agent.model = model;
    if (subAgentTask === undefined) return agent;
    const delegate = agent.asTool({ toolName: "delegate", runOptions: { maxTurns: 50 } });
    return new Agent({ name: "Lead", model: parentModel, tools: governTools([delegate], guard) });
  }

  const { input = "Hello.", tenant, user, conversation } = identity ?? {};
  const options = {
    context: { [userKey]: user, tenant, conversation },
    stream,
    signal,
    maxTurns: 50,
    toolNotFoundBehavior: "return_error_to_model",
    callModelInputFilter: scenario.compaction && createCompactor(scenario.compaction),
  };

  async function runAgent(agent, runInput) {
    const { state, error } = await runToEnd(agent, runInput, options);
    if (error && !(error instanceof MaxTurnsExceededError)) throw error;
    const history = subAgentTask === undefined ? state.history : model.lastCall.request.input;
    const toolResults = responses.flat().map(({ callId }) => listToolResults(history, callId));
    if (state.getInterruptions().length === 0) return { toolResults, finished: !error };

    const savedState = String(state);
    const paused = {
      async resume(decision, guard) {
        const restarted = createRootAgent(guard);
        const restored = await RunState.fromString(restarted, savedState);
        for (const item of restored.getInterruptions()) answer(restored, item, decision);
        // An earlier resume may have consumed the final responses.
        for (const each of [model, parentModel]) each.enqueue(createFinalResponse());
        return runAgent(restarted, restored);
      },
      async sendMessage(text) {
        const restarted = createRootAgent(scenario.guard);
        restarted.model = createModel();
        await runToEnd(restarted, text, options);
      },
    };
    return { toolResults, finished: false, paused };
  }
  const { userText, modelText } = scenario.earlierExchange ?? {};
  const history = userText && [
    { role: "user", content: userText },
    assistantMessage(modelText),
    { role: "user", content: input },
  ];
  return runAgent(createRootAgent(scenario.guard), history ?? input);
}

/** From request `beforeStep` on, it replaces the earlier history with `summary`, or clears its results. */
function createCompactor({ beforeStep, summary }) {
  let requestCount = 0;
  let compactedLength = 0;
  return ({ modelData }) => {
    if (requestCount++ === beforeStep) compactedLength = modelData.input.length;
    if (compactedLength === 0) return modelData;
    const earlier = modelData.input.slice(0, compactedLength);
    const compacted = summary
      ? [{ role: "user", content: summary }]
      : earlier.map((item) =>
          item.type === "function_call_result" ? { ...item, output: "[cleared]" } : item,
        );
    return { ...modelData, input: [...compacted, ...modelData.input.slice(compactedLength)] };
  };
}

async function runToEnd(agent, input, options) {
  try {
    const result = await run(agent, input, options);
    await result.completed;
    return result;
  } catch (error) {
    return { error, state: error.state };
  }
}
