// What is known of a Bash word before the script runs.
import type { CommandArgument, WordPart } from "unbash";
import { createMatcher } from "../patterns.ts";

export interface ShellWord {
  /** The text after quote removal. An expansion keeps its source text. */
  value: string;
  /** Present if the word is computed: the values that it can have, with `*` for any text. */
  pattern?: string;
  /** It can expand to any number of words. */
  isVariadic?: boolean;
}

export function readWord(word: CommandArgument): ShellWord {
  if (word.type === "Assignment") return { value: word.text, pattern: "*", isVariadic: true };
  const { value, parts } = word;
  if (parts?.some(isSplitIntoFields)) return { value, pattern: "*", isVariadic: true };
  // Bash expands `{a},b}`, which the parser reads as literal text.
  const unquotedText = parts?.map((part) => (part.type === "Literal" ? part.text : "")).join("") ?? word.text;
  if (/^[^{]*\{[^,]*,.*\}/s.test(unquotedText)) return { value, pattern: "*", isVariadic: true };
  if (!parts || parts.every(isConstant)) return { value };
  const isVariadic = parts.some(({ type }) => type === "Glob" || type === "BraceExpansion");
  return { value, pattern: parts.map(toPattern).join(""), isVariadic };
}

function isConstant(part: WordPart): boolean {
  if (part.type === "DoubleQuoted") return part.parts.every(isConstant);
  return part.type === "Literal" || part.type === "SingleQuoted" || part.type === "AnsiCQuoted";
}

function isSplitIntoFields(part: WordPart): boolean {
  if (part.type === "DoubleQuoted")
    return part.parts.some((child) => child.type.endsWith("Expansion") && /^\$(?:@|\{.*@)/s.test(child.text));
  return !isConstant(part) && !["BraceExpansion", "Glob", "ProcessSubstitution"].includes(part.type);
}

function toPattern(part: WordPart): string {
  if (part.type === "DoubleQuoted") return part.parts.map(toPattern).join("");
  return isConstant(part) && "value" in part ? part.value : "*";
}

export function isComputed({ pattern }: ShellWord): boolean {
  return pattern !== undefined;
}

export function canEqual({ value, pattern }: ShellWord, text: string): boolean {
  return pattern === undefined ? value === text : createMatcher([pattern])(text);
}

export function canStartWith({ value, pattern }: ShellWord, prefix: string): boolean {
  if (pattern === undefined) return value.startsWith(prefix);
  const knownPrefix = pattern.slice(0, pattern.indexOf("*"));
  return knownPrefix.startsWith(prefix) || prefix.startsWith(knownPrefix);
}

/** The lower-cased base name without `.exe`, because the file systems of macOS and Windows ignore case. */
export function getProgramName(path: string): string {
  return path
    .slice(path.lastIndexOf("/") + 1)
    .toLowerCase()
    .replace(/\.exe$/, "");
}
