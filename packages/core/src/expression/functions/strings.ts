// CEL's string functions and its string extension. Every index and size counts code points.
import { RE2JS, RE2JSSyntaxException } from "re2js";
import { cached } from "../../util/cache.ts";
import type { Budget } from "../budget.ts";
import { createOverloadError } from "../values.ts";
import { type Definition, defineFunction } from "./definition.ts";
import { formatString } from "./format.ts";

const MAX_PATTERN_LENGTH = 10_000;
const WHITESPACE = /\p{White_Space}/u;
const QUOTE_ESCAPES = new Map(
  [...'\x07\b\f\n\r\t\v\\"'].map((raw, index) => [raw, `\\${'abfnrtv\\"'[index]}`]),
);

/** RE2 matches in linear time. */
export const compilePattern: (pattern: string) => RE2JS = cached(256, (pattern) => {
  if (pattern.length > MAX_PATTERN_LENGTH)
    throw new RangeError(`A pattern is over ${MAX_PATTERN_LENGTH} characters`);
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    // The full message quotes the pattern, which may come from a call.
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    throw new SyntaxError(`A pattern is not in RE2's syntax: ${error.getDescription()}`);
  }
});

export function matchPattern([text, source]: readonly [string, string], budget: Budget): boolean {
  const pattern = compilePattern(source);
  const programSize = pattern.programSize();
  budget.spendSteps(2 + (programSize >> 4) + (text.length >> 2) * Math.ceil(programSize / 256));
  return pattern.test(text);
}

