import type { Budget } from "../budget.ts";
import { requireOptional } from "../macros.ts";
import { TIME_FIELDS, type TimeField, toZonedTime } from "../time.ts";
import { createOverloadError, Duration, isMap, isNumeric, listEntries, Optional } from "../values.ts";
import { getDomains, getHost, getScheme } from "./addresses.ts";
import { CONVERSION_FUNCTIONS } from "./conversions.ts";
import { type Definition, defineFunction, type Implementation } from "./definition.ts";
import { matchGlob } from "./glob.ts";
import { MATH_FUNCTIONS } from "./math.ts";
import { isWithin } from "./paths.ts";
import { countCodePoints, STRING_FUNCTIONS } from "./strings.ts";

function getSize([value]: unknown[], budget: Budget): bigint {
  if (Array.isArray(value) || value instanceof Uint8Array) return BigInt(value.length);
  if (isMap(value)) return BigInt(listEntries(value, budget).length);
  if (typeof value === "string") return BigInt(countCodePoints(value, budget));
  throw createOverloadError("size()", value);
}

function isZeroValue(value: unknown, budget: Budget): boolean {
  if (isNumeric(value)) return Number(value) === 0;
  if (value instanceof Duration) return value.milliseconds === 0;
  if (Array.isArray(value) || value instanceof Uint8Array || isMap(value))
    return getSize([value], budget) === 0n;
  return !value;
}

function unwrapOptional([optional]: unknown[]): unknown {
  const { value } = requireOptional(optional);
  if (value === undefined) throw new RangeError("value() was called on an empty optional");
  return value;
}

function createTimeGetter(name: string, [readField, unitMs]: TimeField): Implementation {
  return (operands, budget) => {
    const [value, zone] = operands;
    if (value instanceof Date && typeof zone === "string") {
      budget.spendSteps(50);
      return BigInt(readField(toZonedTime(value, zone)));
    }
    if (zone === undefined && value instanceof Date) return BigInt(readField(value));
    if (zone === undefined && value instanceof Duration && unitMs)
      return BigInt(Math.trunc(value.milliseconds / unitMs));
    throw createOverloadError(`${name}()`, ...operands);
  };
}

const DEFINITIONS: Definition[] = [
  ["size(a)", "int", getSize],
  ["a.size()", "int", getSize],
  ["domains(a)", "list", ([recipients], budget) => getDomains(recipients, budget)],
  defineFunction("host(a)", ["string"], "string", ([url]) => getHost(url)),
  defineFunction("scheme(a)", ["string"], "string", ([url]) => getScheme(url)),
  defineFunction("glob(a, b)", ["string", "string"], "bool", matchGlob),
  defineFunction("within(a, b)", ["string", "string"], "bool", isWithin),
  ["optional.none()", "optional_type", () => new Optional()],
  ["optional.of(a)", "optional_type", ([value]) => new Optional(value)],
  [
    "optional.ofNonZeroValue(a)",
    "optional_type",
    ([value], budget) => new Optional(isZeroValue(value, budget) ? undefined : value),
  ],
  ["a.hasValue()", "bool", ([optional]) => requireOptional(optional).value !== undefined],
  ["a.value()", undefined, unwrapOptional],
  ...STRING_FUNCTIONS,
  ...CONVERSION_FUNCTIONS,
  ...MATH_FUNCTIONS,
  ...Object.entries(TIME_FIELDS).flatMap(([name, field]) =>
    [`a.${name}()`, `a.${name}(b)`].map(
      (signature): Definition => [signature, "int", createTimeGetter(name, field)],
    ),
  ),
];

/** By signature. */
export const FUNCTIONS: ReadonlyMap<string, { returnType: string | undefined; run: Implementation }> =
  new Map(DEFINITIONS.map(([signature, returnType, run]) => [signature, { returnType, run }]));
