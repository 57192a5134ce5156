import { forEachMatch, matchAt, type Span } from "../../detector.ts";
import { NAME_KEY, VALUE_KEY } from "../../pairs.ts";
import { isSecretString, type Name, readAssignedValue, readAssignment } from "./assignments.ts";
import { findAcrossGutters } from "./gutters.ts";
import { classifyName, MAX_NAME_LENGTH, NAME, refersToSecret } from "./names.ts";
import { readNearbyValues, readSiblingValues } from "./nearby-values.ts";
import { isRandom } from "./randomness.ts";
import { findColumnValues } from "./tables.ts";
import {
  createValue,
  extendValue,
  isCredentialLike,
  isInSourceCode,
  isPlaceholder,
  isProse,
  isStrongPassword,
  readValue,
  type Value,
} from "./values.ts";

const NAME_PATTERN = new RegExp(NAME, "gi");
const INSIDE_ARN = /(?<=\barn:[\w:-]{1,80})/y;
const NAME_PREFIX = /(?<=([\w.-]{0,48}))/y;

/** One for each syntax that pairs a name with a value. The first that returns a value is used. */
const READERS = [readRecord, readAssignment, readElement, readLoginTuple, readOption, readAdjacentValue];

/** Finds the secrets that only a name identifies. */
export function findNamedValues(text: string, spans: Span[]): void {
  if (!findPairedValues(text, spans)) return;
  const spansAcrossGutters = findAcrossGutters(text, (stripped) => {
    const found: Span[] = [];
    findPairedValues(stripped, found);
    return found;
  });
  for (const span of spansAcrossGutters) spans.push(span);
}

/** Returns whether `text` contains a secret's name. */
function findPairedValues(text: string, spans: Span[]): boolean {
  let hasName = false;
  let tableEnd = 0;
  forEachMatch(NAME_PATTERN, text, ({ 0: keyword, index }) => {
    const end = index + keyword.length;
    const kind = classifyName(text.slice(Math.max(0, end - MAX_NAME_LENGTH), end));
    if (!kind || matchAt(INSIDE_ARN, text, index)) return;
    hasName = true;
    const name = { text, start: index - (matchAt(NAME_PREFIX, text, index)?.[1]?.length ?? 0), end, kind };
    let value: Value | undefined;
    for (const read of READERS) value ??= read(name);
    if (!value && index >= tableEnd) tableEnd = findColumnValues(text, index, spans);
    // A name between this one and a nearby value may have a value of its own, so the search does not skip it.
    for (const nearby of value ? readSiblingValues(name, value) : readNearbyValues(name))
      spans.push({ start: nearby.start, end: extendValue(text, nearby) });
    for (; value; value = readSecondValue(text, value)) {
      const span = { start: value.start, end: extendValue(text, value) };
      spans.push(span);
      NAME_PATTERN.lastIndex = Math.max(end, span.end);
    }
  });
  return hasName;
}

