// A block releases an idempotency key. These markers keep a retry in `warn` or `off` mode from using the
// released key to run what a reviewer rejected or edited.
import type { Transaction } from "../../store/store.ts";

interface KeyedCall {
  recordKey: string | undefined;
  fingerprint: string;
}

const getMarkerKey = ({ recordKey, fingerprint }: KeyedCall): string =>
  `reviewed:${recordKey}:${fingerprint}`;

export function markReviewed(tx: Transaction, call: KeyedCall): void {
  if (call.recordKey) tx.set(getMarkerKey(call), 1, "while-room");
}

export function clearReviewed(tx: Transaction, call: KeyedCall): void {
  tx.delete(getMarkerKey(call));
}

export function wasReviewed(tx: Transaction, call: KeyedCall): boolean {
  if (!call.recordKey) return false;
  const key = getMarkerKey(call);
  return tx.get(key) !== undefined || tx.wasEvicted(key, "while-room");
}
