import { forEachMatch, getSuffixSpan, type Span, WORD_START } from "../../detector.ts";
import { isRandom, isUnpronounceable } from "./randomness.ts";

const repeatAtLeast = (count: number, characters = String.raw`[\w-]`): string =>
  `${characters}{${count}}${characters}*`;
const ALPHANUMERIC = String.raw`[A-Za-z\d]`;

const TOKEN_FORMATS: Record<string, [prefix: string, rest: string]> = {
  "OpenAI, Anthropic": ["sk-", String.raw`(?=[\w-]{0,64}[A-Z\d]|[a-z]{20}|proj-|ant-)${repeatAtLeast(20)}`],
  AWS: ["A[KS]IA", String.raw`[A-Z\d]{16}(?!${ALPHANUMERIC})`],
  GitHub: ["gh[pousr]_", repeatAtLeast(30, String.raw`\w`)],
  "GitHub, fine-grained": ["github_pat_", repeatAtLeast(22, String.raw`\w`)],
  GitLab: ["glpat-", String.raw`${repeatAtLeast(20)}(?:\.(?:\d\d\.)?[a-z\d]{9}\b)?`],
  Slack: ["xox[a-z]-", repeatAtLeast(10)],
  "Slack app": [String.raw`xapp-\d`, repeatAtLeast(10)],
  "Slack webhook": [
    String.raw`hooks\.slack\.com`,
    `/(?:services|workflows|triggers)/${repeatAtLeast(20, String.raw`[\w/]`)}`,
  ],
  Stripe: ["[sr]k_(?:live|test|prod)_", repeatAtLeast(10, ALPHANUMERIC)],
  "Webhook signing": ["whsec_", repeatAtLeast(20, String.raw`[A-Za-z\d+/=]`)],
  Google: ["AIza", repeatAtLeast(30)],
  "Google OAuth": [String.raw`ya29\.`, repeatAtLeast(20, String.raw`[\w.-]`)],
  "Google client": ["GOCSPX-", repeatAtLeast(20)],
  npm: ["npm_", repeatAtLeast(36, ALPHANUMERIC)],
  Checkrein: ["ckr_", repeatAtLeast(16)],
  // Matching only at the start of a run keeps the search for the dots linear.
  JWT: ["eyJ", String.raw`(?<![_-]eyJ)${repeatAtLeast(8)}\.${repeatAtLeast(2)}\.[\w.-]*`],
};

/** Prefixes that may also occur in identifiers or in data, so the rest must be random. */
const AMBIGUOUS_PREFIXES = [
  // A vendor's name, and a word that states what follows.
  "(?:[a-z]{2,12}[_-])?(?:pat|sat|tkn|pw|secret|api|apikey|sk|oauth)[_.-]",
  "(?:hf|api_org|gsk|r8|ntn|sbp|ops|glc|glsa|figd|nfp|sntry[su]|lsv2_pt|pcsk|do[opr]_v1|shp(?:at|ca|pa|ss)|vc[pk])_",
  "(?:rubygems|CLOJARS|sq[uap]|sgp|pnu|rdme|tfp|fo1|fm[12][ar]?|bkua|aio|AVNS|(?:duffel|shippo)_(?:live|test))_",
  "(?:pypi|xai|pplx|tvly|nvapi|gl(?:rt|dt|ptt|cbt|ft|ffct|imt|agent|oas|soat)|PMAK|NR(?:AK|II)|sq0(?:atp|csp))-",
  "(?:xkeysib|xsmtpsib|AGE-SECRET-KEY|tskey|pul|p8e|fio-u|tk-us|HRKU|A3|FLWSECK(?:_TEST)?|bedrock-api-key)-",
  String.raw`(?:SG|hv[sbr]|dp\.(?:pt|st|sa|ct)|dt0c01|\w{14}\.atlasv1)\.`,
  "ATATT3|ATCTT3|ATBB|AKCp|cmVmdGtu|ABSK|AQVN|EZ[AT]K|EAA[ACGM]|GR1348941|IQoJb3JpZ2lu|eyJrIjoi|dapi|sha256~",
  // Airtable, Discord, Telegram and Microsoft Entra.
  String.raw`pat\w{14}\.|[A-Za-z\d]{24,28}\.[\w-]{6}\.(?=[\w-]{27})|(?:bot)?\d{8,10}:A|[\w.~-]{3}\dQ~`,
  // A PEM private key in base64, as in a kubeconfig: the encodings of `-----BEGIN PRIV`, `RSA P`, `EC PR` and `OPENS`.
  "LS0tLS1CRUdJTiB(?:QUklW|SU0EgUF|FQyBQU|PUEVOU)",
].join("|");

