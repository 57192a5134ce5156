// Decides whether a value occurs in a text as a whole token or phrase.
import Big from "big.js";
import { createLazy } from "../../util/cache.ts";
import type { Scalar } from "./selection.ts";

const WORD = String.raw`[\p{L}\p{M}\p{N}_]+`;
/** Format characters are invisible, so one inside a token must not split it. */
const JOINER = String.raw`(?<!_)[.+\-](?!_)|\p{Cf}+`;
const GROUP_SEPARATOR = String.raw`[,'’\u00a0\u2009\u202f]`;
/** Groups of two digits may precede the last group, as in 1,20,000. */
const THOUSANDS_SEPARATOR = String.raw`(?<=(?<!\d)\d{1,3})${GROUP_SEPARATOR}(?=(?:\d\d,){0,4}\d{3}(?!\d))`;
/** Without it, 50 would be a token of `$.50`. */
const LEADING_POINT = String.raw`(?<![\p{L}\p{M}\p{N}_.])\.(?=\d)`;
const getTokenPattern = createLazy(
  () =>
    new RegExp(
      String.raw`((?:${LEADING_POINT})?${WORD}(?:(?:${JOINER}|${THOUSANDS_SEPARATOR})${WORD})*|[\p{Sc}\p{Extended_Pictographic}])`,
      "u",
    ),
);
const NUMBER = new RegExp(String.raw`^(?=\.?\d)(\d*(?:${GROUP_SEPARATOR}\d+)*)(?:\.(\d+))?$`, "u");
const ASCII_ID = /^[A-Za-z\d]+(?:[_.+-][A-Za-z\d]+)*$/;
const MAX_ID_LENGTH = 128;
const MAX_NUMBER_LENGTH = 400;
const MINUS_AT_END = /[-−]$/;
const MAX_HINT_LENGTH = 32;

/** Separators at even indexes, which may be empty, and tokens at odd ones. ASCII letters are in lower case. */
export type Segments = readonly string[];

export function splitSegments(text: string): Segments {
  // Most checked values are ids, for which this is several times faster.
  if (text.length <= MAX_ID_LENGTH && ASCII_ID.test(text)) return ["", text.toLowerCase(), ""];
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()).split(getTokenPattern());
}

/** Returns the term for a numeric token's value. That of `007` differs from that of `7`, since it may be an id. */
function toNumberTerm(token: string, isNegative: boolean): string | undefined {
  const match = token.length <= MAX_NUMBER_LENGTH && NUMBER.exec(token);
  if (!match) return undefined;
  const digits = (match[1] as string).replace(/\D/g, "");
  const integer = digits.replace(/^0+/, "") || "0";
  const fraction = match[2]?.replace(/0+$/, "");
  const value = `${isNegative ? "-" : ""}${integer}${fraction ? `.${fraction}` : ""}`;
  return digits.length > integer.length ? toPaddedTerm(value) : value;
}

export function toPaddedTerm(value: string): string {
  return `#${value}`;
}

/** The strings by which a text is indexed: each token, each pair of adjacent tokens, and each number's value. */
export function addTerms(terms: Set<string>, segments: Segments): Set<string> {
  for (let index = 1; index < segments.length; index += 2) {
    const token = segments[index] as string;
    terms.add(token);
    if (index > 1) terms.add(joinPair(segments, index));
    const number = toNumberTerm(token, false);
    if (number === undefined) continue;
    terms.add(number);
    if (MINUS_AT_END.test(segments[index - 1] as string)) terms.add(toNumberTerm(token, true) as string);
  }
  return terms;
}

/** Joins the token at `index` to the token before it. */
function joinPair(segments: Segments, index: number): string {
  return `${segments[index - 2]}${segments[index - 1]}${segments[index]}`;
}

/** A value, prepared for a search in texts and in their terms. */
export class TextQuery {
  readonly segments: Segments;
  /** A text contains the value if it has any of these terms. */
  readonly sufficientTerms: string[] = [];
  /** Otherwise it must have all of these, and contain `segments`. Empty if `sufficientTerms` are decisive. */
  readonly requiredTerms: string[] = [];
  #hint: RegExp | undefined;
  #number: string | undefined;

  constructor(value: Scalar) {
    const segments = splitSegments(typeof value === "number" ? formatNumber(value) : String(value));
    this.segments = segments;
    if (segments.length === 1) return;
    const [prefix, token] = segments as [string, string];
    const hasSuffix = segments.at(-1) !== "";
    if (segments.length === 3 && !hasSuffix && (prefix === "" || prefix === "-")) {
      const number = toNumberTerm(token, prefix === "-");
      if (number !== undefined && !number.startsWith("#")) {
        this.#number = number;
        this.sufficientTerms.push(number);
        // A JSON number has no way to keep leading zeros.
        if (typeof value === "number") this.sufficientTerms.push(toPaddedTerm(number));
        return;
      }
    }
    const terms =
      prefix === "" && !hasSuffix && segments.length <= 5 ? this.sufficientTerms : this.requiredTerms;
    if (segments.length === 3) terms.push(token);
    for (let index = 3; index < segments.length; index += 2) terms.push(joinPair(segments, index));
  }

  /** A fast test that is true for every text that contains the value, and for few others. */
  mayOccurIn(text: string): boolean {
    if (this.segments.length === 1) return false;
    this.#hint ??= new RegExp(this.#selectHint().replace(/[.+$]/g, "\\$&"), "i");
    return this.#hint.test(text);
  }

  occursIn(text: TokenizedText): boolean {
    if (this.requiredTerms.length === 0) return this.sufficientTerms.some((term) => text.terms.has(term));
    return (
      this.requiredTerms.every((term) => text.terms.has(term)) &&
      text.encoded.includes(encodeSegments(this.segments))
    );
  }

  #selectHint(): string {
    if (this.#number !== undefined) {
      const [integer = "", fraction] = this.#number.replace("-", "").split(".");
      return integer === "0" && fraction ? fraction : integer.slice(-3);
    }
    const tokens = this.segments.filter((_, index) => index % 2 === 1);
    return tokens.reduce((a, b) => (b.length > a.length ? b : a)).slice(0, MAX_HINT_LENGTH);
  }
}

export class TokenizedText {
  readonly terms: ReadonlySet<string>;
  readonly #segments: Segments;
  #encoded: string | undefined;

  constructor(text: string) {
    this.#segments = splitSegments(text);
    this.terms = addTerms(new Set(), this.#segments);
  }

  get encoded(): string {
    this.#encoded ??= encodeSegments(this.#segments);
    return this.#encoded;
  }
}

/** A text contains a phrase exactly when its encoding has the phrase's encoding as a substring. */
export function encodeSegments(segments: Segments, encodeToken = (token: string): string => token): string {
  // Segments have no ASCII capitals, so those can delimit the tokens.
  return segments.map((segment, index) => (index % 2 === 1 ? `A${encodeToken(segment)}Z` : segment)).join("");
}

function formatNumber(value: number): string {
  const text = String(value);
  return text.includes("e") ? new Big(value).toFixed() : text;
}
