export * from "@checkrein/core";
export { escapeUnprintable as printable } from "@checkrein/core/internal/engine";
export { type Agent, type AgentOptions, createAgent, type RunOptions } from "./agent.ts";
export { type MockModel, type MockReply, mockModel } from "./mock.ts";
export {
  completionOf,
  type Message,
  ModelError,
  type ModelProvider,
  type ModelReply,
  type ModelRequest,
  type ToolCall,
  type ToolSpec,
} from "./model.ts";
export type { AgentResult, TrailEntry } from "./result.ts";
export { FINAL_ANSWER } from "./run.ts";
export { type ModelOptions, selectModel } from "./select-model.ts";
export { type Tool, type ToolContext, tool } from "./tool.ts";
