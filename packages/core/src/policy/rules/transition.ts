import * as z from "zod";
import type { RuleLocation } from "../../model/call.ts";
import { formatSuggestion, quoteName } from "../../util/wording.ts";
import type { Bindings } from "../bindings.ts";
import { addQuantityValues } from "../decision-values.ts";
import { findDataSource } from "../disclosure.ts";
import { type DefinitionNode, selectNodes, selectStrings, selectTools } from "../loading/nodes.ts";
import type { Problem } from "../loading/policy-error.ts";
import { expression, name } from "../schema-parts.ts";
import { type Block, createBlock, createEvaluationBlock } from "../violations.ts";
import type { Clause, RuleKind, RuleState } from "./rule-kind.ts";

export const workflowSchema = z.strictObject({
  initial: name,
  transitions: z.record(name, z.array(name)).describe("For each state, the states that may follow it."),
});

export type WorkflowDefinition = z.infer<typeof workflowSchema>;

const schema = {
  transition: z
    .strictObject({ workflow: name, key: expression, to: name })
    .describe("The workflow transition that the tool makes."),
};

export interface Transition {
  name: string;
  workflow: WorkflowDefinition | undefined;
  key: Clause;
  to: string;
  place: RuleLocation;
}

/** One key of a workflow, as one call finds it. */
export interface WorkflowStatus {
  /** Redacted and truncated, for display. */
  key: string;
  from: string;
  /** The target of a transition that another call has reserved. */
  reservedTo: string | undefined;
}

export const transition: RuleKind<{ transitions: Transition[] }, typeof schema> = {
  schema,
  expressions: { "transition.key": { returns: "key" } },
  validate: validateWorkflows,
  persistentKey: "transition",
  compile({ policy, entries }) {
    // For each workflow, the most specific entry wins.
    const byWorkflow = new Map<string, Transition>();
    for (const { rules, locate, compileClause } of entries) {
      if (!rules.transition) continue;
      const { workflow: name, key, to } = rules.transition;
      const place = locate("transition");
      const workflow = policy.getWorkflow(name);
      byWorkflow.set(name, { name, workflow, key: compileClause(key, "transition", place), to, place });
    }
    return { transitions: [...byWorkflow.values()] };
  },
  stage: "reserving",
  createCheck: ({ tool, transitions }) =>
    transitions.length > 0
      ? (bindings, state) => checkTransitions(tool, transitions, bindings, state)
      : undefined,
};

/** Every transition is reserved even after a block, since a call in `warn` mode runs regardless. */
function checkTransitions(
  tool: string,
  transitions: readonly Transition[],
  bindings: Bindings,
  state: RuleState,
): Block | undefined {
  let block: Block | undefined;
  for (const each of transitions) {
    const violation = reserveTransition(tool, each, bindings, state);
    if (violation) block ??= addQuantityValues(violation, { key: each.key }, bindings);
  }
  return block;
}

function reserveTransition(
  tool: string,
  each: Transition,
  bindings: Bindings,
  state: RuleState,
): Block | undefined {
  try {
    const status = state.reserveTransition(each, each.key.expression.evaluate(bindings));
    const reason = explainIllegalTransition(each, status, bindings);
    return reason === undefined ? undefined : createBlock(tool, "transition", reason, each.place);
  } catch (error) {
    const source = findDataSource([each.key], bindings);
    return createEvaluationBlock(tool, "transition", error, each.place, { source });
  }
}

function explainIllegalTransition(
  { name, workflow, key: keyClause, to }: Transition,
  { key: displayedKey, from, reservedTo }: WorkflowStatus,
  bindings: Bindings,
): string | undefined {
  const nextStates =
    (workflow && Object.hasOwn(workflow.transitions, from) && workflow.transitions[from]) || [];
  if (reservedTo === undefined && nextStates.includes(to)) return undefined;
  const key = findDataSource([keyClause], bindings) === "call" ? displayedKey : `This ${name}`;
  if (reservedTo !== undefined) {
    return `A move of ${key} to ${reservedTo} is under way, or its outcome is unknown. Tell the user to wait.`;
  }
  const advice =
    nextStates.length > 0 ? `It can move to: ${nextStates.join(", ")}.` : "It can move no further.";
  return `${key} is ${from}, and cannot move to ${to}. ${advice}`;
}

function validateWorkflows(definition: DefinitionNode): Problem[] {
  const problems: Problem[] = [];
  const statesByWorkflow = new Map<string, Set<string>>();
  const checkState = (workflowName: string, { value, path }: DefinitionNode<string>): void => {
    const states = statesByWorkflow.get(workflowName);
    if (!states || states.has(value)) return;
    const message = `The transitions of the workflow ${quoteName(workflowName)} have no state ${quoteName(value)}.`;
    problems.push({ path, message, fix: formatSuggestion(value, [...states]) });
  };

  for (const workflow of selectNodes([definition], "workflows.*")) {
    const workflowName = String(workflow.path.at(-1));
    const sources = selectNodes([workflow], "transitions.*");
    const targets = selectStrings(sources, "[]").map(({ value }) => value);
    statesByWorkflow.set(
      workflowName,
      new Set([...sources.map(({ path }) => String(path.at(-1))), ...targets]),
    );
    for (const initial of selectStrings([workflow], "initial")) checkState(workflowName, initial);
  }
  for (const node of selectNodes(selectTools(selectNodes([definition], "agents.*")), "transition")) {
    const [workflow] = selectStrings([node], "workflow");
    if (!workflow) continue;
    for (const to of selectStrings([node], "to")) checkState(workflow.value, to);
    if (statesByWorkflow.has(workflow.value)) continue;
    const fix =
      formatSuggestion(workflow.value, [...statesByWorkflow.keys()]) ?? "Define it under workflows.";
    problems.push({ path: workflow.path, message: `Unknown workflow ${quoteName(workflow.value)}.`, fix });
  }
  return problems;
}
