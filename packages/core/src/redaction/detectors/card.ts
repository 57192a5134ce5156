import creditCardType from "credit-card-type";
import { createLazy } from "../../util/cache.ts";
import {
  type Detector,
  extractDigits,
  forEachMatch,
  isInFileListing,
  matchAt,
  type Span,
} from "../detector.ts";

const SEPARATOR = String.raw`[ .\-\u00a0\u2007\u2009\u202f\u2010-\u2015]{1,3}`;

// No issuer's numbers start with 0, 1 or 7, which rules out Unix timestamps of any precision.
const FIRST_GROUP = String.raw`[2-689]\d\d\d`;

/** Only the groupings that cards are written in, so that UUIDs, dates and lists of amounts are not tried. */
const OTHER_GROUPS = [
  String.raw`\d{9,15}`,
  String.raw`${SEPARATOR}\d{4}${SEPARATOR}\d{4}${SEPARATOR}\d{1,7}`,
  String.raw`${SEPARATOR}\d{6}${SEPARATOR}\d{4,5}`,
  String.raw`${SEPARATOR}\d{3}${SEPARATOR}\d{3}${SEPARATOR}\d{3}`,
  String.raw`\d{4}${SEPARATOR}\d{8}`,
  String.raw`\d\d${SEPARATOR}\d{10,13}`,
].join("|");

// Digits adjacent to letters belong to a digest or an id, unless the letters are a label or an escape.
const LABEL = String.raw`\\[nrtbf]|%[\da-f]{2}|%b|card|visa|amex|number|\b(?:pan|cc|no)`;
const SHAPE = String.raw`${FIRST_GROUP}(?:(?<![a-z\d].{4})|(?<=(?:${LABEL}).{4}))(?:${OTHER_GROUPS})(?:(?![a-z\d])|(?=exp|cv[vc]))`;

const CANDIDATE = new RegExp(SHAPE, "gi");
const NEXT_CANDIDATE = new RegExp(`${SEPARATOR}(${SHAPE})`, "iy");
const FIFTH_GROUP = new RegExp(String.raw`${SEPARATOR}\d{3}(?!\d)`, "y");
const AFTER_DECIMAL_POINT = /(?<=\d\.)\d{8}/y;
const CONSISTENT_DOTS = /^(?:[^.]*|\d+(?:\.\d+){2,3})$/;

const PREFIX_DIGITS = 8;

/** Issuers' prefix ranges, by card number length. */
const getIssuerRanges = createLazy(buildIssuerRanges);

function buildIssuerRanges(): Map<number, [low: number, high: number][]> {
  const ranges = new Map<number, [low: number, high: number][]>();
  for (const { type, patterns, lengths } of creditCardType("")) {
    for (const pattern of patterns) {
      // Maestro's entry ends in a catch-all that would match every number that starts with 6.
      if (type === "maestro" && pattern === 6) continue;
      const [low, high = low] = [pattern].flat();
      const range: [number, number] = [
        Number(String(low).padEnd(PREFIX_DIGITS, "0")),
        Number(String(high).padEnd(PREFIX_DIGITS, "9")),
      ];
      for (const length of type === "visa" ? [13, ...lengths] : lengths) {
        ranges.set(length, [...(ranges.get(length) ?? []), range]);
      }
    }
  }
  return ranges;
}

function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let index = digits.length - 1, doubled = false; index >= 0; index--, doubled = !doubled) {
    const digit = digits.charCodeAt(index) - 48;
    sum += doubled ? digit * 2 - (digit > 4 ? 9 : 0) : digit;
  }
  return sum % 10 === 0;
}

/** 13-digit card numbers are rare and EAN-13 barcodes are common, so a valid barcode is not a card. */
function isBarcode(digits: string): boolean {
  if (digits.length !== 13) return false;
  return [...digits].reduce((sum, digit, index) => sum + Number(digit) * (index % 2 ? 3 : 1), 0) % 10 === 0;
}

function isCard(literal: string): boolean {
  const digits = extractDigits(literal);
  if (!passesLuhn(digits) || isBarcode(digits) || !CONSISTENT_DOTS.test(literal)) return false;
  const prefix = Number(digits.slice(0, PREFIX_DIGITS));
  const ranges = getIssuerRanges().get(digits.length) ?? [];
  return ranges.some(([low, high]) => prefix >= low && prefix <= high);
}

/** A fifth group is part of the number only if the first 16 digits are not a card. Otherwise it is a CVV. */
function findCardEnd(text: string, { 0: literal, index }: RegExpExecArray): number | undefined {
  const end = index + literal.length;
  if (isCard(literal)) return end;
  const fifth = matchAt(FIFTH_GROUP, text, end)?.[0];
  return fifth && isCard(literal + fifth) ? end + fifth.length : undefined;
}

function find(text: string, spans: Span[]): void {
  let previousEnd = -2;
  forEachMatch(CANDIDATE, text, (match) => {
    const start = match.index;
    const isFraction = start !== previousEnd + 1 && matchAt(AFTER_DECIMAL_POINT, text, start);
    const end = isFraction ? undefined : findCardEnd(text, match);
    // In a longer sequence a card may start at any group, unless the sequence divides into cards.
    CANDIDATE.lastIndex = start + 1;
    if (end === undefined || (text[start + 4] === " " && isInFileListing(text, start))) return;
    spans.push({ start, end });
    previousEnd = end;
    const next = matchAt(NEXT_CANDIDATE, text, end)?.[1];
    if (next && isCard(next)) CANDIDATE.lastIndex = end;
  });
}

export const cardNumber: Detector = {
  hint: SHAPE,
  prefilters: [/[2-689]\d\d\d[\d .\-\u00a0-\u202f]{9}/],
  find,
};
