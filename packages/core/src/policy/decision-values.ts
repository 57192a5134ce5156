// The values behind a decision, for reviewers and operators. They are read only once a rule has a verdict.
import type { Expression } from "../expression/expression.ts";
import { listOperands } from "../expression/operands.ts";
import type { DecisionValues, Violation } from "../model/call.ts";
import type { Json } from "../util/json.ts";
import { copyWith } from "../util/records.ts";
import type { Bindings } from "./bindings.ts";
import type { Quantity } from "./rules/rule-kind.ts";

const MAX_VALUE_COUNT = 12;
const MAX_CONDITION_LENGTH = 1000;

export interface ValueReader {
  /** Returns the redacted and truncated value of `expression`, or `undefined` if it has none. */
  readLoggedValue(expression: Expression, bindings: Bindings): Json | undefined;
}

/** Adds the text of `condition`, and the values of its operands. */
export function addConditionValues<Result extends Violation>(
  violation: Result,
  condition: Expression,
  bindings: Bindings,
): Result {
  if (!bindings.valueReader) return violation;
  const values = readConditionValues([condition], bindings);
  return { ...violation, condition: condition.source.slice(0, MAX_CONDITION_LENGTH), values };
}

export function readConditionValues(
  conditions: readonly Expression[],
  bindings: Bindings,
): DecisionValues | undefined {
  return readValues(
    conditions.flatMap((condition) => listLabelledOperands(condition, bindings)),
    bindings,
  );
}

/** Adds each of `quantities` under its key, followed by the operands of those that are computed. */
export function addQuantityValues<Result extends Violation>(
  violation: Result,
  quantities: Record<string, Quantity | { expression: Expression } | undefined>,
  bindings: Bindings,
): Result {
  if (!bindings.valueReader) return violation;
  const terms: Term[] = [];
  const operands: Term[] = [];
  for (const label in quantities) {
    const quantity = quantities[label];
    const term = typeof quantity === "object" ? quantity.expression : quantity;
    if (term !== undefined) terms.push([label, term]);
    if (typeof term === "object")
      operands.push(...listLabelledOperands(term, bindings).filter(([, each]) => !isSamePath(each, term)));
  }
  return copyWith(violation, { values: readValues(terms.concat(operands), bindings) });
}

type Term = [label: string, term: number | Expression];

function listLabelledOperands(
  expression: Expression,
  { amountExpression }: Bindings,
): [string, Expression][] {
  const isAmountComputed =
    amountExpression && !amountExpression.plainPath && expression.variables.has("amount");
  const operands = [...listOperands(expression), ...(isAmountComputed ? listOperands(amountExpression) : [])];
  return operands.map((operand) => [operand.source, operand]);
}

/** A quantity that is one path has its value under its own label already. */
function isSamePath(operand: Expression, quantity: Expression): boolean {
  return operand.source === quantity.source.trim();
}

function readValues(terms: readonly Term[], bindings: Bindings): DecisionValues | undefined {
  const values = new Map<string, Json>();
  for (const [label, term] of terms) {
    if (values.size >= MAX_VALUE_COUNT || values.has(label)) continue;
    const value = typeof term === "number" ? term : bindings.valueReader?.readLoggedValue(term, bindings);
    if (value !== undefined) values.set(label, value);
  }
  return values.size > 0 ? Object.fromEntries(values) : undefined;
}
