import { createCallRedactor } from "../../audit/call-redactor.ts";
import { type EventFields, recordEvent, toLoggedCallFields } from "../../audit/events.ts";
import type { Approval, ApprovalStatus } from "../../model/approval.ts";
import type { QualityReport, Risk } from "../../model/call.ts";
import { omitConditions } from "../../policy/disclosure.ts";
import type { ApproverRules } from "../../policy/rules/approvers.ts";
import { redactForLog } from "../../redaction/log-redaction.ts";
import type { RedactRule } from "../../redaction/redact.ts";
import type { Transaction } from "../../store/store.ts";
import type { JsonObject } from "../../util/json.ts";
import type { KeyAliases } from "../keys.ts";
import { getKillEpoch, wasKilledSince } from "../kill-switch.ts";
import { appendHistory, countAnswers, type StoredAnswer } from "./counting.ts";
import type { DeferredCall } from "./deferrals.ts";
import { getCredentialEndTime } from "./people.ts";
import { redactApproval, toLoggedRecord } from "./redaction.ts";
import { truncateApproval } from "./truncate.ts";
import { removeUnconcludedRequest } from "./unconcluded.ts";

export const APPROVAL_PREFIX = "approval/";
/** A truncated copy of each open approval, for listing and polling. */
export const WAITING_PREFIX = "waiting/";

const KILLED_REASON = "The kill switch voided its approval.";

export interface StoredApproval extends Approval {
  answers: StoredAnswer[];
  timeoutMs: number;
  /** The kill epoch at its last write while open. A later kill that covers it voids it. */
  killEpoch?: number;
  /** The tool's `redact` rules. They apply to its events, and to the approval itself once it is closed. */
  redact?: RedactRule[];
  /** The values that those rules cover in earlier revisions. They are erased with the current ones. */
  supersededValues?: string[];
}

/** The whole stored approval. Its id is its call's id. */
export interface ApprovalRecord extends StoredApproval {
  /** A digest of the caller, key, tool and unredacted arguments that it is valid for. */
  binding: string;
  /** The latest edit, unredacted until the call ends. `args` is its redacted form. */
  edit?: JsonObject;
  quality?: QualityReport;
  /** What an admin, which has no policy, needs to evaluate who may approve. */
  eligibility: Omit<ApproverRules, "count"> & {
    /** Absent if version 0.1.0 stored it. */
    count?: number;
    amount?: string;
    risk: Risk;
    context?: JsonObject;
    turn?: string;
    keyAliases?: KeyAliases;
    /** The digest of the policy that it was requested under. */
    policy?: string;
    /** `enrich` supplied part of `context`. */
    isEnriched?: true;
  };
  /** True once its call's verdict is recorded. */
  concluded?: true;
  /** Its call reserved charges and transitions when it was requested. */
  reservesPending?: true;
  /** The store key of its `Deferral`. */
  deferralKey?: string;
  deferredCall?: DeferredCall;
}

/** An open approval can still release its call. */
export function isOpenStatus(status: ApprovalStatus): boolean {
  return status === "pending" || status === "approved";
}

/**
 * Applies expiry, kills and revoked credentials. None of them needs a write to the approval, so a kill or a
 * revocation takes effect on any number of approvals in one small transaction.
 */
export function resolveStatus<Stored extends StoredApproval>(tx: Transaction, stored: Stored): Stored {
  if (!isOpenStatus(stored.status)) return stored;
  if (tx.now >= stored.expiresAt) return { ...stored, status: "expired" };
  const isKilled = wasKilledSince(tx, stored, stored.killEpoch ?? 0);
  return isKilled ? { ...stored, status: "voided", voided: KILLED_REASON } : dropRevokedAnswers(tx, stored);
}

function dropRevokedAnswers<Stored extends StoredApproval>(tx: Transaction, stored: Stored): Stored {
  let annotated = stored;
  const answers: StoredAnswer[] = [];
  for (const answer of stored.answers) {
    const time = getCredentialEndTime(tx, answer);
    if (time === undefined) answers.push(answer);
    else annotated = appendHistory(annotated, { action: "revoked", by: answer.by, time });
  }
  return annotated === stored ? stored : resolveStatus(tx, countAnswers(annotated, answers, tx.now));
}

export function readApproval(tx: Transaction, id: string): ApprovalRecord | undefined {
  const record = tx.get<ApprovalRecord>(APPROVAL_PREFIX + id);
  return record && resolveStatus(tx, record);
}

/** For polling: while the approval is open, its full arguments are not read. */
export function readApprovalSummary(tx: Transaction, id: string): Approval | undefined {
  const stored = tx.get<StoredApproval>(WAITING_PREFIX + id) ?? tx.get<ApprovalRecord>(APPROVAL_PREFIX + id);
  return stored && toApprovalSummary(resolveStatus(tx, stored));
}

