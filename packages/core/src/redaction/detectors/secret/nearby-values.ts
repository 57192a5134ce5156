/*
 * No list of syntaxes is complete. Where none pairs a name with a value, a word near the name is taken for
 * its value if it has the form of a secret, and if nothing else describes it.
 */
import { matchAt } from "../../detector.ts";
import type { Name } from "./assignments.ts";
import { refersToSecret } from "./names.ts";
import { isRandom } from "./randomness.ts";
import {
  isInSourceCode,
  isPlaceholder,
  isStrongPassword,
  MAX_SAMPLE_LENGTH,
  readValue,
  type Value,
} from "./values.ts";

const MAX_DISTANCE = 120;
/** The rest of the name's line. A command separator or the end of a record also ends the search. */
const STATEMENT_END = String.raw`(?<![gs]et); | && | \| [a-z]+ [^\s|]|\$\(|\}, ?\{|\\n`;
const REST_OF_STATEMENT = new RegExp(String.raw`(?:(?!${STATEMENT_END})[^\r\n]){0,${MAX_DISTANCE}}`, "y");
const START_OF_LINE = new RegExp(String.raw`(?<=([^\r\n]{0,${MAX_DISTANCE}}))`, "y");
/** Up to the next line that is not blank, a rule or a code fence. */
const LINE_BREAK = new RegExp(
  String.raw`[^\r\n]{0,${MAX_DISTANCE}}(?:\r?\n[ \t]{0,80}(?:\x60{3}\w{0,16}|[=-]{3,80})?(?=\r?\n)){0,3}\r?\n`,
  "y",
);
/** What may precede a value on the line after its name: punctuation, a number, tags, a type or a value's key. */
const VALUE_PREFIX =
  /(?:[\s>*|│+-]|\d{1,3}[.)] |<\w[^<>]{0,80}>|(?:code|cell|textbox):? |\w{1,16}\(\d{0,4}\) |["'.]?[\w:]{0,16}(?:[vV]alue|default|[tT]ext)["']? ?(?:=>|[:=(])){0,120}/y;
const WORD_START = /(?<=[\s=:([{<>,|`*])(?:[bru@]?["'`](?![\s`,)])|(?=[^\s=:()[\]{}<>,|"'`*]))/g;
const QUOTE_START = /(?<=[\s=([,])["'](?![\s,)])/g;
const MAY_CONTAIN_SECRET = /\d|[A-Za-z]{20}/;
const AT_END = /["'`*]{0,3}(?:[ \t]{0,80}[.,;)\]}|│/>\\]){0,4}[ \t]{0,80}(?:\r?\n|$|<\/|#|\()/y;

/** Each of these matches the end of the text that precedes a word. */
const OWN_KEY = /([\w-]+)(?: ?=|["']\s?[:=]|(?<=,\s?[\w-]+):)\s?$/;
/** A member of the collection that the name describes, or an account, as in `PASSWORD kibana = `. */
const NAMES_MEMBER = /^ ?[=:]? ?\{[^}]*$|^ \w+ = $/;
const VALUE_KEY = /(?:value|val|default|content|text|new|old|plain|raw|data|key|string)$/i;
const SUBJECTS = [
  "for|by|from|in|of|on|at|(?<!(?:set|changed|updated|rotated|defaults) )to",
  "user(?:name)?|account|client|request|trace|span|job|run|build|order|ticket|error|code",
  String.raw`commit|sha\d*|h1|digest|checksum|fingerprint|thumbprint|version|revision|serial|etag|nonce|ref`,
  "name|arn|prefix|hint|policy|type|file|pod|container|(?:uu|gu|k)?id",
].join("|");
const OTHER_SUBJECT = new RegExp(String.raw`(?<![A-Za-z<])(?:${SUBJECTS})[^\w/(]{1,4}$`, "i");
const CAMEL_CASE_ID = /[a-z]I[dD]\W{1,4}$/;
/** A resource's name, a typed id, a file, a digest or an address. */
const NAMED_OBJECT =
  /^(?![a-f]+[-_])[a-z]{2,}[-_./:]|^[A-Z]{2,}-[A-Za-z\d]+-|\.[a-z]{2,5}$|^0x|^\d{4}-\d\d-\d\d|^[\w.-]+[=(][^=]|^[^+=]*\/[a-z]{4,}\//;
const IDENTIFIER = /^[A-Za-z]{1,23}$|^[A-Z_\d]+_[A-Z\d]+$/;

export function readNearbyValues(name: Name): Value[] {
  const values = readFollowingValues(name);
  const other = values.length > 0 ? undefined : (readNextLineValue(name) ?? readPrecedingValue(name));
  return other ? [other] : values;
}

/** Reads the later values of the same length, as in `old=… new=…`, which are probably of the same kind. */
export function readSiblingValues(name: Name, { start, end }: Value): Value[] {
  return readFollowingValues({ ...name, end }).filter((value) => value.end - value.start === end - start);
}

function readFollowingValues(name: Name): Value[] {
  const { text, end } = name;
  const statement = matchAt(REST_OF_STATEMENT, text, end)?.[0] ?? "";
  const values: Value[] = [];
  for (const { index } of MAY_CONTAIN_SECRET.test(statement) ? statement.matchAll(WORD_START) : []) {
    const value = readValue(text, end + index);
    if (isCandidate(name, value) && isIntroduced(text, statement.slice(0, index), value)) values.push(value);
  }
  return values;
}

function readNextLineValue(name: Name): Value | undefined {
  const { text, end } = name;
  const gap = matchAt(LINE_BREAK, text, end)?.[0];
  if (gap === undefined) return undefined;
  const lineStart = end + gap.length;
  const value = readValue(text, lineStart + (matchAt(VALUE_PREFIX, text, lineStart)?.[0].length ?? 0));
  if (isCandidate(name, value) && isLast(text, value)) return value;
  const values = name.kind.acceptsWords === "always" ? readFollowingValues({ ...name, end: lineStart }) : [];
  return values.find(({ sample }) => isComplexPassword(sample));
}

/** Reads a string literal before the name, as in `setValue("…", forHeader: "X-Api-Key")` or `"…" // secret`. */
function readPrecedingValue(name: Name): Value | undefined {
  const { text, start, kind } = name;
  const prefix = kind.isWeak ? "" : (matchAt(START_OF_LINE, text, start)?.[1] ?? "");
  if (!MAY_CONTAIN_SECRET.test(prefix)) return undefined;
  for (const { index } of prefix.matchAll(QUOTE_START)) {
    const value = readValue(text, start - prefix.length + index);
    if (
      value.end < start &&
      isCandidate(name, value) &&
      isIntroduced(text, ` ${prefix.slice(0, index)}`, value)
    )
      return value;
  }
  return undefined;
}

function isCandidate({ text, kind }: Name, { sample, start, isQuoted }: Value): boolean {
  if (sample.length < 8 || !MAY_CONTAIN_SECRET.test(sample) || NAMED_OBJECT.test(sample)) return false;
  if (isPlaceholder(sample) || refersToSecret(sample.replace(/\d{1,3}/, ""))) return false;
  if (isComplexPassword(sample)) return true;
  if (!kind.test(sample) || (kind.isWeak && !isQuoted && !sample.endsWith("="))) return false;
  if (sample.length >= 16 && isRandom(sample) && !IDENTIFIER.test(sample) && !/[()<>,]/.test(sample))
    return true;
  const mayBeVariable =
    !isQuoted && /^[\w$.]+$/.test(sample) && !isRandom(sample) && isInSourceCode(text, start);
  return kind.acceptsWords === "always" && isStrongPassword(sample) && !mayBeVariable;
}

/** With both cases, a digit and a symbol, a word is hardly anything but a password. */
function isComplexPassword(word: string): boolean {
  return /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)\w.*[!@#%^*&$]/.test(word) && isStrongPassword(word);
}

/** Returns whether `gap`, the text before the value, leaves the name as the value's description. */
function isIntroduced(text: string, gap: string, value: Value): boolean {
  if (value.isQuoted && isComplexPassword(value.sample)) return true;
  const key = OWN_KEY.exec(gap)?.[1];
  // The key may be the rest of the name, as in `DB_PASSWORD_REPLICA=`.
  if (key !== undefined && !gap.startsWith(key) && !NAMES_MEMBER.test(gap)) return VALUE_KEY.test(key);
  if ((OTHER_SUBJECT.test(gap) && !gap.endsWith(" BY ")) || CAMEL_CASE_ID.test(gap)) return false;
  // In the middle of a sentence, a hexadecimal word is usually an id.
  if (value.isQuoted || /[:=>[(]\s*$/.test(gap) || !/^[\da-f-]+$/.test(value.sample)) return true;
  return gap.length < 8 && isLast(text, value);
}

function isLast(text: string, { start, end, sample }: Value): boolean {
  return end - start >= MAX_SAMPLE_LENGTH || (!sample.endsWith(":") && matchAt(AT_END, text, end) !== null);
}
