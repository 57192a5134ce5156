import type { Agent, FunctionTool, protocol, RunContext, RunState, Tool } from "@openai/agents";

// biome-ignore lint/suspicious/noExplicitAny: the SDK's types are invariant in their context and output
type Any = any;
export type AnyAgent = Agent<Any, Any>;
export type AnyState = RunState<Any, Any>;
export type AnyTool = Tool<Any>;
export type AnyFunctionTool = FunctionTool<Any, Any, Any>;
export type AnyContext = RunContext<Any>;
export type CallDetails = Parameters<AnyFunctionTool["invoke"]>[2];

/** A call to a tool that runs in this process. */
export type LocalCall =
  | protocol.FunctionCallItem
  | protocol.ShellCallItem
  | protocol.ApplyPatchCallItem
  | protocol.ComputerUseCallItem;

/** A call with the two values that the SDK stores its approval under. */
export interface SdkCall {
  agent: AnyAgent;
  toolKey: string;
  toolCall: LocalCall | protocol.HostedToolCallItem;
}
