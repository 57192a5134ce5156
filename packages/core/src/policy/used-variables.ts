import { compileExpression, mergeDefinitions } from "../expression/expression.ts";
import type { VariableSources } from "../expression/variables.ts";
import { selectNodes, selectStrings, selectTools } from "./loading/nodes.ts";
import type { Policy } from "./policy.ts";
import { RULE_KINDS } from "./rules/order.ts";

/** Returns the variables that the rules of `agentNames` reach. */
export function selectUsedVariables(
  { definition, variables }: Policy,
  agentNames: readonly string[],
): VariableSources | undefined {
  if (!definition.variables) return undefined;
  const agents = selectNodes([{ value: definition, path: [] }], "agents.*");
  const tools = selectTools(agents.filter(({ path }) => agentNames.includes(String(path.at(-1)))));
  const selectors = RULE_KINDS.flatMap((kind) => Object.keys(kind.expressions ?? {}));
  const sources = selectors.flatMap((selector) => selectStrings(tools, selector));
  return mergeDefinitions(sources.map(({ value }) => compileExpression(value, variables)));
}
