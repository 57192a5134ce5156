import * as z from "zod";
import { type Bindings, evaluateCondition } from "../bindings.ts";
import { addConditionValues } from "../decision-values.ts";
import { findDataSource } from "../disclosure.ts";
import { applyRuleMode, ruleOptionsSchema } from "../rule-mode.ts";
import { expression } from "../schema-parts.ts";
import { type Block, createBlock, createEvaluationBlock } from "../violations.ts";
import type { Clause, RuleKind } from "./rule-kind.ts";

const requirement = z.strictObject({
  ...ruleOptionsSchema,
  that: expression.describe("A condition that must be true."),
  else: z.string().optional().describe("What the model is told when it is false."),
});

const schema = { require: z.array(requirement).describe("Conditions that every call must meet.") };

const DEFAULT_ADVICE = "It does not meet a requirement of the policy. Tell the user that it is not allowed.";

export interface Requirement extends Clause {
  advice: string | undefined;
  block: Block;
}

export const requirements: RuleKind<{ requirements: Requirement[] }, typeof schema> = {
  schema,
  expressions: { "require.[].that": { returns: "condition" } },
  compile: ({ tool, entries }) => ({
    requirements: entries.flatMap(({ rules, locate, compileClause }) =>
      (rules.require ?? []).map(({ name, mode, that, else: advice }, index) => {
        const place = locate("require", index);
        const block = Object.freeze(createBlock(tool, "require", advice || DEFAULT_ADVICE, place));
        return { ...compileClause(that, "require", place, { name, mode }), advice, block };
      }),
    ),
  }),
  stage: "stateless",
  createCheck: ({ tool, requirements }) =>
    requirements.length > 0 ? (bindings) => checkRequirements(tool, requirements, bindings) : undefined,
};

function checkRequirements(
  tool: string,
  requirements: readonly Requirement[],
  bindings: Bindings,
): Block | undefined {
  for (const requirement of requirements) {
    const violation = findViolation(tool, requirement, bindings);
    if (!violation) continue;
    const explained = addConditionValues(violation, requirement.expression, bindings);
    const block = applyRuleMode(explained, bindings, requirement);
    if (block) return block;
  }
  return undefined;
}

function findViolation(
  tool: string,
  { expression, block, place, advice }: Requirement,
  bindings: Bindings,
): Block | undefined {
  try {
    return evaluateCondition(expression, bindings) ? undefined : block;
  } catch (error) {
    return createEvaluationBlock(tool, "require", error, place, {
      source: findDataSource([{ expression }], bindings),
      advice,
    });
  }
}
