// The parts of Bash that can run a command or write a file without a simple command that shows it.
import type { HereDoc, ParameterExpansionPart, Redirect, Redirection, SyntaxNode, Word } from "unbash";
import { canEqual, canStartWith, isComputed, readWord, type ShellWord } from "./words.ts";

/** Each hazard completes the sentence "The script …", and prevents every `allow` entry from matching. */
const ASSIGNS_VARIABLE = "assigns a variable";
const WRITES_FILE = "redirects output to a file";
const STREAM_PATHS = new Set(["/dev/stdout", "/dev/stderr"]);

export const DOES_NOT_PARSE = "is not valid Bash";
export const AMBIGUOUS_SYNTAX = "has syntax that shells parse in different ways";
// Bash evaluates a variable's value as arithmetic in turn, and runs any substitution in a subscript there.
const EVALUATES_VALUE = "evaluates a value as arithmetic, as a prompt or as a variable's name";
const CHANGES_SHELL = "changes how the shell finds or parses commands";

const CONSTANT_ARITHMETIC = /^(?:[\d\s+\-*/%()<>=!&|^~?:,]|\$[?#])*$/;
/** The parser treats some unclosed expansions as literal text. */
const UNPARSED_EXPANSION = /(?<!\\)(?:\\\\)*(?:\$[[({,}]|`)/;
const PARAMETER_NAME = /^(?:\w+|[@*#?$!-])$/;
const ARITHMETIC_TESTS = new Set(["-eq", "-ne", "-lt", "-le", "-gt", "-ge"]);

export const ASSIGNING_BUILTINS: ReadonlySet<string> = new Set(
  "declare export getopts let local mapfile read readarray readonly typeset unset".split(" "),
);

export function findNodeHazard(node: SyntaxNode): string | undefined {
  switch (node.type) {
    case "Script":
      return node.errors?.length ? DOES_NOT_PARSE : undefined;
    case "Word":
    case "Literal":
      return UNPARSED_EXPANSION.test(node.text) && !("parts" in node && node.parts)
        ? DOES_NOT_PARSE
        : undefined;
    // Its result is expanded in turn: `{$,}{x@P}` gives `${x@P}`, and `{Z..a}` includes a backslash and a backtick.
    case "BraceExpansion":
      return /[$`]|[A-Z]\.\.[a-z]|[a-z]\.\.[A-Z]/.test(node.text) ? AMBIGUOUS_SYNTAX : undefined;
    case "Assignment":
    case "For":
    case "Select":
    case "Coproc":
    case "FileDescriptorVariable":
      return ASSIGNS_VARIABLE;
    case "Function":
      return "defines a function";
    case "CommandExpansion":
    case "ProcessSubstitution":
      return node.script ? undefined : DOES_NOT_PARSE;
    case "ArithmeticFor":
      return EVALUATES_VALUE;
    case "ArithmeticCommand":
      return checkArithmetic(node.body);
    case "ArithmeticExpansion":
      return checkArithmetic(node.text.startsWith("$[") ? node.text.slice(2, -1) : node.text.slice(1));
    case "TestBinary":
      return ARITHMETIC_TESTS.has(node.operator) ? checkArithmeticWords(node.left, node.right) : undefined;
    case "TestUnary":
      return /^-[vR]$/.test(node.operator) && !/^\w+$/.test(node.operand.text) ? EVALUATES_VALUE : undefined;
    case "ParameterExpansion":
      return checkParameter(node);
    case "HereDoc":
      return checkHereDocument(node);
    // It depends on the option `extglob`, and zsh reads `*(e:…:)` as a command to run.
    case "ExtendedGlob":
      return AMBIGUOUS_SYNTAX;
    default:
      return undefined;
  }
}

function checkArithmetic(text: string): string | undefined {
  return CONSTANT_ARITHMETIC.test(text) ? undefined : EVALUATES_VALUE;
}

function checkArithmeticWords(...words: (Word | undefined)[]): string | undefined {
  // A word that starts with a tilde expands to the value of a variable.
  const text = words.map((word) => word?.value ?? "").join(" ");
  return text.includes("~") ? EVALUATES_VALUE : checkArithmetic(text);
}

function checkParameter(node: ParameterExpansionPart): string | undefined {
  const { text, parameter, prefix, index, operation } = node;
  if (!PARAMETER_NAME.test(parameter) || operation?.type === "Unknown") return AMBIGUOUS_SYNTAX;
  if (prefix === "!" || (operation?.type === "Transform" && !/^[QEULu]$/.test(operation.operand.text)))
    return EVALUATES_VALUE;
  if (operation?.type === "Default" && operation.operator.endsWith("=")) return ASSIGNS_VARIABLE;
  // Whether these are quotes or substitutions depends on the operator, the outer quotes and the shell's version.
  if (/\$'|[<>]\(/.test(text) || (text.includes("'") && /[$`}"]/.test(text.slice(1, -1))))
    return AMBIGUOUS_SYNTAX;
  const sliceBounds = operation?.type === "Slice" ? [operation.offset, operation.length] : [];
  return checkArithmeticWords(index?.text === "@" ? undefined : index, ...sliceBounds);
}

