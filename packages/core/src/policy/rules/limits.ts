import * as z from "zod";
import type { RuleLocation } from "../../model/call.ts";
import { addDecimals, type Decimal, isGreaterThan, subtractDecimals } from "../../util/decimal.ts";
import { type Bindings, evaluateQuantity } from "../bindings.ts";
import { addQuantityValues } from "../decision-values.ts";
import { findDataSource } from "../disclosure.ts";
import { parseDuration } from "../duration.ts";
import { applyRuleMode, type RuleOptions, ruleOptionsSchema } from "../rule-mode.ts";
import { duration, expression, name, quantity } from "../schema-parts.ts";
import { listLimitAgents, validateSharedTotals } from "../shared-totals.ts";
import { type Block, createBlock, createEvaluationBlock, MissingValueError } from "../violations.ts";
import type { Clause, Quantity, RuleKind, RuleState } from "./rule-kind.ts";

const limit = z.strictObject({
  name: name.describe("Within a scope, limits of one name share a total."),
  scope: z
    .enum(["agent", "policy"])
    .optional()
    .describe("policy keeps one total for all agents; agent if absent."),
  mode: ruleOptionsSchema.mode,
  sum: quantity.optional().describe("What each call adds; 1 if absent."),
  by: expression.optional().describe("Keeps a total for each value of this key."),
  per: duration.optional().describe("A rolling window; for ever if absent."),
  max: quantity.describe("The maximum of the total."),
  else: z.string().optional().describe("What the model is told when a call would exceed it."),
});

const schema = { limits: z.array(limit).describe("Budgets and counts that apply across calls.") };

export interface Limit extends RuleOptions {
  name: string;
  /** With `scope: policy`, the agents that share its total. */
  sharedBy: readonly string[] | undefined;
  sum: Quantity;
  by: Clause | undefined;
  per: string | undefined;
  /** `per` in milliseconds. */
  window: number | undefined;
  max: Quantity;
  advice: string | undefined;
  place: RuleLocation;
}

export interface ChargeRequest {
  limit: Limit;
  /** The value of the limit's `by` expression. */
  by: unknown;
  amount: number;
  /** Called once the charge is reserved, so that an error in `max` leaves it reserved. */
  evaluateMax(): number;
}

/** A total as one call finds it. */
export interface BudgetStatus {
  /** What this call adds. */
  amount: Decimal;
  used: Decimal;
  max: Decimal;
}

export const limits: RuleKind<{ limits: Limit[] }, typeof schema> = {
  schema,
  expressions: {
    "limits.[].sum": { returns: "number" },
    "limits.[].by": { returns: "key" },
    "limits.[].max": { returns: "number" },
  },
  validate: validateSharedTotals,
  persistentKey: "limits",
  compile: ({ policy, entries }) => ({
    limits: entries.flatMap(({ rules, locate, compileClause, compileQuantity }) =>
      (rules.limits ?? []).map(({ name, scope, mode, sum = 1, by, per, max, else: advice }, index) => {
        const place = locate("limits", index);
        return {
          name,
          mode,
          sharedBy: scope === "policy" ? listLimitAgents(policy.definition, name) : undefined,
          sum: compileQuantity(sum, "limits", place, { name, mode }),
          by: by === undefined ? undefined : compileClause(by, "limits", place, { name, mode }),
          per,
          window: per === undefined ? undefined : parseDuration(per),
          max: compileQuantity(max, "limits", place, { name, mode }),
          advice,
          place,
        };
      }),
    ),
  }),
  stage: "reserving",
  createCheck: ({ tool, limits }) =>
    limits.length > 0 ? (bindings, state) => checkLimits(tool, limits, bindings, state) : undefined,
};

/** Every limit is charged even after a block, since a call in `warn` mode runs regardless. */
function checkLimits(
  tool: string,
  limits: readonly Limit[],
  bindings: Bindings,
  state: RuleState,
): Block | undefined {
  let block: Block | undefined;
  for (const limit of limits) {
    const violation = chargeLimit(tool, limit, bindings, state);
    const enforced = violation && applyRuleMode(violation, bindings, limit);
    block ??= enforced;
  }
  return block;
}

/** Reserves the call's charge, and returns a violation if it exceeds `limit` or cannot be computed. */
function chargeLimit(tool: string, limit: Limit, bindings: Bindings, state: RuleState): Block | undefined {
  try {
    const sum = evaluateSum(limit, bindings);
    if (sum < 0) throw new MissingValueError("The amount is negative. Give 0 or more.");
    const by = limit.by?.expression.evaluate(bindings);
    const evaluateMax = (): number => evaluateQuantity(limit.max, bindings);
    const { amount, used, max } = state.reserveCharge({ limit, by, amount: sum, evaluateMax });
    if (!isGreaterThan(addDecimals(used, amount), max)) return undefined;
    const isDisclosed = findDataSource([limit.max], bindings) === "call";
    const block = createLimitBlock(tool, limit, isDisclosed ? { used, max } : undefined);
    return addQuantityValues(
      block,
      { sum: limit.sum, used: Number(used), max: limit.max, by: limit.by },
      bindings,
    );
  } catch (error) {
    const terms = { sum: limit.sum, max: limit.max, by: limit.by };
    const source = findDataSource(Object.values(terms), bindings);
    return addQuantityValues(
      createEvaluationBlock(tool, "limits", error, limit.place, { source }),
      terms,
      bindings,
    );
  }
}

/** The total's key does not depend on the sum, so the store can fetch it with a fact that the sum needs. */
function evaluateSum({ sum }: Limit, bindings: Bindings): number {
  try {
    return evaluateQuantity(sum, bindings);
  } catch (error) {
    if (bindings.willRerun()) return 0;
    throw error;
  }
}

/** `budget` is absent if the model may not see it. */
function createLimitBlock(
  tool: string,
  limit: Limit,
  budget: Omit<BudgetStatus, "amount"> | undefined,
): Block {
  if (limit.advice) return createBlock(tool, "limits", limit.advice, limit.place);
  const period = limit.per ? ` in any ${limit.per}` : "";
  if (!budget)
    return createBlock(
      tool,
      "limits",
      `It would exceed the limit "${limit.name}"${period}. Tell the user.`,
      limit.place,
    );
  const { used, max } = budget;
  const advice = isGreaterThan(max, used)
    ? `Only ${subtractDecimals(max, used)} is left; stay within that, or`
    : "Nothing is left;";
  const reason = `It would exceed the limit "${limit.name}" of ${max}${period}. ${advice} tell the user.`;
  return createBlock(tool, "limits", reason, limit.place);
}
