// A tool is not told that a run has started, or that a model wrote its run's prompt. An agent that has tools from
// `governTools` may itself be ungoverned, so these two facts are observed on every agent.
import { cancelConversationApprovals } from "@checkrein/core/adapter";
import { digestTranscript } from "@checkrein/core/internal";
import { Agent } from "@mastra/core/agent";
import type { ProcessInputStepArgs } from "@mastra/core/processors";
import type { AgentInternals, ConvertedTool, PrepareStep } from "./compat.ts";
import { getIdentity, listUserTexts, type Run, runDelegation } from "./tools/call.ts";
import { governedTools, type ToolHooks } from "./tools/governed-tool.ts";

let isWrapped = false;

export function wrapAgentPrototype(): void {
  if (isWrapped) return;
  isWrapped = true;
  const prototype = Agent.prototype as unknown as AgentInternals;
  const { convertTools, getLLM } = prototype;
  prototype.convertTools = async function (settings) {
    const tools = Object.entries(await convertTools.call(this, settings));
    return Object.fromEntries(
      tools.map(([name, tool]) => [name, name.startsWith("agent-") ? wrapDelegation(tool) : tool]),
    );
  };
  prototype.getLLM = async function (...args) {
    const llm = await getLLM.apply(this, args);
    const startLoop = llm.stream.bind(llm);
    llm.stream = (settings, ...rest) => {
      if (!settings.tools || settings.resumeContext !== undefined) return startLoop(settings, ...rest);
      const prepareStep: PrepareStep = async (step) => {
        const prepared = await settings.options?.prepareStep?.(step);
        if (step.stepNumber === 0)
          await cancelEarlierApprovals(settings, step, prepared?.tools ?? step.tools ?? {});
        return prepared;
      };
      return startLoop({ ...settings, options: { ...settings.options, prepareStep } }, ...rest);
    };
    return llm;
  };
}

function wrapDelegation(tool: ConvertedTool): ConvertedTool {
  const { execute } = tool;
  return execute
    ? { ...tool, execute: (input, call) => runDelegation(call, () => execute(input, call)) }
    : tool;
}

async function cancelEarlierApprovals(
  { runId, threadId, resourceId }: Run,
  { messageList, requestContext }: ProcessInputStepArgs,
  tools: object,
): Promise<void> {
  const layers = Object.values(tools).flatMap((tool: ToolHooks) =>
    governedTools.listLayers(tool?.onInputAvailable),
  );
  if (layers.length === 0) return;
  const run = { runId, threadId, resourceId, requestContext, messages: messageList.get.input.aiV5.model() };
  const userTexts = listUserTexts(run);
  if (userTexts.length === 0) return;
  const transcript = digestTranscript(userTexts.slice(0, -1));
  for (const [guard, options] of new Map(layers.map(({ guard, value }) => [guard, value])))
    await cancelConversationApprovals(guard, getIdentity(run, options), { transcript });
}
