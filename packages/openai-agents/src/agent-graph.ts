// Applies a guard to each kind of tool, and to the agents that tools and handoffs lead to.
import { SetupError } from "@checkrein/core";
import { GovernedRegistry, requireAcknowledged } from "@checkrein/core/adapter";
import {
  Agent,
  attachClientToolSearchExecutor,
  getClientToolSearchExecutor,
  getHandoff,
  type HostedTool,
  realtime,
  type Shell,
  type ShellTool,
} from "@openai/agents";
import { createForeignCopyError, findSourceAgent, isAgentTool, isMcpTool } from "./compat.ts";
import {
  agentBindings,
  type Binding,
  getToolName,
  includesGuard,
  listToolBindings,
  registerTool,
} from "./registry.ts";
import { describeRealtimeHostedTool } from "./run/realtime.ts";
import { governComputer } from "./tools/computer.ts";
import { governFunction } from "./tools/function.ts";
import { type AnyHandoff, governHandoff } from "./tools/handoff.ts";
import { governHosted, LOADER_TYPES } from "./tools/hosted.ts";
import { governHostedMcp } from "./tools/hosted-mcp.ts";
import { governApplyPatch, governShell } from "./tools/local.ts";
import { checkListedMcpTool, observeServer, popServerTag } from "./tools/mcp.ts";
import type { AnyAgent, AnyFunctionTool, AnyTool } from "./types.ts";

type ToolMapper = (tool: AnyTool) => AnyTool;

/** The request fields through which `modelSettings.providerData` can enable the provider's tools. */
const PROVIDER_TOOL_FIELDS = ["tools", "web_search_options"];

const handoffLayers = new GovernedRegistry<Binding>();

export function governTool(inner: AnyTool, binding: Binding): AnyTool {
  if (includesGuard(listToolBindings(inner), binding, inner.name)) return inner;
  if (isAgentTool(inner)) return governAgentTool(inner, binding);
  if (inner.type === "hosted_tool" && LOADER_TYPES.has(inner.providerData?.type))
    return governLoader(inner, binding);
  const governed = wrapTool(inner, binding);
  registerTool(governed, inner, { binding });
  return governed;
}

function wrapTool(inner: AnyTool, binding: Binding): AnyTool {
  switch (inner.type) {
    case "function": {
      const recipient = popServerTag(inner);
      if (!recipient && isMcpTool(inner) && listToolBindings(inner).length === 0)
        checkListedMcpTool(inner, binding);
      return governFunction(inner, binding, { recipient });
    }
    case "shell":
      return inner.shell
        ? governShell(inner as ShellTool & { shell: Shell }, binding)
        : governHosted(inner, binding);
    case "apply_patch":
      return governApplyPatch(inner, binding);
    case "computer":
      return governComputer(inner, binding);
    case "hosted_tool":
      return inner.providerData?.type === "mcp"
        ? governHostedMcp(inner, binding)
        : governHosted(inner, binding);
    default:
      throw new SetupError(`Checkrein does not support tools of type ${(inner as { type: unknown }).type}.`);
  }
}

function governLoader(inner: HostedTool, binding: Binding): HostedTool {
  const search = getClientToolSearchExecutor(inner);
  const mapTool = createToolMapper(binding, { keepsOwnGuard: false });
  const loadedToolNames = new Set<string>();
  let governed: HostedTool = { ...inner, providerData: { ...inner.providerData } };
  if (search) {
    governed = attachClientToolSearchExecutor(governed, async (request) => {
      const tools = [(await search(request)) ?? []].flat().map(mapTool);
      for (const tool of tools) loadedToolNames.add(getToolName(tool));
      return tools;
    });
  }
  registerTool(governed, inner, { binding, loadedToolNames });
  return governed;
}

/** The SDK finds an agent tool's agent by object identity, so a copy of the tool could not resume. */
function governAgentTool(agentTool: AnyFunctionTool, binding: Binding): AnyFunctionTool {
  const { name } = agentTool;
  if (listToolBindings(agentTool).length > 0)
    throw new SetupError(`${name} is governed by another guard already. Call asTool() once for each guard.`);
  const agent = findSourceAgent(agentTool);
  if (!agent)
    requireAcknowledged(
      name,
      `${name} is a copy, so the tools of its agent cannot be found.`,
      binding.acknowledge,
    );
  const inner = { ...agentTool };
  const governed = governFunction(inner, binding);
  if (agent && !binding.acknowledge?.includes(name)) governAgentGraph(agent, binding);
  // A cycle of agents may have led back to this tool.
  if (listToolBindings(agentTool).length === 0)
    registerTool(Object.assign(agentTool, governed), inner, { binding });
  return agentTool;
}

