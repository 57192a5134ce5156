// A glob is translated to RE2, which matches in linear time whatever the pattern is.
import { posix } from "node:path";
import { cached } from "../../util/cache.ts";
import type { Budget } from "../budget.ts";
import { matchPattern } from "./strings.ts";

const MAX_LENGTH = 4096;
const TOKEN = /\\.|(?<=^|[/{,])(?:\*\*\/)+|\/\*\*(?=$|[,}])|\*+|\[[!^]?[^\]/[]+\]|./gsu;

const escapeLiteral = (text: string): string => text.replace(/[!-/:-@[-`{-~]/g, "\\$&");

const translateGlob: (pattern: string) => string = cached(256, (pattern) => {
  if (pattern.length > MAX_LENGTH || /^!|(?<!\\)[?*+@!]\(|\[\[:/.test(pattern))
    throw new RangeError(
      `glob() needs a pattern of at most ${MAX_LENGTH} characters, with only *, **, ?, [] and {}`,
    );
  let braceDepth = 0;
  const source = pattern
    .replace(/^\.\/|(?<=.)\/$/g, "")
    .replace(TOKEN, (token, offset: number, text: string) => {
      if (token === "{") braceDepth++;
      else if (token === "}" && braceDepth > 0) braceDepth--;
      else if (token !== "," || braceDepth === 0)
        return translateToken(
          token,
          /^$|[/{,]/.test(text.charAt(offset - 1)) && /^$|[,}]/.test(text.charAt(offset + 2)),
        );
      return { "{": "(?:", "}": ")", ",": "|" }[token];
    });
  return `(?s)^${source}$`;
});

function translateToken(token: string, isWholeSegment: boolean): string {
  if (token.startsWith("**/")) return "(?:.*/)?";
  if (token === "/**") return "(?:/.*)?";
  if (token === "**" && isWholeSegment) return ".*";
  if (token.startsWith("*")) return "[^/]*";
  if (token === "?") return "[^/]";
  if (token.length > 2 && token.startsWith("[")) return translateClass(token.slice(1, -1));
  return escapeLiteral(token.replace(/^\\(?=.)/s, ""));
}

/** A class never matches the separator, even if it is negated or one of its ranges includes it. */
function translateClass(body: string): string {
  const members = body
    .replace(/^[!^]/, "")
    .replace(/(.)-(.)|./gsu, (member, first?: string, last?: string) => {
      if (!first || !last) return escapeLiteral(member);
      return [first, last].map(escapeLiteral).join(first < "/" && last > "/" ? "-\\.0-" : "-");
    });
  return /^[!^]/.test(body) ? `[^/${members}]` : `[${members}]`;
}

/** Removes `.`, `..` and repeated or trailing separators, so that each path has one spelling. */
function normalizePath(path: string): string {
  const slashed = /^[a-z]:[\\/]/i.test(path) ? path.replaceAll("\\", "/") : path;
  const isPlain = path !== "" && path.length <= MAX_LENGTH && !/[\\\0]/.test(slashed);
  const normalized = isPlain ? posix.normalize(slashed).replace(/(?<=.)\/$/s, "") : undefined;
  if (normalized !== undefined && !/^\.\.(?:\/|$)/.test(normalized)) return normalized;
  throw new RangeError("glob() needs a path with / as its separator, which .. does not lead out of");
}

export function matchGlob([path, pattern]: readonly [string, string], budget: Budget): boolean {
  budget.spendSteps(path.length + pattern.length);
  return matchPattern([normalizePath(path), translateGlob(pattern)], budget);
}
