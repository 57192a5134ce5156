import { hash } from "node:crypto";
import { isRecord } from "./records.ts";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export { isRecord };

/** In UTF-8, for each UTF-16 code unit. */
export const MAX_BYTES_PER_CHARACTER = 3;

/** Assigns as `JSON.parse` does, so that a key named `__proto__` stays data. */
export function setOwnProperty(target: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== "__proto__") target[key] = value;
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Serializes with sorted keys, so that equal values produce equal strings. */
export function toCanonicalJson(value: Json): string {
  return JSON.stringify(sortKeys(value));
}

/** Returns a copy with sorted keys. Integer keys come first, as they do in any object. */
function sortKeys(value: Json): Json {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(sortKeys);
  const copy: JsonObject = {};
  for (const key of Object.keys(value).sort()) setOwnProperty(copy, key, sortKeys(value[key] as Json));
  return copy;
}

export function sha256(text: string): string {
  return hash("sha256", text, "hex");
}
