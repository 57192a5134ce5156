// Presence tests: `has(x.field)`, `"field" in x`, `x.?field` and `x[?key]`.
import type { Budget } from "./budget.ts";
import type { Frame } from "./frame.ts";
import { getMember, getTypeName, isMap, isNumeric, listEntries, Optional } from "./values.ts";

/** A presence test met a value that is not a map. Reporting the field as absent would skip the rule. */
export class PresenceTestError extends TypeError {}

export interface PresenceTest {
  /** The source text of the tested value, for error messages. */
  operandSource: string;
  /** The tested value is `result`, or a member of it. */
  readsResult: boolean;
}

/** Returns the member, or `undefined` if it is absent. An empty optional has no members. */
export function findMember(operand: unknown, key: unknown, test: PresenceTest, frame: Frame): unknown {
  const container = operand instanceof Optional ? operand.value : operand;
  if (container === undefined) return undefined;
  if (isMap(container) || (Array.isArray(container) && isNumeric(key)))
    return getMember(container, key, frame);
  const allowsNonMap = test.readsResult && frame.bindings.allowsNonMapResult;
  if (allowsNonMap && !containsField(container, String(key), frame)) return undefined;
  throw new PresenceTestError(`${test.operandSource} has the type ${getTypeName(container)}, expected a map`);
}

/**
 * `"field" in operand`, where the operand may be a list of strings or a map. A list is taken for a
 * misplaced map if the rule also selects that field, or if the field occurs inside one of its items.
 */
export function testMembership(
  operand: unknown,
  field: string,
  test: PresenceTest & { isFieldSelected(): boolean },
  frame: Frame,
): boolean {
  if (Array.isArray(operand) && !test.isFieldSelected()) {
    frame.spendSteps(operand.length >> 1);
    if (operand.includes(field)) return true;
    if (!containsField(operand, field, frame)) return false;
  }
  return findMember(operand, field, test, frame) !== undefined;
}

/** True if `field` is a map key at any depth of `value`, including inside JSON that a string contains. */
function containsField(value: unknown, field: string, budget: Budget): boolean {
  budget.spendSteps(1);
  if (Array.isArray(value)) return value.some((item) => containsField(item, field, budget));
  if (isMap(value))
    return listEntries(value, budget).some(
      ([key, item]) => key === field || containsField(item, field, budget),
    );
  if (typeof value !== "string") return false;
  budget.spendOnScan(value.length);
  if (!value.includes(field)) return false;
  budget.spendSteps(value.length >> 2);
  for (const [, , key] of value.matchAll(SERIALIZED_KEY)) if (key === field) return true;
  return false;
}

/** A quoted key after `{` or `,`, as JSON, escaped JSON and Python's `repr` write it. */
const SERIALIZED_KEY = /[{,]\s*(\\*["'])([^"'\\]*)\1\s*:/g;
