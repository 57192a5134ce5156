// Selects one page of approvals, with no more than that page in memory.
import type { Approval } from "../model/approval.ts";
import { requireApproval } from "../state/approvals/answer.ts";
import {
  APPROVAL_PREFIX,
  isOpenStatus,
  resolveStatus,
  type StoredApproval,
  toApprovalSummary,
  WAITING_PREFIX,
} from "../state/approvals/record.ts";
import type { ApprovalQuery } from "./admin.ts";
import type { AdminContext } from "./context.ts";
import { iterateEntryPages } from "./pages.ts";

/** A whole approval can be megabytes long. */
export const RECORD_PAGE_SIZE = 32;
/** A store may take a lock for each key that a transaction uses. */
const SUMMARY_PAGE_SIZE = 250;

function compareByAge(a: Approval, b: Approval): number {
  return a.createdAt - b.createdAt || Number(a.id > b.id) - Number(a.id < b.id);
}

/** A query for an open status reads only the summaries of open approvals. */
export async function listSummaries(
  { store, transact }: AdminContext,
  { status = "pending", agent, order, after, limit = Infinity }: ApprovalQuery,
): Promise<Approval[]> {
  const isKeyOrder = order === "id";
  // A list is read outside any transaction, so this also lets the transactions that are queued commit.
  const previous = await transact((tx) =>
    after === undefined || isKeyOrder ? undefined : requireApproval(tx, after),
  );
  const isOpen = status !== "all" && isOpenStatus(status);
  const prefix = isOpen ? WAITING_PREFIX : APPROVAL_PREFIX;
  const pages = iterateEntryPages<StoredApproval>(store, prefix, {
    after: isKeyOrder && after !== undefined ? prefix + after : undefined,
    pageSize: isOpen ? SUMMARY_PAGE_SIZE : RECORD_PAGE_SIZE,
  });

  let summaries: Approval[] = [];
  for await (const page of pages) {
    const last = summaries[limit - 1];
    const candidates = page.filter(
      (stored) =>
        (agent ?? stored.agent) === stored.agent &&
        (!previous || compareByAge(previous, stored) < 0) &&
        (!last || compareByAge(stored, last) < 0),
    );
    if (candidates.length === 0) continue;
    for (const approval of await transact((tx) => candidates.map((stored) => resolveStatus(tx, stored))))
      if (status === "all" || approval.status === status) summaries.push(toApprovalSummary(approval));
    if (summaries.length < limit) continue;
    if (isKeyOrder) break;
    summaries = summaries.sort(compareByAge).slice(0, limit);
  }
  return isKeyOrder ? summaries.slice(0, limit) : summaries.sort(compareByAge);
}
