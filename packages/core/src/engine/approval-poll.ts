// Reports which approvals have changed. Each change records an event, so the log is the change feed.
import { resolveStatus, type StoredApproval, WAITING_PREFIX } from "../state/approvals/record.ts";
import type { Store } from "../store/store.ts";
import { isInScope } from "./deferred-calls.ts";
import type {
  ApprovalChanges,
  ApprovalPollRequest,
  ApprovalPollResponse,
  ApprovalScope,
} from "./protocol.ts";
import type { Transact } from "./transactor.ts";

/** A store may take a lock for each key that a transaction uses. */
export const MAX_POLL_ID_COUNT = 100;
const EVENT_PAGE_SIZE = 250;

export async function pollApprovals(
  store: Store,
  transact: Transact,
  { ids, changes, ...scope }: ApprovalPollRequest,
): Promise<ApprovalPollResponse> {
  const pending = await transact((tx) =>
    ids.flatMap((id) => {
      const summary = tx.get<StoredApproval>(WAITING_PREFIX + id);
      const isPending =
        summary && isInScope(summary, scope) && resolveStatus(tx, summary).status === "pending";
      return isPending ? { id, revision: summary.revision } : [];
    }),
  );
  return { pending, changes: changes && (await readApprovalChanges(store, changes.after, scope)) };
}

/** Returns one page of the changes after the cursor `after`. Without `after`, returns only the log's last cursor. */
export async function readApprovalChanges(
  store: Store,
  after: string | undefined,
  scope: ApprovalScope = {},
): Promise<ApprovalChanges> {
  // The cursor also passes events of other types, so that no query scans them twice.
  const [last] = await store.events({ newest: true, limit: 1 });
  if (!last || after === undefined || after === last.cursor)
    return { ids: [], cursor: last?.cursor ?? after, hasMore: false };
  const events = await store.events({ type: "approval", after, limit: EVENT_PAGE_SIZE });
  const hasMore = events.length === EVENT_PAGE_SIZE;
  return {
    ids: events.flatMap((event) => (event.call !== undefined && isInScope(event, scope) ? event.call : [])),
    cursor: hasMore ? events.at(-1)?.cursor : last.cursor,
    hasMore,
  };
}
