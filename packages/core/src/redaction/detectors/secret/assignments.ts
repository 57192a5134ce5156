import { matchAt } from "../../detector.ts";
import { AUTHORIZATION, COOKIE, type NameKind, refersToSecret, TOKEN } from "./names.ts";
import { isRandom } from "./randomness.ts";
import {
  createValue,
  isCredentialLike,
  isInSourceCode,
  isPlaceholder,
  isProse,
  MAX_SAMPLE_LENGTH,
  readValue,
  type Value,
} from "./values.ts";

/** An occurrence of a secret's name in `text`, from `start` to `end`. */
export interface Name {
  text: string;
  start: number;
  end: number;
  kind: NameKind;
}

/** The closing quote or emphasis, an optional type annotation, and the operator. */
const OPERATOR =
  /(?:\\{0,7}["'`]\]?|\[\d{0,4}\]|\]|\*\*|__|&quot;)?(?:(?:: ?[\w&[\]]{1,16}| string)(?= = ))?([ \t]{0,40})(=>|[:?]=|:(?!:)|：|=(?![=~])|%3D|(?<=&lt;[\w:-]{1,64})&gt;)(?:\*\*(?= ))?([ \t]{0,40})/y;
const AFTER_TERNARY = /(?<=\? ["']?)/y;
const AFTER_URL_SCHEME = /(?<=:\/\/)/y;
const AT_LINE_START = /(?<=(?:^|\n)[ \t]{0,40}(?:- |export )?["']?)/y;
/** The start of a query parameter, of a connection string's member, or of an unindented property. */
const AT_SETTING_START = /(?<=[?&;])|(?<=^|\n)(?=[\w.-]{1,64}=[\w-]{1,64}(?:\r?\n|$))/y;

const BLOCK_SCALAR = /(?:![!\w]{1,16} )?([|>][+\d-]{0,2})?[ \t]{0,40}(?:#.{0,200})?\r?\n/y;
const LINE_INDENT = /(?<=(?:^|\n)([ \t-]{0,80})[^\s-][^\n]{0,200})/y;
const BLOCK_LINE = /(?:\r?\n){0,4}([ \t]*)(\S[^\r\n]*)/y;
const COOKIE_PAIR = /(?:; ?)?[\w.%-]{1,128}=(?:"[\w%+/=.:-]*"|[^\s;"'`\\<\0]*)/y;
const AUTH_PARAMETERS = /[A-Z][\w-]{1,32} (?:\w{1,32}=[^\r\n'\\]*|[\w+/=.:-]{16}[\w+/=.:-]*)/y;
const PASSPHRASE = /[\w!@%^*'.-]{1,40}(?: [\w!@%^*'.-]{1,40}){1,23}(?= #|[ \t]{0,8}(?:\r?\n|$))/y;
/** The first word of a program's message or of a line of `nsswitch.conf`, as in `passwd: password updated`. */
const PROGRAM_MESSAGE = /(?<=(?:^|\n)passwd: {1,16}[a-z]{1,16}) [a-z]/y;
const AT_LINE_END = /[ \t]{0,8}(?:#|\r?\n|$)/y;

/** The quote closed a string, as in `"password: " + value`. */
const CONCATENATION = /^(?:[\s,;)\]}]|[+.] ?[\w$.]+ ?[+.]$)/;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const EXPRESSION =
  /^(?:[!&*@#:+~-]{0,2}[A-Za-z_$][A-Za-z_$]*\d?(?:[([<]|(?:\??\.|->|::)[A-Za-z_$#][A-Za-z_$]*\d?(?![\w])|\|\||&&|[?!]?$(?<![\w$]))|[!&*@:][A-Za-z_]+$|[([{/<>=|?]|![!01]|f["'])/;

/** Reads the value of `name: value` or `name = value`, if it is a secret. */
export function readAssignment(name: Name): Value | undefined {
  const { text, end } = name;
  const match = matchAt(OPERATOR, text, end);
  if (!match || matchAt(AFTER_URL_SCHEME, text, name.start)) return undefined;
  const [whole, spaceBefore, operator, spaceAfter] = match;
  if (operator === ":" && spaceBefore && matchAt(AFTER_TERNARY, text, name.start)) return undefined;
  const index = end + whole.length;
  if (operator === "=" && !spaceBefore && spaceAfter) {
    // In a shell this assigns an empty value, and the next word is a command.
    const value = readValue(text, index);
    return value.isQuoted || isRandom(value.sample) ? readAssignedValue(name, index, false) : undefined;
  }
  const isSetting =
    operator === "=" &&
    !spaceBefore &&
    (/^[A-Z-]/.test(text.slice(name.start, end)) || matchAt(AT_SETTING_START, text, name.start) !== null);
  return readHeader(name, index) ?? readAssignedValue(name, index, isSetting);
}

/** `isSetting` specifies a syntax in which a bare word is a literal: an environment variable, option or query. */
export function readAssignedValue(name: Name, index: number, isSetting: boolean): Value | undefined {
  const { text, kind } = name;
  const block = matchAt(BLOCK_SCALAR, text, index);
  if (block) return readBlock(name, index, block);

  const passphrase = !isSetting && kind.acceptsWords === "always" && matchAt(PASSPHRASE, text, index)?.[0];
  if (passphrase && /^\w/.test(passphrase) && matchAt(AT_LINE_START, text, name.start)) {
    const isDescription =
      text.startsWith("passwd:", name.start) ||
      isProse(passphrase) ||
      refersToSecret(passphrase) ||
      isInSourceCode(text, index);
    if (!isDescription) return createValue(text, index, index + passphrase.length);
  }
  const value = readValue(text, index);
  if (!kind.test(value.sample) || isPlaceholder(value.sample)) return undefined;
  const isSecret = value.isQuoted ? isSecretString(name, value) : isSecretWord(name, value, isSetting);
  return isSecret ? value : undefined;
}

/** Tests a value that is certainly a literal. */
export function isSecretString({ text, kind }: Name, { sample, start }: Value): boolean {
  if (CONCATENATION.test(sample)) return false;
  const isName = refersToSecret(sample);
  if (!isName && isCredentialLike(sample)) return true;
  if (kind === AUTHORIZATION) return /^\w+ \S{4}/.test(sample) && !isName && !isProse(sample);
  if (kind === COOKIE) return true;
  if (kind.acceptsWords === "never" || isProse(sample)) return false;
  if (isName && /^[A-Z_]+$|[ ]/.test(sample)) return false;
  return (kind !== TOKEN && !isName) || !isInSourceCode(text, start);
}

/** Tests an unquoted value, which may instead be an expression, a type or the next word of a message. */
function isSecretWord(name: Name, value: Value, isSetting: boolean): boolean {
  const { text, kind } = name;
  const { sample, start, end } = value;
  if (kind === AUTHORIZATION && sample.includes(" ")) return isSecretString(name, value);
  const isWholeLine = matchAt(AT_LINE_END, text, end) !== null;
  if (EXPRESSION.test(sample)) {
    // A generated password may contain brackets and dots.
    return isWholeLine && !/[)\]]$/.test(sample) && isRandom(sample) && !isInSourceCode(text, start);
  }
  if (!/[,;(]/.test(sample) && (sample.length === MAX_SAMPLE_LENGTH || isRandom(sample))) return true;
  if (isProse(sample) || !/[A-Za-z\d]/.test(sample)) return false;

  const isListed = /[,;)]/.test(text.charAt(end));
  if (isInSourceCode(text, start)) {
    if (isSetting && !/[,(?]/.test(sample) && text[end] !== "," && !refersToSecret(sample))
      return kind.acceptsWords !== "never";
    const isVariable = IDENTIFIER.test(sample) && (refersToSecret(sample) || isListed);
    return !isVariable && !/[,;(?]/.test(sample) && isCredentialLike(sample);
  }
  if (isCredentialLike(sample)) return true;
  if (kind.acceptsWords === "never" || (!isSetting && matchAt(PROGRAM_MESSAGE, text, end))) return false;
  if (isSetting) return true;
  if (/^\d{1,3}$/.test(sample)) return false;
  if (IDENTIFIER.test(sample) && /[A-Z_]/.test(sample) && (isListed || refersToSecret(sample))) return false;
  if (isListed && refersToSecret(sample)) return false;
  return kind.acceptsWords === "always" || isWholeLine;
}

/** Reads a header value that has several parts: cookies, or an authorization scheme and its parameters. */
function readHeader({ text, kind }: Name, index: number): Value | undefined {
  if (kind !== AUTHORIZATION && kind !== COOKIE) return undefined;
  const firstWords = text.slice(index, index + 130);
  if (/^[^\n;]{0,64}(?:\$\{|\{\{)/.test(firstWords)) return undefined;
  let end = index;
  if (kind === AUTHORIZATION) end += matchAt(AUTH_PARAMETERS, text, index)?.[0].length ?? 0;
  if (kind === COOKIE && /^[\w.%-]+=[^=>]/.test(firstWords)) {
    for (let pair = matchAt(COOKIE_PAIR, text, end); pair; pair = matchAt(COOKIE_PAIR, text, end))
      end += pair[0].length;
  }
  return end > index ? createValue(text, index, end) : undefined;
}

/** Reads a YAML value that starts on the next line: a block scalar, or one indented word or list of words. */
function readBlock(
  name: Name,
  index: number,
  { 0: header, 1: indicator }: RegExpExecArray,
): Value | undefined {
  const { text, kind } = name;
  const keyIndent = matchAt(LINE_INDENT, text, index)?.[1]?.length ?? 0;
  let start: number | undefined;
  let end = index + header.length;
  for (let line = matchAt(BLOCK_LINE, text, end); line; line = matchAt(BLOCK_LINE, text, end)) {
    const [whole, indent = "", content = ""] = line;
    if (indent.length <= keyIndent) break;
    const item = content.replace(/^- /, "");
    if (!indicator && (!isCredentialLike(item) || EXPRESSION.test(item) || /[:,;]$/.test(item))) break;
    end += whole.length;
    start ??= end - (indicator ? content : item).length;
    // The first line decides, so that a rejected block is not read again for each name in it.
    if (end - start <= content.length && (!kind.test(item) || isPlaceholder(item.slice(0, 256))))
      return undefined;
  }
  return start === undefined ? undefined : createValue(text, start, end, true);
}
