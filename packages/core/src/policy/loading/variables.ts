import { compileExpression } from "../../expression/expression.ts";
import { VariableCycleError, type VariableSources } from "../../expression/variables.ts";
import { toVariableSources } from "../variables.ts";
import { checkExpression } from "./expressions.ts";
import type { DefinitionNode } from "./nodes.ts";
import type { Problem } from "./policy-error.ts";

/** Valid wherever a variable can be read, since its type is unknown and it reads nothing. */
const PLACEHOLDER = "[true][0]";
const DATE = /^\d{4}-\d\d-\d\d$/;

/**
 * Checks each of `definitions`. In the returned `variables` an invalid one is replaced by a placeholder,
 * so that its error is reported once, and not again at each use.
 */
export function checkVariables(
  definitions: readonly DefinitionNode[],
  facts: ReadonlySet<string>,
): { variables: VariableSources; problems: Problem[] } {
  const nodes = new Map(definitions.map((node) => [String(node.path.at(-1)), node]));
  const createSources = (isValid: (name: string) => boolean): VariableSources =>
    toVariableSources(
      Object.fromEntries([...nodes].map(([name, { value }]) => [name, isValid(name) ? value : PLACEHOLDER])),
    );
  // The schema reports a value of another type.
  const validNames = new Set([...nodes].flatMap(([name, { value }]) => (isScalar(value) ? name : [])));
  const problems: Problem[] = [];
  const checkDefinitions = (variables: VariableSources): void => {
    for (const [name, { value, path }] of nodes) {
      if (!validNames.has(name)) continue;
      const source = String(value);
      const diagnostics = DATE.test(source)
        ? [{ message: `${source} is a subtraction, not a date.`, fix: `For a string, write '"${source}"'.` }]
        : checkExpression(source, { adds: "all" }, { facts, variables });
      if (diagnostics.length > 0) validNames.delete(name);
      problems.push(...diagnostics.map((diagnostic) => ({ ...diagnostic, path })));
    }
  };
  const createValidSources = (): VariableSources => createSources((name) => validNames.has(name));

  checkDefinitions(createSources(() => false));
  const unlinked = createValidSources();
  for (const [name, { path }] of nodes) {
    const error = validNames.has(name) ? findCycle(name, unlinked) : undefined;
    if (!error?.cycle.some((member) => validNames.has(member))) continue;
    for (const member of error.cycle) validNames.delete(member);
    problems.push({
      path: nodes.get(error.cycle[0] as string)?.path ?? path,
      message: `${error.message}.`,
      fix: "Define one of them without the others.",
    });
  }
  // Some errors show only once the definitions are combined, such as an unknown fact behind an alias.
  checkDefinitions(createValidSources());
  return { variables: createValidSources(), problems };
}

function isScalar(value: unknown): boolean {
  return typeof value === "boolean" || Number.isFinite(value) || (typeof value === "string" && value !== "");
}

function findCycle(name: string, variables: VariableSources): VariableCycleError | undefined {
  try {
    compileExpression(`variables[${JSON.stringify(name)}]`, variables);
    return undefined;
  } catch (error) {
    return error instanceof VariableCycleError ? error : undefined;
  }
}
