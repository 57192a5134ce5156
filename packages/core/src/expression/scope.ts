import type { ASTNode } from "@marcbachmann/cel-js";
import { CONSTANTS, getStaticPath, getStringLiteral } from "./syntax.ts";
import { VARIABLES_ROOT, type VariableTable } from "./variables.ts";

/** Tracks the macro variables in scope during compilation, and records what is read from the others. */
export class Scope {
  /** The longest static path of each read from a free variable. */
  readonly reads: string[][] = [];
  /** The paths whose presence `has()`, `in` or optional syntax tests. */
  readonly presenceTests: string[][] = [];
  readonly #variables: VariableTable;
  #localNames: string[] = [];

  constructor(variables: VariableTable) {
    this.#variables = variables;
  }

  /** Returns the index of a macro variable in `Frame.locals`, or -1. */
  findSlot(name: string): number {
    return this.#localNames.lastIndexOf(name);
  }

  /** Runs `compile` with `variables` in scope. Returns the first variable's slot, and the result. */
  withLocals<Result>(variables: ASTNode[], compile: () => Result): [slot: number, result: Result] {
    const names = new Set(variables.flatMap((node) => (node.op === "id" ? [node.args] : [])));
    if (names.size < variables.length)
      throw new SyntaxError("A macro's variables must be distinct identifiers");
    const slot = this.#localNames.length;
    this.#localNames.push(...names);
    const result = compile();
    this.#localNames.length = slot;
    return [slot, result];
  }

  /** Runs `compile` with no macro variable in scope, so that none captures a name in a named expression. */
  withoutLocals<Result>(compile: () => Result): Result {
    const localNames = this.#localNames;
    this.#localNames = [];
    const result = compile();
    this.#localNames = localNames;
    return result;
  }

  /** Returns `name` if the node is `variables.name` or `variables["name"]`. */
  getVariableName(node: ASTNode): string | undefined {
    if (node.op !== "." && node.op !== "[]") return undefined;
    const [operand, key] = node.args;
    if (operand.op !== "id" || operand.args !== VARIABLES_ROOT || this.findSlot(VARIABLES_ROOT) >= 0)
      return undefined;
    return typeof key === "string" ? key : getStringLiteral(key);
  }

  /** Returns the node's static path, if it starts at a free variable. It follows a named expression that is a path. */
  getFreePath(node: ASTNode): string[] | undefined {
    const path = getStaticPath(node);
    const [root, name] = path ?? [];
    if (!path || root === undefined || this.#localNames.includes(root) || CONSTANTS.has(root))
      return undefined;
    if (root !== VARIABLES_ROOT) return path;
    if (name === undefined) return undefined;
    const base = this.#variables.visitDefinition(name, (ast) =>
      this.withoutLocals(() => this.getFreePath(ast)),
    );
    return base && [...base, ...path.slice(2)];
  }

  recordRead(node: ASTNode): void {
    const path = this.getFreePath(node);
    if (path) this.reads.push(path);
  }

  recordPresenceTest(path: string[] | undefined): void {
    if (path) this.presenceTests.push(path);
  }

  /** True if the expression reads `path`, or a member of it. */
  isRead(path: readonly string[]): boolean {
    return this.reads.some((read) => path.every((segment, index) => segment === read[index]));
  }
}
