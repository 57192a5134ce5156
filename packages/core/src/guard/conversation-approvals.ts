import { readCall } from "../engine/read-call.ts";
import type { Approval } from "../model/approval.ts";
import { type Identity, isNonBlank } from "../model/call.ts";
import { RequestError } from "../model/errors.ts";
import type { CancelApprovalsOptions } from "./lifecycle.ts";
import type { Runtime } from "./runtime.ts";
import { getEnclosingCall, resolveIdentity } from "./scope.ts";

export async function cancelApproval(
  { engine, agent }: Runtime,
  id: string,
  reason: string,
): Promise<Approval> {
  if (!isNonBlank(id) || !isNonBlank(reason))
    throw new RequestError(
      "invalid",
      "cancelApproval needs an approval's `id` and a `reason`, both strings.",
    );
  return engine.cancelApproval({ id, reason, agents: [agent] });
}

export async function cancelApprovals(
  { engine, agent }: Runtime,
  identity: Identity,
  reason: string,
  { exceptTurn, transcript }: CancelApprovalsOptions = {},
): Promise<string[]> {
  // Inside a handler, a new message is a sub-agent's task: the user has not moved on.
  if (getEnclosingCall()) return [];
  // Normalized as a call's are, so that the two find the same index entries.
  const {
    tenant,
    user,
    conversation = transcript,
  } = readCall({ tool: "cancelApprovals", args: {} }, agent, resolveIdentity({}, identity)).call;
  if (conversation === undefined) return [];
  return engine.cancelApprovals({ tenant, user, conversation, reason, exceptTurn });
}
