// The entries of `allow`, `ask` and `deny`, and the commands that each matches.
import { parse } from "unbash";
import { cached } from "../../util/cache.ts";
import { canEqual, canStartWith, getProgramName, isComputed, readWord, type ShellWord } from "./words.ts";

export interface ShellEntry {
  text: string;
  /** After quote removal, the program included. */
  words: readonly string[];
  programName: string;
}

/** Bash splits such a text at its spaces, and interprets nothing else in it. */
const PLAIN_WORDS = /^[\w-]+(?: [\w-]+)*$/;

/** An entry is parsed to validate its policy, and again for each tool that it applies to. */
const parseCachedEntry = cached(1000, (text) => ({ entry: parseSimpleCommand(text) }));

/** Returns `undefined` unless `text` is exactly one simple command, with constant words. */
export function parseEntry(text: string): ShellEntry | undefined {
  return parseCachedEntry(text).entry;
}

function parseSimpleCommand(text: string): ShellEntry | undefined {
  const words = PLAIN_WORDS.test(text) ? text.split(" ") : parseConstantWords(text);
  const program = words?.[0];
  if (!program || program.includes("=")) return undefined;
  return { text, words, programName: getProgramName(program) };
}

function parseConstantWords(text: string): string[] | undefined {
  // As arguments, `time` and `export` are ordinary words.
  const source = `: ${text.trim()}`;
  const { commands, errors } = parse(source);
  const command = commands[0]?.command;
  if (errors?.length || command?.type !== "Command" || command.end !== source.length) return undefined;
  const words = command.args.map(readWord);
  if (command.redirects.length > 0 || words.some(isComputed)) return undefined;
  return words.map(({ value }) => value);
}

/** How an `allow` entry matches. */
export function matchesLeadingWords(entry: ShellEntry, words: readonly ShellWord[]): boolean {
  return entry.words.every((expected, index) => {
    const word = words[index];
    return word?.value === expected && !isComputed(word) && (index > 0 || !expected.includes("/"));
  });
}

/** How a `deny` or `ask` entry matches. `--output` matches `--output=file` too. */
export function matchesInOrder(entry: ShellEntry, words: readonly ShellWord[]): boolean {
  if (getProgramName(words[0]?.value ?? "") !== entry.programName) return false;
  let matchedCount = 1;
  for (const { value } of words.slice(1)) {
    const expected = entry.words[matchedCount];
    if (value === expected || (expected?.startsWith("--") && value.startsWith(`${expected}=`)))
      matchedCount++;
  }
  return matchedCount === entry.words.length;
}

/**
 * True if a computed word can turn a command that `allowance` matches into one that `restriction` matches:
 * `git push $FLAG` can be `git push --force`, but `git diff $FILE` has another subcommand.
 */
export function canExpandToMatch(
  restriction: ShellEntry,
  allowance: ShellEntry,
  words: readonly ShellWord[],
): boolean {
  if (restriction.programName !== allowance.programName || !words.some(isComputed)) return false;
  return restriction.words.every((expected, index) => {
    if (index === 0) return true;
    const isOption = expected.startsWith("-");
    const subcommand = allowance.words[index];
    const isFixed = !isOption && subcommand !== undefined && !subcommand.startsWith("-");
    if (isFixed) return allowance.words.includes(expected);
    return words.some((word) => canEqual(word, expected) || (isOption && canStartWith(word, `${expected}=`)));
  });
}