const VALUE_SEPARATOR =
  /["'], (?=["'][^"'\n]{8,64}["'](?!\s?[:=]))|["']? (?:=>|to) (?=["'])|["']? (?:->|→|\/) /y;

/** Reads the second value of `"old" -> "new"`, as in a plan or an audit log, or of `user / password`. */
function readSecondValue(text: string, previous: Value): Value | undefined {
  const gap = matchAt(VALUE_SEPARATOR, text, previous.end)?.[0];
  const value = gap === undefined ? undefined : readValue(text, previous.end + gap.length);
  return value && (gap?.includes(",") ? isStrongPassword : isCredentialLike)(value.sample)
    ? value
    : undefined;
}

const QUOTE = String.raw`(?:\\{0,7}["'])?`;
const ASSIGN = `${QUOTE} {0,16}(?:=>|[:=]) {0,16}`;
const AFTER_NAME_KEY = new RegExp(
  String.raw`(?<=\b(?:${NAME_KEY}${ASSIGN}|variable |output )${QUOTE}(?:[\w/:]{1,64}[/: ])?)`,
  "iy",
);
/** Up to three other members may be between the name and the value, but no boundary of a record. */
const MEMBER_GAP = String.raw`(?:(?:[,;]| \{)?\s{1,40}|[,;])`;
const OTHER_MEMBERS = String.raw`(?:${MEMBER_GAP}${QUOTE}[\w-]{1,32}${ASSIGN}(?:"[^"\n]{0,80}"|'[^'\n]{0,80}'|[\w.:-]{1,80})){0,3}?`;
const VALUE_AFTER_NAME = new RegExp(
  `${QUOTE}${OTHER_MEMBERS}${MEMBER_GAP}${QUOTE}${VALUE_KEY}${ASSIGN}`,
  "iy",
);
const VALUE_BEFORE_NAME = new RegExp(
  String.raw`(?<=\b${VALUE_KEY}${ASSIGN}((?:"[^"\n]{1,256}"|'[^'\n]{1,256}'|[^\s"']{1,256})${MEMBER_GAP}${QUOTE}${NAME_KEY}${ASSIGN}${QUOTE}))`,
  "iy",
);

/** Reads `name: DB_PASSWORD` with a sibling `value:`, in YAML, object literals and XML attributes. */
function readRecord(name: Name): Value | undefined {
  const { text, start, end } = name;
  // The name may instead be the key of the record, as for a template's parameter.
  const keyLength = /^:\r?\n/.test(text.slice(end, end + 3)) ? 1 : 0;
  if (keyLength === 0 && !matchAt(AFTER_NAME_KEY, text, start)) return undefined;
  const gap = matchAt(VALUE_AFTER_NAME, text, end + keyLength)?.[0];
  if (gap) return readAssignedValue(name, end + keyLength + gap.length, false);
  const preceding = matchAt(VALUE_BEFORE_NAME, text, start)?.[1];
  return preceding ? readAssignedValue(name, start - preceding.length, false) : undefined;
}

const ATTRIBUTES = "(?: [^<>]{0,200})?";
const CONTENT = String.raw`\s{0,80}(?:<!\[CDATA\[)?([^<\s][^<]*)`;
const AFTER_TAG_START = /(?<=<(?:\w{1,32}:)?|(?:name|key|id)=["'])/iy;
const OWN_CONTENT = new RegExp(
  `["']?${ATTRIBUTES}(?<!/)>(?:\\s{0,80}<(?:value|string)>)?${CONTENT}(?=</)`,
  "iy",
);
const SIBLING_CONTENT = new RegExp(
  String.raw`:?(?:\s{0,80}</\w{1,32}>){1,3}:?((?:\s{0,80}<(?!th|dt|key|tr|li|label|h\d)\w{1,32}${ATTRIBUTES}>){0,3})${CONTENT}`,
  "iy",
);

/** Reads `<password>value</password>`, or the element after the name, as in a plist or a definition list. */
function readElement(name: Name): Value | undefined {
  const { text, start, end, kind } = name;
  const own = matchAt(AFTER_TAG_START, text, start) && matchAt(OWN_CONTENT, text, end);
  const match = own ?? matchAt(SIBLING_CONTENT, text, end);
  const content = match?.at(-1);
  if (!match || !content) return undefined;
  const isValueElement = own !== null || /<(?:string|data|\w*value)\b/i.test(match[1] ?? "");
  const literal = isValueElement
    ? content.trimEnd().replace(/\]\]>$/, "")
    : (content.split(/\s/, 1)[0] as string);
  const valueStart = end + match[0].length - content.length;
  const value = createValue(text, valueStart, valueStart + literal.length, true);
  if (!kind.test(value.sample) || isPlaceholder(value.sample)) return undefined;
  if (isValueElement && !/^[A-Z][a-z]+$/.test(literal) && isSecretString(name, value)) return value;
  return isCredentialLike(value.sample) ? value : undefined;
}

const LOGIN_TUPLE = /(?: ?[=:] ?)?[([]["'][\w.@-]{1,64}["'], ?(?=["'][^"'\n]{1,256}["'][)\]])/y;

/** Reads the password of `auth=("user", "password")` or `BasicAuth("user", "password")`. */
function readLoginTuple({ text, start, end }: Name): Value | undefined {
  const gap = /(?:auth|credentials?)$/i.test(text.slice(start, end)) && matchAt(LOGIN_TUPLE, text, end)?.[0];
  const value = gap ? readValue(text, end + gap.length) : undefined;
  return value && isCredentialLike(value.sample) ? value : undefined;
}

const OPTION_GAP = /(?:["'],)? {1,8}(?:\\\r?\n\s{0,40})?(?=[^\s<>|&;[-])/y;

/** Reads `--password value`. */
function readOption(name: Name): Value | undefined {
  const { text, start, end, kind } = name;
  const gap =
    text[start] === "-" && !/^-+no-/.test(text.slice(start, end)) && matchAt(OPTION_GAP, text, end)?.[0];
  if (!gap) return undefined;
  const value = readAssignedValue(name, end + gap.length, kind.acceptsWords === "always");
  // Help text has a description or an upper-case placeholder here.
  return value && !/^(?:[A-Z_]+|[A-Z][a-z]+|-.*)$/.test(value.sample) ? value : undefined;
}

const ADJACENT_GAP = new RegExp(
  [
    String.raw`["'\x60*]{0,2}[ \t]{0,80}[|│][ \t]{0,80}`, // Table row
    String.raw`\\{0,7}["'], {0,24}(?=\\{0,7}[b]?["'])`, // Tuple, or a call's arguments
    String.raw`(?:\(| [=!]==? )(?=["'])`, // Setter or comparison
    String.raw`(?: for [\w@.'"-]{1,64}(?: [\w@.'"-]{1,64})?| \([^()\n]{1,40}\))(?::| is:?) `,
    " (?:is|was|(?:is |was |has been )?(?:set|changed|reset) to|is now):? ",
    String.raw` ?(?:->|[→—–]|- |\.{3,80}:?) ?`,
    String.raw`[,;](?=\S)|[ \t]{1,80}`,
  ].join("|"),
  "y",
);
const SQL_KEYWORD = /^(?:PASSWORD|IDENTIFIED BY|identified by)$/;
const AT_CELL_END = /["'`]?[ \t]{0,80}(?:[|│]|\r?\n|$)/y;

/** Reads a value that merely follows its name, as in a table row, a tuple or a sentence. */
function readAdjacentValue(name: Name): Value | undefined {
  const { text, start, end, kind } = name;
  const gap = matchAt(ADJACENT_GAP, text, end)?.[0];
  if (!gap) return undefined;
  const value = readValue(text, end + gap.length);
  const { sample, isQuoted } = value;
  if (!kind.test(sample) || isPlaceholder(sample)) return undefined;
  if (isQuoted && gap === " " && SQL_KEYWORD.test(text.slice(start, end)) && isSecretString(name, value))
    return value;

  if (isWordSetting(name, gap, value)) return value;
  if (isQuoted && gap === " is " && kind.acceptsWords === "always" && isSecretString(name, value))
    return value;

  const word = sample.replace(/^(?:Bearer|Basic) /, "");
  if (
    !isCredentialLike(word) ||
    refersToSecret(word) ||
    (word.length > 24 && refersToSecret(word.replace(/\d/, ""))) ||
    isProse(word)
  )
    return undefined;
  if (isQuoted) return /^[\s,;)]/.test(sample) || (gap === "(" && !isRandom(word)) ? undefined : value;
  if (/^[([{<=-]|^[\w.-]+[=:(][^=]|,\w+,|^\w+,\w+$/.test(word)) return undefined;
  if (isRandom(word) && word.length >= 16) return value;
  // Without punctuation between them, the word after "token" or "secret" is usually its id.
  if (gap === " " && kind.acceptsWords !== "always") return undefined;
  const isDelimited = gap !== " " || matchAt(AT_CELL_END, text, value.end) !== null || isRandom(word);
  const isDirective = matchAt(AFTER_DIRECTIVE, text, start) && matchAt(AT_CELL_END, text, value.end);
  const mayBeIdentifier =
    !isStrongPassword(word) || (/^[\w$.]+$/.test(word) && !isDirective && !/[|│]/.test(gap));
  return isDelimited && !(mayBeIdentifier && isInSourceCode(text, start)) ? value : undefined;
}

const AFTER_NETRC_LOGIN = /(?<=\blogin \S{1,128}\s{1,16})/y;
const AFTER_DIRECTIVE = /(?<=(?:^|[\n|│(])[ \t]{0,40}(?:["']|ENV |SetEnv |set )?)/y;

/** True for a dictionary word that is the last cell after a setting's name, as in `requirepass swordfish`. */
function isWordSetting({ text, start, end, kind }: Name, gap: string, value: Value): boolean {
  if (kind.acceptsWords !== "always" || !/^[a-z]{6,}$/.test(value.sample) || /\w/.test(gap)) return false;
  if (isProse(value.sample) || refersToSecret(value.sample)) return false;
  if (!matchAt(AT_CELL_END, text, value.end) && !text.startsWith(")", value.end + 1)) return false;
  if (matchAt(AFTER_NETRC_LOGIN, text, start)) return true;
  const isSettingName = /^(?:[A-Z_]+_|[a-z.]+\.|require)[A-Za-z]+$/.test(text.slice(start, end));
  return (
    isSettingName && matchAt(AFTER_DIRECTIVE, text, start) !== null && (value.isQuoted || !/[,;]/.test(gap))
  );
}
