import { type ApprovalAnswer, type Call, type Guard, RequestError } from "@checkrein/core";
import { cancelConversationApprovals, createInterceptor, USER_MOVED_ON } from "@checkrein/core/adapter";
import { digestTranscript, emitWarning, getErrorMessage, pickIdentity } from "@checkrein/core/internal";
import { type AgentInputItem, RunResult, type RunToolApprovalItem, type Session } from "@openai/agents";
import { getDecision, toSdkCall } from "./compat.ts";
import { isUserMessage, resolveIdentity } from "./identity.ts";
import { type Binding, findBindings } from "./registry.ts";
import { getCallKey, type PendingCall, type RunMetadata, readRunMetadata } from "./run/metadata.ts";
import type { Run } from "./run/run.ts";
import type { AnyState } from "./types.ts";

/**
 * `state.approve` or `state.reject`, with the reviewer, their roles and any edit. Call it once for each
 * reviewer, and then resume the run. The answer is saved with the state.
 */
export function answer(state: AnyState, interruption: RunToolApprovalItem, decision: ApprovalAnswer): void {
  const metadata = readRunMetadata(state);
  const callKey = getItemKey(interruption);
  if (!metadata?.held[callKey])
    throw new RequestError("not_found", `The state has no pending Checkrein approval for call ${callKey}.`);
  const previous = metadata.answers[callKey] ?? [];
  if (typeof previous === "string") return;
  const answers = [...previous, structuredClone(decision)];
  metadata.answers[callKey] = answers;
  const rejection = answers.find(({ approved }) => approved !== true);
  if (rejection) rejectItem(state, interruption, `A person rejected it. ${rejection.note ?? ""}`);
  else state.approve(interruption);
}

/** Voids the approvals that a paused run waits for. This applies to every saved copy of its state. */
export async function withdraw(state: AnyState, guard: Guard, reason = USER_MOVED_ON): Promise<void> {
  const metadata = readRunMetadata(state);
  if (!metadata) return;
  const cancellations = listPendingItems(state, metadata).flatMap((item) => {
    cancelItem(state, metadata, item, reason);
    const { call } = metadata.held[getItemKey(item)] as PendingCall;
    // A nested agent may have a guard of its own.
    const guards = findBindings(item.agent, call.tool).map((binding) => binding.guard);
    return (guards.length > 0 ? guards : [guard]).map((owner) => cancelSavedCall(owner, call, reason));
  });
  await Promise.all(cancellations);
}

/**
 * For a run that is about to resume. A message from `state.addInput` supersedes its unanswered calls, and a
 * later message in `session` supersedes all of its pending calls.
 */
export async function cancelSupersededCalls(run: Run, state: AnyState, session?: Session): Promise<void> {
  const items = listPendingItems(state, run.metadata);
  if (items.length === 0) return;
  const { runContext } = new RunResult(state);
  const hasAddedMessage = state.pendingInput.some(isUserMessage);
  const hasSessionMessage = session !== undefined && hasLaterUserMessage(state, await session.getItems());
  for (const item of items) {
    if (hasSessionMessage || (hasAddedMessage && getDecision(runContext, toSdkCall(item)) === undefined))
      cancelItem(state, run.metadata, item, USER_MOVED_ON);
  }
}

/** For a run that starts with a new user message, which is the last of `userMessages`. */
export async function cancelEarlierApprovals(
  run: Run,
  binding: Binding,
  userMessages: string[],
): Promise<void> {
  const { pinned } = run.metadata;
  const transcript = userMessages.length > 1 ? digestTranscript(userMessages.slice(0, -1)) : undefined;
  // Runs in a turn that specifies its `input` are steps in the response to that one message.
  const exceptTurn = pinned.input === undefined ? undefined : pinned.turn;
  try {
    const identity = resolveIdentity(binding, run.metadata, run.context?.context);
    await cancelConversationApprovals(binding.guard, identity, { transcript, exceptTurn });
  } catch (error) {
    emitWarning("The conversation's earlier approvals could not be voided", getErrorMessage(error));
  }
}

function cancelSavedCall(guard: Guard, call: Call, reason: string): Promise<unknown> {
  const identity = pickIdentity(call);
  const adapter = { getIdentity: () => identity, getResumeKey: () => call.resumeKey, formatOutcome() {} };
  const interceptor = createInterceptor(call.agent ? guard.forAgent(call.agent) : guard, adapter, {
    name: call.tool,
  });
  // The saved identity takes precedence over a reviewer's enclosing turn.
  return guard.turn(identity, () => interceptor.cancelCall(call.args, undefined, reason));
}

function hasLaterUserMessage(state: AnyState, sessionItems: AgentInputItem[]): boolean {
  const output = new RunResult(state).rawResponses.at(-1)?.output ?? [];
  const callIds = new Set(output.flatMap((item) => ("callId" in item ? (item.callId ?? []) : [])));
  const pauseIndex = sessionItems.findLastIndex((item) => "callId" in item && callIds.has(item.callId ?? ""));
  return pauseIndex >= 0 && sessionItems.slice(pauseIndex).some(isUserMessage);
}

function getItemKey({ agent, rawItem }: RunToolApprovalItem): string {
  return getCallKey(agent.name, ("callId" in rawItem ? rawItem.callId : rawItem.id) ?? "");
}

function listPendingItems(state: AnyState, { held }: RunMetadata): RunToolApprovalItem[] {
  return state.getInterruptions().filter((item) => held[getItemKey(item)]);
}

function cancelItem(state: AnyState, metadata: RunMetadata, item: RunToolApprovalItem, reason: string): void {
  metadata.answers[getItemKey(item)] = reason;
  rejectItem(state, item, reason);
}

function rejectItem(state: AnyState, item: RunToolApprovalItem, reason: string): void {
  const message = `The call to ${item.name} did not run. ${reason.trim()} Do not try it again unless the user asks.`;
  state.reject(item, { message });
}
