import type { ASTNode } from "@marcbachmann/cel-js";
import { cached } from "../util/cache.ts";
import { Compiler } from "./compiler.ts";
import { Frame } from "./frame.ts";
import { inferTypes, parseSource } from "./syntax.ts";
import { LazyTable, toPlainValue } from "./values.ts";
import { type References, VARIABLES_ROOT, type VariableSources, VariableTable } from "./variables.ts";

/** A compiled CEL expression. What it reads and calls includes what its named expressions do. */
export interface Expression {
  readonly source: string;
  readonly ast: ASTNode;
  /** The named expressions that it reaches. With them, `source` compiles without the policy. */
  readonly definitions: VariableSources;
  readonly references: References;
  /** The free variables: those that no macro binds. */
  readonly variables: ReadonlySet<string>;
  /** The functions that it calls, without macros. */
  readonly functionNames: ReadonlySet<string>;
  /** The members that it reads by name. One is `guarded` if a presence test covers it or an ancestor. */
  readonly paths: readonly { path: readonly string[]; guarded: boolean }[];
  /** The longest static path of each read, which may be only a variable. */
  readonly reads: readonly (readonly string[])[];
  /** Set when the whole expression is one path, such as `args.amount`. */
  readonly plainPath?: readonly string[];
  /** The CEL types that its value can have, where its syntax determines them. */
  readonly types?: readonly string[];
  /** Reads only the bindings that it needs, including `EvaluationSettings`, and returns JSON. Throws on any error. */
  evaluate(bindings: object): unknown;
}

const compileStandalone = cached(20_000, (source) => createExpression(source, {}));
const expressionsByVariables = new WeakMap<VariableSources, Map<string, Expression>>();

/** Throws if `source` does not parse, or uses a function or a member of `variables` that does not exist. */
export function compileExpression(source: string, variables?: VariableSources): Expression {
  if (!variables || !source.includes(VARIABLES_ROOT)) return compileStandalone(source);
  const expressions = expressionsByVariables.get(variables) ?? new Map<string, Expression>();
  const expression = expressions.get(source) ?? createExpression(source, variables);
  expressionsByVariables.set(variables, expressions.set(source, expression));
  return expression;
}

function createExpression(source: string, variables: VariableSources): Expression {
  const ast = parseSource(source);
  const table = new VariableTable(variables);
  const compiler = new Compiler(table);
  const program = compiler.compileNode(ast);
  const { reads, presenceTests } = compiler.scope;
  const testedPaths = new Set(presenceTests.map((path) => JSON.stringify(path)));
  const uniquePaths = new Map([...reads, ...presenceTests].map((path) => [JSON.stringify(path), path]));
  return {
    source,
    ast,
    definitions: Object.fromEntries(table.usedSources),
    references: compiler.references,
    functionNames: compiler.functionNames,
    variables: new Set(reads.flatMap((path) => path.slice(0, 1))),
    paths: [...uniquePaths.values()]
      .filter((path) => path.length > 1)
      .map((path) => ({
        path,
        guarded: path.some((_, index) => testedPaths.has(JSON.stringify(path.slice(0, index + 1)))),
      })),
    reads,
    plainPath: presenceTests.length === 0 ? compiler.scope.getFreePath(ast) : undefined,
    types: inferTypes(ast, compiler.references),
    evaluate(bindings) {
      const frame = new Frame(bindings);
      return toPlainValue(program(frame), frame);
    },
  };
}

/** Returns the named expressions that any of `expressions` reaches, or `undefined` if there are none. */
export function mergeDefinitions(
  expressions: readonly (Expression | undefined)[],
): VariableSources | undefined {
  const entries = expressions.flatMap((expression) => Object.entries(expression?.definitions ?? {}));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/**
 * A CEL map backed by a store. Looking up one key calls only `get`, where `undefined` means absent and the
 * key may be a string, a number, a bigint or a list. Sizes, loops and equality call `entries`.
 */
export function createLazyTable(
  get: (key: unknown) => unknown,
  entries: () => Iterable<[unknown, unknown]>,
): unknown {
  return new LazyTable(get, entries);
}