/** A summary that shows no more than the log. `currentRules` apply beside those that it was requested under. */
export function readRedactedSummary(
  tx: Transaction,
  id: string,
  currentRules: RedactRule[] = [],
): Approval | undefined {
  const rules = [...(tx.get<StoredApproval>(WAITING_PREFIX + id)?.redact ?? []), ...currentRules];
  if (rules.length === 0) return readApprovalSummary(tx, id);
  // No detector would recognize a value that truncation has cut, so the whole record is redacted.
  const record = readApproval(tx, id);
  if (!record) return undefined;
  const { eligibility, supersededValues } = record;
  return toApprovalSummary(redactApproval(record, rules, { context: eligibility.context, supersededValues }));
}

/** `record` is new, or comes from `readApproval` in the same transaction. */
export function saveApproval(tx: Transaction, record: ApprovalRecord): void {
  const { id, status, expiresAt, timeoutMs, answers, redact, supersededValues } = record;
  if (isOpenStatus(status)) {
    const killEpoch = getKillEpoch(tx);
    tx.set(APPROVAL_PREFIX + id, { ...record, killEpoch }, expiresAt + timeoutMs);
    tx.set(
      WAITING_PREFIX + id,
      { ...toApprovalSummary(record), answers, timeoutMs, killEpoch, redact, supersededValues },
      expiresAt,
    );
  } else {
    // A handler that pauses starts again with its edit, so a used approval waits for `releaseApproval`.
    const { deferredCall, ...closed } = record;
    tx.set(APPROVAL_PREFIX + id, status === "used" ? closed : toLoggedRecord(closed), "until-pruned");
    tx.delete(WAITING_PREFIX + id);
    if (record.concluded) removeUnconcludedRequest(tx, id);
  }
}

/** Removes what the log does not show from the used approval of a call that has ended. */
export function releaseApproval(tx: Transaction, id: string): void {
  const record = tx.get<ApprovalRecord>(APPROVAL_PREFIX + id);
  const logged = record && toLoggedRecord(record);
  if (logged !== record) tx.set(APPROVAL_PREFIX + id, logged, "until-pruned");
}

export function recordApprovalEvent(tx: Transaction, record: ApprovalRecord, fields: EventFields): void {
  const { id, agent, tool, tenant, user, conversation, args, eligibility, supersededValues } = record;
  const redactor = createCallRedactor(record.redact, {
    args,
    context: eligibility.context,
    supersededValues,
  });
  recordEvent(tx, "approval", [
    toLoggedCallFields(
      { call: id, agent, tool, tenant, user, conversation, approval: id, callArgs: args, ...fields },
      redactor,
    ),
  ]);
}

export function voidApproval(
  tx: Transaction,
  record: ApprovalRecord,
  reason: string,
  by?: string,
): ApprovalRecord {
  const voided: ApprovalRecord = { ...record, status: "voided", voided: redactForLog(reason) as string };
  saveApproval(tx, voided);
  recordApprovalEvent(tx, record, { action: "voided", by, note: reason });
  return voided;
}

/** If a kill has voided the approval that `summary` lists, writes that status and records its event. */
export function persistKilledApproval(tx: Transaction, summary: StoredApproval, by: string): void {
  if (resolveStatus(tx, summary).status !== "voided") return;
  const record = tx.get<ApprovalRecord>(APPROVAL_PREFIX + summary.id);
  if (record && isOpenStatus(record.status)) voidApproval(tx, record, KILLED_REASON, by);
}

export const toPublicApproval = (stored: StoredApproval): Approval =>
  cloneApproval(omitPrivateFields(stored));
export const toApprovalSummary = (stored: StoredApproval): Approval =>
  cloneApproval(truncateApproval(omitPrivateFields(stored)));

function omitPrivateFields(stored: StoredApproval): Approval {
  const {
    binding,
    edit,
    timeoutMs,
    quality,
    eligibility,
    concluded,
    reservesPending,
    deferralKey,
    deferredCall,
    killEpoch,
    redact,
    supersededValues,
    ...approval
  } = omitConditions(stored as ApprovalRecord);
  approval.answers = stored.answers.map(
    ({ stageIndexes, anonymous, credential, credentialExpiresAt, reportedBy, ...answer }) => answer,
  );
  if (isOpenStatus(approval.status)) return approval;
  return redactApproval(approval, redact, { context: eligibility?.context, supersededValues });
}

/** The memory store returns its own objects, which a caller must not be able to mutate. */
function cloneApproval(approval: Approval): Approval {
  return JSON.parse(JSON.stringify(approval)) as Approval;
}
