// A pending call is answered at the host's permission prompt, or else in the queue.
import { setTimeout as sleep } from "node:timers/promises";
import { type Approval, type ApprovalAnswer, RequestError } from "@checkrein/core";
import { type Authorization, UNNAMED_APPROVER } from "@checkrein/core/adapter";
import { NEEDS_APPROVAL } from "@checkrein/core/internal/engine";
import { isPostgres } from "../runtime/target.ts";
import type { HookResponse, HostCall } from "./hosts/host.ts";
import { HOSTS } from "./hosts/index.ts";
import { digestCall, getCallKey, type HookSession, type Interceptor } from "./session.ts";
import type { OpenCall } from "./session-state.ts";

const POLL_INTERVAL_MS = 400;
/** The part of the hook's timeout that is kept for the last evaluation and the response. */
const RESPONSE_MARGIN_MS = 5000;

export async function askAtPrompt(
  session: HookSession,
  call: HostCall,
  approval: Approval,
  openCall: OpenCall | undefined,
): Promise<HookResponse> {
  const { id, reason } = approval;
  const record = { status: "asked", digest: digestCall(call), approvalId: id } as const;
  await session.state.pushCall(getCallKey(call), record, openCall);
  // A background sub-agent's prompt can stay open while the user writes to the main agent.
  if (!session.isSubAgent)
    await session.state.updateSession(({ approvalIds }) => ({ approvalIds: [...approvalIds, id] }));
  // The model reads this if there is no prompt, so a reason that quotes the rule's condition is left out.
  const explanation = reason.startsWith(NEEDS_APPROVAL) ? reason.slice(NEEDS_APPROVAL.length).trim() : "";
  return { action: "ask", reason: explanation || `For the reason, run \`checkrein approvals show ${id}\`.` };
}

/** The host does not report who answered its prompt, so the answer names nobody. */
export function createPromptAnswer({ options }: HookSession, approved: boolean): ApprovalAnswer {
  return {
    approved,
    by: UNNAMED_APPROVER,
    note: `Answered at ${HOSTS[options.host].title}'s permission prompt.`,
  };
}

export async function removeApprovalId({ state }: HookSession, id: string): Promise<void> {
  await state.updateSession(({ approvalIds }) => ({
    approvalIds: approvalIds.filter((each) => each !== id),
  }));
}

export async function cancelApproval(session: HookSession, id: string): Promise<void> {
  const reason = `${HOSTS[session.options.host].title} did not report that it was approved.`;
  try {
    await (await session.getGuard()).cancelApproval(id, reason);
  } catch (error) {
    // It is closed already.
    if (!(error instanceof RequestError)) throw error;
  }
}

/** Waits for an answer until the hook's timeout is near. The approval then stays open for an identical call. */
export async function authorizeThroughQueue(
  { state, options }: HookSession,
  interceptor: Interceptor,
  call: HostCall,
): Promise<Authorization> {
  const key = `queue:${digestCall(call)}`;
  const popped = interceptor.describeTool().mayAsk ? await state.popCall(key) : undefined;
  const earlier = popped?.status === "queued" ? popped : undefined;
  let authorization = await interceptor.authorizeCall(call.args, { approvalId: earlier?.approvalId });
  // An expired approval says nothing of this call.
  if (earlier && authorization.status === "finished" && Date.now() >= earlier.expiresAt)
    authorization = await interceptor.authorizeCall(call.args, {});

  const deadline = Math.max(options.timeoutMs - RESPONSE_MARGIN_MS, options.timeoutMs / 2);
  while (authorization.status === "pending") {
    const { id: approvalId, expiresAt } = authorization.approval;
    if (performance.now() + POLL_INTERVAL_MS >= deadline) {
      await state.pushCall(key, { status: "queued", approvalId, expiresAt });
      break;
    }
    await sleep(POLL_INTERVAL_MS);
    authorization = await interceptor.authorizeCall(call.args, { approvalId });
  }
  return authorization;
}

export function describeQueuedCall({ target: { store } }: HookSession, { id, tool }: Approval): string {
  const option = store === undefined || isPostgres(store) ? "" : ` --store ${JSON.stringify(store)}`;
  return (
    `The call to ${tool} has not run: it is waiting for a person's approval. Tell the user to answer it in ` +
    `Checkrein's console, or with \`checkrein approvals approve ${id}${option}\`. After that, repeat the identical call.`
  );
}