function getUnitCount(text: string, offset: number): number {
  return (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
}

export function countCodePoints(text: string, budget: Budget): number {
  budget.spendSteps(text.length >> 3);
  let count = 0;
  for (let offset = 0; offset < text.length; count++) offset += getUnitCount(text, offset);
  return count;
}

/** Converts a code point index, which may equal the string's size, to a UTF-16 offset. */
function toOffset(text: string, index: bigint, budget: Budget): number {
  let offset = 0;
  let remaining = Number(index);
  for (; remaining > 0 && offset < text.length; remaining--) offset += getUnitCount(text, offset);
  budget.spendSteps(offset >> 3);
  if (remaining === 0) return offset;
  throw new RangeError("A string index is out of range");
}

type SearchOperands = readonly [text: string, substring: string, start?: bigint];

function toIndex(text: string, offset: number, budget: Budget): bigint {
  return BigInt(offset < 0 ? -1 : countCodePoints(text.slice(0, offset), budget));
}

function findFirstIndex([text, substring, start = 0n]: SearchOperands, budget: Budget): bigint {
  return toIndex(text, text.indexOf(substring, toOffset(text, start, budget)), budget);
}

function findLastIndex([text, substring, start]: SearchOperands, budget: Budget): bigint {
  // Unlike `indexOf`, the native `lastIndexOf` is quadratic in the worst case.
  budget.spendOnScan(text.length * (substring.length >> 2));
  const startOffset = start === undefined ? text.length : toOffset(text, start, budget);
  return toIndex(text, text.lastIndexOf(substring, startOffset), budget);
}

function getSubstring([text, start, end]: readonly [string, bigint, bigint?], budget: Budget): string {
  if (end !== undefined && end < start) throw new RangeError("substring() has an end before its start");
  return text.slice(toOffset(text, start, budget), end === undefined ? end : toOffset(text, end, budget));
}

function getCharacter([text, index]: readonly [string, bigint], budget: Budget): string {
  const offset = toOffset(text, index, budget);
  return text.slice(offset, offset + getUnitCount(text, offset));
}

function splitAll(text: string, separator: string, budget: Budget): string[] {
  const segments = separator === "" ? [...text] : text.split(separator);
  budget.spendSteps(segments.length);
  return segments;
}

/** Rejoins the segments past `maxCount` into the last one. A negative `maxCount` is no limit. */
function limitSegments(segments: string[], separator: string, maxCount: number): string[] {
  if (maxCount < 0 || segments.length <= maxCount) return segments;
  return maxCount === 0
    ? []
    : [...segments.slice(0, maxCount - 1), segments.slice(maxCount - 1).join(separator)];
}

function splitString([text, separator, limit = -1n]: SearchOperands, budget: Budget): string[] {
  return limitSegments(splitAll(text, separator, budget), separator, Number(limit));
}

/** Charges for the result before it is allocated. */
function joinStrings([items, separator = ""]: readonly [unknown[], string?], budget: Budget): string {
  let length = 0;
  for (const item of items) {
    if (typeof item !== "string") throw createOverloadError("join()", item);
    length += item.length + separator.length;
  }
  budget.spendSteps(items.length);
  budget.spendOnScan(length);
  return items.join(separator);
}

function replaceSubstring(
  [text, substring, replacement, limit = -1n]: readonly [string, string, string, bigint?],
  budget: Budget,
): string {
  const segments = splitAll(text, substring, budget);
  // The empty string also matches at both ends.
  const padded = substring === "" ? ["", ...segments, ""] : segments;
  return joinStrings(
    [limitSegments(padded, substring, limit < 0 ? -1 : Number(limit) + 1), replacement],
    budget,
  );
}

/** JavaScript's `trim` differs from Unicode's White_Space in U+0085 and U+FEFF. */
function trimWhitespace([text]: readonly [string], budget: Budget): string {
  let [start, end] = [0, text.length];
  while (start < end && WHITESPACE.test(text.charAt(start))) start++;
  while (start < end && WHITESPACE.test(text.charAt(end - 1))) end--;
  budget.spendSteps(text.length - (end - start));
  return text.slice(start, end);
}

function replaceMatches(
  text: string,
  pattern: RegExp,
  replace: (match: string) => string,
  budget: Budget,
): string {
  return text.replace(pattern, (match) => {
    budget.spendSteps(1);
    return replace(match);
  });
}

function quoteString([text]: readonly [string], budget: Budget): string {
  return `"${replaceMatches(text, /[\p{Cc}\\"]/gu, (raw) => QUOTE_ESCAPES.get(raw) ?? raw, budget)}"`;
}

export const STRING_FUNCTIONS: Definition[] = [
  defineFunction("matches(a, b)", ["string", "string"], "bool", matchPattern),
  defineFunction("a.matches(b)", ["string", "string"], "bool", matchPattern),
  defineFunction("a.startsWith(b)", ["string", "string"], "bool", ([text, prefix]) =>
    text.startsWith(prefix),
  ),
  defineFunction("a.endsWith(b)", ["string", "string"], "bool", ([text, suffix]) => text.endsWith(suffix)),
  defineFunction("a.contains(b)", ["string", "string"], "bool", ([text, substring]) =>
    text.includes(substring),
  ),
  defineFunction("a.charAt(b)", ["string", "int"], "string", getCharacter),
  defineFunction("a.indexOf(b)", ["string", "string"], "int", findFirstIndex),
  defineFunction("a.indexOf(b, c)", ["string", "string", "int"], "int", findFirstIndex),
  defineFunction("a.lastIndexOf(b)", ["string", "string"], "int", findLastIndex),
  defineFunction("a.lastIndexOf(b, c)", ["string", "string", "int"], "int", findLastIndex),
  defineFunction("a.substring(b)", ["string", "int"], "string", getSubstring),
  defineFunction("a.substring(b, c)", ["string", "int", "int"], "string", getSubstring),
  defineFunction("a.split(b)", ["string", "string"], "list", splitString),
  defineFunction("a.split(b, c)", ["string", "string", "int"], "list", splitString),
  defineFunction("a.join()", ["list"], "string", joinStrings),
  defineFunction("a.join(b)", ["list", "string"], "string", joinStrings),
  defineFunction("a.replace(b, c)", ["string", "string", "string"], "string", replaceSubstring),
  defineFunction("a.replace(b, c, d)", ["string", "string", "string", "int"], "string", replaceSubstring),
  defineFunction("a.trim()", ["string"], "string", trimWhitespace),
  defineFunction("a.format(b)", ["string", "list"], "string", formatString),
  defineFunction("strings.quote(a)", ["string"], "string", quoteString),
  defineFunction("a.reverse()", ["string"], "string", ([text], budget) =>
    splitAll(text, "", budget).reverse().join(""),
  ),
  defineFunction("a.lowerAscii()", ["string"], "string", ([text], budget) =>
    replaceMatches(text, /[A-Z]+/g, (letters) => letters.toLowerCase(), budget),
  ),
  defineFunction("a.upperAscii()", ["string"], "string", ([text], budget) =>
    replaceMatches(text, /[a-z]+/g, (letters) => letters.toUpperCase(), budget),
  ),
];
