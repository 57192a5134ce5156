import { scryptSync } from "node:crypto";
import { LRUCache } from "lru-cache";
import { REDACTED } from "../redaction/detector.ts";
import { redactForLog } from "../redaction/log-redaction.ts";

/** An international phone number, as in `+4917655501006` or `whatsapp:+4917655501006`, can pass for a card. */
const PHONE_NUMBER = /^(?:[a-z]{1,12}:)?\+[1-9]\d{6,13}$/;
const DIGEST_SUFFIX = /#[a-p]{20}$/;
/** With the suffix, a logged id stays under the 512 characters that a filter accepts. */
const MAX_PREFIX_LENGTH = 480;

/**
 * A slow hash, because card numbers are few enough to enumerate against a fast one. It is written in
 * letters so that no detector matches it. Its parameters are part of the log's format.
 */
function computeDigest(id: string): string {
  const hex = scryptSync(id, "checkrein logged id", 10, { cost: 4096 }).toString("hex");
  return hex.replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 16)));
}

const digests = new LRUCache<string, string>({
  maxSize: 2 ** 20,
  sizeCalculation: (digest, id) => digest.length + id.length,
  memoMethod: computeDigest,
});

/** True when a redacted `loggedId` has a digest, and so still identifies one id. Version 0.1.0 logged none. */
export function hasIdDigest(loggedId: string): boolean {
  return DIGEST_SUFFIX.test(loggedId);
}

/**
 * The form of an id (a user, a conversation and so on) that is logged and shown. An id that contains a card
 * number or a secret is redacted and given a digest, so distinct ids stay distinct. It is idempotent.
 */
export function toLoggedId<Id extends string | undefined>(id: Id): Id | string {
  if (id === undefined) return id;
  const body = id.includes(REDACTED) ? id.replace(DIGEST_SUFFIX, "") : id;
  const redacted = redactForLog(body) as string;
  if (redacted === body || PHONE_NUMBER.test(id)) return id;
  return appendIdDigest(redacted, id);
}

export function appendIdDigest(redacted: string, id: string): string {
  const prefix = redacted.slice(0, MAX_PREFIX_LENGTH).replace(/\p{Cs}$/u, "");
  return `${prefix}#${digests.memo(id)}`;
}
