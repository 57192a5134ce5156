import type { CallRedactor } from "../audit/call-redactor.ts";
import { appendIdDigest, toLoggedId } from "../audit/logged-id.ts";
import { MissingValueError } from "../policy/violations.ts";
import { redactForLog } from "../redaction/log-redaction.ts";
import { cached } from "../util/cache.ts";
import { ID_PATTERN } from "../util/ids.ts";
import { sha256 } from "../util/json.ts";

/**
 * Values that appear in a key unhashed: strings too short to be a card number or a secret, and our own ids,
 * whose order keeps a store's inserts adjacent. The redaction detectors are not used here, since a key
 * that changed with them would lose its entry.
 */
const UNHASHED_VALUE = new RegExp(String.raw`^(?:[\w.@-]{0,12}|${ID_PATTERN})$`);
const MAX_DISPLAY_LENGTH = 200;
const MAX_CACHED_VALUE_LENGTH = 128;

const hashValue = (value: string): string => `#${sha256(JSON.stringify(value)).slice(0, 32)}`;
/** Each call puts its user and conversation in several keys, and the next call usually repeats them. */
const hashRecentValue = cached(1024, hashValue);

function encodeValue(value: string | undefined): string {
  if (value === undefined) return "null";
  if (UNHASHED_VALUE.test(value)) return `"${value}"`;
  return value.length <= MAX_CACHED_VALUE_LENGTH ? hashRecentValue(value) : hashValue(value);
}

/**
 * Encodes values as one segment of a store key. Distinct arrays have distinct segments, no segment contains
 * a slash, and a value that could be sensitive is hashed. This is part of the stored format.
 */
export function encodeKeySegment(...values: (string | undefined)[]): string {
  let segment = "";
  for (const value of values) segment += segment ? `,${encodeValue(value)}` : encodeValue(value);
  return `[${segment}]`;
}

/** The segment that separates a tenant's keys. It is empty without a tenant, as in every key stored before tenants. */
export function encodeTenantSegment(tenant: string | undefined, encodeSegment = encodeKeySegment): string {
  return tenant === undefined ? "" : `@${encodeSegment(tenant)}`;
}

/** Pairs of a logged id and the encoded form of the id that it replaces. */
export type KeyAliases = [loggedId: string, encodedValue: string][];

/** Lets a record that contains only logged ids still find the state of the original ones. */
export function createKeyAliases(...ids: (string | undefined)[]): KeyAliases | undefined {
  const replaced = ids.filter((id): id is string => toLoggedId(id) !== id);
  return replaced.length > 0 ? replaced.map((id) => [toLoggedId(id), encodeValue(id)]) : undefined;
}

export function createAliasEncoder(aliases: KeyAliases = []): typeof encodeKeySegment {
  const encodedValues = new Map<string | undefined, string>(aliases);
  return (...values) =>
    `[${values.map((value) => encodedValues.get(value) ?? encodeValue(value)).join(",")}]`;
}

/** Formats a policy's key: a string, an integer (7 equals "7"), or an array of those. */
export function formatPolicyKey(value: unknown): string {
  if (Array.isArray(value) && value.length > 0) return JSON.stringify(value.map(formatScalar));
  const formatted = formatScalar(value);
  // Quoted, so that a string cannot equal an array's form.
  return /^["[]/.test(formatted) ? JSON.stringify(formatted) : formatted;
}

/** The key as shown to an operator. It is copied, since a slice would retain the whole of a long string. */
export function formatKeyForDisplay(key: string, redactor?: CallRedactor): string {
  const redacted = redactor?.redactText(key) ?? key;
  const logged = redacted === key ? toLoggedId(key) : appendIdDigest(redactForLog(redacted) as string, key);
  return Buffer.from(logged.slice(0, MAX_DISPLAY_LENGTH)).toString();
}

function formatScalar(value: unknown): string {
  if (typeof value === "string" && value.trim() !== "") return value;
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return String(value);
  throw new MissingValueError("An id that a rule needs is empty, or is not text or a whole number.");
}
