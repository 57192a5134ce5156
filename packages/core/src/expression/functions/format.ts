import Big from "big.js";
import type { Budget } from "../budget.ts";
import { createOverloadError, isMap, isNumeric, listEntries, normalizeInteger, Type } from "../values.ts";
import { convertToString } from "./conversions.ts";

const CLAUSE = /%(?:\.(\d+))?(.?)/gs;
const RADIXES: Record<string, number> = { b: 2, o: 8, x: 16, X: 16 };
const DEFAULT_PRECISION = 6;
const MAX_PRECISION = 100;

/** `template.format(values)`, with the clauses `%s`, `%d`, `%f`, `%e`, `%b`, `%o`, `%x` and `%X`. */
export function formatString([template, values]: readonly [string, unknown[]], budget: Budget): string {
  let nextIndex = 0;
  return template.replace(CLAUSE, (clause, precision: string | undefined, verb: string) => {
    budget.spendSteps(10);
    if (clause === "%%") return "%";
    if (nextIndex >= values.length) throw new RangeError("format() has more clauses than values");
    const text = formatClause(verb, Number(precision ?? DEFAULT_PRECISION), values[nextIndex++], budget);
    budget.spendOnScan(text.length);
    return verb === "X" ? text.toUpperCase() : text;
  });
}

function formatClause(verb: string, precision: number, value: unknown, budget: Budget): string {
  if (verb === "s") return formatValue(value, budget);
  if (verb === "d" && isNumeric(value)) return new Big(String(value)).toFixed();
  if ((verb === "f" || verb === "e") && isNumeric(value)) {
    if (precision > MAX_PRECISION) throw new RangeError(`format() has a precision over ${MAX_PRECISION}`);
    const decimal = new Big(String(value));
    if (verb === "f") return decimal.toFixed(precision, Big.roundHalfEven);
    return decimal.toExponential(precision, Big.roundHalfEven).replace(/(?<=e[-+])\d$/, "0$&");
  }
  const radix = RADIXES[verb];
  const integer = normalizeInteger(radix === 2 && typeof value === "boolean" ? Number(value) : value);
  if (radix && typeof integer === "bigint") return integer.toString(radix);
  if (radix === 16 && (typeof value === "string" || value instanceof Uint8Array))
    return Buffer.from(value).toString("hex");
  throw createOverloadError("A clause of format()", value);
}

function formatValue(value: unknown, budget: Budget): string {
  budget.spendSteps(2);
  if (value === null) return "null";
  if (value instanceof Type) return value.name;
  if (Array.isArray(value)) return `[${value.map((item) => formatValue(item, budget)).join(", ")}]`;
  if (!isMap(value)) return convertToString(value, budget);
  const entries = listEntries(value, budget)
    .map(([key, member]) => [formatValue(key, budget), formatValue(member, budget)] as const)
    .sort(([left], [right]) => (left < right ? -1 : 1));
  return `{${entries.map((entry) => entry.join(": ")).join(", ")}}`;
}
