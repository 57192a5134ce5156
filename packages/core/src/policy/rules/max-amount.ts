import { compileExpression, type Expression } from "../../expression/expression.ts";
import type { RuleLocation } from "../../model/call.ts";
import { type Bindings, evaluateQuantity } from "../bindings.ts";
import { addQuantityValues } from "../decision-values.ts";
import { findDataSource } from "../disclosure.ts";
import { expression, quantity } from "../schema-parts.ts";
import { type Block, createBlock, createEvaluationBlock } from "../violations.ts";
import type { Quantity, RuleKind } from "./rule-kind.ts";

const schema = {
  amount: expression.describe("The call's amount; args.amount if absent."),
  max_amount: quantity.describe("The largest amount that one call may have."),
};

const AMOUNT = { expression: compileExpression("amount") };

export interface Cap {
  max: Quantity;
  place: RuleLocation;
  /** Built in advance when `max` is a number. */
  block: Block | undefined;
}

export interface AmountPlan {
  /** `args.amount` if absent. */
  amount: Expression | undefined;
  caps: Cap[];
}

export const maxAmount: RuleKind<AmountPlan, typeof schema> = {
  schema,
  expressions: { amount: { returns: "number", defines: "amount" }, max_amount: { returns: "number" } },
  compile({ tool, entries }) {
    const amountEntry = entries.findLast(({ rules }) => rules.amount !== undefined);
    const amount = amountEntry?.compileClause(
      amountEntry.rules.amount as string,
      "max_amount",
      amountEntry.locate("amount"),
    );
    const caps = entries.flatMap(({ rules, locate, compileQuantity }): Cap[] => {
      if (rules.max_amount === undefined) return [];
      const place = locate("max_amount");
      const max = compileQuantity(rules.max_amount, "max_amount", place);
      const block =
        typeof max === "number"
          ? Object.freeze(createCapBlock(tool, max, amount?.expression, place))
          : undefined;
      return [{ max, place, block }];
    });
    return { amount: amount?.expression, caps };
  },
  stage: "stateless",
  createCheck: ({ tool, caps }) =>
    caps.length > 0 ? (bindings) => checkCaps(tool, caps, bindings) : undefined,
};

function checkCaps(tool: string, caps: readonly Cap[], bindings: Bindings): Block | undefined {
  for (const cap of caps) {
    const block = checkCap(tool, cap, bindings);
    if (block) return addQuantityValues(block, { amount: AMOUNT, cap: cap.max }, bindings);
  }
  return undefined;
}

function checkCap(tool: string, cap: Cap, bindings: Bindings): Block | undefined {
  try {
    const { amount } = bindings;
    if (amount < 0)
      return createBlock(tool, "max_amount", "The amount is negative. Give 0 or more.", cap.place);
    const max = evaluateQuantity(cap.max, bindings);
    if (amount <= max) return undefined;
    if (cap.block) return cap.block;
    const isDisclosed = findDataSource([cap.max], bindings) === "call";
    return createCapBlock(tool, isDisclosed ? max : undefined, bindings.amountExpression, cap.place);
  } catch (error) {
    const source = findDataSource([AMOUNT, cap.max], bindings);
    return createEvaluationBlock(tool, "max_amount", error, cap.place, { source });
  }
}

/** `max` is absent if the model may not see it. A computed `amount` may be under the cap as the model sent it. */
function createCapBlock(
  tool: string,
  max: number | undefined,
  amount: Expression | undefined,
  place: RuleLocation,
): Block {
  const subject =
    !amount || amount.plainPath ? "The amount" : "The amount that the policy computes for this call";
  const reason = `${subject} is over the cap${max === undefined ? "" : ` of ${max}`}. Stay within it, or tell the user that this needs a person.`;
  return createBlock(tool, "max_amount", reason, place);
}
