import { formatResult } from "@checkrein/core/adapter";
import { describeAdapter } from "@checkrein/testing/adapter";
import { governMessages } from "../src/index.ts";
import {
  collectMessages,
  createCall,
  createDelegation,
  createResult,
  createStep,
  createTaskResult,
  createText,
} from "./messages.ts";

/** AutoGen runs only in Python and .NET. This streams the messages of its `AssistantAgent` for the same calls. */
async function* streamTeam({ tools, steps, subAgentTask, earlierExchange }, input) {
  if (earlierExchange)
    yield* [createText(earlierExchange.userText), createText(earlierExchange.modelText, "assistant")];
  const history = [createText(input)];
  yield history[0];
  for (const step of steps) {
    const calls = step.map(({ tool, args }, index) => createCall(`call-${index}`, tool, args));
    const stepMessages = createStep(calls, await Promise.all(calls.map((call) => executeCall(tools, call))));
    const messages = subAgentTask ? createDelegation(subAgentTask, stepMessages) : stepMessages;
    history.push(...messages);
    yield* messages;
  }
  yield createTaskResult(history);
}

async function executeCall(tools, call) {
  try {
    const { schema, handler } = tools.find(({ name }) => name === call.name);
    return createResult(call, formatResult(await handler(schema.parse(JSON.parse(call.arguments)))));
  } catch (error) {
    return createResult(call, error.message, true);
  }
}

const PYTHON_TOOLS = "the tools and their schemas are in Python; relay.test.ts covers malformed arguments";
const ALREADY_RAN = "a message reports a call that has already run";
const OTHER_PROCESS = "the run is in another process";
const NO_MODEL_CONTEXT = "the stream does not show what an agent's model context retains";

describeAdapter({
  name: "governMessages",
  without: {
    blocking: ALREADY_RAN,
    approvals: ALREADY_RAN,
    pause: ALREADY_RAN,
    "follow-up messages": ALREADY_RAN,
    "sub-agent pause": ALREADY_RAN,
    guidance: "the messages go to a person, not to the model",
    "ending the run": OTHER_PROCESS,
    cancellation: OTHER_PROCESS,
    "context user": OTHER_PROCESS,
    summarization: NO_MODEL_CONTEXT,
    "result clearing": NO_MODEL_CONTEXT,
    "parsed arguments": PYTHON_TOOLS,
    "invalid calls": PYTHON_TOOLS,
    "set-up checks": PYTHON_TOOLS,
    "provider tools": PYTHON_TOOLS,
  },
  async run(scenario) {
    const { guard, identity, governTwice, secondGuard } = scenario;
    const { input = "Hello.", ...caller } = identity ?? {};
    let stream = governMessages(streamTeam(scenario, input), guard, caller);
    if (governTwice || secondGuard) stream = governMessages(stream, secondGuard ?? guard, caller);
    const messages = await collectMessages(stream);
    const results = messages.flatMap(({ type, source, content }) =>
      type === "ToolCallExecutionEvent" && source === "assistant" ? content : [],
    );
    return {
      toolResults: results.map(({ content }) => [content]),
      finished: "stop_reason" in messages.at(-1),
    };
  },
});
