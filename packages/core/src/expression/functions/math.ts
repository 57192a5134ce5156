// CEL's math extension, and `sum`.
import { createCalculator, roundToDouble } from "../arithmetic.ts";
import type { Budget } from "../budget.ts";
import { createOverloadError, isNumeric, type Numeric, requireInt64 } from "../values.ts";
import { type Definition, defineFunction, type Implementation } from "./definition.ts";

const addValues = createCalculator("+");

function sumList([items]: readonly [unknown[]], budget: Budget): unknown {
  budget.spendSteps(items.length);
  return roundToDouble(items.reduce((total, item) => addValues(total, item, budget), 0n));
}

/** Accepts one list of numbers, or the numbers as separate operands. */
function defineExtremum(name: string, isBetter: (left: Numeric, right: Numeric) => boolean): Definition[] {
  const findExtremum: Implementation = (operands, budget) => {
    const numbers: unknown[] = operands.length === 1 && Array.isArray(operands[0]) ? operands[0] : operands;
    budget.spendSteps(numbers.length);
    if (numbers.length === 0 || !numbers.every(isNumeric))
      throw createOverloadError(`${name}()`, ...operands);
    return numbers.reduce((best, number) => (isBetter(number, best) ? number : best));
  };
  const operandLists = ["a", "a, b", "a, b, c", "a, b, c, d", "a, b, c, d, e", "a, b, c, d, e, ..."];
  return operandLists.map((operands) => [`math.${name}(${operands})`, "double", findExtremum]);
}

function defineUnary(
  name: string,
  onDouble: (value: number) => number,
  onInt?: (value: bigint) => bigint,
): Definition {
  return [
    `math.${name}(a)`,
    "double",
    ([value]) => {
      if (typeof value === "bigint" && onInt) return requireInt64(onInt(value));
      // Adding zero turns -0 into 0.
      if (typeof value === "number") return onDouble(value) + 0;
      throw createOverloadError(`${name}()`, value);
    },
  ];
}

function defineBitwise(name: string, run: (left: bigint, right: bigint) => bigint): Definition {
  return defineFunction(`math.${name}(a, b)`, ["int", "int"], "int", ([left, right]) =>
    BigInt.asIntN(64, run(requireInt64(left), requireInt64(right))),
  );
}

function clampShift(bitCount: bigint): bigint {
  if (bitCount < 0) throw new RangeError("A bit shift is negative");
  return bitCount > 64 ? 64n : bitCount;
}

export const MATH_FUNCTIONS: Definition[] = [
  defineFunction("a.sum()", ["list"], "double", sumList),
  ...defineExtremum("greatest", (left, right) => left > right),
  ...defineExtremum("least", (left, right) => left < right),
  defineUnary("abs", Math.abs, (value) => (value < 0 ? -value : value)),
  defineUnary("sign", Math.sign, (value) => BigInt(Math.sign(Number(value)))),
  defineUnary("ceil", Math.ceil),
  defineUnary("floor", Math.floor),
  defineUnary("trunc", Math.trunc),
  defineUnary("round", (value) => Math.sign(value) * Math.round(Math.abs(value))),
  defineBitwise("bitAnd", (left, right) => left & right),
  defineBitwise("bitOr", (left, right) => left | right),
  defineBitwise("bitXor", (left, right) => left ^ right),
  defineBitwise("bitShiftLeft", (value, bitCount) => value << clampShift(bitCount)),
  defineBitwise("bitShiftRight", (value, bitCount) => BigInt.asUintN(64, value) >> clampShift(bitCount)),
  defineFunction("math.bitNot(a)", ["int"], "int", ([value]) => ~requireInt64(value)),
];
