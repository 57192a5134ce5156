// Handles the calls that the SDK would resolve by itself, without invoking a governed tool.
import { NO_SUCH_TOOL, outcomeText } from "@checkrein/core/adapter";
import { ModelBehaviorError, RunResult } from "@openai/agents";
import { getToolCallDisplayName } from "@openai/agents/utils";
import { getDecision, observeToolCalls } from "../compat.ts";
import { CallInterceptor, recordRejection } from "../interceptor.ts";
import { findBindings, findTool, listBindings } from "../registry.ts";
import { readCallArguments, wrapMalformedArguments } from "../tools/arguments.ts";
import { blockStandingApproval } from "../tools/computer.ts";
import { localCallIds } from "../tools/local.ts";
import type { AnyContext, AnyState, LocalCall, SdkCall } from "../types.ts";
import { getCurrentRun, type Run } from "./run.ts";

const trackedContexts = new WeakSet<AnyContext>();

export function trackToolCalls(context: AnyContext): void {
  if (trackedContexts.has(context)) return;
  trackedContexts.add(context);
  observeToolCalls(context, handleToolCall);
}

/** On resume, the SDK also reports the calls that completed before the pause. They need no handling. */
export function trackCompletedCalls(run: Run, state: AnyState): void {
  for (const item of new RunResult(state).newItems) {
    if (item.type === "tool_call_output_item" && item.agent === run.agent && "callId" in item.rawItem)
      run.completedCallIds.add(item.rawItem.callId);
  }
}

function handleToolCall(call: SdkCall): void {
  const run = getCurrentRun();
  const { agent, toolKey, toolCall } = call;
  if (!run?.context || agent !== run.agent || toolCall.type === "hosted_tool_call") return;
  const { callId } = toolCall;
  if (toolCall.type === "shell_call") localCallIds.set(toolCall.action, callId);
  if (toolCall.type === "apply_patch_call") localCallIds.set(toolCall.operation, callId);
  // The SDK reports a call on each of its lookups.
  if (run.completedCallIds.has(callId) || run.toolCalls.get(callId)?.toolCall === toolCall) return;

  const toolName = toolCall.type === "function_call" ? (getToolCallDisplayName(toolCall) ?? "") : toolKey;
  if (toolCall.type === "function_call")
    wrapMalformedArguments(toolCall, () => findBindings(agent, toolName).length > 0);
  if (run.toolCalls.has(callId)) return;
  run.toolCalls.set(callId, call);

  const decision = getDecision(run.context, call);
  if (decision === false) {
    const note = run.context.getRejectionMessage(toolKey, callId);
    run.pendingWrites.push(recordRejection(run, agent, toolName, toolCall, note));
  } else if (decision && toolCall.type === "computer_call") {
    run.pendingWrites.push(blockStandingApproval(run, { ...call, toolCall }));
  }
}

/** Records the call with each of the agent's guards, and returns the message for the model. */
export async function recordUnknownTool(
  run: Run,
  name: string,
  callId?: string,
): Promise<string | undefined> {
  const toolCall = run.toolCalls.get(callId ?? "")?.toolCall as LocalCall | undefined;
  const args = toolCall ? readCallArguments(toolCall) : {};
  // The SDK reports a deferred tool that is not loaded yet in the same way, with instructions to load it.
  const isDeferred = run.agent && findTool(run.agent, name);
  const outcomes = await Promise.all(
    listBindings(run.agent ? [run.agent] : []).map((binding) =>
      new CallInterceptor(binding, { name }).recordInvalidCall(args, { run, callId }, NO_SUCH_TOOL),
    ),
  );
  return outcomes[0] && !isDeferred ? outcomeText(outcomes[0]) : undefined;
}

/** With the default `toolNotFoundBehavior`, the run fails, and only the error's message names the tool. */
export async function recordUnknownToolError(run: Run, error: unknown): Promise<void> {
  if (!(error instanceof ModelBehaviorError)) return;
  const name = /^Tool (.+) not found in agent /s.exec(error.message)?.[1];
  if (name) await recordUnknownTool(run, name);
}
