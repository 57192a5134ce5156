import type { LoggedOutputSource } from "../audit/events.ts";
import type { ResultResponse } from "../model/result.ts";
import { redactForLog } from "../redaction/log-redaction.ts";
import type { Retention, Transaction } from "../store/store.ts";
import type { Json } from "../util/json.ts";

/** How an idempotency key or a resume key has been used. */
export interface IdempotencyRecord {
  /** The id of the call that used the key. While `held`, it is also the id of its approval. */
  call: string;
  /** The encoded tenant, user and conversation of that call. */
  caller: string;
  /** Binds the key to that call's tool and arguments. */
  fingerprint: string;
  /** `held` means pending approval. */
  state: "held" | "running" | "paused" | "finished";
  /** The key's call was deferred, and its state is under the key of the approval `call`. */
  isAlias?: true;
  /** Why no result is stored. */
  lost?: MissingResultCause;
  /** For a tenant's resume key: the store key that it would have without the tenant. */
  sharedKey?: string;
  /** Present once a tenant's record has this key as its `sharedKey`: the keys of those that are running or paused. */
  activeTenantKeys?: string[];
}

type MissingResultCause = keyof typeof MISSING_RESULT_MESSAGES;

const MISSING_RESULT_MESSAGES = {
  running: "It is still running, or its result was lost in a crash.",
  pruned: "Its result has been pruned.",
  evicted: "Its record has been evicted, so whether it took effect is not known.",
  large: "Its result was too large to keep.",
  sensitive: "Its result contained a card number or a secret, and so was not kept.",
  unreadable: "Its result could not be kept.",
  unseen: "Its result was never recorded.",
  done: "Its result was lost, and an operator has settled it as done.",
  "not done": "An operator has settled it as not done; make a new call if it is still wanted.",
} as const;

const RETENTION_BY_STATE: Record<IdempotencyRecord["state"], Retention> = {
  held: { pinnedUntil: 0 },
  running: "always",
  paused: "always",
  finished: "while-room",
};

const MAX_RESULT_LENGTH = 256 * 1024;

const getResultKey = (key: string): string => `result:${key}`;

/** An evicted key counts as used by the call that presents it, so that call does not run. */
export function readIdempotencyRecord(
  tx: Transaction,
  key: string,
  presenter: Pick<IdempotencyRecord, "caller" | "fingerprint">,
): IdempotencyRecord | undefined {
  const record = tx.get<IdempotencyRecord>(key);
  if (record || !tx.wasEvicted(key, RETENTION_BY_STATE.finished)) return record;
  const { caller, fingerprint } = presenter;
  return { call: "unknown", caller, fingerprint, state: "finished", lost: "evicted" };
}

export function saveIdempotencyRecord(tx: Transaction, key: string, record: IdempotencyRecord): void {
  const retention = record.activeTenantKeys?.length ? "always" : RETENTION_BY_STATE[record.state];
  tx.set(key, record, retention);
  if (record.sharedKey) markTenantUse(tx, record.sharedKey, key, { isActive: retention === "always" });
}

/** Frees the key of a call whose handler never started. */
export function releaseIdempotencyRecord(tx: Transaction, key: string): void {
  const { sharedKey, activeTenantKeys } = tx.get<IdempotencyRecord>(key) ?? {};
  if (activeTenantKeys) saveIdempotencyRecord(tx, key, { ...TENANT_USE, activeTenantKeys });
  else tx.delete(key);
  if (sharedKey) markTenantUse(tx, sharedKey, key, { isActive: false });
}

/**
 * Each tenant has its own resume keys, but a resume that has lost or gained its tenant must not run again. So a
 * tenant's use leaves this record under `sharedKey`, the key without a tenant. Its `caller` matches no call.
 */
const TENANT_USE: IdempotencyRecord = { call: "unknown", caller: "@", fingerprint: "", state: "finished" };

/** Each write of a tenant's record also writes the one under `sharedKey`, so that pruning keeps both equally long. */
function markTenantUse(
  tx: Transaction,
  sharedKey: string,
  tenantKey: string,
  { isActive }: { isActive: boolean },
): void {
  const shared = tx.get<IdempotencyRecord>(sharedKey) ?? TENANT_USE;
  const activeTenantKeys = shared.activeTenantKeys?.filter((key) => key !== tenantKey) ?? [];
  if (isActive) activeTenantKeys.push(tenantKey);
  saveIdempotencyRecord(tx, sharedKey, { ...shared, activeTenantKeys });
}

/** Returns a record that blocks a tenant's call, if the same call may have been made without a tenant. */
export function findUseWithoutTenant(
  tx: Transaction,
  sharedKey: string,
  fingerprint: string,
): IdempotencyRecord | undefined {
  const shared = readIdempotencyRecord(tx, sharedKey, { caller: TENANT_USE.caller, fingerprint });
  return shared?.fingerprint === fingerprint ? TENANT_USE : undefined;
}

/** Marks the key as finished, with the response for a replay or the cause of there being none. */
export function finishIdempotencyRecord(
  tx: Transaction,
  key: string,
  result: ResultResponse | MissingResultCause,
): void {
  const record = tx.get<IdempotencyRecord>(key);
  if (!record || record.state === "finished") return;
  const lost = typeof result === "string" ? result : undefined;
  if (!lost) tx.set(getResultKey(key), result, "until-pruned");
  saveIdempotencyRecord(tx, key, { lost, ...record, state: "finished" });
}

/**
 * The store holds no more than the log shows, and a redacted copy must not pass for the real result.
 * The logged output has an allowed response's `result` and `error`, which need not be scanned again.
 */
export function selectStoredResult(
  response: ResultResponse,
  output: LoggedOutputSource,
  policyDigest: string,
): ResultResponse | MissingResultCause {
  if (response.verdict !== "allow") return isSensitive(response.reason) ? "sensitive" : response;
  const { extra = null } = response;
  const loggedOutput = output.getLoggedOutput();
  if (loggedOutput.scannedLength + JSON.stringify(extra).length > MAX_RESULT_LENGTH) return "large";
  return loggedOutput.scrubbed || isSensitive(extra) ? "sensitive" : { policy: policyDigest, ...response };
}

function isSensitive(value: Json): boolean {
  return redactForLog(value) !== value;
}

export function readRecordedResponse(
  tx: Transaction,
  key: string,
  record: IdempotencyRecord,
  tool: string,
): ResultResponse {
  const isFinished = record.state === "finished";
  const response = isFinished && !record.lost ? tx.get<ResultResponse>(getResultKey(key)) : undefined;
  if (response) return response;
  const cause = MISSING_RESULT_MESSAGES[record.lost ?? (isFinished ? "pruned" : "running")];
  const reason = `This call to ${tool} was started before, and did not run again. ${cause}`;
  return { verdict: "withhold", rule: "replay", reason };
}
