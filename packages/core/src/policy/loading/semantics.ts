import { isRecord } from "../../util/json.ts";
import { RULE_KINDS } from "../rules/order.ts";
import { checkExpression, type Diagnostic } from "./expressions.ts";
import { type DefinitionNode, selectNodes, selectStrings, selectTools } from "./nodes.ts";
import type { Problem } from "./policy-error.ts";
import { checkVariables } from "./variables.ts";

/** Finds the errors that the schema cannot express. */
export function checkSemantics(definition: unknown): Problem[] {
  const root = { value: definition, path: [] };
  const agents = selectNodes([root], "agents.*");
  const tools = selectTools(agents);
  const workflows = selectNodes([root], "workflows.*");
  const variables = selectNodes([root], "variables.*");
  const emptyAgentMaps = selectNodes([root], "agents").filter(
    ({ value }) => isRecord(value) && agents.length === 0,
  );
  const namedNodes = [
    ...agents,
    ...tools,
    ...variables,
    ...workflows,
    ...selectNodes(workflows, "transitions.*"),
  ];
  return [
    ...emptyAgentMaps.map(({ path }) => ({
      path,
      message: "The policy has no agents.",
      fix: "Add one, with its declared_tools.",
    })),
    ...namedNodes
      .filter(({ path }) => path.at(-1) === "__proto__")
      .map(({ path }) => ({ path, message: '"__proto__" cannot be a name.', fix: "Choose another." })),
    ...checkExpressions(tools, variables),
    ...RULE_KINDS.flatMap((kind) => kind.validate?.(root) ?? []),
  ];
}

function checkExpressions(
  tools: readonly DefinitionNode[],
  definitions: readonly DefinitionNode[],
): Problem[] {
  // Facts belong to a conversation, so one agent may read what another remembers.
  const facts = new Set(selectStrings(tools, "remember.[].as").map(({ value }) => value));
  const { variables, problems } = checkVariables(definitions, facts);
  const ruleProblems = RULE_KINDS.flatMap((kind) => Object.entries(kind.expressions ?? {})).flatMap(
    ([selector, use]) => {
      const findingsBySource = new Map<string, Diagnostic[]>();
      return selectStrings(tools, selector).flatMap(({ value, path }) => {
        const findings = findingsBySource.get(value) ?? checkExpression(value, use, { facts, variables });
        findingsBySource.set(value, findings);
        return findings.map((finding) => ({ ...finding, path }));
      });
    },
  );
  return [...problems, ...ruleProblems];
}
