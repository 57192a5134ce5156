// Which guards govern each tool and agent.
import type { Guard, Identity } from "@checkrein/core";
import { GovernedRegistry } from "@checkrein/core/adapter";
import { cacheByItems, requireNoNewOptions } from "@checkrein/core/internal";
import { getFunctionToolDisplayName } from "@openai/agents/utils";
import { findSourceAgent, isAgentTool } from "./compat.ts";
import type { AnyAgent, AnyContext, AnyTool } from "./types.ts";

export interface GovernOptions {
  /**
   * The names of tools that you accept cannot be fully checked. A hosted MCP server is named by its label.
   * Any other such tool is a `SetupError`.
   */
  acknowledge?: readonly string[];
  /** Reads the caller from a run's context. By default: its `tenant`, `user`, `conversation`, `channel` and `context`. */
  identity?(context: AnyContext["context"]): Omit<Identity, "turn">;
}

/** A guard with the options that it was applied with. */
export interface Binding extends GovernOptions {
  guard: Guard;
}

export interface ToolLayer {
  binding: Binding;
  /** The tool before any guard was applied. */
  source: AnyTool;
  /** For a client tool search: the names of the tools that it has loaded. */
  loadedToolNames?: Set<string>;
}

const toolLayers = new GovernedRegistry<ToolLayer>();
export const agentBindings = new WeakMap<AnyAgent, Set<Binding>>();

/** The member that performs a tool's checks. A shallow copy that retains it is still governed. */
function getRegistryKey(tool: AnyTool): object {
  switch (tool.type) {
    case "function":
      return tool.invoke;
    case "shell":
      return tool.shell ?? tool;
    case "apply_patch":
      return tool.editor;
    case "computer":
      return tool.needsApproval;
    default:
      return tool.providerData ?? tool;
  }
}

/** Outermost first. Empty for a tool that is not governed. */
function listLayers(tool: AnyTool): ToolLayer[] {
  return toolLayers.listLayers(getRegistryKey(tool)).map(({ value }) => value);
}

export function getSourceTool<Kind extends AnyTool>(tool: Kind): Kind {
  return (listLayers(tool)[0]?.source ?? tool) as Kind;
}

export function registerTool(governed: AnyTool, inner: AnyTool, layer: Omit<ToolLayer, "source">): void {
  const value = { ...layer, source: getSourceTool(inner) };
  toolLayers.register(getRegistryKey(governed), getRegistryKey(inner), layer.binding.guard, value);
}

/** Whether `existing` has the guard of `binding`. It throws if `binding.identity` would then be lost. */
export function includesGuard(existing: Iterable<Binding>, binding: Binding, name: string): boolean {
  const match = [...existing].find(({ guard }) => guard === binding.guard);
  if (match) requireNoNewOptions(name, match, { identity: binding.identity });
  return match !== undefined;
}

export function listToolBindings(tool: AnyTool): Binding[] {
  return listLayers(tool).map(({ binding }) => binding);
}

export function getToolName(tool: AnyTool): string {
  return getFunctionToolDisplayName(tool) ?? tool.name;
}

export function findTool(agent: AnyAgent, toolName: string): AnyTool | undefined {
  return agent.tools.findLast((tool) => getToolName(tool) === toolName);
}

/** The guards that check `agent`'s calls to `toolName`. */
export function findBindings(agent: AnyAgent, toolName: string): Binding[] {
  const tool = findTool(agent, toolName);
  const layers = tool
    ? listLayers(tool)
    : agent.tools.flatMap(listLayers).filter(({ loadedToolNames }) => loadedToolNames?.has(toolName));
  return layers.length > 0 ? layers.map(({ binding }) => binding) : [...(agentBindings.get(agent) ?? [])];
}

function selectOnePerGuard(bindings: Binding[]): Binding[] {
  return [...new Map(bindings.map((binding) => [binding.guard, binding])).values()];
}

/** What each run needs to know of an agent's tools, of which there may be thousands. */
const summarizeTools = cacheByItems((tools: readonly AnyTool[]) => ({
  bindings: selectOnePerGuard(tools.flatMap(listToolBindings)),
  sourceAgents: tools.flatMap((tool) => (isAgentTool(tool) && findSourceAgent(tool)) || []),
  builtInTools: tools.filter(({ type }) => type !== "function"),
}));

/** The tools of `agents` that are not function tools. */
export function listBuiltInTools(agents: AnyAgent[]): AnyTool[] {
  return agents.flatMap(({ tools }) => summarizeTools(tools).builtInTools);
}

/** One binding for each guard that governs one of `agents` or their tools. */
export function listBindings(agents: AnyAgent[]): Binding[] {
  return selectOnePerGuard(
    agents.flatMap((agent) => [...summarizeTools(agent.tools).bindings, ...(agentBindings.get(agent) ?? [])]),
  );
}

/** `root`, and every agent that it reaches through handoffs and agent tools. */
export function listReachableAgents(root: AnyAgent): AnyAgent[] {
  const agents = new Set([root]);
  for (const { handoffs, tools } of agents) {
    for (const target of handoffs) agents.add("agent" in target ? target.agent : target);
    for (const agent of summarizeTools(tools).sourceAgents) agents.add(agent);
  }
  return [...agents];
}
