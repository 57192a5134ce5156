// Named expressions, which another expression reads as `variables.name`.
import type { ASTNode } from "@marcbachmann/cel-js";
import type { Program } from "./frame.ts";
import { parseSource } from "./syntax.ts";

/** The source of each named expression. */
export type VariableSources = Readonly<Record<string, string>>;

export interface CompiledVariable {
  readonly ast: ASTNode;
  readonly program: Program;
  readonly types: readonly string[] | undefined;
}

export const VARIABLES_ROOT = "variables";
const MAX_DEPTH = 64;

/** `variables` is read other than by a fixed name, so no analysis could tell what the rule reads. */
export class VariableSyntaxError extends SyntaxError {
  constructor() {
    super("A variable must be read by its name, as in variables.order");
  }
}

export class UnknownVariableError extends SyntaxError {
  readonly variableName: string;

  constructor(variableName: string) {
    super(`variables.${variableName} is not defined`);
    this.variableName = variableName;
  }
}

export class VariableCycleError extends SyntaxError {
  /** Starts and ends with the same name. */
  readonly cycle: readonly string[];

  constructor(cycle: readonly string[]) {
    super(`The variables form a cycle: ${cycle.join(" -> ")}`);
    this.cycle = cycle;
  }
}

/** The definition of each `variables.name` node of an expression, and of its variables. */
export type References = ReadonlyMap<ASTNode, CompiledVariable>;

/** Returns the definition that `node` refers to, through any number of variables, or else `node`. */
export function resolveReference(node: ASTNode, references: References): ASTNode {
  const variable = references.get(node);
  return variable ? resolveReference(variable.ast, references) : node;
}

/** The variables that one expression reaches. Each is parsed and compiled once, however often it is read. */
export class VariableTable {
  /** The sources that were looked up, directly or through another variable. */
  readonly usedSources = new Map<string, string>();
  readonly #sources: VariableSources;
  readonly #asts = new Map<string, ASTNode>();
  readonly #compiled = new Map<string, CompiledVariable>();
  readonly #stack: string[] = [];

  constructor(sources: VariableSources) {
    this.#sources = sources;
  }

  /** Calls `visit` with the syntax tree of the variable `name`. Throws if that leads back to `name`. */
  visitDefinition<Result>(name: string, visit: (ast: ASTNode) => Result): Result {
    const stack = this.#stack;
    if (stack.includes(name)) throw new VariableCycleError([...stack.slice(stack.indexOf(name)), name]);
    if (stack.length >= MAX_DEPTH)
      throw new SyntaxError(`Variables are nested past the limit of ${MAX_DEPTH} levels`);
    const ast = this.#asts.get(name) ?? this.#parseDefinition(name);
    stack.push(name);
    const result = visit(ast);
    stack.pop();
    return result;
  }

  getOrCompile(name: string, compile: (ast: ASTNode) => CompiledVariable): CompiledVariable {
    const variable = this.#compiled.get(name) ?? this.visitDefinition(name, compile);
    this.#compiled.set(name, variable);
    return variable;
  }

  #parseDefinition(name: string): ASTNode {
    const source = Object.hasOwn(this.#sources, name) ? this.#sources[name] : undefined;
    if (source === undefined) throw new UnknownVariableError(name);
    const ast = parseSource(source);
    this.usedSources.set(name, source);
    this.#asts.set(name, ast);
    return ast;
  }
}
