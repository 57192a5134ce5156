// What a model may be told of a rule: only what follows from its own call, and never an expression's text.

import type { Expression } from "../expression/expression.ts";
import { MissingMemberError } from "../expression/missing-member.ts";
import type { RuleWarning } from "../model/call.ts";
import type { Bindings } from "./bindings.ts";
import type { Quantity } from "./rules/rule-kind.ts";

/** Where the data that some expressions read comes from. A constant counts as `call`. */
export type DataSource = "call" | "application" | "both";

const CHECK_ARGUMENTS = "Make sure that every argument is present and of the right type.";
const APPLICATION_DATA_MISSING =
  "The application did not supply data that it needs for this call. Tell the user that it failed.";
const ADVICE_BY_SOURCE: Record<DataSource, string> = {
  call: CHECK_ARGUMENTS,
  application: APPLICATION_DATA_MISSING,
  both: "A value that it reads, from the application or from the call, is missing or of the wrong type. If the call is right, tell the user that it failed.",
};

export function findDataSource(
  terms: readonly (Quantity | { expression: Expression } | undefined)[],
  { amountExpression }: Bindings,
): DataSource {
  const names = terms
    .flatMap((term) => (typeof term === "object" ? [...term.expression.variables] : []))
    .flatMap((name) => (name === "amount" ? [...(amountExpression?.variables ?? ["args"])] : name));
  if (names.every((name) => name === "args" || name === "tool")) return "call";
  return names.includes("args") ? "both" : "application";
}

/**
 * Says what would help with a rule that threw `error`. The rule's `advice` describes a condition that is
 * false, so it is shown only where it may say how to look a fact up.
 */
export function explainEvaluationError(error: unknown, source: DataSource, advice?: string): string {
  if (!(error instanceof MissingMemberError)) return ADVICE_BY_SOURCE[source];
  const { root, path, isFact } = error;
  if (isFact) {
    const note = advice ? ` Where it is not met, the rule says: ${advice}` : "";
    return `It needs a result that this conversation has not looked up. Look that up, and try again.${note}`;
  }
  if (root === "args")
    return path ? `The argument ${JSON.stringify(path.slice(1).join("."))} is missing.` : CHECK_ARGUMENTS;
  return root === undefined ? ADVICE_BY_SOURCE[source] : APPLICATION_DATA_MISSING;
}

/** An approval's own `reason` quotes the condition. */
export const NEEDS_APPROVAL = "It needs a person's approval.";

/** Starts the last sentence of the error for a reviewer who is not eligible. */
export const APPROVER_CONDITION_PREFIX = " The policy asks for: ";

/** Works on the text, because that is all that a gateway returns of the error. */
export function omitApproverCondition(answerError: string): string {
  return answerError.split(APPROVER_CONDITION_PREFIX, 1)[0] as string;
}

interface RuleReport {
  condition?: string;
  warnings?: RuleWarning[];
}

/** Removes the text of rules, which may name other tenants, from an event or an approval. */
export function omitConditions<Report extends RuleReport>(report: Report): Report {
  const { condition, ...rest } = report;
  // A truncated field is a string.
  if (Array.isArray(rest.warnings)) rest.warnings = rest.warnings.map(omitConditions);
  return rest as Report;
}
