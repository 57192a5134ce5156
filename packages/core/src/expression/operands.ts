// The parts of an expression whose values explain its result.
import type { ASTNode } from "@marcbachmann/cel-js";
import { compileExpression, type Expression } from "./expression.ts";
import { MACROS } from "./macros.ts";
import { type CallNode, getSourceText, isAccess, readCall, SPECIAL_FORMS } from "./syntax.ts";

const MAX_SOURCE_LENGTH = 100;
const COMPARISONS = new Set(["==", "!=", "<", "<=", ">", ">=", "in"]);
/** A path shorter than this selects a whole table, which is large or needs a scan of the store. */
const MIN_PATH_LENGTHS: Record<string, number> = { args: 2, context: 2, facts: 3 };

const operandsByExpression = new WeakMap<Expression, Expression[]>();

/**
 * Returns, in source order, each path that `expression` reads and each computed side of a comparison, with
 * those of the named expressions that it uses. A part that depends on a macro's variable has no single value.
 */
export function listOperands(expression: Expression): readonly Expression[] {
  const operands = operandsByExpression.get(expression) ?? new OperandCollector(expression).collect();
  operandsByExpression.set(expression, operands);
  return operands;
}

class OperandCollector {
  readonly #expression: Expression;
  readonly #operands = new Map<string, Expression>();
  readonly #visitedDefinitions = new Set<ASTNode>();

  constructor(expression: Expression) {
    this.#expression = expression;
  }

  collect(): Expression[] {
    this.#visitNode(this.#expression.ast, []);
    return [...this.#operands.values()];
  }

  /** `locals` has the names of the enclosing macros' variables. */
  #visitNode(node: ASTNode, locals: readonly string[]): void {
    if (node.op === "value") return;
    if (node.op === "id" || isAccess(node)) {
      this.#addOperand(node, locals);
      this.#visitPath(node, locals);
    } else if (node.op === "call" || node.op === "rcall") this.#visitCall(node, locals);
    else {
      for (const child of [node.args].flat(2)) {
        if (COMPARISONS.has(node.op)) this.#addOperand(child, locals);
        this.#visitNode(child, locals);
      }
    }
  }

  /** Visits a path's computed keys and its base, and not its prefixes. */
  #visitPath(node: ASTNode, locals: readonly string[]): void {
    const definition = this.#expression.references.get(node)?.ast;
    if (definition) {
      if (this.#visitedDefinitions.has(definition)) return;
      this.#visitedDefinitions.add(definition);
      this.#visitPath(definition, []);
    } else if (isAccess(node)) {
      const [container, key] = node.args;
      this.#visitPath(container, locals);
      if (typeof key !== "string") this.#visitNode(key, locals);
    } else if (node.op !== "id") this.#visitNode(node, locals);
    // The rule's amount has operands of its own.
    else if (node.args === "amount") this.#addOperand(node, locals);
  }

  #visitCall(node: CallNode, locals: readonly string[]): void {
    const { signature, operands } = readCall(node);
    if (signature === SPECIAL_FORMS.orValue) this.#addOperand(node, locals);
    if (signature === SPECIAL_FORMS.bind) {
      const [variable, value, body] = operands as [ASTNode, ASTNode, ASTNode];
      this.#visitNode(value, locals);
      this.#visitNode(body, [...locals, getSourceText(variable)]);
      return;
    }
    const [first, ...rest] = operands;
    const variables = rest.splice(0, MACROS.get(signature)?.variableCount ?? 0).map(getSourceText);
    if (first) this.#visitNode(first, locals);
    for (const operand of rest) this.#visitNode(operand, [...locals, ...variables]);
  }

  #addOperand(node: ASTNode, locals: readonly string[]): void {
    const source = getSourceText(node).replace(/\s*\n\s*/g, " ");
    if (source.length > MAX_SOURCE_LENGTH) return;
    const operand = this.#compileOperand(source);
    // A constant explains nothing, and `within` would need another round trip to the caller.
    if (!operand || operand.variables.size === 0 || operand.functionNames.has("within")) return;
    const path = operand.plainPath;
    const isTable = path !== undefined && path.length < (MIN_PATH_LENGTHS[path[0] as string] ?? 0);
    if (!isTable && !locals.some((name) => operand.variables.has(name))) this.#operands.set(source, operand);
  }

  /** A node's text does not parse if it starts or ends inside parentheses, as that of `(a + b) * c` does. */
  #compileOperand(source: string): Expression | undefined {
    try {
      return compileExpression(source, this.#expression.definitions);
    } catch {
      return undefined;
    }
  }
}
