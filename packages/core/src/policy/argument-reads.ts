// Which arguments a tool's rules can read. Unlike `Expression.reads`, it follows the variables of macros.
import type { ASTNode } from "@marcbachmann/cel-js";
import { MACROS } from "../expression/macros.ts";
import { type CallNode, readCall, SPECIAL_FORMS } from "../expression/syntax.ts";
import type { CompiledVariable, References } from "../expression/variables.ts";
import type { Plan } from "./plan.ts";

/** A step that matches every key or index. */
const ANY_KEY = Symbol("any key");

type Pattern = readonly (string | typeof ANY_KEY)[];
/** The variables that are bound to a part of `args`. */
type Scope = ReadonlyMap<string, Pattern | undefined>;

interface ArgumentRead {
  pattern: Pattern;
  /** False if only the presence of the value is tested. */
  includesMembers: boolean;
}

const ROOT_SCOPE: Scope = new Map([["args", []]]);
const readsByPlan = new WeakMap<Plan, ArgumentRead[]>();

/** True if a rule can read the value at `path` under `args`, or a value inside it. It errs towards true. */
export function canReadArgument(plan: Plan, path: readonly (string | number)[]): boolean {
  if (plan.provenance.some(({ selector }) => overlapsSelector(path, selector))) return true;
  const reads = readsByPlan.get(plan) ?? listArgumentReads(plan);
  readsByPlan.set(plan, reads);
  return reads.some(({ pattern, includesMembers }) =>
    path.every((key, index) =>
      index < pattern.length ? pattern[index] === ANY_KEY || pattern[index] === key : includesMembers,
    ),
  );
}

function overlapsSelector(path: readonly (string | number)[], selector: readonly string[]): boolean {
  const keys = path.filter((step) => typeof step === "string");
  return selector.every((step, index) => index >= keys.length || step === "*" || step === keys[index]);
}

function listArgumentReads({ clauses, caps, amount }: Plan): ArgumentRead[] {
  const expressions = clauses.map(({ expression }) => expression);
  const collector = new ReadCollector(new Map(expressions.flatMap(({ references }) => [...references])));
  // An `amount` expression is one of the clauses.
  if (!amount && (caps.length > 0 || expressions.some(({ variables }) => variables.has("amount"))))
    collector.addRead(["amount"], true);
  for (const { ast } of expressions) collector.readValue(ast, ROOT_SCOPE);
  return collector.reads;
}

class ReadCollector {
  readonly reads: ArgumentRead[] = [];
  readonly #references: References;
  readonly #variablePatterns = new Map<CompiledVariable, Pattern | undefined>();

  constructor(references: References) {
    this.#references = references;
  }

  addRead(pattern: Pattern | undefined, includesMembers: boolean): void {
    if (pattern) this.reads.push({ pattern, includesMembers });
  }

  readValue(node: ASTNode, scope: Scope): void {
    this.addRead(this.#resolveNode(node, scope), true);
  }

  /** Returns the pattern of a node that is a part of `args`. For any other node, it records what the node reads. */
  #resolveNode(node: ASTNode, scope: Scope): Pattern | undefined {
    const variable = this.#references.get(node);
    if (variable) return this.#resolveVariable(variable);
    switch (node.op) {
      case "value":
        return undefined;
      case "id":
        return scope.get(node.args);
      case ".":
      case ".?":
      case "[]":
      case "[?]":
        return this.#resolveMember(node.args[0], node.args[1], scope);
      case "call":
      case "rcall":
        return this.#resolveCall(node, scope);
    }
    if (node.op === "in" && node.args[0].op === "value") {
      this.addRead(this.#resolveMember(node.args[1], node.args[0], scope), false);
    } else for (const operand of [node.args].flat(2)) this.readValue(operand, scope);
    return undefined;
  }

  #resolveVariable(variable: CompiledVariable): Pattern | undefined {
    if (!this.#variablePatterns.has(variable))
      this.#variablePatterns.set(variable, this.#resolveNode(variable.ast, ROOT_SCOPE));
    return this.#variablePatterns.get(variable);
  }

  #resolveMember(container: ASTNode, key: ASTNode | string, scope: Scope): Pattern | undefined {
    const pattern = this.#resolveNode(container, scope);
    if (typeof key === "string") return pattern && [...pattern, key];
    this.readValue(key, scope);
    // An index is not fixed, because a filter moves items.
    return pattern && [...pattern, key.op === "value" && typeof key.args === "string" ? key.args : ANY_KEY];
  }

  #resolveCall(node: CallNode, scope: Scope): Pattern | undefined {
    const { signature, operands } = readCall(node);
    const [first, second, third] = operands as [ASTNode, ASTNode, ASTNode];
    if (signature === SPECIAL_FORMS.bind)
      return this.#resolveNode(
        third,
        new Map(scope).set(String(first.args), this.#resolveNode(second, scope)),
      );
    if (signature === SPECIAL_FORMS.has) {
      this.addRead(this.#resolveNode(first, scope), false);
      return undefined;
    }
    // `optMap` binds the receiver itself, so it reads the whole receiver, as a function does.
    const macro = node.args[0].startsWith("opt") ? undefined : MACROS.get(signature);
    if (!macro && node.args[0] !== "size") {
      for (const operand of operands) this.readValue(operand, scope);
      return undefined;
    }

    const collection = this.#resolveNode(first, scope);
    const item: Pattern | undefined = collection && [...collection, ANY_KEY];
    this.addRead(item, false);
    const bodyStart = 1 + (macro?.variableCount ?? 0);
    const bodyScope = new Map(scope);
    // The last variable is the item. One before it is the item's key or index.
    for (const variable of operands.slice(1, bodyStart))
      bodyScope.set(String(variable.args), variable === operands[bodyStart - 1] ? item : undefined);
    for (const body of operands.slice(bodyStart)) this.readValue(body, bodyScope);
    return node.args[0] === "filter" ? collection : undefined;
  }
}
