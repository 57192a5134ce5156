// Applies a policy's `retention` to the entries that pruning would otherwise keep for ever.
import type { RetentionPeriods } from "../policy/retention.ts";
import { Changes, type Write } from "../store/changes.ts";
import type { Transaction } from "../store/store.ts";
import { CONVERSATION_RETRY_WINDOW_MS, DEFERRED_RECORD_PREFIX } from "./approvals/deferrals.ts";
import { LABEL_PREFIX, LABEL_RETENTION, MARKER_PREFIX } from "./conversation.ts";
import { IN_FLIGHT_PREFIX } from "./in-flight-calls.ts";
import { decodeTotal, LIMIT_PREFIX, type StoredTotal, saveTotal } from "./totals.ts";

const USED_KEY = /^(?:key|reviewed):/;
/** A placeholder marker that belongs to a user outlives any conversation. */
const CONVERSATION_KEY = /^(?:labels:|placeholder:(?!.*\["user",))/;

/** Runs `decide`, and gives each entry that it writes the time after which `periods` lets pruning remove it. */
export function decideWithRetention<Result>(
  tx: Transaction,
  periods: RetentionPeriods,
  approvalTimeoutMs: number,
  decide: (tx: Transaction) => Result,
): Result {
  const staged = new ReadTrackingChanges(tx.now, tx);
  const result = decide(staged);
  if (periods.conversations) for (const [key, value] of staged.reads) renewEntry(staged, key, value);
  for (const [key, write] of staged.writes) {
    if (!write) continue;
    const time = findPrunableTime(key, write, periods, approvalTimeoutMs, tx.now);
    if (Number.isFinite(time)) write.prunableAfter = Math.ceil(time);
  }
  staged.applyTo(tx);
  return result;
}

class ReadTrackingChanges extends Changes {
  /** The entries that `get` has found. */
  readonly reads = new Map<string, unknown>();

  override get<Value>(key: string): Value | undefined {
    const value = super.get<Value>(key);
    if (value !== undefined) this.reads.set(key, value);
    return value;
  }
}

/**
 * Writes a conversation's entry again, or a label that each call repeats would date from the first one. Facts'
 * markers are not renewed: one call can read thousands, and a store may take a lock for each write.
 */
function renewEntry(staged: Changes, key: string, value: unknown): void {
  if (staged.writes.has(key)) return;
  if (CONVERSATION_KEY.test(key))
    staged.set(key, value, key.startsWith(LABEL_PREFIX) ? LABEL_RETENTION : "while-room");
  else if (isConversationTotal(key, value)) saveTotal(staged, key, decodeTotal(value));
}

/** True for a total that has no window, and whose `by` reads `conversation`. */
function isConversationTotal(key: string, value: unknown): value is StoredTotal {
  if (!key.startsWith(LIMIT_PREFIX)) return false;
  const { isPermanent, isPerConversation } = value as StoredTotal;
  return Boolean(isPermanent && isPerConversation);
}

/** Returns `Infinity` if the entry's period is not set. */
function findPrunableTime(
  key: string,
  { value, retention }: Write,
  {
    keys = Infinity,
    conversations = Infinity,
    totals = Infinity,
    unsettled_calls = Infinity,
  }: RetentionPeriods,
  approvalTimeoutMs: number,
  now: number,
): number {
  // Such as the key of a running call, and a call that has reserved a transition.
  if (retention === "always") return Infinity;
  if (USED_KEY.test(key)) return now + getKeyUseDuration(key, approvalTimeoutMs) + keys;
  if (CONVERSATION_KEY.test(key) || key.startsWith(MARKER_PREFIX) || isConversationTotal(key, value))
    return now + conversations;
  if (key.startsWith(IN_FLIGHT_PREFIX)) return now + unsettled_calls;
  return key.startsWith(LIMIT_PREFIX) && typeof retention === "object"
    ? retention.pinnedUntil + totals
    : Infinity;
}

/** For how many milliseconds after its last write a key's record may still be in use. */
function getKeyUseDuration(key: string, approvalTimeoutMs: number): number {
  // An approval stays open for one more timeout if it is granted at the last moment.
  const approvalMs = 2 * approvalTimeoutMs;
  if (!key.startsWith(DEFERRED_RECORD_PREFIX)) return approvalMs;
  // Throughout the retry window, a retry can bind a key of its own to this record.
  return approvalMs + Math.max(approvalTimeoutMs, CONVERSATION_RETRY_WINDOW_MS);
}