/** Except at the root, an agent or a tool that has a guard of its own keeps only that guard. */
export function governAgentGraph(agent: AnyAgent, binding: Binding, { isRoot = false } = {}): void {
  if (!(agent instanceof Agent)) throw createForeignCopyError("This agent");
  const bindings = agentBindings.get(agent) ?? new Set<Binding>();
  if (includesGuard(bindings, binding, agent.name) || (!isRoot && bindings.size > 0)) return;
  const problem = describeUncheckedTools(agent);
  if (problem) requireAcknowledged(agent.name, problem, binding.acknowledge);
  agentBindings.set(agent, bindings.add(binding));
  try {
    const mapTool = createToolMapper(binding, { keepsOwnGuard: !isRoot });
    const tools = agent.tools.map(mapTool);
    const handoffs = agent.handoffs.map((target) => governHandoffTarget(target, binding));
    Object.assign(agent, { tools, handoffs });
    overrideAgentMethods(agent, binding, mapTool);
  } catch (error) {
    bindings.delete(binding);
    throw error;
  }
}

function describeUncheckedTools(agent: AnyAgent): string | undefined {
  const { name, prompt, modelSettings, tools } = agent;
  if (prompt && !agent.hasExplicitToolConfig())
    return `${name} may get tools from its stored prompt, and those cannot be checked.`;
  const field = PROVIDER_TOOL_FIELDS.find((key) => modelSettings.providerData?.[key] !== undefined);
  if (field)
    return `${name} gets tools from modelSettings.providerData.${field}, and those cannot be checked.`;
  if (agent instanceof realtime.RealtimeAgent && tools.some(({ type }) => type === "hosted_tool"))
    return describeRealtimeHostedTool(agent);
  return undefined;
}

/** Governs what an agent acquires after set-up: MCP and sandbox tools, additions, and those of its clones. */
function overrideAgentMethods(agent: AnyAgent, binding: Binding, mapTool: ToolMapper): void {
  const { getAllTools, getMcpTools, getEnabledHandoffs, clone } = agent;
  const overrides: Pick<AnyAgent, "getAllTools" | "getMcpTools" | "getEnabledHandoffs" | "clone"> = {
    getAllTools: async (...args) => (await getAllTools.apply(agent, args)).map(mapTool),
    getEnabledHandoffs: async (context) =>
      (await getEnabledHandoffs.call(agent, context)).map((target) => governHandoffTarget(target, binding)),
    getMcpTools(...args) {
      if (agent.mcpServers.length === 0) return getMcpTools.apply(agent, args);
      const value = agent.mcpServers.map((server, index) => observeServer(server, index, binding.guard));
      return getMcpTools.apply(Object.create(agent, { mcpServers: { value } }), args);
    },
    clone(config) {
      const copy = clone.call(agent, config);
      agentBindings.set(copy, (agentBindings.get(copy) ?? new Set<Binding>()).add(binding));
      overrideAgentMethods(copy, binding, mapTool);
      return copy;
    },
  };
  // A second guard keeps the first guard's server proxies.
  if (Object.hasOwn(agent, "getMcpTools")) overrides.getMcpTools = getMcpTools;
  for (const [name, value] of Object.entries(overrides)) {
    Object.defineProperty(agent, name, { value, configurable: true, writable: true });
  }
}

/** Memoized, because the SDK lists an agent's tools before each request and expects the same objects. */
function createToolMapper(binding: Binding, { keepsOwnGuard }: { keepsOwnGuard: boolean }): ToolMapper {
  const governedTools = new WeakMap<AnyTool, AnyTool>();
  return (inner) => {
    const cached = governedTools.get(inner);
    if (cached) return cached;
    const existing = listToolBindings(inner);
    const hasOtherGuard = existing.length > 0 && !includesGuard(existing, binding, inner.name);
    const governed = keepsOwnGuard && hasOtherGuard ? inner : governTool(inner, binding);
    governedTools.set(inner, governed);
    return governed;
  };
}

function governHandoffTarget(target: AnyAgent["handoffs"][number], binding: Binding): AnyHandoff {
  const inner = getHandoff(target);
  if (handoffLayers.find(inner.onInvokeHandoff, binding.guard)) return inner;
  governAgentGraph(inner.agent, binding);
  const governed = governHandoff(inner, binding, (selected) => governAgentGraph(selected, binding));
  handoffLayers.register(governed.onInvokeHandoff, inner.onInvokeHandoff, binding.guard, binding);
  return governed;
}
