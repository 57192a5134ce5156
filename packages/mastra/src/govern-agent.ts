import { type Guard, SetupError } from "@checkrein/core";
import { createInterceptor, GovernedRegistry, NO_SUCH_TOOL } from "@checkrein/core/adapter";
import { createId, requireNoNewOptions } from "@checkrein/core/internal";
import { Agent } from "@mastra/core/agent";
import type { ProcessInputStepArgs } from "@mastra/core/processors";
import { wrapAgentPrototype } from "./agent-prototype.ts";
import type { AgentInternals, ConvertedTool, PrepareStep } from "./compat.ts";
import { type GovernOptions, verifySetup } from "./options.ts";
import { listToolInvocations, listUserMessages, type Run } from "./tools/call.ts";
import { governConvertedTool } from "./tools/converted-tool.ts";
import { governTool, isMastraTool } from "./tools/govern-tools.ts";
import { defineAdapter, governedTools } from "./tools/governed-tool.ts";

const governedAgents = new GovernedRegistry<GovernOptions>();
/** The run of each tool that `governAgent` has wrapped. */
const runsByTool = new WeakMap<object, Run>();

/** Governs every tool that the agent's runs receive, and the runs themselves. It modifies and returns `agent`. */
export function governAgent<Governed extends Pick<Agent, "id">>(
  agent: Governed,
  guard: Guard,
  options: GovernOptions = {},
): Governed {
  if (!(agent instanceof Agent)) throw new SetupError("The first argument must be a Mastra Agent.");
  verifySetup("governAgent", guard, options);
  wrapAgentPrototype();
  const firstOptions = governedAgents.find(agent, guard);
  if (firstOptions) {
    requireNoNewOptions(agent.id, firstOptions, options);
    return agent;
  }
  governedAgents.register(agent, agent, guard, options);

  // A run's options replace the agent's hooks and processors, so neither of those can enforce a policy.
  const internals = agent as unknown as AgentInternals;
  const { convertTools, getLLM, __fork } = internals;
  internals.__fork = () => governAgent(__fork.call(agent), guard, options);
  const listTools = agent.listTools.bind(agent);
  agent.listTools = async (...args) => requireOriginalExecute(await listTools(...args), guard);
  internals.convertTools = async (settings) => {
    for (const toolset of Object.values(settings.toolsets ?? {})) requireOriginalExecute(toolset, guard);
    const tools = await convertTools.call(agent, settings);
    return governRunTools(tools, resolveRun(settings, tools), guard, options);
  };
  internals.getLLM = async (...args) => {
    const llm = await getLLM.apply(agent, args);
    const startLoop = llm.stream.bind(llm);
    llm.stream = (settings, ...rest) => {
      if (!settings.tools) return startLoop(settings, ...rest);
      const run = resolveRun(settings, settings.tools);
      const prepareStep: PrepareStep = async (step) => {
        await startStep(step, run, guard, options);
        // This runs after every processor, and either may have added tools.
        const prepared = await settings.options?.prepareStep?.(step);
        return {
          ...prepared,
          tools: governRunTools(prepared?.tools ?? step.tools ?? {}, run, guard, options),
        };
      };
      return startLoop({ ...settings, options: { ...settings.options, prepareStep } });
    };
    return llm;
  };
  return agent;
}

/** After conversion a governed tool is recognized by its hook, so a copy with another `execute` would pass unchecked. */
function requireOriginalExecute<Tools extends object>(tools: Tools, guard: Guard): Tools {
  for (const [name, tool] of Object.entries(tools)) {
    if (!governedTools.find(tool?.onInputAvailable, guard) || governedTools.find(tool.execute, guard))
      continue;
    throw new SetupError(
      `${name} is a copy of a governed tool with another \`execute\`. Change a tool before you govern it.`,
    );
  }
  return tools;
}

function resolveRun({ runId, threadId, resourceId }: Run, tools: object): Run {
  const knownRun = Object.values(tools)
    .map((tool) => runsByTool.get(tool))
    .find((run) => run?.runId === runId);
  return knownRun ?? { runId, threadId, resourceId };
}

function governRunTools(
  tools: object,
  run: Run,
  guard: Guard,
  options: GovernOptions,
): Record<string, ConvertedTool> {
  const entries = Object.entries(tools).map(([name, tool]) => {
    if (isMastraTool(tool)) return [name, governTool(name, tool, guard, options)];
    if (runsByTool.has(tool) && governedTools.find(tool.onInputAvailable, guard)) return [name, tool];
    const governed = governConvertedTool(name, tool, run, guard, options);
    runsByTool.set(governed, run);
    return [name, governed];
  });
  return Object.fromEntries(entries);
}

async function startStep(
  step: ProcessInputStepArgs,
  run: Run,
  guard: Guard,
  options: GovernOptions,
): Promise<void> {
  const { steps, messages, messageList, requestContext } = step;
  run.messages ??= messageList.get.input.aiV5.model();
  run.userMessages ??= listUserMessages(messages);
  run.batch = createId();

  // Mastra has no hook for a call to an unknown tool, but leaves its error in the history.
  const callIds = steps.at(-1)?.toolCalls.map(({ toolCallId }) => toolCallId) ?? [];
  for (const { toolCallId, toolName: name, args, errorText } of listToolInvocations(messages)) {
    if (!callIds.includes(toolCallId) || !errorText?.startsWith(`Tool "${name}" not found.`)) continue;
    const adapter = defineAdapter({ name, hooks: {}, parseInput: (data) => ({ data }) }, options);
    const interceptor = createInterceptor(guard, adapter, { name });
    // It rejects with the block, which the model does not need.
    await interceptor.recordInvalidCall(args, { requestContext, run, args }, NO_SUCH_TOOL).catch(() => {});
  }
  if (run.endReason) step.abort(run.endReason);
}
