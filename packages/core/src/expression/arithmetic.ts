import Big from "big.js";
import type { Budget } from "./budget.ts";
import { addTimeValues } from "./time.ts";
import {
  createOverloadError,
  Duration,
  isNumeric,
  type Numeric,
  requireFinite,
  requireInt64,
} from "./values.ts";

export type ArithmeticOperator = "+" | "-" | "*" | "/" | "%";

/** Intermediate results keep this many digits, so that `100.0 / 3 * 3` rounds back to 100. */
const PRECISION = 40;
/** A separate constructor, so that its precision is not shared with other users of big.js. */
const Decimal = Big();

const SAFE_INTEGER_OPERATIONS: Record<ArithmeticOperator, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (a % b === 0 ? a / b : Number.NaN),
  "%": (a, b) => a % b,
};

const BIGINT_OPERATIONS: Record<ArithmeticOperator, (a: bigint, b: bigint) => bigint> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
};

const DECIMAL_OPERATIONS: Record<ArithmeticOperator, (a: Big, b: Big) => Big> = {
  "+": (a, b) => a.plus(b),
  "-": (a, b) => a.minus(b),
  "*": (a, b) => a.times(b),
  "/": (a, b) => {
    Decimal.DP = Math.max(0, PRECISION + b.e - a.e);
    return a.div(b);
  },
  "%": (a, b) => a.mod(b),
};

export function negateValue(value: unknown): unknown {
  if (typeof value === "number") return 0 - value;
  if (typeof value === "bigint") return requireInt64(-value);
  if (value instanceof Duration) return new Duration(-value.milliseconds);
  throw createOverloadError("-", value);
}

/** The result may be an unrounded decimal: pass it to another calculation, or to `roundToDouble`. */
export function createCalculator(
  operator: ArithmeticOperator,
): (a: unknown, b: unknown, budget: Budget) => unknown {
  const calculateSafeInteger = SAFE_INTEGER_OPERATIONS[operator];
  return (a, b, budget) => {
    if (typeof a === "bigint" && typeof b === "bigint")
      return requireInt64(BIGINT_OPERATIONS[operator](a, b));
    if (isNumeric(a) && isNumeric(b) && Number.isSafeInteger(Number(a)) && Number.isSafeInteger(Number(b))) {
      const result = calculateSafeInteger(Number(a), Number(b));
      // Adding zero turns -0 into 0.
      if (Number.isSafeInteger(result)) return result + 0;
    }
    if (isOperand(a) && isOperand(b)) return calculateDecimal(operator, toDecimal(a), toDecimal(b), budget);
    const result =
      operator === "+"
        ? (concatenateValues(a, b, budget) ?? addTimeValues(a, b, 1))
        : operator === "-" && addTimeValues(a, b, -1);
    if (result === undefined || result === false)
      throw createOverloadError(operator, roundToDouble(a), roundToDouble(b));
    return result;
  };
}

export function roundToDouble(value: unknown): unknown {
  return value instanceof Decimal ? value.toNumber() + 0 : value;
}

function isOperand(value: unknown): value is Numeric | Big {
  return isNumeric(value) || value instanceof Decimal;
}

function toDecimal(value: Numeric | Big): Big {
  return typeof value === "object" ? value : new Decimal(String(value));
}

function calculateDecimal(operator: ArithmeticOperator, a: Big, b: Big, budget: Budget): Big {
  const isDivision = operator === "/" || operator === "%";
  if (isDivision && b.c[0] === 0) throw new RangeError("Division by zero");
  const digitCount = Math.abs(a.e - b.e) + a.c.length + b.c.length;
  budget.spendSteps(isDivision ? 20 + digitCount * 4 : 3 + (digitCount >> 3));
  const result = DECIMAL_OPERATIONS[operator](a, b);
  if (Math.abs(result.e) > 300) return new Decimal(requireFinite(result.toNumber()));
  return result.c.length > PRECISION ? result.prec(PRECISION) : result;
}

function concatenateValues(a: unknown, b: unknown, budget: Budget): unknown {
  if (typeof a === "string" && typeof b === "string") {
    budget.spendOnScan(a.length + b.length);
    return a + b;
  }
  if (!Array.isArray(a) || !Array.isArray(b)) return undefined;
  budget.spendSteps(a.length + b.length);
  return a.concat(b);
}
