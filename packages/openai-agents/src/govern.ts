import type { Guard } from "@checkrein/core";
import { requireGuard, requireKnownOptions, requireToolList } from "@checkrein/core/internal";
import {
  type ToolInputParameters,
  type ToolOptions,
  type ToolOutputSchema,
  tool,
  type UnknownContext,
} from "@openai/agents";
import { governAgentGraph, governTool } from "./agent-graph.ts";
import { DEFAULT_ERROR_TEXT, verifySdk } from "./compat.ts";
import { type Binding, type GovernOptions, registerTool } from "./registry.ts";
import { wrapRealtimeAgent } from "./run/realtime.ts";
import { wrapRunner } from "./run/runner.ts";
import { governFunction } from "./tools/function.ts";
import type { AnyAgent, AnyFunctionTool, AnyTool } from "./types.ts";

/** Returns copies of the tools that are checked before they run. An agent tool is governed in place. */
export function governTools<const Tools extends readonly AnyTool[]>(
  tools: Tools,
  guard: Guard,
  options?: GovernOptions,
): { -readonly [Index in keyof Tools]: Tools[Index] } {
  requireToolList(tools);
  const binding = createBinding(guard, options);
  return tools.map((inner) => governTool(inner, binding)) as never;
}

/** Governs an agent in place: its tools, MCP servers and handoffs, and every agent that it can reach. */
export function governAgent<Governed extends AnyAgent>(
  agent: Governed,
  guard: Guard,
  options?: GovernOptions,
): Governed {
  governAgentGraph(agent, createBinding(guard, options), { isRoot: true });
  return agent;
}

/** A governed `tool()`. An error from `execute` is recorded, and checked before `errorFunction` sees it. */
export function governedTool<
  Parameters extends ToolInputParameters = undefined,
  Context = UnknownContext,
  Result = string,
  Output extends ToolOutputSchema | undefined = undefined,
>(
  options: ToolOptions<Parameters, Context, Output>,
  guard: Guard,
  governOptions?: GovernOptions,
): ReturnType<typeof tool<Parameters, Context, Result, Output>> {
  const binding = createBinding(guard, governOptions);
  const { errorFunction = options.outputSchema ? null : () => DEFAULT_ERROR_TEXT } = options;
  const inner = tool({ ...options, errorFunction: null } as typeof options) as AnyFunctionTool;
  if (options.outputSchema) inner.errorFunction = errorFunction;
  const governed = governFunction(inner, binding, { errorFunction });
  registerTool(governed, inner, { binding });
  return governed;
}

function createBinding(guard: Guard, options: GovernOptions = {}): Binding {
  requireGuard(guard);
  requireKnownOptions("The Agents SDK adapter", options, ["acknowledge", "identity"]);
  void verifySdk();
  wrapRunner();
  wrapRealtimeAgent();
  return { ...options, guard };
}
