// Runs a `ToolNode` that overrides `run` or `runTool`. Its code receives only the calls that are authorized.
import { SetupError } from "@checkrein/core";
import { isRecord } from "@checkrein/core/internal";
import { AIMessage, type BaseMessage, type ToolCall } from "@langchain/core/messages";
import { isGraphInterrupt } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { type Config, getSentCall, resolveConfig, type ToolRunner, trackUnkeyedResume } from "../compat.ts";
import { locateCall } from "../identity.ts";
import { findLastModelIndex, getMessages, getToolCalls } from "../messages.ts";
import { mergeInterrupts } from "./batch.ts";
import { runWithoutBypass, SUBCLASS_REMEDY } from "./bypass.ts";
import type { Governance } from "./governance.ts";
import { appendResults, listToolMessages } from "./node-output.ts";
import { Preauthorizations } from "./preauthorization.ts";
import { parseCallArguments } from "./schema.ts";
import { type AnyTool, trackInvocations } from "./wrap.ts";

interface SubclassRun {
  governance: Governance;
  tools: readonly AnyTool[];
  ungovernedTools: readonly AnyTool[];
  original: ToolRunner;
  createRunner(source: ToolRunner, mapTool?: (tool: AnyTool) => AnyTool): ToolRunner;
  input: unknown;
  nodeConfig: Config;
  messages: BaseMessage[];
  /** The calls that this run of the node is responsible for. */
  calls: ToolCall[];
}

export async function runSubclass(run: SubclassRun): Promise<unknown> {
  const preauthorizations = new Preauthorizations();
  let isPaused = false;
  try {
    const allowedCalls = await authorizeCalls(run, preauthorizations);
    const scope = { ungovernedTools: run.ungovernedTools, preauthorizations };
    return await runWithoutBypass(scope, () => runCalls(run, allowedCalls, preauthorizations));
  } catch (error) {
    isPaused = !!error && isGraphInterrupt(error);
    throw error;
  } finally {
    await preauthorizations.releaseCalls({ isPaused });
  }
}

async function authorizeCalls(run: SubclassRun, preauthorizations: Preauthorizations): Promise<ToolCall[]> {
  const { governance, tools, messages, calls } = run;
  const config = resolveConfig(run.nodeConfig);
  trackUnkeyedResume(config);
  const context = await governance.createContext(config, messages);
  const verdicts = await Promise.all(
    calls.map(async (call) => {
      const layer = governance.findLayer(tools, call.name);
      if (!layer) return false;
      const { args, invalid } = await parseCallArguments(layer.schema, call.args);
      const callContext = { ...context, ...locateCall(config, messages, call), call };
      return !invalid && preauthorizations.authorizeCall(layer, args, callContext);
    }),
  );
  return calls.filter((_, index) => verdicts[index]);
}

async function runCalls(
  run: SubclassRun,
  allowedCalls: ToolCall[],
  preauthorizations: Preauthorizations,
): Promise<unknown> {
  const { input, nodeConfig, calls, original, createRunner } = run;
  const otherCalls = calls.filter((call) => !allowedCalls.includes(call));
  const invokedNames = new Set<string>();
  const runner = createRunner(original, (tool) => trackInvocations(tool, invokedNames));
  // The base class runs no handler for these. It returns a block or a stored result, or throws an interrupt.
  const baseRunner = createRunner(ToolNode.prototype as unknown as ToolRunner);
  const running = [
    calls.length > 0 && allowedCalls.length === 0
      ? undefined
      : runner.run(omitCalls(input, otherCalls), nodeConfig),
    ...otherCalls.map((call) => baseRunner.runTool(call, nodeConfig, input)),
  ];
  const settled = await Promise.allSettled(running);
  const [output, ...results] = settled.map((each) => (each.status === "fulfilled" ? each.value : undefined));
  const skippedCalls = allowedCalls.filter(({ name }) => !invokedNames.has(name));
  await requireNoResults(skippedCalls, output, run.messages, preauthorizations);
  const failure = settled.find((each) => each.status === "rejected");
  if (failure) throw mergeInterrupts(failure.reason, settled);
  return sortResults(appendResults(output, input, results), calls);
}

function omitCalls(input: unknown, omitted: ToolCall[]): unknown {
  if (omitted.length === 0 || getSentCall(input)) return input;
  const messages = [...getMessages(input)];
  const modelIndex = findLastModelIndex(messages);
  const message = messages[modelIndex] as AIMessage;
  const tool_calls = getToolCalls(message).filter((call) => !omitted.includes(call));
  const { id, name, content, response_metadata, usage_metadata } = message;
  messages[modelIndex] = new AIMessage({ id, name, content, response_metadata, usage_metadata, tool_calls });
  return isRecord(input) ? { ...input, messages } : messages;
}

/** Some providers match results to calls by their order. */
function sortResults(output: unknown, calls: ToolCall[]): unknown {
  const messages = getMessages(output);
  if (messages.length === 0 || messages.some((message) => message?.type !== "tool")) return output;
  const getIndex = (message: BaseMessage): number =>
    calls.findIndex(({ id }) => id === Reflect.get(message, "tool_call_id"));
  const sorted = messages.toSorted((left, right) => getIndex(left) - getIndex(right));
  return isRecord(output) ? { ...output, messages: sorted } : sorted;
}

/** A successful result for a call that reached no governed tool has not passed through that tool's checks. */
async function requireNoResults(
  calls: ToolCall[],
  output: unknown,
  history: BaseMessage[],
  preauthorizations: Preauthorizations,
): Promise<void> {
  const results = listToolMessages(output).filter(
    (each) => each.status !== "error" && !history.includes(each),
  );
  const bypassedNames = new Set<string>();
  for (const call of calls) {
    const result = results.find(({ tool_call_id }) => tool_call_id === call.id);
    if (!result) continue;
    await preauthorizations.completeCall(call, { result: result.content });
    bypassedNames.add(call.name);
  }
  if (bypassedNames.size === 0) return;
  throw new SetupError(
    `This ToolNode subclass returned a result for ${[...bypassedNames].join(", ")} without invoking \`this.tools\`, ` +
      `so it may not have used the checked arguments. ${SUBCLASS_REMEDY}`,
  );
}
