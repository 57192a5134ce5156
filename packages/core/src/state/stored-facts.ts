// A fact is stored as the log would show it. Each redacted value leaves a digest, by which rules compare it.
import { createLazyTable } from "../expression/expression.ts";
import { HashedValue } from "../expression/hashed-value.ts";
import type { Json, JsonObject } from "../util/json.ts";

/** The digest of a redacted value or, for a container, those of its members and keys, by redacted key. */
type Digests = string | { members: [string, Digests][]; keys: [string, string][] };

/** The digests are absent if nothing was redacted. */
export type StoredFact = [key: string, value: Json, digests?: { key?: string; value?: Digests }];

export interface Fact {
  key: string;
  value: Json;
}

export function toStoredFact(fact: Fact, { key, value }: Fact): StoredFact {
  const digests = {
    key: key === fact.key ? undefined : HashedValue.from(fact.key).digest,
    value: computeDigests(fact.value, value),
  };
  return digests.key || digests.value ? [key, value, digests] : [key, value];
}

export function readFactKey([key, , digests]: StoredFact): string | HashedValue {
  return digests?.key ? new HashedValue(digests.key) : key;
}

export function readFactValue([, value, digests]: StoredFact): unknown {
  return attachDigests(value, digests?.value);
}

/** Looks up `key` among entries whose keys may be hashed. */
export function findEntryValue(entries: [unknown, unknown][], key: unknown): unknown {
  const { digest } = HashedValue.from(key);
  return entries.find(([entryKey]) => HashedValue.from(entryKey).digest === digest)?.[1];
}

function computeDigests(original: Json, redacted: Json): Digests | undefined {
  if (original === redacted) return undefined;
  if (typeof redacted !== "object" || redacted === null) return HashedValue.from(original).digest;
  const source = original as JsonObject;
  // Redaction keeps the order of the keys that it renames.
  const renamedKeys = Object.keys(source)
    .filter((key) => !Object.hasOwn(redacted, key))
    .values();
  const digests: Digests = { members: [], keys: [] };
  for (const [key, member] of Object.entries(redacted)) {
    const originalKey = Object.hasOwn(source, key) ? key : (renamedKeys.next().value as string);
    if (originalKey !== key) digests.keys.push([key, HashedValue.from(originalKey).digest]);
    const memberDigests = computeDigests(source[originalKey] as Json, member);
    if (memberDigests) digests.members.push([key, memberDigests]);
  }
  return digests;
}

function attachDigests(value: Json, digests: Digests | undefined): unknown {
  if (digests === undefined) return value;
  if (typeof digests === "string") return new HashedValue(digests);
  const members = new Map(digests.members);
  if (Array.isArray(value))
    return value.map((item, index) => attachDigests(item, members.get(String(index))));
  const keys = new Map(digests.keys.map(([key, digest]) => [key, new HashedValue(digest)]));
  const entries = Object.entries(value as JsonObject).map(([key, member]): [unknown, unknown] => [
    keys.get(key) ?? key,
    attachDigests(member, members.get(key)),
  ]);
  if (keys.size === 0) return Object.fromEntries(entries);
  return createLazyTable(
    (key) => findEntryValue(entries, typeof key === "object" ? key : String(key)),
    () => entries,
  );
}
