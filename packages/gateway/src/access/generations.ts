// Sessions without a key are revoked in groups: all those from sign-in links, or all those of one subject.
// A group's credential changes at each revocation, so later sessions are unaffected.
import { recordAction, revokeCredential, scheduleRevocationExpiry } from "@checkrein/core/internal/engine";
import type { Store, Transaction } from "@checkrein/core/store";
import { computeDigest } from "./secrets.ts";

const GENERATION_PREFIX = "gateway/generation/";

export const LINK_GROUP = "link";
export const getSubjectGroup = (subject: string): string => `oidc:${computeDigest(subject).slice(0, 32)}`;

const readGeneration = (tx: Transaction, group: string): number =>
  tx.get<number>(GENERATION_PREFIX + group) ?? 0;

export const getGroupCredential = (tx: Transaction, group: string): string =>
  `${group}:${readGeneration(tx, group)}`;

/** Ends the group's sessions, and revokes the approvals of its current and past ones. `action` is recorded. */
export async function revokeGroup(
  store: Store,
  group: string,
  action: Parameters<typeof recordAction>[1],
): Promise<void> {
  const revokedCredential = await store.transact((tx) => {
    const credential = getGroupCredential(tx, group);
    revokeCredential(tx, credential);
    tx.set(GENERATION_PREFIX + group, readGeneration(tx, group) + 1, "always");
    recordAction(tx, action);
    return credential;
  });
  await scheduleRevocationExpiry(store, revokedCredential);
}
