// A deferred approval outlives its request. This index lets an identical call find it, and later its result.
import type { CheckedCall } from "../../model/call.ts";
import type { Transaction } from "../../store/store.ts";
import type { Json } from "../../util/json.ts";
import { type IdempotencyRecord, readRecordedResponse } from "../idempotency.ts";
import { type ApprovalRecord, isOpenStatus, readApproval } from "./record.ts";

/** What another process needs to run a deferred call. It is unredacted, so it is stored only while the approval is open. */
export interface DeferredCall {
  /** With the caller's own `context`, and not what `enrich` added to it. */
  call: CheckedCall;
  /** From `encodeTypedValues`. */
  argTypes?: Json;
  /** The hooks that the requesting guard applied, which a guard that runs the call must have too. */
  hooks: ("enrich" | "grader" | "schema")[];
}

/** The latest deferred approval of one caller, tool and arguments. */
export interface Deferral {
  id: string;
  /** How long after its release an identical call still counts as a retry. */
  retryWindowMs: number;
  expiresAt: number;
  releasedAt?: number;
  /** One request has waited for it, and so received its outcome. An identical call after that is a new call. */
  hasSoleRequest?: boolean;
}

/** A user may come back to a conversation long after a worker ran its call. */
export const CONVERSATION_RETRY_WINDOW_MS = 7 * 24 * 60 * 60_000;
export const DEFERRED_RECORD_PREFIX = "key:deferred:";

/** The idempotency record of a deferred call. It is written when the call is released. */
export const getDeferredRecordKey = (id: string): string => DEFERRED_RECORD_PREFIX + id;

export function saveDeferral(tx: Transaction, key: string, deferral: Deferral): void {
  tx.set(key, deferral, deferral.expiresAt);
}

/** Returns the deferral under `key`, if an identical call should join it now. */
export function findJoinableDeferral(tx: Transaction, key: string): Deferral | undefined {
  const deferral = tx.get<Deferral>(key);
  return deferral && tx.now < deferral.expiresAt && isJoinable(tx, deferral) ? deferral : undefined;
}

function isJoinable(tx: Transaction, { id, releasedAt, hasSoleRequest }: Deferral): boolean {
  if (releasedAt === undefined) {
    const approval = readApproval(tx, id);
    if (!approval) return false;
    // A rejection answers every retry until the deadline, so that a model cannot ask again and again.
    const isRejectionInForce = approval.status === "rejected" && tx.now < approval.expiresAt;
    return isAwaitingVerdict(approval) || (isRejectionInForce && !hasSoleRequest);
  }
  const key = getDeferredRecordKey(id);
  const keyRecord = tx.get<IdempotencyRecord>(key);
  // A handler that never started has released the record.
  if (!keyRecord) return tx.wasEvicted(key, "while-room");
  if (keyRecord.lost === "not done") return false;
  if (keyRecord.state !== "finished" || !hasSoleRequest) return true;
  // The sole request was cancelled while the handler ran.
  const response = readRecordedResponse(tx, key, keyRecord, "");
  return response.verdict === "allow" && response.ending === "unknown";
}

/** It is open, or no call has been told that it is closed. */
export function isAwaitingVerdict({ status, concluded }: ApprovalRecord): boolean {
  return isOpenStatus(status) || !concluded;
}

export function markDeferralReleased(tx: Transaction, key: string, id: string): void {
  const deferral = tx.get<Deferral>(key);
  if (deferral?.id !== id) return;
  saveDeferral(tx, key, { ...deferral, releasedAt: tx.now, expiresAt: tx.now + deferral.retryWindowMs });
}
