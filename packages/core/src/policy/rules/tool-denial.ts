import { RISKS, type Risk } from "../../model/call.ts";
import type { Policy } from "../policy.ts";
import { exceedsRisk } from "../risk.ts";
import { type Block, createBlock, DO_NOT_RETRY } from "../violations.ts";
import type { RuleKind } from "./rule-kind.ts";

export interface DenialPlan {
  /** For each risk that the tool may have, what the global policy blocks it with. */
  forbidden: Record<Risk, Block | undefined>;
}

/** `deny_tools` and `max_risk`, less `exempt_tools`. */
export const toolDenial: RuleKind<DenialPlan> = {
  compile({ policy, tool }) {
    const [low, medium, high] = RISKS.map((risk) => Object.freeze(findDenial(policy, tool, risk)));
    return { forbidden: { low, medium, high } };
  },
  stage: "stateless",
  createCheck: ({ forbidden }) => forbidden.high && (({ risk }) => forbidden[risk]),
};

function findDenial(policy: Policy, tool: string, risk: Risk): Block | undefined {
  if (policy.isExempt(tool)) return undefined;
  if (policy.isDenied(tool)) {
    return createBlock(
      tool,
      "deny_tools",
      `The policy forbids it. ${DO_NOT_RETRY}`,
      policy.locate(["deny_tools"]),
    );
  }
  const maxRisk = policy.definition.max_risk ?? "high";
  if (!exceedsRisk(risk, maxRisk)) return undefined;
  const reason = `Its risk is ${risk}, and the policy allows ${maxRisk} at most. ${DO_NOT_RETRY}`;
  return createBlock(tool, "max_risk", reason, policy.locate(["max_risk"]));
}
