// Serializes the event fields that need no scan for secrets, or whose scan the next call can reuse.
import type { ValueSource } from "../model/provenance.ts";
import { mayNeedLogRedaction } from "../redaction/log-redaction.ts";
import { cached } from "../util/cache.ts";
import { ID_PATTERN } from "../util/ids.ts";
import { isRecord, type Json } from "../util/json.ts";

/** Returns `,"name":value`, or an empty string if the value may need redaction or truncation. */
type MemberSerializer = (value: Json) => string;

export const ID_FIELDS = ["agent", "tool", "tenant", "user", "conversation", "turn", "channel", "by"];
/** They contain no text of a caller's, and are never redacted: a random id or digest can look like a card number. */
const GENERATED_FIELDS = ["call", "approval", "outerCalls", "toolTrust", "durationMs"];
const ENUMERATED_FIELDS = ["policy", "previousPolicy", "verdict", "rule", "outcome", "risk"];
/** Most calls repeat their text. */
const REPEATED_FIELDS = [...ID_FIELDS, "input", "reason", "place"];

const GENERATED_ID = new RegExp(`^${ID_PATTERN}$`);
const CACHE_CAPACITY = 1024;
const MAX_CACHED_TEXT_LENGTH = 512;

function createGeneratedSerializer(prefix: string): MemberSerializer {
  return (value) => prefix + (Number.isFinite(value) ? value : JSON.stringify(value));
}

function createEnumeratedSerializer(prefix: string): MemberSerializer {
  return cached(CACHE_CAPACITY, createGeneratedSerializer(prefix)) as MemberSerializer;
}

function createRepeatedSerializer(prefix: string): MemberSerializer {
  const serializeString = cached(CACHE_CAPACITY, (text) =>
    mayNeedLogRedaction(text) ? "" : prefix + JSON.stringify(text),
  );
  const serializeJson = cached(CACHE_CAPACITY, (json) => (mayNeedLogRedaction(json) ? "" : prefix + json));
  return (value) => {
    const isString = typeof value === "string";
    const text = isString ? value : JSON.stringify(value);
    if (text.length > MAX_CACHED_TEXT_LENGTH) return "";
    if (!isString) return serializeJson(text);
    return GENERATED_ID.test(text) ? `${prefix}"${text}"` : serializeString(text);
  };
}

const serializeValue = createRepeatedSerializer("");
const policySourceTexts = new WeakMap<object, string>();

/** A source that is an object is the policy's own, so it is serialized once. */
function serializeSource(from: ValueSource["from"]): string {
  if (!isRecord(from)) return serializeValue(from);
  if (!policySourceTexts.has(from)) policySourceTexts.set(from, serializeValue(from));
  return policySourceTexts.get(from) as string;
}

function serializeSources(sources: Json): string {
  let items = "";
  for (const { path, from } of sources as unknown as ValueSource[]) {
    const steps = path.map(serializeValue);
    const source = serializeSource(from);
    if (!source || steps.includes("")) return "";
    items += `${items && ","}{"path":[${steps.join()}],"from":${source}}`;
  }
  return items.length > MAX_CACHED_TEXT_LENGTH ? "" : `,"sources":[${items}]`;
}

function createSerializers(
  names: string[],
  create: (prefix: string) => MemberSerializer,
): [string, MemberSerializer][] {
  return names.map((name) => [name, create(`,"${name}":`)]);
}

export const MEMBER_SERIALIZERS: ReadonlyMap<string, MemberSerializer> = new Map([
  ...createSerializers(GENERATED_FIELDS, createGeneratedSerializer),
  ...createSerializers(ENUMERATED_FIELDS, createEnumeratedSerializer),
  ...createSerializers(REPEATED_FIELDS, createRepeatedSerializer),
  ["sources", serializeSources],
]);
