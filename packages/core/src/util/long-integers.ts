import { isInteger, parse } from "lossless-json";

/**
 * `JSON.parse`, except that each integer outside the safe range becomes `convert(digits)` and is not rounded.
 * By default that is a string, which is how rules and events see a bigint.
 */
export function parseExactJson(json: string, convert: (digits: string) => unknown = String): unknown {
  const value: unknown = JSON.parse(json);
  // The native parser is many times faster, and its result is exact for almost every input.
  if (!containsUnsafeNumber(value)) return value;
  return parse(json, null, {
    parseNumber(text) {
      const number = Number(text);
      return isInteger(text) && !Number.isSafeInteger(number) ? convert(text) : number;
    },
    onDuplicateKey: ({ newValue }) => newValue,
  });
}

/** Iterative, because `JSON.parse` accepts nesting that would overflow the call stack. */
function containsUnsafeNumber(root: unknown): boolean {
  const stack = [root];
  while (stack.length > 0) {
    const value = stack.pop();
    if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) return true;
    if (typeof value === "object" && value !== null) {
      for (const member of Object.values(value)) stack.push(member);
    }
  }
  return false;
}

/** JSON carries an integer past 2^53 as a string of digits, which compares with a number by value. */
export function isLongInteger(value: unknown): value is string {
  return (
    typeof value === "string" && /^-?[1-9]\d{15,39}$/.test(value) && !Number.isSafeInteger(Number(value))
  );
}
