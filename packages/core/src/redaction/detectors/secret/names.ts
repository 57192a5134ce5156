import type { ValueTest } from "../../detector.ts";
import { isRandom } from "./randomness.ts";
import { isCredentialLike, isNonSecret, isPlaceholder } from "./values.ts";

const KEY_QUALIFIERS =
  "api|access|private|secret|signing|encryption|account|master|subscription|licen[sc]e|auth|client|app|shared|hmac|service|session|unseal|recovery|admin|deploy|write|ingest|integration";
const KEYWORDS = [
  "pass(?:wor[dt]|wd|phrase|code)?",
  "kennwort|contraseña|senha|mot de passe|wachtwoord|пароль|密码|パスワード",
  "mnemonic|(?:seed|recovery)[ _-]?phrase",
  "pwd?",
  "ps[kw]",
  "secret(?:[_-]id(?<=(?<![a-z_])secret.id))?",
  "key(?<!idempotency.?key)",
  "salt|pepper|totp",
  "securestring",
  "login|community|add_?user|useradd|net user",
  "pat(?<![a-z]pat)",
  "code(?<=(?:recovery|backup)[ _-]?code)",
  "cred(?:ential)?",
  "cookie",
  "auth(?:orization)?(?<!oauth(?=\\d))",
  String.raw`token(?!s(?!t|$|[\\"]{0,8} ?[=:]? ?[{[]))`,
  "encrypt|fernet|cipher",
  "identified by(?= +['\"\\\\]|$)",
].join("|");
const SUFFIXES = String.raw`hash|confirm(?:ation)?|value|material|content|base(?:64)?|b64|data|string|prod(?:uction)?|staging|dev|live|old|new|\d\d?`;

/** A fast pattern that matches wherever `NAME` does. */
export const NAME_STEM =
  "pa[st]|pw|ps[kw]|secr|key|cred|cook|auth|toke|identif|secu|salt|totp|pepp|code|phra|mnem|encry|fernet|cipher|login|commu|add.?user|userad|net user|kennw|contras|senha|wachtw|пароль|密码|パスワ";

/** The end of a name that may indicate a secret. `classifyName` decides, from the whole name. */
export const NAME = String.raw`(${KEYWORDS})s?(?:[_-]?(?:${SUFFIXES}))?(?![a-z\d])`;
const NAME_END = new RegExp(`${NAME}$`, "i");
export const MAX_NAME_LENGTH = 64;

/** What a name implies about its value. */
export interface NameKind {
  /** The test for a value that is certainly assigned to the name, as in parsed data. */
  test: ValueTest;
  /** Whether a dictionary word can be the secret: anywhere, only as a whole setting, or never. */
  acceptsWords: "always" | "setting" | "never";
  /** True if the name is so common that a value which is merely near it needs more evidence. */
  isWeak?: boolean;
}

