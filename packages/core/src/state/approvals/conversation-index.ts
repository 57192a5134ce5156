// Finds a conversation's approvals, so that they can be voided when its user moves on.
import { reportWork } from "../../expression/budget.ts";
import type { CheckedCall } from "../../model/call.ts";
import type { Transaction } from "../../store/store.ts";
import { encodeKeySegment, encodeTenantSegment } from "../keys.ts";
import {
  type ApprovalRecord,
  isOpenStatus,
  readApproval,
  type StoredApproval,
  voidApproval,
  WAITING_PREFIX,
} from "./record.ts";

/** A store may take a lock for each key that a transaction uses. */
const MAX_APPROVALS_PER_TRANSACTION = 50;
/** A transaction ends after the approval that brings their JSON to this length. */
const MAX_LENGTH_PER_TRANSACTION = 2 ** 20;

interface IndexEntry {
  id: string;
  agent: string;
  turn?: string;
}

interface Selection {
  tenant?: string;
  user?: string;
  conversation: string;
  reason: string;
  exceptTurn?: string;
  agents?: readonly string[];
}

function getIndexPrefix(tenant: string | undefined, user: string | undefined, conversation: string): string {
  return `conversation-approval:${encodeTenantSegment(tenant)}${encodeKeySegment(user, conversation)}/`;
}

type IndexedFields = Pick<CheckedCall, "agent" | "tenant" | "user" | "conversation" | "transcript" | "turn">;

export function indexApproval(tx: Transaction, record: ApprovalRecord, call: IndexedFields): void {
  const { agent, tenant, user, conversation = call.transcript, turn } = call;
  if (conversation === undefined) return;
  const entry: IndexEntry = { id: record.id, agent, turn: turn && encodeKeySegment(turn) };
  // An approval that is granted at the last moment stays open for one more timeout.
  tx.set(getIndexPrefix(tenant, user, conversation) + record.id, entry, record.expiresAt + record.timeoutMs);
}

/** Version 0.1.0 stored neither an index entry nor `killEpoch`. An answer or an edit since has added the latter. */
function mayBeUnindexed({ conversation, deferred, killEpoch, answers, revision }: StoredApproval): boolean {
  if (deferred) return false;
  return conversation !== undefined && (killEpoch === undefined || answers.length > 0 || revision > 0);
}

/** The ids of open approvals that may lack an index entry, in pages of one transaction each. */
export function listUnindexedApprovals(tx: Transaction): string[][] {
  const ids = tx
    .list<StoredApproval>(WAITING_PREFIX)
    .flatMap(([, stored]) => (mayBeUnindexed(stored) ? stored.id : []));
  return Array.from({ length: Math.ceil(ids.length / MAX_APPROVALS_PER_TRANSACTION) }, () =>
    ids.splice(0, MAX_APPROVALS_PER_TRANSACTION),
  );
}

export function indexStoredApprovals(tx: Transaction, ids: string[]): void {
  for (const id of ids) {
    const record = readApproval(tx, id);
    if (record && isOpenStatus(record.status))
      indexApproval(tx, record, { ...record, turn: record.eligibility.turn });
  }
}

/** Voids one page of the selected approvals. Call it again, in a new transaction, while `hasMore` is true. */
export function voidConversationApprovals(
  tx: Transaction,
  { tenant, user, conversation, reason, exceptTurn, agents }: Selection,
): { voidedIds: string[]; hasMore: boolean } {
  const keptTurn = exceptTurn && encodeKeySegment(exceptTurn);
  const selected = tx
    .list<IndexEntry>(getIndexPrefix(tenant, user, conversation))
    .filter(([, { agent, turn }]) => (agents?.includes(agent) ?? true) && !(keptTurn && turn === keptTurn));
  const voidedIds: string[] = [];
  const page = selected.slice(0, MAX_APPROVALS_PER_TRANSACTION);
  // A server restarts work that it finds costly. After the first page, that would lose the ids of that page.
  if (selected.length > page.length) reportWork(Infinity);
  let length = 0;
  for (const [key, { id }] of page) {
    if (length > MAX_LENGTH_PER_TRANSACTION) return { voidedIds, hasMore: true };
    tx.delete(key);
    const record = readApproval(tx, id);
    length += JSON.stringify(record ?? null).length;
    if (record && isOpenStatus(record.status)) voidedIds.push(voidApproval(tx, record, reason).id);
  }
  return { voidedIds, hasMore: selected.length > page.length };
}
