import { createBlock, DO_NOT_RETRY } from "../violations.ts";
import type { RuleKind } from "./rule-kind.ts";

export const killed: RuleKind = {
  stage: "precondition",
  createCheck:
    ({ tool }) =>
    (_, state) =>
      state.isKilled()
        ? createBlock(tool, "killed", `An operator has stopped it. ${DO_NOT_RETRY}`)
        : undefined,
};
