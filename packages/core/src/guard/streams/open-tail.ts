// Finds the end of a streamed text that a later chunk could turn into a sensitive value.
import type { Redactor } from "../../redaction/redact.ts";
import { findRedactedRanges } from "./redacted-ranges.ts";

const WINDOW_LENGTH = 512;
/** Longer than any card, account or phone number with its separators. */
const NUMBER_WINDOW_LENGTH = 48;
const OPEN_NUMBER = /(?:[+(]{1,2}|\b[A-Z]{2})?\d[\dA-Z ().-]*$/;
/** Every token format has a digit, a symbol or two adjacent capitals in its prefix, except a JWT. */
const PLAIN_WORD = /^(?!.*(?:[A-Z]{2}|eyJ))(?:[\p{L}.,!?…]*|\d{1,3}%)$/u;
const OPEN_TAG = /<([\w:.-]+)[^<>]*>[^<]*(?:<[^<>]*)?$/;
const SAMPLE_VALUE = "Zx9Qk2Lm7Pw4Rt8V";
/** Each finishes one form of value: an address, a URL's password, and a bare or quoted value after its name. */
const COMPLETIONS = [
  "@example.com",
  `${SAMPLE_VALUE}@example.com/`,
  `${SAMPLE_VALUE}\n`,
  `${SAMPLE_VALUE}"`,
  `${SAMPLE_VALUE}'`,
];

/** Returns the offset from which `text` must be buffered, or its length if all of it may be published. */
export function findOpenTail(text: string, redact: Redactor): number {
  const windowStart = Math.max(0, text.length - WINDOW_LENGTH);
  const window = text.slice(windowStart);
  const tag = OPEN_TAG.exec(window)?.[1];
  const completions = tag ? [...COMPLETIONS, `${SAMPLE_VALUE}</${tag}>`] : COMPLETIONS;
  const offsets = completions.map((completion) => {
    const completed = window + completion;
    const ranges = findRedactedRanges(completed, redact(completed) as string);
    return ranges.find(([, end]) => end > window.length)?.[0] ?? window.length;
  });
  const offset = windowStart + Math.min(window.length, ...offsets);
  return Math.min(offset, findOpenWord(text), findOpenNumber(text), findOpenKeyBlock(text));
}

function findOpenWord(text: string): number {
  const windowStart = Math.max(0, text.length - WINDOW_LENGTH * 16);
  let start = text.length;
  while (start > windowStart && text.charCodeAt(start - 1) > 32) start--;
  const word = text.slice(start);
  if (PLAIN_WORD.test(word)) return text.length;
  // A JWT is recognizable only at its signature, however long its payload is.
  return word.includes("eyJ") ? start : Math.max(start, text.length - WINDOW_LENGTH);
}

function findOpenNumber(text: string): number {
  return text.length - (OPEN_NUMBER.exec(text.slice(-NUMBER_WINDOW_LENGTH))?.[0].length ?? 0);
}

function findOpenKeyBlock(text: string): number {
  const start = text.lastIndexOf("-----BEGIN");
  const end = start < 0 ? -1 : text.indexOf("-----END", start);
  const isClosed = start < 0 || (end >= 0 && text.includes("-----", end + "-----END".length));
  return isClosed ? text.length : start;
}
