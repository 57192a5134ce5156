import { type Attribution, RequestError } from "@checkrein/core";
import { recordAction, revokeCredential, scheduleRevocationExpiry } from "@checkrein/core/internal/engine";
import type { Store, Transaction } from "@checkrein/core/store";
import type * as z from "zod";
import type { KeyInfo } from "../api/records.ts";
import { keyRequest } from "../api/routes/access.ts";
import { HttpError } from "../http/errors.ts";
import { validate } from "../http/input.ts";
import { listAllEntries } from "./entries.ts";
import { computeDigest, createSecret } from "./secrets.ts";

export type KeyRequest = z.input<typeof keyRequest>;

interface StoredKey {
  digest: string;
  info: KeyInfo;
}

const KEY_PREFIX = "gateway/key/";
const ID_FORMAT = /^[0-9a-f]{16}$/;

export const KEY_FORMAT = /^ckr_[\w-]{43}$/;

const getKeyId = (digest: string): string => digest.slice(0, 16);

/** The returned `key` is the only copy: the store has only its digest. */
export async function createKey(
  store: Store,
  { by, ...request }: KeyRequest & Pick<Attribution, "by">,
): Promise<{ key: string; info: KeyInfo }> {
  const {
    kind,
    agents = [],
    roles = [],
    tenants,
    name = agents.join(", "),
    subject,
    expiresAt,
  } = validate(keyRequest, request);
  const reject = (message: string): never => {
    throw new RequestError("invalid", message);
  };
  if (kind === "agent" && agents.length === 0)
    reject("An agent key requires `agents`: the agents that it may act as.");
  if (kind !== "agent" && agents.length > 0)
    reject(`Only an agent key accepts \`agents\`, but \`kind\` is "${kind}".`);
  if ((kind === "agent" || kind === "viewer") && roles.length > 0)
    reject(`Only a reviewer or admin key accepts \`roles\`, but \`kind\` is "${kind}".`);
  if (kind === "agent" && subject !== undefined)
    reject('Only a person\'s key accepts `subject`, but `kind` is "agent".');
  if (name === "") reject("The key requires a `name`, which is recorded with each of its actions.");

  const key = `ckr_${createSecret()}`;
  const digest = computeDigest(key);
  const fields = {
    id: getKeyId(digest),
    name,
    ...(kind !== "agent" && { subject: subject ?? name }),
    kind,
    agents: [...new Set(agents)],
    roles,
    ...(tenants && { tenants: [...new Set(tenants)] }),
    ...(expiresAt !== undefined && { expiresAt: new Date(expiresAt).getTime() }),
  };
  const info = await store.transact((tx) => {
    if (!isActiveKey(fields, tx.now)) reject("`expiresAt` must be in the future.");
    const info: KeyInfo = { ...fields, hint: key.slice(-4), createdAt: tx.now, createdBy: by };
    tx.set(KEY_PREFIX + info.id, { digest, info } satisfies StoredKey, "always");
    recordAction(tx, { action: "create_key", by, data: fields });
    return info;
  });
  return { key, info };
}

/** Returns all keys, including revoked ones, oldest first. */
export async function listKeys(store: Store): Promise<KeyInfo[]> {
  const entries = await listAllEntries<StoredKey>(store, KEY_PREFIX);
  return entries.map(([, { info }]) => info).sort((a, b) => a.createdAt - b.createdAt);
}

/** Its approvals stop counting for calls that are not released yet. */
export async function revokeKey(store: Store, id: string, { by, note }: Attribution): Promise<KeyInfo> {
  const revoked = await store.transact((tx) => {
    const stored = ID_FORMAT.test(id) ? tx.get<StoredKey>(KEY_PREFIX + id) : undefined;
    if (!stored || stored.info.revokedAt !== undefined) return stored?.info;
    const info = { ...stored.info, revokedAt: tx.now };
    tx.set(KEY_PREFIX + id, { ...stored, info }, "always");
    revokeCredential(tx, id);
    recordAction(tx, { action: "revoke_key", by, note, data: { id, name: info.name } });
    return info;
  });
  if (!revoked) throw new RequestError("not_found", "There is no key with that id.");
  await scheduleRevocationExpiry(store, id);
  return revoked;
}

/** Returns the key that has `digest`, unless it is revoked or has expired. */
export function findActiveKey(tx: Transaction, digest: string): KeyInfo | undefined {
  const stored = tx.get<StoredKey>(KEY_PREFIX + getKeyId(digest));
  return stored?.digest === digest && isActiveKey(stored.info, tx.now) ? stored.info : undefined;
}

/** For a request that was authenticated earlier, and has waited since. */
export function requireActiveKey(tx: Transaction, id: string): void {
  const stored = tx.get<StoredKey>(KEY_PREFIX + id);
  if (!stored || !isActiveKey(stored.info, tx.now)) throw createInactiveKeyError();
}

export function createInactiveKeyError(): HttpError {
  return new HttpError("unauthenticated", "The key is unknown or revoked, or has expired.");
}

export function isActiveKey(
  { revokedAt, expiresAt = Infinity }: Pick<KeyInfo, "revokedAt" | "expiresAt">,
  now = Date.now(),
): boolean {
  return revokedAt === undefined && expiresAt > now;
}
