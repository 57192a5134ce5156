import { forEachMatch, getSuffixSpan, matchAt, type Span } from "../../detector.ts";
import { isRandom } from "./randomness.ts";
import { isPlaceholder } from "./values.ts";

const PRIVATE_KEY_HEADER = /-----BEGIN [A-Z\d ]{0,40}PRIVATE KEY(?: BLOCK)?-----/g;
const PRIVATE_KEY_DELIMITER = /-----(BEGIN|END) [A-Z\d ]{0,60}-----/g;
const KEY_LINE =
  /(?:\s|\\{1,4}[nr]){0,32}(?:(?:Proc-Type|DEK-Info): [\w,-]{1,80}|[A-Za-z\d+/]{16}[A-Za-z\d+/=]*|[A-Za-z\d+/=]{1,15}$(?<=[A-Za-z\d+/]{40}\s{1,2}.{1,15}))/y;
const PREFIXED_KEY_LINE = /.{0,8}\r?\n.{0,80}?[A-Za-z\d+/]{60}[A-Za-z\d+/=]*/y;

// "Bearer" is also an English word, so what follows it must not look like one.
const BEARER = /bearer {1,4}([\w.~+/-]{8}[\w.~+/-]*=*)/gi;
const WORDS = /^[A-Za-z][a-z-]{0,18}\.?$|^(?:[A-Z]+_)+[A-Z]+$/;

// The password runs to the last `@` before the path, since that character is often left unescaped.
const URL_USER_INFO = /:\/\/(?:[^\s/:"]{0,256}:([^\s/"]{1,2048})|([\w-]{20,256}))@/g;
const URL_SIGNATURE = /=(?<=[?&;](?:key|code|sig|(?:X-Amz-|X-Goog-)?[Ss]ignature)=)([\w%+/-]{20}[\w%+/=-]*)/g;
const EXAMPLE_PASSWORD = /^(?:pass(?:word)?|pwd?|\[?password\]?)$/i;

const WEBHOOK_PATH = /hooks?\/(?:[\w@-]{1,80}\/){0,3}([\w-]{24}[\w-]*)/gi;
/** The modular crypt format, as in `/etc/shadow` and `.htpasswd`. */
const PASSWORD_HASH_PREFIX = String.raw`\$(?:2[aby]|[156y]|apr1|argon2(?:id|i|d)|scrypt|pbkdf2[\w-]{0,8})\$`;
const PASSWORD_HASH = new RegExp(String.raw`${PASSWORD_HASH_PREFIX}[\w./+=,$]{20}[\w./+=,$]*(?<!,)`, "g");

const SIGNATURE_HINT = "=(?<=(?:key|sig|signature|code)=)";

/** Matches in every finding but that of `BEARER`, which is a word. */
export const FORMAT_PREFILTER: string = String.raw`-----B|:[\\/]|${SIGNATURE_HINT}|/(?<=hooks?\\{0,7}/)|\$[\da-z]{1,14}[$-]`;

export const FORMAT_HINT: string = [
  "-----BEGIN",
  "bearer ",
  String.raw`:\\*/\\*/(?:[^\s/:"]*:[^\s/"]|[\w-]{20,256}@)`,
  SIGNATURE_HINT,
  String.raw`hooks?\\*/`,
  PASSWORD_HASH_PREFIX,
].join("|");

/** Finds the secrets that their own format or their position in a URL identifies, without a name. */
export function findKnownFormats(text: string, spans: Span[]): void {
  forEachMatch(PRIVATE_KEY_HEADER, text, ({ 0: header, index }) => {
    const end = findPrivateKeyEnd(text, index + header.length);
    if (end === undefined) return;
    spans.push({ start: index, end });
    PRIVATE_KEY_HEADER.lastIndex = end;
  });
  forEachMatch(BEARER, text, (match) => {
    const token = match[1] as string;
    if (!WORDS.test(token)) spans.push(getSuffixSpan(match, token.length));
  });
  forEachMatch(URL_USER_INFO, text, (match) => {
    const [, password, token = ""] = match;
    if (password ? isPlaceholder(password) || EXAMPLE_PASSWORD.test(password) : !isRandom(token)) return;
    const { start, end } = getSuffixSpan(match, (password ?? token).length + 1);
    spans.push({ start, end: end - 1 });
  });
  if (text.includes("=")) findRandomCaptures(URL_SIGNATURE, text, spans);
  if (text.includes("/")) findRandomCaptures(WEBHOOK_PATH, text, spans);
  if (text.includes("$")) forEachMatch(PASSWORD_HASH, text, (match) => spans.push(getSuffixSpan(match)));
}

/** `pattern` ends with its only group. */
function findRandomCaptures(pattern: RegExp, text: string, spans: Span[]): void {
  forEachMatch(pattern, text, (match) => {
    const value = match[1] as string;
    if (isRandom(value)) spans.push(getSuffixSpan(match, value.length));
  });
}

/** Returns undefined for a header without key material, as in code that parses keys. */
function findPrivateKeyEnd(text: string, bodyStart: number): number | undefined {
  const delimiter = matchAt(PRIVATE_KEY_DELIMITER, text, bodyStart);
  const body = text.slice(bodyStart, delimiter?.index);
  const isKey = /^[\s\w+/=\\]*$/.test(body) || /[A-Za-z\d+/]{60}/.test(body);
  if (delimiter?.[1] === "END" && isKey) return delimiter.index + delimiter[0].length;

  // A truncated key ends with its last base64 line. Lines may have a prefix, such as a line number.
  let end = 0;
  for (;;) {
    const line = matchAt(KEY_LINE, body, end) ?? matchAt(PREFIXED_KEY_LINE, body, end);
    if (!line) return end === 0 ? undefined : bodyStart + end;
    end += line[0].length;
  }
}
