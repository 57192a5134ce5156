// Carries the dates, big integers and binary data of a value beside its JSON form, which loses their types.
import { types } from "node:util";
import { reviveTypes } from "./copy.ts";
import { isRecord, type Json } from "./json.ts";

const DECODERS = new Map<string, (text: string) => unknown>([
  ["bigint", BigInt],
  ["date", (text) => new Date(text)],
  ["buffer", (text) => Buffer.from(text, "base64")],
  ["bytes", (text) => Uint8Array.from(Buffer.from(text, "base64"))],
]);

/** Returns the shape of `data`, with a tagged string for each typed value, or `undefined` if it has none. */
export function encodeTypedValues(data: unknown): Json | undefined {
  if (typeof data === "bigint") return `bigint ${data}`;
  if (types.isDate(data)) return `date ${data.toJSON()}`;
  if (types.isUint8Array(data))
    return `${Buffer.isBuffer(data) ? "buffer" : "bytes"} ${Buffer.from(data).toString("base64")}`;
  if (typeof data !== "object" || data === null) return undefined;
  const entries = Object.entries(data).map(
    ([key, member]) => [key, encodeTypedValues(member) ?? null] as const,
  );
  if (entries.every(([, member]) => member === null)) return undefined;
  return Array.isArray(data) ? entries.map(([, member]) => member) : Object.fromEntries(entries);
}

/** Restores each value of `encoded` that has the same JSON form as the one at its path in `json`. */
export function restoreTypedValues(json: Json, encoded: Json | undefined): unknown {
  return encoded === undefined ? json : reviveTypes(json, decodeTypedValues(encoded));
}

function decodeTypedValues(encoded: Json): unknown {
  if (Array.isArray(encoded)) return encoded.map(decodeTypedValues);
  if (isRecord(encoded))
    return Object.fromEntries(
      Object.entries(encoded).map(([key, member]) => [key, decodeTypedValues(member)]),
    );
  const [type = "", text = ""] = String(encoded).split(" ");
  return DECODERS.get(type)?.(text);
}
