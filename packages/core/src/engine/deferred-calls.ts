// What an application does with deferred calls outside a request: list the approved ones, and cancel one.
import type { Approval } from "../model/approval.ts";
import { RequestError } from "../model/errors.ts";
import { haveSameTypes } from "../state/approvals/edits.ts";
import {
  isOpenStatus,
  readApproval,
  resolveStatus,
  type StoredApproval,
  saveApproval,
  toPublicApproval,
  voidApproval,
  WAITING_PREFIX,
} from "../state/approvals/record.ts";
import { createTenantMatcher } from "../state/ownership.ts";
import type { Store, Transaction } from "../store/store.ts";
import type {
  ApprovalScope,
  ApprovedCallPage,
  ApprovedCallsRequest,
  CancelApprovalRequest,
} from "./protocol.ts";
import { releasePendingCall } from "./reservation.ts";
import type { Transact } from "./transactor.ts";

/** A store may take a lock for each key that a transaction uses. */
const SUMMARY_PAGE_SIZE = 100;
/** A call can be megabytes long. */
const MAX_CALL_COUNT = 4;

export function isInScope(
  { agent = "", tenant }: { agent?: string; tenant?: string },
  { agents, tenants }: ApprovalScope,
): boolean {
  return (agents?.includes(agent) ?? true) && createTenantMatcher(tenants)({ tenant });
}

/** Returns the next approved calls, oldest first. On the way it erases the stored arguments of expired ones. */
export async function listApprovedCalls(
  store: Store,
  transact: Transact,
  request: ApprovedCallsRequest,
): Promise<ApprovedCallPage> {
  // A list is read outside any transaction, so first let the transactions that are queued commit.
  await transact(() => {});
  for (let { after } = request; ; ) {
    const entries = await store.list<StoredApproval>(WAITING_PREFIX, {
      after: after && WAITING_PREFIX + after,
      limit: SUMMARY_PAGE_SIZE,
    });
    const summaries = entries.map(([, summary]) => summary);
    const candidates = summaries.filter((summary) => summary.deferred && isInScope(summary, request));
    const { calls, stoppedAt } = await transact((tx) => readApprovedCalls(tx, candidates, request.tools));
    if (calls.length > 0) return { calls, after: calls.at(-1)?.id };
    if (!stoppedAt && summaries.length < SUMMARY_PAGE_SIZE) return { calls };
    after = stoppedAt ?? summaries.at(-1)?.id;
  }
}

/** Erases the stored arguments of every expired deferred call. */
export async function eraseExpiredCalls(store: Store, transact: Transact): Promise<void> {
  // No call matches, so it reads every page.
  await listApprovedCalls(store, transact, { tools: [] });
}

/** An approval whose summary is truncated can be megabytes long, so erasing one ends the page at `stoppedAt`. */
function readApprovedCalls(
  tx: Transaction,
  summaries: StoredApproval[],
  tools: readonly string[],
): { calls: ApprovedCallPage["calls"]; stoppedAt?: string } {
  const calls: ApprovedCallPage["calls"] = [];
  for (const summary of summaries) {
    if (calls.length === MAX_CALL_COUNT) break;
    const { id, tool, status } = resolveStatus(tx, summary);
    const isSelected = status === "expired" || (status === "approved" && tools.includes(tool));
    const record = isSelected ? readApproval(tx, id) : undefined;
    if (!record?.deferredCall) continue;
    if (record.status === "expired") {
      saveApproval(tx, record);
      if (summary.abridged) return { calls, stoppedAt: id };
    }
    if (record.status !== "approved") continue;
    const { deferredCall, revision, args, originalArgs } = record;
    const hasChangedTypes = originalArgs !== undefined && !haveSameTypes(originalArgs, args);
    calls.push({ id, ...deferredCall, isEdited: revision > 0, hasChangedTypes });
  }
  return { calls };
}

export function cancelApproval(tx: Transaction, request: CancelApprovalRequest): Approval {
  const record = readApproval(tx, request.id);
  if (!record || !isInScope(record, request))
    throw new RequestError("not_found", `There is no approval ${request.id}.`);
  if (!isOpenStatus(record.status))
    throw new RequestError("conflict", `The approval is already ${record.status}.`);
  releasePendingCall(tx, record);
  return toPublicApproval(voidApproval(tx, record, request.reason));
}
