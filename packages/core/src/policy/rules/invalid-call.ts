import type { RuleKind } from "./rule-kind.ts";

/** A call that is malformed, or whose `enrich` failed, cannot be evaluated. */
export const invalidCall: RuleKind = {
  stage: "precondition",
  createCheck:
    () =>
    (_, { fault }) =>
      fault?.rule === "invalid_call" || fault?.rule === "unavailable" ? fault : undefined,
};
