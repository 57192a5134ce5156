// The constant bounds that a tool's rules put on its amount, read from their syntax and through variables.
import type { ASTNode } from "@marcbachmann/cel-js";
import type { Expression } from "../expression/expression.ts";
import { getSourceText } from "../expression/syntax.ts";
import { type References, resolveReference } from "../expression/variables.ts";
import type { Plan } from "./plan.ts";
import type { Quantity } from "./rules/rule-kind.ts";

interface Threshold {
  value: number;
  isInclusive: boolean;
}

/** Returns the largest amount that passes every constant cap and limit, or `Infinity`. */
export function findAmountCap(plan: Plan): number {
  const budgets = plan.limits.filter(
    ({ sum, mode }) =>
      mode !== "warn" &&
      typeof sum !== "number" &&
      isAmount(plan, sum.expression.ast, sum.expression.references),
  );
  return Math.min(...[...plan.caps, ...budgets].map(({ max }) => getConstantQuantity(max) ?? Infinity));
}

/** Returns each `amount > value` that must be true for `condition` to be true. */
export function listAmountThresholds(plan: Plan, condition: Expression): Threshold[] {
  const { references } = condition;
  const terms = new Set([resolveReference(condition.ast, references)]);
  for (const term of terms)
    if (term.op === "&&") for (const operand of term.args) terms.add(resolveReference(operand, references));

  return [...terms].flatMap((term) => {
    if (term.op !== ">" && term.op !== ">=" && term.op !== "<" && term.op !== "<=") return [];
    const [greater, lesser] = term.op.startsWith(">") ? term.args : [term.args[1], term.args[0]];
    const value = getNumberLiteral(resolveReference(lesser, references));
    if (value === undefined || !isAmount(plan, greater, references)) return [];
    return { value, isInclusive: term.op.endsWith("=") };
  });
}

function isAmount({ amount }: Plan, node: ASTNode, references: References): boolean {
  const text = formatResolved(node, references);
  return (
    text === "amount" || text === (amount ? formatResolved(amount.ast, amount.references) : "args.amount")
  );
}

/** Returns the text of `node`, with a variable at its start replaced by its definition. */
function formatResolved(node: ASTNode, references: References): string {
  const resolved = resolveReference(node, references);
  return resolved.op === "."
    ? `${formatResolved(resolved.args[0], references)}.${resolved.args[1]}`
    : getSourceText(resolved);
}

function getConstantQuantity(quantity: Quantity): number | undefined {
  return typeof quantity === "number" ? quantity : getConstantNumber(quantity.expression);
}

/** Returns the value of `expression` if it is a number, or a variable that is one. */
export function getConstantNumber({ ast, references }: Expression): number | undefined {
  return getNumberLiteral(resolveReference(ast, references));
}

function getNumberLiteral({ op, args }: ASTNode): number | undefined {
  return op === "value" && (typeof args === "number" || typeof args === "bigint") ? Number(args) : undefined;
}
