export const REDACTED = "[redacted]";

/** A range of text to replace. `replacement` defaults to `[redacted]`. */
export interface Span {
  start: number;
  end: number;
  replacement?: string;
}

/** Returns whether a value is sensitive. A scalar is passed as a string, an array as `[`, an object as `{`. */
export type ValueTest = (value: string) => boolean;

/**
 * Patterns here must take linear time and constant stack. An unbounded loop is therefore always over one
 * character class, written `x{20}x*`: V8 keeps a stack entry for each step of `x{20,}` or `(?:x|y)*`.
 */
export interface Detector {
  /**
   * A fast, case-insensitive pattern that matches wherever `find` or `getValueTest` would.
   * It still matches once the text has been JSON-encoded, any number of times.
   */
  hint: string;
  /** Simpler patterns that are tested before `hint`. At least one matches any text that has a finding. */
  prefilters?: readonly RegExp[];
  /** Replaces `hint` for a text that has only words. Without it, such a text has no finding. */
  proseHint?: RegExp;
  find(text: string, spans: Span[]): void;
  /** The part of `find` that `hint` does not cover, because it is faster than a pattern would be. */
  findUnhinted?(text: string, spans: Span[]): void;
  /** Returns the test for the values of `key`, if the key indicates sensitive data. */
  getValueTest?(key: string): ValueTest | undefined;
}

/** The start of a word, also directly after an escape such as `\n` or `%20`. */
export const WORD_START = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrtbf]|%[\dA-Fa-f]{2}))`;

/** The separator between a label and its value, as in `ssn: `, `"ssn": "` or `SSN no. `. */
export const AFTER_LABEL = String.raw`(?:[ _-]?(?:number|num|no\.?))?(?: is)?[ "'\\:=#]{1,8}`;

const AFTER_FILE_MODE = /(?<=[r-][w-][xsStT-][r-][w-][xsStT-][.+@]? [\d ]{0,40})/y;
const AFTER_NUMBER = /(?<=(?:^|\s)(?:\d\d{1,20}|[02-9]) {1,8})/y;
const BEFORE_NUMBER = / {1,8}\d{1,20}(?!\S)/y;

/** True for the numeric columns of a line of `ls -l`. */
export function isInFileListing(text: string, index: number): boolean {
  return matchAt(AFTER_FILE_MODE, text, index) !== null;
}

/** True if the span's groups are separated only by spaces, and are part of a longer row of numbers. */
export function isInNumericRow(text: string, { start, end }: Span): boolean {
  if (!/^[1-9][\d ]*$/.test(text.slice(start, end))) return false;
  return (
    isInFileListing(text, start) ||
    Boolean(matchAt(AFTER_NUMBER, text, start) ?? matchAt(BEFORE_NUMBER, text, end))
  );
}

/** Calls `visit` with each match of a global pattern. `visit` may move the pattern's `lastIndex`. */
export function forEachMatch(pattern: RegExp, text: string, visit: (match: RegExpExecArray) => void): void {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) visit(match);
}

export function matchAt(sticky: RegExp, text: string, index: number): RegExpExecArray | null {
  sticky.lastIndex = index;
  return sticky.exec(text);
}

/** The span of the last `length` characters of a match: by default, all of it. */
export function getSuffixSpan(match: RegExpExecArray, length: number = match[0].length): Span {
  const end = match.index + match[0].length;
  return { start: end - length, end };
}

export function extractDigits(text: string): string {
  return text.replace(/\D/g, "");
}
