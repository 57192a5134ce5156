import { isLongInteger } from "../util/long-integers.ts";
import type { Budget } from "./budget.ts";
import { HashedValue } from "./hashed-value.ts";
import {
  createOverloadError,
  Duration,
  getMember,
  isMap,
  isNumeric,
  listEntries,
  type Numeric,
  Optional,
  Type,
  toPlainValue,
} from "./values.ts";

type Relation = (left: unknown, right: unknown, budget: Budget) => boolean;

export const RELATIONS = {
  "==": areEqual,
  "!=": (left, right, budget) => !areEqual(left, right, budget),
  "<": (left, right, budget) => compareValues(left, right, budget) < 0,
  "<=": (left, right, budget) => compareValues(left, right, budget) <= 0,
  ">": (left, right, budget) => compareValues(left, right, budget) > 0,
  ">=": (left, right, budget) => compareValues(left, right, budget) >= 0,
  in: isMember,
} satisfies Record<string, Relation>;

function comparePrimitives<Value extends Numeric | boolean>(left: Value, right: Value): number {
  return left < right ? -1 : left > right ? 1 : 0;
}

/** Orders by code point. JavaScript's `<` orders by UTF-16 unit, which puts U+1F600 before U+FF5E. */
function compareStrings(left: string, right: string, budget: Budget): number {
  let index = 0;
  while (index < left.length && left.charCodeAt(index) === right.charCodeAt(index)) index++;
  budget.spendSteps(index >> 2);
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}

function compareBytes(left: Uint8Array, right: Uint8Array, budget: Budget): number {
  budget.spendOnScan(left.length);
  return Buffer.compare(left, right);
}

function compareValues(left: unknown, right: unknown, budget: Budget): number {
  if (isNumeric(left) && isNumeric(right)) return comparePrimitives(left, right);
  if (typeof left === "string" && typeof right === "string") return compareStrings(left, right, budget);
  if (isNumeric(left) && isLongInteger(right)) return comparePrimitives<Numeric>(left, BigInt(right));
  if (isNumeric(right) && isLongInteger(left)) return comparePrimitives<Numeric>(BigInt(left), right);
  if (typeof left === "boolean" && typeof right === "boolean") return comparePrimitives(left, right);
  if (left instanceof Date && right instanceof Date) return left.getTime() - right.getTime();
  if (left instanceof Duration && right instanceof Duration) return left.milliseconds - right.milliseconds;
  if (left instanceof Uint8Array && right instanceof Uint8Array) return compareBytes(left, right, budget);
  throw createOverloadError("Comparison", left, right);
}

function areEqual(left: unknown, right: unknown, budget: Budget): boolean {
  if (left instanceof HashedValue || right instanceof HashedValue)
    return computeDigest(left, budget) === computeDigest(right, budget);
  if ((isNumeric(left) && isLongInteger(right)) || (isNumeric(right) && isLongInteger(left)))
    return compareValues(left, right, budget) === 0;
  if (typeof left === "string") {
    if (typeof right === "string" && left.length === right.length) budget.spendOnScan(left.length);
    return left === right;
  }
  if (left === right) return true;
  if (isNumeric(left))
    return typeof left !== typeof right && isNumeric(right) && !comparePrimitives(left, right);
  if (Array.isArray(left)) {
    if (!Array.isArray(right) || left.length !== right.length) return false;
    return left.every((item, index) => areItemsEqual(item, right[index], budget));
  }
  if (isMap(left) && isMap(right)) {
    const entries = listEntries(left, budget);
    if (entries.length !== listEntries(right, budget).length) return false;
    return entries.every(([key, value]) => areItemsEqual(value, getMember(right, key, budget), budget));
  }
  if (left instanceof Date) return right instanceof Date && left.getTime() === right.getTime();
  if (left instanceof Duration) return right instanceof Duration && left.milliseconds === right.milliseconds;
  if (left instanceof Type) return right instanceof Type && left.name === right.name;
  if (left instanceof Optional && right instanceof Optional) return areEqual(left.value, right.value, budget);
  return left instanceof Uint8Array && right instanceof Uint8Array && compareBytes(left, right, budget) === 0;
}

function computeDigest(value: unknown, budget: Budget): string {
  budget.spendSteps(16);
  return HashedValue.from(value instanceof HashedValue ? value : toPlainValue(value, budget)).digest;
}

function areItemsEqual(left: unknown, right: unknown, budget: Budget): boolean {
  budget.spendSteps(1);
  return areEqual(left, right, budget);
}

function isMember(item: unknown, container: unknown, budget: Budget): boolean {
  if (isMap(container)) return getMember(container, item, budget) !== undefined;
  if (!Array.isArray(container)) throw createOverloadError("in", item, container);
  if (typeof item === "object") return container.some((other) => areItemsEqual(item, other, budget));
  budget.spendSteps(container.length >> 1);
  return container.some((other) => areEqual(item, other, budget));
}
