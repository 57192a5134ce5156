// Records which callers have received the redaction placeholder, for the `placeholder` rule.
import type { CheckedCall } from "../model/call.ts";
import type { Transaction } from "../store/store.ts";
import { encodeKeySegment, encodeTenantSegment } from "./keys.ts";

/** The placeholder stays in the model's context however old the log is, so the marker is never pruned. */
const RETENTION = "while-room";

/** A conversation's users and agents share its history. */
function getMarkerKey({ tenant, conversation, turn, agent, user }: CheckedCall): string {
  const prefix = `placeholder:${encodeTenantSegment(tenant)}`;
  if (conversation) return prefix + encodeKeySegment(conversation);
  return prefix + (turn ? encodeKeySegment("turn", turn) : encodeKeySegment("user", agent, user));
}

export function markPlaceholderReceived(tx: Transaction, call: CheckedCall): void {
  const key = getMarkerKey(call);
  if (!tx.get(key)) tx.set(key, 1, RETENTION);
}

export function hasReceivedPlaceholder(tx: Transaction, call: CheckedCall): boolean {
  const key = getMarkerKey(call);
  return tx.get(key) !== undefined || tx.wasEvicted(key, RETENTION);
}
