import { type Block, createBlock, DO_NOT_RETRY } from "../violations.ts";
import type { RuleKind } from "./rule-kind.ts";

export const declaredTools: RuleKind<{ undeclared: Block | undefined }> = {
  compile({ policy, agent, tool, isDeclared }) {
    if (isDeclared) return { undeclared: undefined };
    const [reason, path] = policy.agents.includes(agent)
      ? [`It is not among the tools declared for ${agent}.`, ["agents", agent, "declared_tools"]]
      : [`The policy has no agent "${agent}".`, ["agents"]];
    const block = createBlock(tool, "declared_tools", `${reason} ${DO_NOT_RETRY}`, policy.locate(path));
    return { undeclared: Object.freeze(block) };
  },
  stage: "stateless",
  createCheck: ({ undeclared }) => undeclared && (() => undeclared),
};
