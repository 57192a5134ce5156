// Common programs that write a file or run a command only with arguments that no `ask` entry can describe.
import type { ShellEntry } from "./entries.ts";
import { canStartWith, isComputed, type ShellWord } from "./words.ts";

/** Returns whether the words after the entry's own are safe. */
type ArgumentCheck = (args: readonly ShellWord[]) => boolean;

/** Implementations disagree on whether a `/` in brackets ends the expression, so it is not accepted there. */
const SED_REGEX = String.raw`/(?:[^/[\\\n]|\\.|\[(?:[\w ^.*+-]|\[:[a-z]+:\])+\])*/`;
const SED_ADDRESS = String.raw`(?:\+?\d+|\$|${SED_REGEX})`;
const SED_PRINT = `(?:${SED_ADDRESS}(?:,${SED_ADDRESS})? ?)?[pq=]`;
const SED_PRINT_SCRIPT = new RegExp(`^${SED_PRINT}(?:; ?${SED_PRINT})*;?$`);
const MAX_SED_SCRIPT_LENGTH = 1000;

/** Returns the check that a command must also pass to match the `allow` entry, if its program has one. */
export function findArgumentCheck({ programName, words }: ShellEntry): ArgumentCheck | undefined {
  const operands = words.slice(1).filter((word) => !word.startsWith("-"));
  const entryText = [programName, ...words.slice(1)].join(" ");
  if (entryText === "sed -n") return isPrintOnlySed;
  if (entryText === "sort") return (args) => !canHaveOption(args, /^(?:-[^-]*o|--o|--co)/);
  if (entryText === "uniq") return hasNoOutputOperand;
  if (programName === "git" && operands[0] === "grep")
    return (args) => !canHaveOption(args, /^(?:-[^-]*O|--op)/);
  // A further word can be another target, a variable such as SHELL, or a rule in `--eval`.
  if (programName === "make" && operands.length > 0)
    return (args) => args.every(({ value }) => /^-(?:j\d*|[ks])$/.test(value));
  return undefined;
}

/** `pattern` covers an option's abbreviations, and its letter in a group such as `-uo`. */
function canHaveOption(args: readonly ShellWord[], pattern: RegExp): boolean {
  return args.some((word) => (isComputed(word) ? canStartWith(word, "-") : pattern.test(word.value)));
}

/** Its commands `e` and `w` run a program and write a file. */
function isPrintOnlySed(args: readonly ShellWord[]): boolean {
  const [script, ...files] = args.filter(({ value }) => value !== "-E");
  if (!script || isComputed(script) || script.value.length > MAX_SED_SCRIPT_LENGTH) return false;
  return SED_PRINT_SCRIPT.test(script.value) && !canHaveOption(files, /^-./);
}

/** The second operand of `uniq` is the file that it writes. */
function hasNoOutputOperand(args: readonly ShellWord[]): boolean {
  const isOption = (word: ShellWord): boolean => !isComputed(word) && /^--?\w/.test(word.value);
  return args.slice(0, -1).every(isOption) && !args.at(-1)?.isVariadic;
}
