// Who an answer is from, and whether its credential is still valid.
import type { Reviewer } from "../../model/approval.ts";
import type { Transaction } from "../../store/store.ts";
import { encodeKeySegment } from "../keys.ts";

/** The `by` of a framework's anonymous approval. It meets no `approvers` rule. */
export const UNNAMED_APPROVER = "unnamed reviewer";

/** The value of `approver.id`. */
export function getPersonId({ by, subject }: Reviewer): string {
  return subject ?? by;
}

/** A name that no subject backs may have been typed, so its letter case does not make another person. */
export function isSamePerson(a: Reviewer, b: Reviewer): boolean {
  if (a.subject !== undefined && b.subject !== undefined) return a.subject === b.subject;
  return isSameName(getPersonId(a), getPersonId(b));
}

/** Wider than `isSamePerson`, so that one person never counts twice: an unverified name also matches. */
export function mayBeSamePerson(a: Reviewer, b: Reviewer): boolean {
  return isSamePerson(a, b) || hasUnverifiedName(a, b) || hasUnverifiedName(b, a);
}

/** True if `reviewer` relays an answer for `other`, or has no subject and the display name of `other`. */
function hasUnverifiedName({ by, subject, reportedBy }: Reviewer, other: Reviewer): boolean {
  const names = subject === undefined ? [by] : [];
  if (reportedBy !== undefined && !isSameName(reportedBy, by)) names.push(reportedBy);
  return names.some((name) => isSameName(name, other.by) || isSameName(name, getPersonId(other)));
}

const isSameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

const getRevocationKey = (credential: string): string => `revoked-credential:${encodeKeySegment(credential)}`;

/** From this transaction on, approvals given with `credential` do not count for calls that are not released. */
export function revokeCredential(tx: Transaction, credential: string): void {
  tx.set(getRevocationKey(credential), tx.now, "always");
}

/** Lets pruning remove the revocation of `credential` after `time`. */
export function setRevocationExpiry(tx: Transaction, credential: string, time: number): void {
  const key = getRevocationKey(credential);
  const revokedAt = tx.get<number>(key);
  if (revokedAt !== undefined) tx.set(key, revokedAt, time);
}

/** Returns the time at which the reviewer's credential was revoked or expired, if it has. */
export function getCredentialEndTime(
  tx: Transaction,
  { credential, credentialExpiresAt = Infinity }: Reviewer,
): number | undefined {
  if (credentialExpiresAt <= tx.now) return credentialExpiresAt;
  return credential === undefined ? undefined : tx.get<number>(getRevocationKey(credential));
}
