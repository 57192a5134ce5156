import { forEachMatch, matchAt, type Span } from "./detector.ts";
import { isRandom } from "./detectors/secret/randomness.ts";
import { isCredentialLike } from "./detectors/secret/values.ts";

/*
 * A reviewer approves the text that is displayed, so redaction must not hide anything that could run. The
 * extent of a named value is only inferred, and the text's author may have chosen it to cover a command.
 */

/** Syntax that evaluates a quoted string again, or after which quotes cannot be paired reliably. */
const REEVALUATION =
  /\b(?:eval|exec|ssh|(?:ba|z|da)?sh|su|xargs|watch|source|system)\b|(?:^|[;&|\n]) {0,8}"?\$|\$[('"]|`|<<|(?:^|\s)#/;
const EXPANSION = /`|\$[({]|\$[A-Z_]{3}|[<>]\(|[\r\n]|@[\w-]{1,63}\.[\w.-]{2,255}[#?/\\:]/;
const OPERATOR = /[;|&<>]/;
const ARGUMENT = /\s(?:-|\S{0,256}[/.=*~]\S)|\s[/.*~]|^\s/;

/** A PEM delimiter or header, an operator or expansion, or a word. */
const TOKEN =
  /-----(?:BEGIN|END) [A-Z\d ]{0,60}-----|(?:Proc-Type|DEK-Info): [\w,-]{1,80}|(\\{1,4}[nr]|\s+)|([;|&<>()`'"\\]|\$[({]|\$[A-Z_]{3}\w*|\{(?=[^\s{}]{0,256},)|@(?=[\w-]{1,63}\.[a-z]{2}))|(?:[^\s;|&<>()`'"\\${@]+|[${@])/y;
const AT_COMMAND_POSITION = /(?<=[\n;|&(`][ \t]{0,80})/y;
const AT_COMMAND_END = /[ \t]{0,80}(?:[|\r\n]|$)/y;
const AUTH_SCHEME = /^(?:bearer|basic|token|digest|negotiate|bot|api-?key)$/i;
const PATH_OR_CONSTANT = /^(?:\.{0,2}|~)\/.{0,38}$|^\.{1,2}\/|^[A-Z]+_[A-Z\d_]+$|\.(?:sh|py|js|exe)$|:\/\//;

/** Returns whether the shell would treat the character at an offset as part of a quoted literal. */
export type QuoteTest = (index: number) => boolean;

export function createQuoteTest(text: string): QuoteTest {
  let isQuoted: Uint8Array | undefined;
  return (index) => {
    isQuoted ??= markQuotedRanges(text);
    return isQuoted[index] === 1;
  };
}

const QUOTE_OR_ESCAPE = /\\[\s\S]|["'\n]/g;

function markQuotedRanges(text: string): Uint8Array {
  const isQuoted = new Uint8Array(text.length);
  if (REEVALUATION.test(text)) return isQuoted;
  let opening: { quote: string; index: number; isMultiline?: boolean } | undefined;
  forEachMatch(QUOTE_OR_ESCAPE, text, ({ 0: token, index }) => {
    if (token.length > 1) {
      if (opening?.quote === "'") QUOTE_OR_ESCAPE.lastIndex = index + 1;
    } else if (token === "\n") {
      if (opening) opening.isMultiline = true;
    } else if (!opening) opening = { quote: token, index };
    else if (token === opening.quote) {
      if (!opening.isMultiline) isQuoted.fill(1, opening.index + 1, index);
      opening = undefined;
    }
  });
  return isQuoted;
}

/** Reduces `span` to the parts that cannot be a command or a command's arguments. */
export function excludeCommands(text: string, span: Span, isQuoted: boolean): Span[] {
  const value = text.slice(span.start, span.end);
  if (/^[\d .\u00a0-\u202f-]*$/.test(value) && !/[\u2028\u2029]/.test(value)) return [span];
  const hasCommand =
    EXPANSION.test(value) || ARGUMENT.test(value) || (OPERATOR.test(value) && /[\s"']/.test(value));
  if (isQuoted && !hasCommand) return [span];

  const spans: Span[] = [];
  // True while only whitespace separates the current word from the last redacted one.
  let canMerge = false;
  let isInCommand = false;
  let isFirst = true;
  for (const { start, end, kind } of readWords(value)) {
    const word = value.slice(start, end);
    if (kind === "space") {
      if (/\n|\\n/.test(word)) isInCommand = false;
      continue;
    }
    if (kind === "word" && isFirst && AUTH_SCHEME.test(word) && value[end] === " ") {
      spans.push({ start: span.start, end: span.start + end });
      canMerge = true;
      continue;
    }
    const isSecret =
      kind === "marker" ||
      (kind === "word" &&
        !isInCommand &&
        (isFirst ? isLeadingSecret(text, span.start + start, word) : isGenerated(word)));
    const last = spans.at(-1);
    if (!isSecret) isInCommand ||= kind === "word" || /[`$<>(@]/.test(word);
    else if (canMerge && last) last.end = span.start + end;
    else {
      // The name of a later cookie stays visible, because it may be an environment variable.
      const nameLength = isFirst ? 0 : (/^[\w.-]{1,32}=(?!=|$)/.exec(word)?.[0].length ?? 0);
      spans.push({ start: span.start + start + nameLength, end: span.start + end });
    }
    // A cookie such as `theme=dark` is an assignment, and does not start a command.
    if (!isSecret && kind === "word" && /^[\w.-]+=/.test(word) && value[end] === ";") isInCommand = false;
    canMerge = isSecret;
    isFirst = false;
  }
  return spans;
}

interface Word extends Span {
  kind: "marker" | "space" | "syntax" | "word";
}

function* readWords(value: string): Generator<Word> {
  let word: Word | undefined;
  for (
    let match = matchAt(TOKEN, value, 0);
    match;
    match = matchAt(TOKEN, value, match.index + match[0].length)
  ) {
    const { 0: token, 1: space, 2: syntax, index: start } = match;
    const end = start + token.length;
    const isMarker = token.includes(" ");
    const kind = space ? "space" : syntax ? "syntax" : isMarker ? "marker" : "word";
    if (kind === "word" && word?.kind === "word") word.end = end;
    else {
      if (word) yield word;
      word = { start, end, kind };
    }
  }
  if (word) yield word;
}

/** The first word is the secret, unless it is where a command starts and could be the name of one. */
function isLeadingSecret(text: string, index: number, word: string): boolean {
  if (!matchAt(AT_COMMAND_POSITION, text, index) || isGenerated(word)) return true;
  const isAlone = matchAt(AT_COMMAND_END, text, index + word.length) !== null;
  return isAlone && isCredentialLike(word) && !PATH_OR_CONSTANT.test(word);
}

function isGenerated(word: string): boolean {
  return (
    (isRandom(word) || /^[A-Za-z\d+/]+==?$|^(?=.{0,64}[A-Z])[A-Za-z\d+/]{60}/.test(word)) &&
    !PATH_OR_CONSTANT.test(word)
  );
}
