// Parses a Bash script into the simple commands that it can run.
import {
  type Command,
  forEachChild,
  parse,
  type Redirect,
  type Redirected,
  type Redirection,
  type SyntaxNode,
} from "unbash";
import {
  AMBIGUOUS_SYNTAX,
  DOES_NOT_PARSE,
  findBuiltinHazard,
  findNodeHazard,
  findRedirectionHazard,
  findStreamHazard,
} from "./hazards.ts";
import { checkBraceDepth, ScriptLimits } from "./limits.ts";
import { getProgramName, readWord, type ShellWord } from "./words.ts";
import { isWrapper, unwrapCommand } from "./wrappers.ts";

const NESTING_NODES = new Set<SyntaxNode["type"]>([
  "ArithmeticExpansion",
  "ArithmeticGroup",
  "BraceExpansion",
  "CommandExpansion",
  "CompoundList",
  "ExtendedGlob",
  "ParameterExpansion",
  "ProcessSubstitution",
  "TestGroup",
]);

export interface ShellCommand {
  /** Empty for a command that has only assignments or redirections. */
  words: readonly ShellWord[];
  /** Why no `allow` entry matches this command. */
  hazard: string | undefined;
  /** What it runs, if it is a wrapper. */
  wrapped: ShellCommand[];
}

export interface ShellScript {
  commands: ShellCommand[];
  /** Why no `allow` entry matches any command. */
  hazard: string | undefined;
}

/** Throws a `RangeError` if `source` exceeds a size limit. */
export function parseScript(source: string): ShellScript {
  const reader = new ScriptReader();
  const commands: ShellCommand[] = [];
  reader.readScript(source, 0, commands);
  return { commands, hazard: reader.hazard ?? findStreamHazard(reader.redirections) };
}

class ScriptReader {
  hazard: string | undefined;
  readonly redirections: Redirect[] = [];
  readonly #limits = new ScriptLimits();

  readScript(source: string, depth: number, commands: ShellCommand[]): void {
    this.#limits.checkSource(source, depth);
    if (source.includes("\0")) this.hazard = DOES_NOT_PARSE;
    // A line continuation inside an operator, such as `$(` or `{name}>`.
    if (/(?:[$<>(]|\{[^\s{]*)\\\n/.test(source)) this.hazard ??= AMBIGUOUS_SYNTAX;
    this.#visitNode(parse(source), source, depth, commands);
  }

  #visitNode(node: SyntaxNode, outerSource: string, outerDepth: number, commands: ShellCommand[]): void {
    const source = (node.type === "Script" && node.source) || outerSource;
    const isNesting = NESTING_NODES.has(node.type);
    const depth = outerDepth + Number(isNesting);
    if (isNesting) this.#limits.enterLevel(depth, "text" in node ? node.text.length : 0);
    if (node.type === "BraceExpansion") checkBraceDepth(node.text, /[{}]/g);
    const hazard = hasSkippedParenthesis(node, source) ? DOES_NOT_PARSE : findNodeHazard(node);
    if (!this.hazard || hazard === DOES_NOT_PARSE) this.hazard = hazard;
    if (node.type === "Redirect") this.redirections.push(node);
    const firstIndex = commands.length;
    if (node.type === "Command") commands.push(this.#readCommand(node, depth));
    forEachChild(node, (child) => this.#visitNode(child, source, depth, commands));
    if (node.type === "Redirected") applyRedirections(node, commands, firstIndex);
  }

  #readCommand({ name, args, redirects }: Command, depth: number): ShellCommand {
    const words = name ? [name, ...args].map(readWord) : [];
    const command = this.#createCommand(words, redirects.flatMap(readInput), depth);
    return { ...command, hazard: findFirstHazard(redirects) };
  }

  #createCommand(words: readonly ShellWord[], input: readonly string[], depth: number): ShellCommand {
    const wrapped: ShellCommand[] = [];
    const program = getProgramName(words[0]?.value ?? "");
    const args = words.slice(1);
    this.hazard ??= findBuiltinHazard(program, args);
    for (const inner of isWrapper(program) ? unwrapCommand(program, args, input) : []) {
      if (typeof inner === "string") {
        this.readScript(inner, depth + 1, wrapped);
        continue;
      }
      this.#limits.enterLevel(
        depth + 1,
        inner.reduce((length, { value }) => length + value.length + 1, 0),
      );
      wrapped.push(this.#createCommand(inner, input, depth + 1));
    }
    return { words, hazard: undefined, wrapped };
  }
}

/** The parser skips a `(` after a command's name, and reports no error unless it is closed. */
function hasSkippedParenthesis(node: SyntaxNode, source: string): boolean {
  if (node.type !== "Command" || !node.name) return false;
  let index = node.name.end;
  while (source[index] === " " || source[index] === "\t" || source.startsWith("\\\n", index))
    index += source[index] === "\\" ? 2 : 1;
  return source[index] === "(";
}

/** A compound command's redirections apply to every command in it, and take effect even if it has none. */
function applyRedirections({ redirects }: Redirected, commands: ShellCommand[], firstIndex: number): void {
  const hazard = findFirstHazard(redirects);
  if (!hazard) return;
  if (commands.length === firstIndex) commands.push({ words: [], hazard, wrapped: [] });
  for (const command of commands.slice(firstIndex)) command.hazard ??= hazard;
}

function findFirstHazard(redirects: readonly Redirection[]): string | undefined {
  return redirects.map(findRedirectionHazard).find(Boolean);
}

function readInput(redirection: Redirection): string | string[] {
  if (redirection.type === "HereDoc") return redirection.body.text;
  return (redirection.type === "HereString" && redirection.target?.value) || [];
}
