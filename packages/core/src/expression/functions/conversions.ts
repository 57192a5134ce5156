import type { Budget } from "../budget.ts";
import { parseDuration, parseTimestamp, toTimestamp } from "../time.ts";
import {
  createOverloadError,
  Duration,
  getTypeName,
  isNumeric,
  requireFinite,
  requireInt64,
  Type,
} from "../values.ts";
import { type Definition, defineFunction } from "./definition.ts";

const INTEGER = /^[-+]?\d{1,20}$/;
const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;
const BOOLEANS = new Map<unknown, boolean>([
  ...[true, "1", "t", "true", "TRUE", "True"].map((value) => [value, true] as const),
  ...[false, "0", "f", "false", "FALSE", "False"].map((value) => [value, false] as const),
]);

/** The message omits the value, which may be secret. */
function createConversionError(type: string, value: unknown): Error {
  return new TypeError(`${type}() cannot convert this ${getTypeName(value)}`);
}

function convertToInt(value: unknown): bigint {
  if (typeof value === "bigint") return value;
  if (typeof value === "number" && Math.abs(value) < 2 ** 63) return BigInt(Math.trunc(value));
  if (typeof value === "string" && INTEGER.test(value)) return requireInt64(BigInt(value));
  if (value instanceof Date) return BigInt(Math.floor(value.getTime() / 1000));
  throw createConversionError("int", value);
}

function convertToDouble(value: unknown): number {
  if (isNumeric(value) || (typeof value === "string" && DECIMAL.test(value)))
    return requireFinite(Number(value));
  throw createConversionError("double", value);
}

function convertToBool(value: unknown): boolean {
  const boolean = BOOLEANS.get(value);
  if (boolean !== undefined) return boolean;
  throw createConversionError("bool", value);
}

function convertToBytes(value: unknown): Uint8Array {
  if (value instanceof Uint8Array) return value;
  if (typeof value === "string") return Buffer.from(value);
  throw createConversionError("bytes", value);
}

export function convertToString(value: unknown, budget: Budget): string {
  if (typeof value === "string" || value instanceof Uint8Array) budget.spendOnScan(value.length);
  if (typeof value === "string" || typeof value === "boolean" || isNumeric(value)) return String(value);
  if (value instanceof Date) return value.toISOString().replace(/\.?0*Z$/, "Z");
  if (value instanceof Duration) return `${value.milliseconds / 1000}s`;
  if (value instanceof Uint8Array)
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(value);
  throw createConversionError("string", value);
}

function convertToTimestamp(value: unknown): Date {
  if (typeof value === "string") return parseTimestamp(value);
  if (isNumeric(value)) return toTimestamp(Number(value) * 1000);
  if (value instanceof Date) return value;
  throw createOverloadError("timestamp()", value);
}

function convertToDuration(value: unknown): Duration {
  if (typeof value === "string") return parseDuration(value);
  if (value instanceof Duration) return value;
  throw createOverloadError("duration()", value);
}

function decodeBase64([text]: readonly [string]): Uint8Array {
  // `Buffer` skips invalid characters.
  if (BASE64.test(text)) return Buffer.from(text, "base64");
  throw new RangeError("base64.decode() received a string that is not base64");
}

function defineConversion(
  type: string,
  stepCount: number,
  convert: (value: unknown, budget: Budget) => unknown,
): Definition {
  return [
    `${type}(a)`,
    type,
    ([value], budget) => {
      budget.spendSteps(stepCount + (typeof value === "string" ? value.length >> 4 : 0));
      return convert(value, budget);
    },
  ];
}

export const CONVERSION_FUNCTIONS: Definition[] = [
  defineConversion("int", 3, convertToInt),
  defineConversion("double", 3, convertToDouble),
  defineConversion("bool", 3, convertToBool),
  defineConversion("bytes", 3, convertToBytes),
  defineConversion("string", 3, convertToString),
  defineConversion("timestamp", 8, convertToTimestamp),
  defineConversion("duration", 12, convertToDuration),
  ["type(a)", "type", ([value]) => new Type(getTypeName(value))],
  ["dyn(a)", undefined, ([value]) => value],
  defineFunction("a.hex()", ["bytes"], "string", ([bytes]) => Buffer.from(bytes).toString("hex")),
  defineFunction("base64.decode(a)", ["string"], "bytes", decodeBase64),
  ...["a.base64()", "base64.encode(a)"].map((signature) =>
    defineFunction(signature, ["bytes"], "string", ([bytes]) => Buffer.from(bytes).toString("base64")),
  ),
];
