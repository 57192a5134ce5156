import type { StandardSchemaV1 } from "@standard-schema/spec";
import { getErrorMessage } from "../model/errors.ts";

type Issue = StandardSchemaV1.Issue;

/** The part of Standard Schema that a guard uses. zod, valibot and arktype all implement it. */
export interface Schema {
  readonly "~standard": Pick<StandardSchemaV1.Props, "validate">;
}

/** The issues in what a parser threw. */
export function getSchemaIssues(error: unknown): readonly Issue[] {
  const issues = (error as { issues?: unknown } | undefined)?.issues;
  return Array.isArray(issues) ? issues : [{ message: getErrorMessage(error) }];
}

export function describeIssues(issues: readonly Issue[]): string {
  const descriptions = issues.slice(0, 5).map(({ message, path = [] }) => {
    const name = path.map((step) => String(typeof step === "object" ? step.key : step)).join(".");
    return name ? `${name}: ${message}` : message;
  });
  return `Its arguments do not fit the tool (${descriptions.join("; ")}). Correct them and call it again.`;
}
