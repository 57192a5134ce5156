// The `approvers` key of `needs_approval`: which stages apply to a call, and who is eligible for each.
import * as z from "zod";
import { compileExpression, type Expression, mergeDefinitions } from "../../expression/expression.ts";
import type { VariableSources } from "../../expression/variables.ts";
import type { RuleLocation } from "../../model/call.ts";
import { quoteName } from "../../util/wording.ts";
import { type Bindings, evaluateCondition } from "../bindings.ts";
import { type DefinitionNode, selectNodes, selectStrings, selectTools } from "../loading/nodes.ts";
import type { Problem } from "../loading/policy-error.ts";
import { condition, expression, name } from "../schema-parts.ts";
import type { EntryCompiler } from "./rule-kind.ts";

const group = z.strictObject({
  count: z.int().min(1).optional().describe("How many people must approve; 1 if absent."),
  that: expression.optional().describe("The condition that each of them must meet."),
});

const stage = z.strictObject({
  name: name.optional().describe("Shown to reviewers."),
  when: condition.optional().describe("The stage applies only if this is true."),
  ...group.shape,
});

export const approversSchema = z
  .union([group, z.array(stage).min(1)])
  .describe("How many people must approve and who may, or a list of stages that must all be met.");

/** A tool's `approvers`, as expression sources, so that an approval can store them. */
export interface ApproverRules {
  /** The minimum number of people, over all stages. */
  count: number;
  /** Conditions on every approver, in every stage. */
  that: string[];
  stages?: z.infer<typeof stage>[];
  /** The named expressions that those sources reach. */
  variables?: VariableSources;
}

/** A stage that applies to one call. */
export interface Stage {
  name?: string;
  count: number;
  that: string[];
}

export interface CompiledApprovers {
  rules: ApproverRules;
  expressions: Expression[];
  place: RuleLocation | undefined;
}

/** The lists of all entries add up, and a `{ count, that }` in any entry constrains all of them. */
export function compileApprovers(
  entries: readonly EntryCompiler<{ approvers?: z.infer<typeof approversSchema> }>[],
): CompiledApprovers {
  const rules: ApproverRules = { count: 1, that: [] };
  const expressions: Expression[] = [];
  let place: RuleLocation | undefined;
  for (const {
    rules: { approvers },
    locate,
    compileClause,
  } of entries) {
    if (!approvers) continue;
    place ??= locate("approvers");
    if (Array.isArray(approvers)) {
      rules.stages = [...(rules.stages ?? []), ...approvers];
      for (const [index, { when, that }] of approvers.entries()) {
        for (const source of [when, that])
          if (source)
            expressions.push(compileClause(source, "needs_approval", locate("approvers", index)).expression);
      }
      continue;
    }
    rules.count = Math.max(rules.count, approvers.count ?? 1);
    if (!approvers.that) continue;
    rules.that.push(approvers.that);
    expressions.push(compileClause(approvers.that, "needs_approval", locate("approvers")).expression);
  }
  return { rules: { ...rules, variables: mergeDefinitions(expressions) }, expressions, place };
}

export function checkStageNames(definition: DefinitionNode): Problem[] {
  return selectTools(selectNodes([definition], "agents.*")).flatMap((tool) =>
    selectStrings([tool], "approvers.[].name")
      .filter(({ value }, index, names) => names.findIndex((other) => other.value === value) < index)
      .map(({ value, path }) => ({
        path,
        message: `Two stages are named ${quoteName(value)}.`,
        fix: "Rename one, or use `count`.",
      })),
  );
}

/** Returns the stages that apply to a call, at least one. Throws if a `when` cannot be evaluated. */
export function resolveStages(
  { count, that, stages = [], variables }: ApproverRules,
  bindings: Bindings,
): Stage[] {
  const applicable: Stage[] = stages
    .filter(({ when = true }) => evaluateCondition(compileExpression(String(when), variables), bindings))
    .map((each) => ({ name: each.name, count: each.count ?? 1, that: that.concat(each.that ?? []) }));
  const missingCount = count - countRequiredApprovers(applicable);
  return missingCount > 0 ? [...applicable, { count: missingCount, that }] : applicable;
}

export function countRequiredApprovers(stages: readonly Stage[]): number {
  return stages.reduce((total, { count }) => total + count, 0);
}

/** Whether `bindings.approver` is eligible. A condition that cannot be evaluated is not met. */
export function meetsStage(
  { that }: Stage,
  bindings: Bindings,
  variables: VariableSources | undefined,
): boolean {
  try {
    return that.every((source) => evaluateCondition(compileExpression(source, variables), bindings));
  } catch {
    return false;
  }
}
