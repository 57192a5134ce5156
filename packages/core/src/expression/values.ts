import { setOwnProperty } from "../util/json.ts";
import type { Budget } from "./budget.ts";
import { HashedValue } from "./hashed-value.ts";

/** CEL's `int` is a bigint. Its `double`, which every JSON number is, is a number. */
export type Numeric = bigint | number;
export type MapEntry = [key: unknown, value: unknown];
type JsonMap = Record<string, unknown>;

/** A map whose entries are fetched on demand. */
export class LazyTable {
  readonly get: (key: unknown) => unknown;
  readonly entries: () => Iterable<MapEntry>;

  constructor(get: LazyTable["get"], entries: LazyTable["entries"]) {
    this.get = get;
    this.entries = entries;
  }
}

/** A map that an expression builds. Unlike in JSON, its keys keep their types: `1` is not `"1"`. */
export class TypedMap extends Map<unknown, unknown> {
  addEntry(key: unknown, value: unknown): void {
    const typedKey = toMapKey(key);
    if (typeof typedKey === "number") throw new TypeError("A fractional number cannot be a map's key");
    if (this.has(typedKey)) throw new RangeError("A map has the same key twice");
    this.set(typedKey, value);
  }
}

export class Duration {
  readonly milliseconds: number;

  constructor(milliseconds: number) {
    this.milliseconds = milliseconds;
  }
}

/** The value of `type(x)`. */
export class Type {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }
}

/** CEL's `optional_type`. `value` is `undefined` in `optional.none()`. */
export class Optional {
  readonly value: unknown;

  constructor(value?: unknown) {
    this.value = value;
  }
}

export function isNumeric(value: unknown): value is Numeric {
  return typeof value === "number" || typeof value === "bigint";
}

export function getTypeName(value: unknown): string {
  if (typeof value === "string") return "string";
  if (typeof value === "number") return "double";
  if (typeof value === "bigint") return "int";
  if (typeof value === "boolean") return "bool";
  if (value === null) return "null_type";
  if (typeof value !== "object") return typeof value;
  if (Array.isArray(value)) return "list";
  if (value instanceof Date) return "timestamp";
  if (value instanceof Duration) return "duration";
  if (value instanceof Uint8Array) return "bytes";
  if (value instanceof Optional) return "optional_type";
  // Every operation but equality asks for the type, so none can mistake the digest for the value.
  if (value instanceof HashedValue)
    throw new TypeError("A fact's redacted value is stored as a digest, and supports only ==, != and in");
  return value instanceof Type ? "type" : "map";
}

export function isMap(value: unknown): value is JsonMap | LazyTable | TypedMap {
  if (typeof value !== "object" || value === null) return false;
  return Object.getPrototypeOf(value) === Object.prototype || getTypeName(value) === "map";
}

/** Names the operands' types and never their values, which may be secret. */
export function createOverloadError(operation: string, ...operands: unknown[]): Error {
  return new TypeError(`${operation} is not defined for ${operands.map(getTypeName).join(" and ")}`);
}

export function requireFinite(value: number): number {
  if (Number.isFinite(value)) return value;
  throw new RangeError("A number is not finite");
}

export function requireInt64(value: bigint): bigint {
  if (BigInt.asIntN(64, value) === value) return value;
  throw new RangeError("An integer overflowed 64 bits");
}

/** Converts a double with no fraction to an int, since JSON has no other way to write one. */
export function normalizeInteger<Value>(value: Value): Value | bigint {
  return Number.isInteger(value) ? BigInt(value as number) : value;
}

function toMapKey(key: unknown): string | boolean | Numeric {
  if (typeof key === "string" || typeof key === "boolean" || isNumeric(key)) return normalizeInteger(key);
  throw new TypeError(`A ${getTypeName(key)} cannot be a map's key`);
}

function getJsonMember(map: JsonMap, key: unknown): unknown {
  if (typeof key === "string") return Object.hasOwn(map, key) ? map[key] : undefined;
  if (!Object.hasOwn(map, String(toMapKey(key)))) return undefined;
  // Reporting the key as absent would let the id 7 pass a deny list that JSON can only write as {"7": true}.
  throw new TypeError(`A JSON map has string keys, not ${getTypeName(key)}. Convert the key with string()`);
}

/** Returns `undefined` if `container` has no such key or index. */
export function getMember(container: unknown, key: unknown, budget: Budget): unknown {
  let value: unknown;
  if (container instanceof LazyTable)
    value = container.get(
      typeof key === "bigint" || key instanceof HashedValue ? key : toPlainValue(key, budget),
    );
  else if (container instanceof TypedMap) value = container.get(toMapKey(key));
  else if (isMap(container)) value = getJsonMember(container as JsonMap, key);
  else if (Array.isArray(container) && isNumeric(key)) value = container[Number(key)];
  return typeof value === "number" ? requireFinite(value) : value;
}

export function listEntries(map: JsonMap | LazyTable | TypedMap, budget: Budget): MapEntry[] {
  const entries: MapEntry[] =
    map instanceof LazyTable || map instanceof TypedMap ? [...map.entries()] : Object.entries(map);
  budget.spendSteps(entries.length * 4);
  return entries;
}

/** Returns a JSON copy of `value`. */
export function toPlainValue(value: unknown, budget: Budget): unknown {
  budget.spendSteps(typeof value === "string" ? 1 + (value.length >> 4) : 1);
  if (typeof value === "number") return requireFinite(value);
  if (typeof value === "bigint") {
    if (Number.isSafeInteger(Number(value))) return Number(value);
    throw new RangeError("An integer is too large to be exact in JSON");
  }
  if (Array.isArray(value)) return value.map((item) => toPlainValue(item, budget));
  if (value instanceof Date) return value.toISOString();
  if (isMap(value)) {
    const copy: JsonMap = {};
    for (const [key, member] of listEntries(value, budget)) {
      if (Object.hasOwn(copy, String(key))) throw new RangeError("A map has two keys that are equal in JSON");
      setOwnProperty(copy, String(key), toPlainValue(member, budget));
    }
    return copy;
  }
  if (typeof value !== "object" || value === null) return value;
  const fix = value instanceof Optional ? "Unwrap it with orValue()" : "Convert it with string()";
  throw new TypeError(`An expression cannot return a value of type ${getTypeName(value)}. ${fix}`);
}