/** Bash can end a body early: at a delimiter that a line continuation splits, or that `)` follows. */
function checkHereDocument({ delimiter, body, closing }: HereDoc): string | undefined {
  if (!delimiter || !closing) return DOES_NOT_PARSE;
  const canEndEarly =
    (!delimiter.quoted && body.text.includes("\\\n")) ||
    body.text.split("\n").some((line) => line.trimStart().startsWith(delimiter.value) && line.includes(")"));
  return canEndEarly || /[$`\n]/.test(delimiter.text) ? AMBIGUOUS_SYNTAX : undefined;
}

export function findBuiltinHazard(program: string, args: readonly ShellWord[]): string | undefined {
  if (ASSIGNING_BUILTINS.has(program)) return ASSIGNS_VARIABLE;
  switch (program) {
    case "printf":
      return canPrintfAssign(args) ? ASSIGNS_VARIABLE : undefined;
    case "wait":
      return args.some((word) => canStartWith(word, "-")) ? ASSIGNS_VARIABLE : undefined;
    case "test":
    case "[":
      return canTestSubscript(args) ? EVALUATES_VALUE : undefined;
    case "set":
      return args.every(({ value }) => /^(?:[-+][euxvfo]+|pipefail|errexit|nounset|xtrace)$/.test(value))
        ? undefined
        : CHANGES_SHELL;
    case "alias":
    case "enable":
    case "hash":
    case "shopt":
      return args.length > 0 ? CHANGES_SHELL : undefined;
    default:
      return undefined;
  }
}

/** Both the option `-v` and the conversion `%n` assign. */
function canPrintfAssign(args: readonly ShellWord[]): boolean {
  const format = args[0]?.value === "--" ? args[1] : args[0];
  return format !== undefined && (isComputed(format) || /^-v|%[-+ #'\d.*$hjlLtz]*n/.test(format.value));
}

/** `test -v 'a[$(command)]'` runs the command. */
function canTestSubscript(args: readonly ShellWord[]): boolean {
  return args.some((word, index) => {
    const next = args[index + 1];
    return (
      word.isVariadic || (next && canEqual(word, "-v") && (isComputed(next) || next.value.includes("[")))
    );
  });
}

/** Returns what a redirection does that no `allow` entry covers, to complete the sentence "It …". */
export function findRedirectionHazard(redirection: Redirection): string | undefined {
  if (redirection.type !== "Redirect" || !redirection.target) return undefined;
  const { operator, target } = redirection;
  const word = readWord(target);
  if (operator === "<") {
    if (target.parts?.length === 1 && target.parts[0]?.type === "ProcessSubstitution") return undefined;
    const canConnect = canStartWith(word, "/dev/tcp/") || canStartWith(word, "/dev/udp/");
    return canConnect ? "redirects input from a path that can be a network connection" : undefined;
  }
  const isDescriptor = operator.endsWith("&") && /^(?:\d+-?|-)$/.test(target.text);
  const isHarmless = isDescriptor || word.value === "/dev/null" || STREAM_PATHS.has(word.value);
  return isHarmless ? undefined : WRITES_FILE;
}

/**
 * Opening `/dev/stderr` opens again, for writing, whatever descriptor 2 refers to: `ls 2<notes >/dev/stderr` empties
 * `notes`. So a script may not both write to such a path and bind a descriptor to anything but the two streams.
 */
export function findStreamHazard(redirections: readonly Redirect[]): string | undefined {
  const reopensStream = redirections.some(({ target }) => target && STREAM_PATHS.has(readWord(target).value));
  const bindsDescriptor = ({ operator, target }: Redirect): boolean =>
    operator.endsWith("&") ? !/^[12-]$/.test(target?.text ?? "") : operator === "<";
  return reopensStream && redirections.some(bindsDescriptor) ? WRITES_FILE : undefined;
}
