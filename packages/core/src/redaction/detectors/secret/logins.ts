// Passwords that have no name, and that their position in a command, a call or an address identifies.
import { forEachMatch, getSuffixSpan, matchAt, type Span } from "../../detector.ts";
import { refersToSecret } from "./names.ts";
import { isCredentialLike, isPlaceholder, isStrongPassword, readValue } from "./values.ts";

const afterCommand = (names: string): string => String.raw`(?<=(?:${names})[^\n;|&]{0,200})`;

/** Short options that take a password, which only the command's name identifies. */
const PASSWORD_OPTION = new RegExp(
  ` -(?:${[
    String.raw`p${afterCommand("mysql|mariadb|7z |rar ")}(?=\S)`,
    `p(?:(?<=sshpass -p)|${afterCommand("login|mongo|cypher-shell|cqlsh")}) `,
    `P${afterCommand("sqlcmd|bcp |zip |mosquitto_|ipmitool")} `,
    `w${afterCommand("ldap[a-z]{3,8} ")} `,
    `a${afterCommand("redis-cli|valkey-cli")} `,
    String.raw`(?:u|-user)(?<=curl[^;|&]{0,400})[ =]?["']?[\w.@-]{0,64}:`,
    String.raw`U${afterCommand("smbclient")} ["']?[\w.@\\/-]{1,64}%`,
  ].join("|")})`,
  "g",
);

/** Each alternative starts at a rare character, and has the password as its only group. */
const ENCLOSED_PASSWORD = new RegExp(
  [
    // A data source name for Go's MySQL driver, and one for Oracle.
    String.raw`@(?=(?:tcp|unix)\()(?<=[\w-]:([^\s:"']{1,128})@)`,
    String.raw`@(?<=(?:oracle:\w{1,8}:|(?:sqlplus|expdp|impdp) (?:-\w )?)\w{1,64}/([^\s"']{1,128})@)`,
    // The standard input of a command that reads a password.
    String.raw`\|(?<=(?:echo|printf) (?:-n )?["']?(?:\w{1,32}:)?([^\s"':]{1,256})["']? ?\|)(?= ?(?:sudo -S|(?:sudo )?chpasswd|[^\n|]{0,120}(?:-stdin|--with-token)))`,
    // A line of .pgpass.
    String.raw`:(?:[56]\d\d\d|\*):(?<=^[\w.*-]{1,128}:.{1,4}:)[A-Za-z_*][\w*-]{0,63}:[A-Za-z_*][\w.@*-]{0,63}:(\S{4,128})$`,
  ].join("|"),
  "dgm",
);

const LOGIN_FUNCTION = String.raw`(?:log_?[io]n|sign_?in|auth|authenticate|authentication(?:token)?|credentials?|connect|connection|PDO|mysqli|wifi\.begin)`;
const LOGIN_CALL = new RegExp(String.raw`\((?<=${LOGIN_FUNCTION}\()`, "gi");
const ARGUMENT = /\s{0,40}(?:(["'])([^"'\n]{0,256})\1|[\w$.]{1,64})\s{0,40}([,)])/dy;
const MAX_ARGUMENT_COUNT = 5;

/** Matches in every finding, and not in an email address or in most parentheses. */
export const LOGIN_PREFILTER: string = String.raw` -[pauw-]|@(?:tcp|unix)|@(?<=/[^\s"']{1,256}@)|\||:\*|:\d\d\d\d:|${LOGIN_CALL.source}`;

export const LOGIN_HINT: string = [
  " -(?:[pauw]|-user)",
  String.raw`@(?:tcp|unix)\(|oracle:|sqlplus|expdp|impdp`,
  "sudo -S|chpasswd|-stdin|--with-token",
  String.raw`:(?:[56]\d\d\d|\*):`,
  String.raw`\((?<=${LOGIN_FUNCTION}\()`,
].join("|");

export function findLoginPasswords(text: string, spans: Span[]): void {
  findPasswordOptions(text, spans);
  if (text.includes("("))
    forEachMatch(LOGIN_CALL, text, ({ index }) => findPasswordArguments(text, index + 1, spans));
  forEachMatch(ENCLOSED_PASSWORD, text, ({ indices }) => {
    const [start = 0, end = 0] = indices?.slice(1).find(Boolean) ?? [];
    const password = text.slice(start, end);
    if (!isPlaceholder(password) && !refersToSecret(password)) spans.push({ start, end });
  });
}

function findPasswordOptions(text: string, spans: Span[]): void {
  forEachMatch(PASSWORD_OPTION, text, ({ 0: option, index }) => {
    const { start, end, sample } = readValue(text, index + option.length);
    if (!isPlaceholder(sample) && !/^-|^[\d:]{1,5}$|^\d+:\d+$/.test(sample)) spans.push({ start, end });
  });
}

/** The first argument is a user or a host. Among the others, a host or a database may also contain a digit. */
function findPasswordArguments(text: string, index: number, spans: Span[]): void {
  for (let position = 0, offset = index; position < MAX_ARGUMENT_COUNT; position++) {
    const match = matchAt(ARGUMENT, text, offset);
    if (!match) return;
    const { 2: literal = "", 3: delimiter } = match;
    const [start = 0, end = 0] = match.indices?.[2] ?? [];
    const isLast = delimiter === ")";
    const isPassword =
      /^[A-Za-z\d+/]{40}$/.test(literal) ||
      isStrongPassword(literal) ||
      (isLast && isCredentialLike(literal) && !/[.:/-]/.test(literal));
    if (position > 0 && isPassword) spans.push({ start, end });
    if (isLast) return;
    offset = getSuffixSpan(match).end;
  }
}
