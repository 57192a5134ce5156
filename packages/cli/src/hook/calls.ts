// The hook before a tool.
import { isDeepStrictEqual } from "node:util";
import { readScheduledPrompt } from "@checkrein/claude/internal";
import type { Outcome } from "@checkrein/core";
import { type Execution, outcomeText } from "@checkrein/core/adapter";
import { redactForLog } from "@checkrein/core/internal/engine";
import { askAtPrompt, authorizeThroughQueue, describeQueuedCall } from "./approvals.ts";
import { joinParentConversation } from "./forks.ts";
import { addBuffering } from "./hosts/codex-buffering.ts";
import { type CallEvent, type HookResponse, type HostCall, hasBatchEvent } from "./hosts/host.ts";
import { HOSTS } from "./hosts/index.ts";
import { checkOpenCalls } from "./open-calls.ts";
import { digestCall, getCallKey, type HookSession, hasResultRules, type Interceptor } from "./session.ts";
import type { OpenCall } from "./session-state.ts";
import { findStopReason, getProcessId } from "./stops.ts";

export async function handleCall(session: HookSession, { call, canAsk }: CallEvent): Promise<HookResponse> {
  // It resumes a sub-agent, which sends its transcript with no prompt hook.
  if (call.tool === "SendMessage") await checkOpenCalls(session);
  await joinParentConversation(session);
  const interceptor = await session.createInterceptor(call);
  const stopReason = await findStopReason(session, await session.readRecord());
  if (stopReason)
    return { ...toBlock(await interceptor.cancelCall(call.args, {}, stopReason)), endsTurn: true };
  await trackScheduledPrompt(session, call);

  // An agent's key cannot approve at a gateway, and an answer at the prompt meets no `approvers` rule.
  const asksAtPrompt =
    canAsk && session.target.url === undefined && interceptor.describeTool().acceptsAnyApprover;
  const authorization = asksAtPrompt
    ? await interceptor.authorizeCall(call.args, { reservesPending: true })
    : await authorizeThroughQueue(session, interceptor, call);
  if (authorization.status === "finished") return toBlock(authorization.outcome);
  if (authorization.status === "authorized")
    return startCall(session, interceptor, call, authorization.execution);
  const { approval } = authorization;
  return asksAtPrompt
    ? askAtPrompt(session, call, approval, createOpenCall(session, interceptor, call))
    : { action: "block", reason: describeQueuedCall(session, approval) };
}

/** Returns `undefined` unless a later hook could still keep the call's output from the model. */
function createOpenCall(
  session: HookSession,
  interceptor: Interceptor,
  call: HostCall,
): OpenCall | undefined {
  if (!hasBatchEvent(HOSTS[session.options.host]) || !hasResultRules(interceptor)) return undefined;
  return {
    id: getCallKey(call),
    tool: call.tool,
    processId: getProcessId(session),
    agentId: session.agentId,
  };
}

function toBlock(outcome: Outcome): HookResponse & { action: "block" } {
  return {
    action: "block",
    reason: outcomeText(outcome),
    endsTurn: outcome.verdict === "block" && outcome.endsTurn,
  };
}

async function startCall(
  session: HookSession,
  interceptor: Interceptor,
  proposed: HostCall,
  execution: Execution,
): Promise<HookResponse> {
  const host = HOSTS[session.options.host];
  const { args } = execution;
  const isEdited = !isDeepStrictEqual(args, proposed.args);
  if (isEdited && !host.canEdit(proposed, args)) {
    const reason = `The call has not run: a reviewer edited it, and ${host.title} cannot apply that edit.`;
    await execution.completeCall({ error: new Error(reason), notStarted: true });
    return { action: "block", reason: `${reason} Ask the user what to run.` };
  }
  const call = { ...proposed, args };
  const record = { status: "authorized", digest: digestCall(call), detached: execution.detach() } as const;
  await session.state.pushCall(getCallKey(call), record, createOpenCall(session, interceptor, call));
  // In `warn` and `off` modes, only `redact` may change what a command does.
  const { enforced, redact } = interceptor.describeTool();
  const bufferedArgs = session.options.buffersOutput && (enforced || redact) ? addBuffering(call) : undefined;
  return isEdited || bufferedArgs ? { action: "edit", args: bufferedArgs ?? args } : { action: "continue" };
}

async function trackScheduledPrompt({ state }: HookSession, { tool, args }: HostCall): Promise<void> {
  const prompt = readScheduledPrompt(tool, args);
  if (prompt === undefined) return;
  await state.updateSession(({ scheduledPrompts }) => ({
    scheduledPrompts: [...new Set(scheduledPrompts).add(redactForLog(prompt) as string)],
  }));
}
