import { outcomeText, requireAcknowledged } from "@checkrein/core/adapter";
import { type ComputerTool, type protocol, RunToolApprovalItem } from "@openai/agents";
import { getDecision, toSdkCall } from "../compat.ts";
import { type CallContext, CallInterceptor, describeUnseenResult, NO_EDITS } from "../interceptor.ts";
import { type Binding, findBindings, findTool, getSourceTool, listToolBindings } from "../registry.ts";
import { getCurrentRun, type Run } from "../run/run.ts";
import type { AnyContext, AnyState, SdkCall } from "../types.ts";
import { readCallArguments } from "./arguments.ts";

type ComputerCall = SdkCall & { toolCall: protocol.ComputerUseCallItem };

const STANDING_APPROVAL = "Each use of the computer is approved on its own, and never once for all.";

/**
 * Rejecting its call is the only way to stop a computer and tell the model why. The call is therefore
 * checked in `needsApproval` or, if it paused the run, just before the run resumes.
 */
export function governComputer(inner: ComputerTool, binding: Binding): ComputerTool {
  binding.guard.describe({ name: inner.name, schema: { properties: { actions: {} } } });
  const problem = describeUnseenResult(binding, inner.name);
  if (problem) requireAcknowledged(inner.name, problem, binding.acknowledge);
  const verdicts = new WeakMap<SdkCall, Promise<boolean>>();

  const governed: ComputerTool = {
    ...inner,
    async needsApproval(_context, _action, callId) {
      const run = getCurrentRun();
      const call = run?.toolCalls.get(callId ?? "") as ComputerCall | undefined;
      if (!run || !call) throw new Error("A governed computer can be used only in a run.");
      // The SDK asks once for each action, and the actions of one call are evaluated together.
      const verdict = verdicts.get(call) ?? shouldStop(run, call, governed);
      verdicts.set(call, verdict);
      return verdict;
    },
  };
  return governed;
}

async function shouldStop(run: Run, call: ComputerCall, tool: ComputerTool): Promise<boolean> {
  const interceptors = createInterceptors(listToolBindings(tool), call);
  const context = createContext(run, call, tool);
  const args = readCallArguments(call.toolCall);
  const pending = await Promise.all(interceptors.map((each) => each.requiresApproval(args, context)));
  return pending.includes(true) || !(await authorizeCall(interceptors, call, context));
}

/** The SDK skips `needsApproval` for a call that it has an approval for. */
export async function checkResumedComputerCalls(run: Run, state: AnyState): Promise<void> {
  for (const item of state.getInterruptions()) {
    if (item.rawItem.type !== "computer_call" || item.agent !== run.agent) continue;
    const call = toSdkCall(item) as ComputerCall;
    const interceptors = createInterceptors(findBindings(call.agent, call.toolKey), call);
    if (interceptors.length === 0 || getDecision(run.context as AnyContext, call) !== true) continue;
    run.toolCalls.set(call.toolCall.callId, call);
    const tool = findTool(call.agent, call.toolKey) as ComputerTool | undefined;
    await authorizeCall(interceptors, call, createContext(run, call, tool));
  }
}

/** For an approved call that has not been checked, such as one after `alwaysApprove`. */
export async function blockStandingApproval(run: Run, call: ComputerCall): Promise<void> {
  const interceptors = createInterceptors(findBindings(call.agent, call.toolKey), call);
  // An `Agent` subclass may supply a governed computer that is not in `tools`.
  const hasPaused = Object.values(run.metadata.held).some((paused) => paused.call.tool === call.toolKey);
  if (interceptors.length === 0 && !hasPaused) return;
  rejectCall(run, call, `The call to ${call.toolKey} did not run. ${STANDING_APPROVAL}`);
  const context = { run, callId: call.toolCall.callId, cancelReason: STANDING_APPROVAL };
  await CallInterceptor.checkCall(interceptors, readCallArguments(call.toolCall), context);
}

async function authorizeCall(
  interceptors: CallInterceptor[],
  call: ComputerCall,
  context: CallContext,
): Promise<boolean> {
  const outcome = await CallInterceptor.checkCall(interceptors, readCallArguments(call.toolCall), context);
  if (outcome) rejectCall(context.run, call, outcomeText(outcome));
  return !outcome;
}

function rejectCall(run: Run, { agent, toolKey, toolCall }: ComputerCall, message: string): void {
  run.context?.rejectTool(new RunToolApprovalItem(toolCall, agent, toolKey), { message });
}

function createInterceptors(bindings: Binding[], { toolKey }: ComputerCall): CallInterceptor[] {
  return bindings.map((binding) => new CallInterceptor(binding, { name: toolKey, ...NO_EDITS }));
}

function createContext(run: Run, { toolCall }: ComputerCall, tool: ComputerTool | undefined): CallContext {
  const { callId } = toolCall;
  const { actions } = readCallArguments(toolCall) as { actions: protocol.ComputerAction[] };
  const source = tool && getSourceTool(tool);
  const frameworkNeedsApproval = async (): Promise<boolean> => {
    const requirements = actions.map((action) =>
      source?.needsApproval(run.context as AnyContext, action, callId),
    );
    return (await Promise.all(requirements)).some(Boolean);
  };
  return { run, callId, frameworkNeedsApproval };
}
