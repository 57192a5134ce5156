const STRING = String.raw`'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"`;
const createParenthesesPattern = (depth: number): string =>
  String.raw`\((?:${STRING}|[^()'"]${depth > 0 ? `|${createParenthesesPattern(depth - 1)}` : ""})*\)`;
const SET = String.raw`\{(?:${STRING}|[^{}:'"])+\}`;
/** Values that are kept as strings, such as `Decimal('1.5')`, `datetime.date(2030, 1, 2)`, `<Status.OPEN: 1>` or a set. */
const OBJECT = String.raw`[A-Za-z_][\w.]*${createParenthesesPattern(8)}|<[^<>]*>|b(?:${STRING})|${SET}`;
const NUMBER = String.raw`-?\d[\d.e+-]*`;
const TOKEN = new RegExp(
  String.raw`(${STRING})|(${OBJECT}|${NUMBER}(?=:)|(?:-?inf|nan)\b)|${NUMBER}|(?:True|False|None)\b|,?\)|[\s[\]{}(,:]`,
  "gy",
);
const JSON_TOKENS: Record<string, string> = {
  True: "true",
  False: "false",
  None: "null",
  "(": "[",
  ")": "]",
  ",)": "]",
};
const ESCAPE = /\\(?:x(\w{2})|u(\w{4})|U(\w{8})|(.))/g;
const CONTROL_CHARACTERS: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/**
 * AutoGen sends a returned dict or list as its Python `repr`. Rules and field paths need JSON, so this
 * converts it. Any other string is returned unchanged.
 */
export function pythonToJson(text: string): string {
  if (!/^[[{(]/.test(text) || isJson(text)) return text;
  try {
    const json = text.replace(TOKEN, (token, string?: string, opaque?: string) => {
      if (string) return JSON.stringify(decodeEscapes(string.slice(1, -1)));
      return opaque ? JSON.stringify(opaque) : (JSON_TOKENS[token] ?? token);
    });
    return !json.startsWith('"') && isJson(json) ? json : text;
  } catch {
    // An invalid code point in an escape: `text` is not a Python `repr`.
    return text;
  }
}

function decodeEscapes(literal: string): string {
  return literal.replace(ESCAPE, (_, x?: string, u?: string, long?: string, single = "") => {
    const code = x ?? u ?? long;
    return code ? String.fromCodePoint(Number.parseInt(code, 16)) : (CONTROL_CHARACTERS[single] ?? single);
  });
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
