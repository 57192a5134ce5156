import Big from "big.js";

/** An exact decimal, as a string. */
export type Decimal = string;

/** Discards floating-point error in the last bit: `1.1 * 3` is 3.3000000000000003, and converts to "3.3". */
export function toDecimal(value: number): Decimal {
  if (Number.isSafeInteger(value)) return String(value);
  const rounded = Number(value.toPrecision(15));
  const isRoundingError = Math.abs(value - rounded) <= Math.abs(value) * Number.EPSILON;
  return new Big(isRoundingError ? rounded : value).toFixed();
}

const isSmallInteger = (value: Decimal): boolean => value.length < 16 && !value.includes(".");

export function addDecimals(a: Decimal, b: Decimal): Decimal {
  return isSmallInteger(a) && isSmallInteger(b)
    ? String(Number(a) + Number(b))
    : new Big(a).plus(b).toFixed();
}

export function subtractDecimals(a: Decimal, b: Decimal): Decimal {
  return isSmallInteger(a) && isSmallInteger(b)
    ? String(Number(a) - Number(b))
    : new Big(a).minus(b).toFixed();
}

export function isGreaterThan(a: Decimal, b: Decimal): boolean {
  return isSmallInteger(a) && isSmallInteger(b) ? Number(a) > Number(b) : new Big(a).gt(b);
}
