import { isUtf8 } from "node:buffer";
import { types } from "node:util";
import { isRecord, type Json, setOwnProperty } from "./json.ts";

export interface Bounds {
  maxMebibytes: number;
  maxDepth: number;
}

export const ARGUMENT_BOUNDS: Bounds = { maxMebibytes: 4, maxDepth: 64 };
export const RESULT_BOUNDS: Bounds = { maxMebibytes: 32, maxDepth: 256 };

/** A value that cannot be copied. The message completes a sentence about it, and quotes none of it. */
export class DataError extends Error {
  readonly exceedsLimit: boolean;
  /** The keys and indexes from the root to the invalid value. */
  readonly path: (string | number)[] = [];
  readonly ancestors: object[] = [];

  constructor(message: string, exceedsLimit = false) {
    super(message);
    this.exceedsLimit = exceedsLimit;
  }
}

/** Converts a value that is not JSON. It calls `copy` to recurse into the contents. */
type Converter = (value: unknown, copy: (inner: unknown) => unknown) => unknown;

/** A number's JSON can be this many times the one byte that the traversal counts for it. */
const MAX_GROWTH_FACTOR = 24;

/** Reads each property once, so that neither a getter nor a later change can alter the copy. */
class Copier {
  bytes = 0;
  readonly #bounds: Bounds;
  readonly #maxBytes: number;
  readonly #convert: Converter;

  constructor(bounds: Bounds, convert: Converter) {
    this.#bounds = bounds;
    this.#maxBytes = bounds.maxMebibytes * 2 ** 20;
    this.#convert = convert;
  }

  addBytes(bytes: number): void {
    this.bytes += bytes;
    if (this.bytes > this.#maxBytes)
      throw new DataError(`is over the limit of ${this.#bounds.maxMebibytes} MiB`, true);
  }

  copyRoot(value: unknown): unknown {
    try {
      return this.#copyValue(value, 1);
    } catch (error) {
      if (!(error instanceof DataError)) throw new DataError("cannot be read: a getter or toJSON threw");
      throw new Set(error.ancestors).size < error.ancestors.length ? new DataError("holds a cycle") : error;
    }
  }

  #copyValue(value: unknown, depth: number): unknown {
    this.addBytes(typeof value === "string" ? value.length + 2 : 1);
    if (typeof value === "string" || typeof value === "boolean" || value === null) return value;
    if (typeof value === "number" && Number.isFinite(value)) return value;
    if (typeof value !== "object") return this.#convert(value, (inner) => this.#copyValue(inner, depth));
    if (ArrayBuffer.isView(value)) this.addBytes(value.byteLength);
    else if (depth > this.#bounds.maxDepth && !types.isDate(value)) {
      throw new DataError(`is nested past the limit of ${this.#bounds.maxDepth} levels`, true);
    }

    let key: string | number | undefined;
    try {
      if (Array.isArray(value)) {
        // The commas are counted first, so that a huge array is rejected before any of it is copied.
        this.addBytes(value.length);
        const array: unknown[] = [];
        for (key = 0; key < value.length; key++) array.push(this.#copyValue(value[key], depth + 1) ?? null);
        return array;
      }
      if (!isPlainObject(value)) return this.#convert(value, (inner) => this.#copyValue(inner, depth + 1));
      const record: Record<string, unknown> = {};
      for (key of Object.keys(value)) {
        const member = this.#copyValue(value[key], depth + 1);
        if (member === undefined) continue;
        this.addBytes(key.length + 3);
        setOwnProperty(record, key, member);
      }
      return record;
    } catch (error) {
      if (error instanceof DataError) {
        error.ancestors.push(value);
        if (key !== undefined) error.path.unshift(key);
      }
      throw error;
    }
  }
}

function isPlainObject(value: object): value is Record<string, unknown> {
  const prototype: unknown = Object.getPrototypeOf(value);
  // The last comparison accepts an object from another realm.
  const hasPlainPrototype =
    prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
  return (
    hasPlainPrototype &&
    typeof (value as { toJSON?: unknown }).toJSON !== "function" &&
    !(Symbol.asyncIterator in value)
  );
}

function describeType(value: unknown): string {
  if (typeof value === "number") return String(value);
  if (typeof value !== "object") return `a ${typeof value}`;
  if (types.isDate(value)) return "an invalid date";
  return `an instance of ${value?.constructor?.name ?? "a class"}, and not plain data`;
}

/** Copies a date, a bigint or binary data, which JSON lacks. Returns `undefined` for any other value. */
function copyTyped(value: unknown): unknown {
  if (typeof value === "bigint") return value;
  if (types.isDate(value)) return Number.isNaN(value.getTime()) ? undefined : new Date(value.getTime());
  if (types.isUint8Array(value)) return Buffer.isBuffer(value) ? Buffer.from(value) : Uint8Array.from(value);
  return undefined;
}

const preserveTypes: Converter = (value) => {
  const copy = copyTyped(value);
  if (copy !== undefined || value === undefined) return copy;
  throw new DataError(`is ${describeType(value)}`);
};

const convertToJson: Converter = (value, copy) => {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === "number") return null;
  if (typeof value !== "object" || value === null) return undefined;
  if (types.isDate(value)) return value.toJSON();
  if (types.isAnyArrayBuffer(value)) return copy(new Uint8Array(value));
  if (ArrayBuffer.isView(value)) {
    const bytes = Buffer.from(value.buffer, value.byteOffset, value.byteLength);
    if (isUtf8(bytes)) return bytes.toString();
    // Text in a legacy encoding must stay readable by the redactor.
    return bytes.toString(bytes.includes(0) ? "base64" : "latin1");
  }
  if (types.isBoxedPrimitive(value)) return copy(value.valueOf());
  if (types.isMap(value)) return copy(Object.fromEntries(value));
  if (types.isSet(value)) return copy([...value]);
  if (value instanceof Error || types.isNativeError(value)) {
    // Most of an error's properties are not enumerable: `stack`, `cause` and `errors`.
    const names = new Set(["name", "message", ...Object.getOwnPropertyNames(value)]);
    return copy(Object.fromEntries(Array.from(names, (name) => [name, Reflect.get(value, name)])));
  }
  if ("toJSON" in value && typeof value.toJSON === "function") return copy(value.toJSON());
  if (
    ["then", "next", "arrayBuffer", Symbol.asyncIterator].some(
      (name) => typeof Reflect.get(value, name) === "function",
    )
  ) {
    throw new DataError("is a stream, or holds one");
  }
  return copy({ ...value });
};