const ASSET_OR_CONTAINER = /^(?:[A-Za-z.]{1,6}|0x[\da-fA-F]{40}|\d{1,6}|[[{])$/;
const isPresent: ValueTest = (value) => !isNonSecret(value);

const PASSWORD: NameKind = { test: isPresent, acceptsWords: "always" };
const CREDENTIAL: NameKind = { test: isPresent, acceptsWords: "setting" };
// In payments an `authorization` may be a record, and a `token` a currency. A reviewer must see both.
export const AUTHORIZATION: NameKind = {
  test: (value) => isPresent(value) && value !== "{",
  acceptsWords: "never",
};
export const TOKEN: NameKind = {
  test: (value) => isPresent(value) && !ASSET_OR_CONTAINER.test(value),
  acceptsWords: "setting",
};
export const COOKIE: NameKind = {
  test: (value) => /^[[{]$|^[^\s=]+=./.test(value) || isCredentialLike(value),
  acceptsWords: "never",
};
const AMBIGUOUS: NameKind = { test: isCredentialLike, acceptsWords: "never" };
const RANDOM_ONLY: NameKind = {
  test: (value) => value.length >= 16 && isRandom(value) && !isPlaceholder(value.slice(0, 256)),
  acceptsWords: "never",
};
/** Such a word has no value of its own, but a password may be near it. */
export const LOGIN: NameKind = { test: () => false, acceptsWords: "never", isWeak: true };
/** An arbitrary `key` is usually an id, so its value must have the form of key material. */
const KEY_MATERIAL: NameKind = {
  test: (value) =>
    /^(?=.{0,64}[a-z])(?=.{0,64}[A-Z])[A-Za-z\d+/][\w+/-]{23}[\w+/-]*={0,2}$/.test(value) &&
    !/^[a-z]{2,}[_/-]/.test(value) &&
    RANDOM_ONLY.test(value),
  acceptsWords: "never",
  isWeak: true,
};
const QUALIFIED_KEY: NameKind = {
  ...KEY_MATERIAL,
  test: (value) => /^[\da-fA-F]{32,}$/.test(value) || KEY_MATERIAL.test(value),
};

// Each of these matches the lower-case words before the keyword, separated by spaces.
const PUBLIC_TOKEN =
  /(?:page|paging|pagination|next|prev|previous|continuation|cursor|sync|resume|idempotency|request|max|per|stop|eos|bos|pad|progress|cancel|cancellation) ?$/;
const ACCESS_TOKEN = /(?:access|refresh|auth|api|session|bearer|id) ?$/;
const SECRET_KEY = new RegExp(`(?:${KEY_QUALIFIERS}) ?$`);
const PUBLIC_KEY =
  /(?:public|pub|publishable|cache|partition|sort|row|foreign|object|s3|site|host|dedup|websocket|next|start|file|ssh) $/;
const LOGIN_PASS =
  /(?:db|sql|pg|database|redis|mongo|smtp|mail|ftp|ssh|ldap|admin|root|user|auth|login|proxy|require|store|key|mq|wifi|bind|control|master|become|sudo) ?$/;
const OTHER_PASS =
  /[a-z]$|\b(?:boarding|season|day|week|annual|guest|gate|bus|rail|transit|travel|ski|event|wallet|first|second|last|render|low|high|band|tests?|qa|proxy) $/;

/** Returns undefined for a name that does not indicate a secret. */
export function classifyName(name: string): NameKind | undefined {
  const match = NAME_END.exec(name.slice(-MAX_NAME_LENGTH));
  if (!match) return undefined;
  const prefix = match.input.slice(0, match.index + 1);
  const qualifier = prefix
    .replace(/([a-z])(?=[A-Z])/g, "$1 ")
    .slice(0, -1)
    .replace(/[\W_]+/g, " ")
    .toLowerCase();
  const isQualified = /[\w-]$/.test(prefix.slice(0, -1));
  const isUpperCase = match[0] === match[0].toUpperCase();
  switch (match[1]?.toLowerCase()) {
    case "pass":
      if (LOGIN_PASS.test(qualifier)) return PASSWORD;
      if (OTHER_PASS.test(qualifier)) return undefined;
      return isUpperCase && prefix.at(-2) === "_" ? CREDENTIAL : AMBIGUOUS;
    case "pw":
    case "cred":
      if (LOGIN_PASS.test(qualifier)) return { ...AMBIGUOUS, acceptsWords: "always" };
      return /[a-z]$/.test(qualifier) ? undefined : AMBIGUOUS;
    case "pwd":
      // The shell's `PWD` and `OLDPWD` are directories.
      return { ...PASSWORD, test: (value) => isPresent(value) && !/^(?:\/|[A-Z]:\\)/.test(value) };
    case "key":
      if (/(?:client|app|shared|service|session|admin|deploy|write|ingest|integration) ?$/.test(qualifier))
        return RANDOM_ONLY;
      if (SECRET_KEY.test(qualifier)) return CREDENTIAL;
      if (PUBLIC_KEY.test(qualifier) || /[a-z]$/.test(qualifier)) return undefined;
      if (/(?:material|content)$/i.test(name)) return AMBIGUOUS;
      return isQualified && !qualifier.endsWith("primary ")
        ? isUpperCase
          ? RANDOM_ONLY
          : QUALIFIED_KEY
        : KEY_MATERIAL;
    case "salt":
    case "pepper":
    case "totp":
    case "pat":
    case "secret_id":
    case "secret-id":
      return { ...RANDOM_ONLY, isWeak: true };
    case "login":
    case "community":
    case "adduser":
    case "add_user":
    case "useradd":
    case "net user":
      return LOGIN;
    case "code":
      return AMBIGUOUS;
    case "encrypt":
    case "fernet":
    case "cipher":
      return KEY_MATERIAL;
    case "token":
      if (/s$/i.test(match[0])) return qualifier === "" ? { ...RANDOM_ONLY, isWeak: true } : undefined;
      if (PUBLIC_TOKEN.test(qualifier)) return undefined;
      return ACCESS_TOKEN.test(qualifier) ? CREDENTIAL : TOKEN;
    case "auth":
      return /(?:^| )master$/.test(qualifier) ? PASSWORD : AMBIGUOUS;
    case "authorization":
      return AUTHORIZATION;
    case "cookie":
      return COOKIE;
    case "secret":
      return qualifier.endsWith("existing ") ? undefined : CREDENTIAL;
    case "credential":
      return CREDENTIAL;
    default:
      return PASSWORD;
  }
}

const KEYWORD_IN_NAME = /pass(?:word|wd|phrase)|pwd|secret|token|key|credential|cookie|auth/i;

/** True for an identifier or label that refers to a secret, such as `userPassword` or `X-Api-Key`. */
export function refersToSecret(value: string): boolean {
  return /^[A-Za-z_$#@][A-Za-z_$ .:/-]*\d?$/.test(value) && KEYWORD_IN_NAME.test(value);
}
