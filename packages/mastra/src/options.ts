import type { ApprovalAnswer, Guard, Identity } from "@checkrein/core";
import { IDENTITY_FIELDS, requireGuard, requireKnownOptions } from "@checkrein/core/internal";
import type { RequestContext } from "@mastra/core/request-context";
import { verifyCompatibility } from "./compat.ts";

/** An identity field overrides the value from the run's `requestContext` and `memory`. */
export interface GovernOptions extends Identity {
  /** Who approved or declined a call, from the `requestContext` of the run that resumes it. */
  reviewer?(requestContext: RequestContext): Pick<ApprovalAnswer, "by" | "roles"> | undefined;
  /** The names of tools that run unchecked, because a provider or a client executes them. */
  acknowledge?: readonly string[];
}

export function verifySetup(functionName: string, guard: Guard, options: GovernOptions): void {
  requireGuard(guard);
  requireKnownOptions(functionName, options, [...IDENTITY_FIELDS, "reviewer", "acknowledge"]);
  verifyCompatibility();
}
