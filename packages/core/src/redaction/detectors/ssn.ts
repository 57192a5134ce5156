import {
  AFTER_LABEL,
  type Detector,
  forEachMatch,
  getSuffixSpan,
  isInNumericRow,
  type Span,
  type ValueTest,
  WORD_START,
} from "../detector.ts";

// Area 000, 666 or 900 and up, group 00 and serial 0000 are never issued.
const ISSUED = String.raw`(?!000|666|9)\d\d\d(.)(?!00)\d\d\1(?!0000)`;
const SEPARATOR = String.raw`[ \u00a0\u2010-\u2013-]`;
// The shape comes first and has no assertions, so that V8 can skip ahead.
const FORMATTED = new RegExp(
  String.raw`\d\d\d${SEPARATOR}\d\d${SEPARATOR}\d\d\d\d(?<=${WORD_START}(?<![A-Za-z\d]-)(?=${ISSUED}).{11})(?![A-Za-z\d]|-\d)`,
  "g",
);

// Nine consecutive digits are ambiguous, so they require a label.
const LABEL = "(?:ssn|social[ _-]?security)";
const NINE_DIGITS = String.raw`\d{3}[ .-]?\d\d[ .-]?\d{4}`;
const LABELLED = new RegExp(String.raw`${LABEL}(?:-|${AFTER_LABEL})(${NINE_DIGITS})(?!\d)`, "gi");
const KEY = new RegExp(`${LABEL}(?:[ _-]?(?:number|num|no))?$`, "i");
const VALUE = new RegExp(`^${NINE_DIGITS}$`);

const isNineDigits: ValueTest = (value) => VALUE.test(value);

function find(text: string, spans: Span[]): void {
  forEachMatch(FORMATTED, text, (match) => {
    const span = getSuffixSpan(match);
    if (!isInNumericRow(text, span)) spans.push(span);
  });
  forEachMatch(LABELLED, text, (match) => spans.push(getSuffixSpan(match, match[1]?.length)));
}

export const usSsn: Detector = {
  hint: String.raw`\d\d\d\D\d\d\D\d{4}|${LABEL}`,
  find,
  getValueTest: (key) => (KEY.test(key) ? isNineDigits : undefined),
};
