import { type Attribution, RequestError } from "@checkrein/core";
import { recordAction } from "@checkrein/core/internal/engine";
import type { Store, Transaction } from "@checkrein/core/store";
import type { Principal } from "../api/records.ts";
import { HttpError } from "../http/errors.ts";
import { listAllEntries } from "./entries.ts";
import { getGroupCredential, getSubjectGroup, LINK_GROUP, revokeGroup } from "./generations.ts";
import { findActiveKey } from "./keys.ts";
import type { AuthenticatedPrincipal } from "./principal.ts";
import { computeDigest, createSecret } from "./secrets.ts";

const SESSION_PREFIX = "gateway/session/";
const LINK_PREFIX = "gateway/link/";
const LINK_TTL_MS = 60 * 60_000;
export const SESSION_TTL_MS = 12 * 60 * 60_000;

type Identity =
  /** The key's digest, so that revoking the key ends the session. */
  | { key: string }
  /** From a sign-in link. A link itself has no `credential`, and neither has a session that version 1 stored. */
  | { name: string; credential?: string }
  /** From OpenID Connect. */
  | { principal: Principal; credential: string; settingsDigest: string };
type Credential = Identity & { expiresAt: number };

export interface SignedIn {
  session: string;
  principal: Principal;
}

/** Returns a single-use admin sign-in link, valid for one hour. */
export async function createSignInLink(
  store: Store,
  options: { url: string; name?: string },
): Promise<string> {
  const token = createSecret();
  // Browsers do not send the fragment, so no proxy logs the token and no link preview consumes it.
  const link = new URL(`/sign-in#token=${token}`, options.url).href;
  await store.transact((tx) =>
    saveCredential(tx, LINK_PREFIX + computeDigest(token), { name: options.name ?? "admin" }, LINK_TTL_MS),
  );
  return link;
}

/** Revokes all unused links, ends all sessions created from a link with their approvals, and returns both counts. */
export async function revokeSignInLinks(
  store: Store,
  { by, note }: Attribution,
): Promise<{ links: number; sessions: number }> {
  // Links are deleted first. Otherwise one could become a session after the sessions were listed.
  const unusedLinks = await listAllEntries<Credential>(store, LINK_PREFIX);
  const links = await deleteCredentials(store, unusedLinks);
  await revokeGroup(store, LINK_GROUP, { action: "revoke_links", by, note });
  const linkSessions = (await listAllEntries<Credential>(store, SESSION_PREFIX)).filter(
    ([, identity]) => "name" in identity,
  );
  return { links, sessions: await deleteCredentials(store, linkSessions) };
}

/** Ends a person's OpenID Connect sessions, and revokes the approvals that they gave in any. */
export async function revokeSessions(
  store: Store,
  subject: string,
  { by, note }: Attribution,
): Promise<void> {
  await revokeGroup(store, getSubjectGroup(subject), {
    action: "revoke_sessions",
    by,
    note,
    data: { subject },
  });
}

export async function createOidcSession(
  store: Store,
  principal: Principal,
  settingsDigest: string,
): Promise<SignedIn> {
  const session = createSecret();
  const { id, name, subject = name, kind, roles, tenants } = principal;
  await store.transact((tx) => {
    const identity = {
      principal,
      credential: getGroupCredential(tx, getSubjectGroup(subject)),
      settingsDigest,
    };
    saveCredential(tx, SESSION_PREFIX + computeDigest(session), identity, SESSION_TTL_MS);
    recordAction(tx, {
      action: "sign_in",
      by: name,
      data: { key: id, subject, kind, roles, ...(tenants && { tenants }) },
    });
  });
  return { session, principal };
}

export async function signIn(
  store: Store,
  { key, token }: { key?: string; token?: string },
): Promise<SignedIn> {
  if ((key === undefined) === (token === undefined))
    throw new RequestError("invalid", "Expected exactly one of `key` and `token`.");
  const session = createSecret();
  const digest = computeDigest((key ?? token ?? "").trim());
  const principal = await store.transact((tx) => {
    const link = key === undefined ? readIdentity(tx, LINK_PREFIX + digest) : undefined;
    const identity =
      key === undefined
        ? link && { ...link, credential: getGroupCredential(tx, LINK_GROUP) }
        : { key: digest };
    const principal = resolvePrincipal(tx, identity);
    if (!identity || !principal || principal.kind === "agent") return principal;
    if (key === undefined) tx.delete(LINK_PREFIX + digest);
    saveCredential(tx, SESSION_PREFIX + computeDigest(session), identity, SESSION_TTL_MS);
    recordAction(tx, { action: "sign_in", by: principal.name, data: { key: principal.id } });
    return principal;
  });
  if (!principal) {
    const message =
      key === undefined
        ? "That link has been used or has expired."
        : "That key is unknown or revoked, or has expired.";
    throw new HttpError("unauthenticated", message);
  }
  if (principal.kind === "agent") throw new RequestError("forbidden", "An agent's key cannot sign in.");
  return { session, principal };
}

export async function signOut(store: Store, session: string): Promise<void> {
  const storeKey = SESSION_PREFIX + computeDigest(session);
  await store.transact((tx) => tx.get(storeKey) !== undefined && tx.delete(storeKey));
}

/** `settingsDigest` is that of the gateway's OpenID Connect settings, if it has any. */
export async function findSessionPrincipal(
  store: Store,
  session: string,
  settingsDigest: string | undefined,
): Promise<AuthenticatedPrincipal | undefined> {
  const storeKey = SESSION_PREFIX + computeDigest(session);
  return store.transact((tx) => resolvePrincipal(tx, readIdentity(tx, storeKey), settingsDigest));
}

function saveCredential(tx: Transaction, storeKey: string, identity: Identity, ttlMs: number): void {
  const expiresAt = tx.now + ttlMs;
  tx.set(storeKey, { ...identity, expiresAt } satisfies Credential, expiresAt);
}

/**
 * Returns the number that had not expired. Uses one transaction for each credential, since a store may take a
 * lock for each key that a transaction uses.
 */
async function deleteCredentials(
  store: Store,
  credentials: [storeKey: string, credential: Credential][],
): Promise<number> {
  let deletedCount = 0;
  for (const [storeKey] of credentials) {
    deletedCount += await store.transact((tx) => {
      if (!readIdentity(tx, storeKey)) return 0;
      tx.delete(storeKey);
      return 1;
    });
  }
  return deletedCount;
}

function readIdentity(tx: Transaction, storeKey: string): Identity | undefined {
  const credential = tx.get<Credential>(storeKey);
  return credential && credential.expiresAt > tx.now ? credential : undefined;
}

function resolvePrincipal(
  tx: Transaction,
  identity: Identity | undefined,
  settingsDigest?: string,
): AuthenticatedPrincipal | undefined {
  if (!identity) return undefined;
  if ("key" in identity) return findActiveKey(tx, identity.key);
  const { credential = `${LINK_GROUP}:0` } = identity;
  if ("name" in identity) {
    if (credential !== getGroupCredential(tx, LINK_GROUP)) return undefined;
    return { id: "link", name: identity.name, kind: "admin", agents: [], roles: [], credential };
  }
  const { principal } = identity;
  const isCurrent =
    credential === getGroupCredential(tx, getSubjectGroup(principal.subject ?? principal.name));
  return isCurrent && identity.settingsDigest === settingsDigest ? { ...principal, credential } : undefined;
}
