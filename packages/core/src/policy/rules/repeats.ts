import { createBlock } from "../violations.ts";
import type { RuleKind } from "./rule-kind.ts";

export const repeats: RuleKind = {
  stage: "stateful",
  createCheck({ tool, polls, loops }) {
    if (polls || loops.repeats === 0) return undefined;
    const reason = `The identical call has already run ${loops.repeats} times. Use what it returned, or try another way.`;
    return (_, state) =>
      state.getRunCount() < loops.repeats ? undefined : createBlock(tool, "repeats", reason);
  },
};
