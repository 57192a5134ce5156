// Every use of the AI SDK's private or experimental API.
import { requireCompatible } from "@checkrein/core/adapter";
import { type Experimental_ToolCallerTool, experimental_toolCaller, type Tool, toolSearch } from "ai";

const TOOL_SEARCH = "vercel.ai.toolSearch";
const TOOL_CALLER = "experimental_toolCaller";

/** The SDK replaces the `execute` of both kinds of tool, so one that went unrecognized would run unchecked. */
export function verifyCompatibility(): void {
  requireCompatible("ai", TOOL_SEARCH, () => isToolSearch(toolSearch()));
  requireCompatible("ai", TOOL_CALLER, () => {
    const definition = { type: "local" as const, bind: () => toolSearch() };
    return getToolCaller(experimental_toolCaller(toolSearch(), definition))?.type === "local";
  });
}

export function isToolSearch(tool: Tool): boolean {
  return Symbol.for(TOOL_SEARCH) in tool;
}

function getToolCaller(tool: Tool): Experimental_ToolCallerTool[typeof TOOL_CALLER] | undefined {
  return (tool as Partial<Experimental_ToolCallerTool>)[TOOL_CALLER];
}

/**
 * The SDK replaces a tool caller, such as a code sandbox, with what its `bind` returns. This copies the
 * non-enumerable definition from `source` to `target`, and passes each bound tool through `wrapTool`.
 */
export function copyToolCaller(source: Tool, target: Tool, wrapTool: (boundTool: Tool) => Tool): void {
  const caller = getToolCaller(source);
  if (!caller) return;
  const value: typeof caller =
    caller.type === "local" ? { ...caller, bind: (tools) => wrapTool(caller.bind(tools)) } : caller;
  Object.defineProperty(target, TOOL_CALLER, { value });
}
