import metadata from "libphonenumber-js/min/metadata";
import { createLazy } from "../../util/cache.ts";
import {
  AFTER_LABEL,
  type Detector,
  extractDigits,
  forEachMatch,
  getSuffixSpan,
  isInNumericRow,
  matchAt,
  type Span,
  type ValueTest,
  WORD_START,
} from "../detector.ts";

const SEPARATOR = String.raw`[ .\u00a0\u202f\u2010-\u2013-]`;
const MORE_DIGITS = String.raw`(?:\)?${SEPARATOR}?\(?\d){6,16}`;

const INTERNATIONAL = new RegExp(String.raw`\+(?<=${WORD_START}.)\(?[1-9]${MORE_DIGITS}(?!\d)`, "g");
// An amount or a coordinate. WHOIS writes `+1.4155552671`, which has more digits than either usually does.
const DECIMAL = /^\+\d{1,3}\.(?:\d{3,8}|\d{12,17})(?![.\d])|^\+\d+\.\d{1,2}(?!\d)(?!\.\d)|^\+\d{4,}\.\d+$/;

/** Without a country code or a label, only the grouping distinguishes a phone number from an id. */
const NATIONAL_SHAPES = [
  String.raw`\([2-9]\d\d\)${SEPARATOR}?\d{3}${SEPARATOR}?\d{4}`,
  String.raw`[2-9]\d\d${SEPARATOR}\d{3}${SEPARATOR}\d{4}`,
  String.raw`\(0[1-9]\d{0,3}\) ?\d{3,4}[ -]?\d{3,4}`,
  String.raw`0[1-9]\d{0,2}[ -]\d{3,4}[ -]\d{3,4}`,
  String.raw`0[1-9]\d{1,3} \d{6,8}`,
  String.raw`0[1-9](?:[ .]\d\d){4}`,
].join("|");
const NATIONAL = new RegExp(String.raw`(?:${NATIONAL_SHAPES})(?![A-Za-z\d]|[.,-]\d)`, "g");
const STANDALONE_CONTEXT = new RegExp(
  String.raw`(?<=(?:${WORD_START}(1${SEPARATOR}?))|)(?:(?<=${WORD_START}1${SEPARATOR}?)|${WORD_START}(?<![A-Za-z\d]-|\d\.|[$€£]|\d{3} (?=0)))` +
    String.raw`(?<!\b(?:order|invoice|ref|reference|tracking|id|sku|po)(?: number| no\.?)?[ :#]{1,3})`,
  "iy",
);

const LABEL = "(?:phone|mobile|tel|cell|fax|whatsapp|msisdn)";
const ANY_GROUPING = String.raw`(?!\d{4}-\d\d-\d\d(?!\d))\+?\(?\d${MORE_DIGITS}`;
const LABELLED = new RegExp(
  String.raw`${LABEL}(?<=phone|(?<![a-z])${LABEL})\.?${AFTER_LABEL}(${ANY_GROUPING})(?!\d)`,
  "gi",
);
const KEY = new RegExp(`(?:phone|mobile|(?<![a-z])${LABEL})(?:[ _-]?(?:number|num|no))?s?$`, "i");
const VALUE = new RegExp(`^${ANY_GROUPING}$`);

const isDialable: ValueTest = (value) => VALUE.test(value);

/**
 * The possible lengths of a national number, by country calling code. This reads the metadata directly, because
 * the library's API takes 60 ms to import. A test compares the two.
 */
export const getNationalLengths: () => Map<string, number[]> = createLazy(() => {
  const table = new Map<string, number[]>();
  for (const [callingCode, , , lengths] of Object.values(metadata.countries))
    table.set(callingCode, [...(table.get(callingCode) ?? []), ...lengths]);
  return table;
});

function hasPossibleLength(literal: string): boolean {
  const digits = extractDigits(literal.replace("(0)", ""));
  return [1, 2, 3].some((size) =>
    getNationalLengths()
      .get(digits.slice(0, size))
      ?.includes(digits.length - size),
  );
}

function find(text: string, spans: Span[]): void {
  forEachMatch(INTERNATIONAL, text, ({ 0: candidate, index }) => {
    if (DECIMAL.test(candidate)) return;
    // Other digits may follow the number, so trailing groups are dropped until the length is valid.
    let literal = candidate;
    while (literal && !hasPossibleLength(literal)) literal = literal.replace(/\D+\d+$/, "");
    if (literal) spans.push({ start: index, end: index + literal.length });
  });
  forEachMatch(NATIONAL, text, (match) => {
    const context = matchAt(STANDALONE_CONTEXT, text, match.index);
    const span = getSuffixSpan(match, match[0].length + (context?.[1]?.length ?? 0));
    // In `102 400 2048`, what looks like a prefix and a leading zero is one number.
    const isInRow = isInNumericRow(text, match[0].startsWith("0") ? span : getSuffixSpan(match));
    if (context && extractDigits(match[0]).length >= 9 && !isInRow) spans.push(span);
    else NATIONAL.lastIndex = match.index + 1;
  });
  forEachMatch(LABELLED, text, (match) => spans.push(getSuffixSpan(match, match[1]?.length)));
}

export const phone: Detector = {
  hint: String.raw`\+\(?[1-9]|${NATIONAL_SHAPES}|${LABEL}`,
  find,
  getValueTest: (key) => (KEY.test(key) ? isDialable : undefined),
};