/** Returns a deep copy of plain data, dates, big integers and binary data. Anything else throws a `DataError`. */
export function copyData(value: unknown, bounds: Bounds): unknown {
  return new Copier(bounds, preserveTypes).copyRoot(value);
}

/**
 * Returns a copy of `value` as rules and events see it. A date is an ISO string; a big integer is a number where
 * that is exact; binary data is its text, or else base64. A stream or a cycle throws a `DataError`.
 */
export function toJson(value: unknown, bounds: Bounds): Json | undefined {
  const copier = new Copier(bounds, convertToJson);
  const json = copier.copyRoot(value) as Json | undefined;
  if (copier.bytes * MAX_GROWTH_FACTOR > bounds.maxMebibytes * 2 ** 20) {
    copier.addBytes(Buffer.byteLength(JSON.stringify(json) ?? "") - copier.bytes);
  }
  return json;
}

/** Restores the dates, big integers and binary data of `original` wherever `json` still has them unchanged. */
export function reviveTypes(json: Json, original: unknown): unknown {
  if (typeof json !== "object" || json === null) {
    const typed = copyTyped(original);
    return typed !== undefined && toJson(typed, RESULT_BOUNDS) === json ? typed : json;
  }
  if (Array.isArray(json)) {
    return Array.isArray(original) ? json.map((item, index) => reviveTypes(item, original[index])) : json;
  }
  if (!isRecord(original)) return json;
  const revived: Record<string, unknown> = {};
  for (const [key, member] of Object.entries(json))
    setOwnProperty(revived, key, reviveTypes(member, original[key]));
  return revived;
}
