import type { BetaRunnableTool, BetaToolRunContext } from "@anthropic-ai/sdk/lib/tools/BetaRunnableTool";
import type { BetaRunnableToolset } from "@anthropic-ai/sdk/lib/tools/BetaRunnableToolset";
import type { BetaToolUnion } from "@anthropic-ai/sdk/resources/beta";
import type { Guard, Outcome, Schema } from "@checkrein/core";
import {
  type CallOptions,
  createInterceptor,
  GovernedRegistry,
  type Handler,
  requireAcknowledged,
  type ToolInterceptor,
} from "@checkrein/core/adapter";
import {
  describeIssues,
  getSchemaIssues,
  requireGuard,
  requireKnownOptions,
  requireToolList,
} from "@checkrein/core/internal";
import { type Content, toContentOrThrow } from "../output.ts";
import { runStates } from "../run-state.ts";
import { adapter, getPolicyName, type ToolUse } from "./tool-use.ts";

export interface GovernOptions {
  /**
   * The names of tools that run at Anthropic, and that may go unchecked. An MCP toolset has its server's
   * name. Any other such tool is a `SetupError`.
   */
  acknowledge?: readonly string[];
}

type RunnerTool = BetaToolUnion | BetaRunnableTool | BetaRunnableToolset;

/** A toolset's copy has `run` and `close`, but not its class's other methods, which would bypass the guard. */
type Governed<Tool> = Tool extends BetaRunnableToolset ? BetaRunnableToolset : Tool;

type Issues = Parameters<typeof describeIssues>[0];

/** `parse` passes this to `run` instead of throwing, so that the call is blocked and recorded. */
class InvalidInput {
  readonly input: unknown;
  readonly issues: Issues;

  constructor(input: unknown, error: unknown) {
    this.input = input;
    this.issues = getSchemaIssues(error);
  }
}

/** Keyed by `run`, which survives a shallow copy of its tool. */
export const governedTools = new GovernedRegistry<true>();

/** Returns governed copies of the tools, for `client.beta.messages.toolRunner`. */
export function governTools<const Tools extends readonly RunnerTool[]>(
  tools: Tools,
  guard: Guard,
  options?: GovernOptions,
): { -readonly [Index in keyof Tools]: Governed<Tools[Index]> };
export function governTools(
  tools: readonly RunnerTool[],
  guard: Guard,
  options: GovernOptions = {},
): RunnerTool[] {
  requireToolList(tools);
  requireGuard(guard);
  requireKnownOptions("governTools", options, ["acknowledge"]);
  return tools.map((tool) => {
    if (!("run" in tool)) {
      const name = "name" in tool ? tool.name : "mcp_server_name" in tool ? tool.mcp_server_name : tool.type;
      const problem = `${name} has no \`run\` function, so its calls cannot be checked or recorded.`;
      requireAcknowledged(name, problem, options.acknowledge);
      return tool;
    }
    if (governedTools.find(tool.run, guard)) return tool;
    const governed = "name" in tool ? governTool(tool, guard) : governToolset(tool, guard);
    governedTools.register(governed.run, tool.run, guard, true);
    return governed;
  });
}

function governTool(tool: BetaRunnableTool, guard: Guard): BetaRunnableTool {
  function parse(input: unknown): unknown {
    try {
      return tool.parse ? tool.parse(input) : input;
    } catch (error) {
      return new InvalidInput(input, error);
    }
  }

  function validate(input: unknown): { value: unknown } | { issues: Issues } {
    const value = parse(input);
    return value instanceof InvalidInput ? value : { value };
  }

  const schema: Schema = { "~standard": { validate } };
  const jsonSchema = "input_schema" in tool ? tool.input_schema : undefined;
  const interceptor = createInterceptor(guard, adapter, {
    name: tool.name,
    schema,
    parsed: true,
    jsonSchema,
  });

  function run(parsed: unknown, context?: BetaToolRunContext): Promise<Content> {
    return runCall(interceptor, parsed, context?.toolUse, context?.signal, (args) => tool.run(args, context));
  }

  return { ...copyDefinition(tool), parse, run };
}

function governToolset(toolset: BetaRunnableToolset, guard: Guard): BetaRunnableToolset {
  const run: BetaRunnableToolset["run"] = async (context, toolUse) => {
    const interceptor = createInterceptor(guard, adapter, { name: getPolicyName(toolUse) });
    const handler: Handler = (input) => toolset.run(context, { ...toolUse, input });
    const content = await runCall(interceptor, toolUse.input, toolUse, context.signal, handler);
    return typeof content === "string" ? [{ type: "text", text: content }] : content;
  };
  return { ...copyDefinition(toolset), run };
}

async function runCall(
  interceptor: ToolInterceptor<CallOptions, Outcome & { endsTurn: boolean }>,
  args: unknown,
  toolUse: ToolUse | undefined,
  signal: AbortSignal | null | undefined,
  handler: Handler,
): Promise<Content> {
  const state = runStates.get();
  const options = { signal: signal ?? undefined, ...(toolUse && state?.addCall(toolUse)) };
  // Blocked in every mode, because the ungoverned runner would not have run it either.
  const outcome = await (args instanceof InvalidInput
    ? interceptor.recordInvalidCall(args.input, options, describeIssues(args.issues))
    : interceptor.executeCall(args, options, handler));
  if (state && outcome.endsTurn) state.endsTurn = true;
  return toContentOrThrow(outcome);
}

/** A class instance has its definition behind `toJSON`, and its `close` on the prototype. */
function copyDefinition<Tool extends BetaRunnableTool | BetaRunnableToolset>(tool: Tool): Tool {
  const definition = "toJSON" in tool && typeof tool.toJSON === "function" ? tool.toJSON() : tool;
  return { ...definition, ...(tool.close && { close: tool.close.bind(tool) }) };
}
