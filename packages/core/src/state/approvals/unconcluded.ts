// An index of the approval requests whose call has no verdict yet, so that statistics read no other approval.
import { toLoggedId } from "../../audit/logged-id.ts";
import type { Approval } from "../../model/approval.ts";
import { redactForLog } from "../../redaction/log-redaction.ts";
import type { EventIndex, Transaction } from "../../store/store.ts";

export const UNCONCLUDED_PREFIX = "unconcluded/";

/** The fields of the request's event that statistics filter and group by. */
export type UnconcludedRequest = Pick<EventIndex, "call" | "time" | "agent" | "tool" | "tenant" | "ruleName">;

/** Call it in the transaction that records the request's event, so that one prune removes both. */
export function addUnconcludedRequest(
  tx: Transaction,
  { id, agent, tool, tenant, ruleName }: Approval,
): void {
  const request: UnconcludedRequest = {
    call: id,
    time: tx.now,
    agent: toLoggedId(agent),
    tool: toLoggedId(tool),
    tenant,
    ruleName: ruleName && (redactForLog(ruleName) as string),
  };
  tx.set(UNCONCLUDED_PREFIX + id, request, "until-pruned");
}

export function removeUnconcludedRequest(tx: Transaction, id: string): void {
  tx.delete(UNCONCLUDED_PREFIX + id);
}