const formats = Object.values(TOKEN_FORMATS);
const PREFIXES = formats.map(([prefix]) => prefix).join("|");
const TOKEN = new RegExp(
  formats.map(([prefix, rest]) => `${prefix}(?<=${WORD_START}${prefix})${rest}`).join("|"),
  "g",
);

const MIN_BODY_LENGTH = 20;
const MAX_PREFIX_LENGTH = 18;
const AMBIGUOUS_TOKEN = new RegExp(
  String.raw`${WORD_START}(?<![A-Za-z\d][_-])(?:${AMBIGUOUS_PREFIXES})([\w+/-][\w+/.~-]{${MIN_BODY_LENGTH - 1}}[\w+/.~-]*=*)`,
  "g",
);
const IS_BODY_CHARACTER = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w+/.~-]/.test(String.fromCharCode(code))),
);

export const TOKEN_HINT: string = PREFIXES;

/** Finds the tokens that their prefix identifies. */
export function findTokens(text: string, spans: Span[]): void {
  forEachMatch(TOKEN, text, (match) => spans.push(getSuffixSpan(match)));
  findAmbiguousTokens(text, spans);
}

/** Searches only around long words, which is much faster than a search for each prefix. */
export function findAmbiguousTokens(text: string, spans: Span[]): void {
  for (let word = findLongWord(text, 0); word; word = findLongWord(text, word.end)) {
    const offset = Math.max(0, word.start - MAX_PREFIX_LENGTH);
    // The two characters after the word may be base64 padding.
    forEachMatch(AMBIGUOUS_TOKEN, text.slice(offset, word.end + 2), (match) => {
      const rest = match[1] as string;
      const body = trimBody(rest);
      const end = offset + getSuffixSpan(match, rest.length).start + body.length;
      if (body.length >= MIN_BODY_LENGTH && isTokenBody(body))
        spans.push({ start: offset + match.index, end });
    });
  }
}

/** Reads each window backwards, so that one other character skips most of it. A pattern is ten times slower. */
function findLongWord(text: string, from: number): Span | undefined {
  for (let start = from; start + MIN_BODY_LENGTH <= text.length; ) {
    let end = start + MIN_BODY_LENGTH;
    let index = end - 1;
    while (index >= start && IS_BODY_CHARACTER[text.charCodeAt(index)]) index--;
    if (index < start) {
      while (end < text.length && IS_BODY_CHARACTER[text.charCodeAt(end)]) end++;
      return { start, end };
    }
    start = index + 1;
  }
  return undefined;
}

/** Removes a full stop, or the path that follows a token in a URL. */
function trimBody(body: string): string {
  const end = body.search(/\/[a-z]{3,20}(?:[A-Z][a-z]{2,12}){0,2}(?:[/.]|$)(?!\w{12})|\.{1,3}$/);
  return end < MIN_BODY_LENGTH ? body.replace(/\.$/, "") : body.slice(0, end);
}

function isTokenBody(body: string): boolean {
  const run = /[A-Za-z\d]{16,64}/.exec(body.slice(0, 256))?.[0];
  // A resource's name, such as `api-server-7f9c8d6b5-x2x4z`, has no long run. Neither has a UUID.
  if (run === undefined) return /[A-Z]/.test(body) && isRandom(body);
  // An identifier in camel case has fewer capitals than this.
  const hasManyCapitals = run.replace(/[^A-Z]/g, "").length * 4 >= run.length;
  return hasManyCapitals || isRandom(body) || isUnpronounceable(run, 0.75);
}
