import { matchAt, REDACTED } from "../../detector.ts";
import { isRandom, TERM_WITH_DIGITS } from "./randomness.ts";

/** A value is classified by this many leading characters, which bounds the cost of each candidate. */
export const MAX_SAMPLE_LENGTH = 256;

const EMPTY =
  /^(?:|true|false|null|nil|none|undefined|(?:bearer|basic|token) ?|include|omit|same-origin|inherit|read|write)$/i;
const VERSION = /^(?:[~^]|[<>]=? ?|v)\d+\.\d|^\d+\.\d+\.\d+(?:-[a-z][\w.]*)?$/;
const REFERENCE =
  /^(?:(?:Bearer|Basic|[Tt]oken) )?(?:\$\{.*\}|\$\(.*\)|\{\{.*\}\}|\$(?:[A-Z_][A-Z\d_]+|[a-z_]+|\d)|%[A-Z_]+%|%s|\{[A-Za-z_.]*\}|<[A-Za-z _-]+>)$/;
/** A translation or a message, such as `Forgot your password?` or `The token is invalid`. */
const CAPTION =
  /^[A-Z][a-z]+ (?:[a-z']+ ){0,12}(?:[Pp]assword|token|API key)s?(?: (?:is|was|has) (?:invalid|required|incorrect|expired|missing))?[.?!:]?$/;

/** True for a value that is empty, a version, a caption, or a reference to a value that is stored elsewhere. */
export function isNonSecret(value: string): boolean {
  if (value.length > MAX_SAMPLE_LENGTH) return false;
  return value === REDACTED || [EMPTY, VERSION, REFERENCE, CAPTION].some((pattern) => pattern.test(value));
}

const MASK =
  /^(?:[*•.…_-]+|x{3}x*|\[?redacted\]?|\[filtered\]|\[hidden\]|\(sensitive.*)$|\.\.\.$|^placeholder$|^(?:required|nullable)\||^\d?\*<|^your[ _-]|[_-]here$/i;
const TEMPLATE = /\$\{|#\{\w+\}|\{\{|\$\([a-z]+(?: |$)|^<%|%\(\w+\)s|\{[a-z_.]+\}|^\[redacted/;
const LOCATION = /^(?:(?:~|\.{1,2})?(?:\/[a-z_.][\w.-]*)+\/?$|\.{1,2}\/|[A-Za-z]:\\|[a-z][a-z+]*:\/\/|arn:)/;

/** True for text that documentation, templates and masked output have where a secret would be. */
export function isPlaceholder(value: string): boolean {
  return isNonSecret(value) || MASK.test(value) || TEMPLATE.test(value) || LOCATION.test(value);
}

/** True for a single word that is random, or mixes letters with digits or symbols as passwords do. */
export function isCredentialLike(value: string): boolean {
  const sample = value.slice(0, MAX_SAMPLE_LENGTH);
  if (sample.length < 6 || /\s/.test(sample) || isPlaceholder(sample)) return false;
  if (isRandom(sample)) return true;
  if (/^\d{4}-\d\d-\d\d|^[\d.]+[a-z]{1,7}$|^[\w.+-]+@[\w-]+\.[a-z.]+$|\w\(.*\)/.test(sample)) return false;
  return (
    /[A-Za-z]/.test(sample) && /\d|\w[!@#%^*]+\w|[A-Za-z][!#%]$/.test(sample.replace(TERM_WITH_DIGITS, ""))
  );
}

/** True for a word that meets the usual complexity rules, as few identifiers and no dictionary words do. */
export function isStrongPassword(value: string): boolean {
  if (value.length < 8 || !isCredentialLike(value) || /[(),;:/<>[\]{}]/.test(value)) return false;
  const hasSymbol = /[!@#%^*&?+]|.\$/.test(value);
  const hasDigit = /\d/.test(value.replace(TERM_WITH_DIGITS, ""));
  return hasSymbol
    ? hasDigit || /^\w*[a-z][A-Z]/.test(value)
    : hasDigit && /[A-Z]/.test(value) && /[a-z]/.test(value);
}

const COMMON_WORDS = [
  "the an? is are was be to of in on for and or not no yes if it this that with from when must should can cannot will",
  "required optional invalid incorrect wrong missing expired empty unset set ok valid enter please changed reset failed",
  "enabled disabled hidden unknown error denied default n/a see use used too updated successfully",
  "string str number int integer bool boolean bytes any object text void never char varchar new await typeof function",
];
const COMMON_WORD = new RegExp(
  `(?:^| )(?:${COMMON_WORDS.join(" ").replaceAll(" ", "|")})[.,:!]?(?= |$)`,
  "i",
);

/** True for a value that contains a word of a message or a type declaration, such as `required` or `string`. */
export function isProse(value: string): boolean {
  return COMMON_WORD.test(value);
}

const CODE_CONTEXT_LENGTH = 240;
const CODE =
  /[;{(] ?$|\):$|=>|[=!]==|\b(?:const|let|var|def|func|fn|class|function|import|interface) [\w${(*]|\breturn\b|\b(?:self|this)\.\w|^\s*(?:\/\/ |\/?\*\*? @)|[=(] ?[\w.]+\(|\w\([\w.]+(?:[=,:]|\)$)/m;

/** True if the text around `index` has the syntax of source code, in which a bare word is an identifier. */
export function isInSourceCode(text: string, index: number): boolean {
  return CODE.test(text.slice(Math.max(0, index - CODE_CONTEXT_LENGTH), index + CODE_CONTEXT_LENGTH));
}

export interface Value {
  start: number;
  end: number;
  /** The first `MAX_SAMPLE_LENGTH` characters. */
  sample: string;
  isQuoted: boolean;
}

export function createValue(text: string, start: number, end: number, isQuoted = false): Value {
  return { start, end, sample: text.slice(start, Math.min(end, start + MAX_SAMPLE_LENGTH)), isQuoted };
}

const OPENING_QUOTE = /[bru@]?("""|'''|``|\\{0,7}["']|`|&quot;)/y;
const AUTH_SCHEME = /(?:bearer|basic|token|digest|negotiate|bot|api-?key) {1,4}(?=[^\s=])/iy;
/** Whitespace, a closing quote or tag, an escaped line break, or the delimiter before the next member. */
const UNQUOTED_END =
  /[\s\0]|\\?["'`](?![A-Za-z\d])|<\/|<br|\\[nr](?![a-z])|[&;,](?=[A-Za-z_][\w .-]{0,30}=[^=\s]|["']?[a-z_]{2,30}["']?:)|&amp;|&lt;/g;
const TRAILING_PUNCTUATION = /[,;)\]}]{1,4}$|\.$/;

/** Reads the quoted string or the word at `index`. A long word is truncated: see `extendValue`. */
export function readValue(text: string, index: number): Value {
  const opening = matchAt(OPENING_QUOTE, text, index);
  if (opening) {
    const start = index + opening[0].length;
    return createValue(text, start, findClosingQuote(text, start, opening[1] as string), true);
  }
  const schemeLength = matchAt(AUTH_SCHEME, text, index)?.[0].length ?? 0;
  const window = text.slice(index, index + MAX_SAMPLE_LENGTH);
  const word = window.slice(0, matchAt(UNQUOTED_END, window, schemeLength)?.index);
  if (word.length === MAX_SAMPLE_LENGTH) return createValue(text, index, index + word.length);
  const isBracketed = /[([{]/.test(word);
  return createValue(
    text,
    index,
    index + word.replace(isBracketed ? /[,;]$/ : TRAILING_PUNCTUATION, "").length,
  );
}

/** Extends a truncated word to its end. Only accepted values are extended, so the search stays linear. */
export function extendValue(text: string, { start, end, isQuoted }: Value): number {
  if (isQuoted || end - start !== MAX_SAMPLE_LENGTH) return end;
  return matchAt(UNQUOTED_END, text, end)?.index ?? text.length;
}

/** An unterminated string ends with its line. */
function findClosingQuote(text: string, start: number, quote: string): number {
  const isMultiline = quote === '"""' || quote === "'''";
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (text.startsWith(quote, index)) {
      // SQL, CSV and YAML escape a quote by doubling it.
      if (index === start || quote.length > 1 || text[index + 1] !== quote) return index;
      index++;
    } else if (character === "\\") index++;
    else if (!isMultiline && (character === "\n" || character === "\r")) return index;
  }
  return text.length;
}
