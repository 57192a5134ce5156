export * from "@checkrein/core";
export { runUntilDone } from "./runner.ts";
export { type GovernOptions, governTools } from "./tools/runner-tools.ts";
export { runToolUse, type ToolResult, type ToolUse, type ToolUseOptions } from "./tools/tool-use.ts";
