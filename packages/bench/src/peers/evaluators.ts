import { createMongoAbility } from "@casl/ability";
import { preparsePolicySet, statefulIsAuthorized } from "@cedar-policy/cedar-wasm/nodejs";
import { PolicyEngine } from "@microsoft/agent-governance-sdk";
import { AGENT, type Caps, type Refund } from "../workload.ts";

type Evaluator = (call: Refund) => boolean;

export function createCaslEvaluator(caps: Caps): Evaluator {
  const rules = Object.entries(caps).map(([action, cap]) => ({
    action,
    subject: "Call",
    conditions: { amount: { $gte: 0, $lte: cap } },
  }));
  const ability = createMongoAbility(rules, { detectSubjectType: () => "Call" });
  return ({ tool, args }) => ability.can(tool, args);
}

/** Cedar tries every policy of a set, so each tool has a set of its own, parsed in advance. */
export function createCedarEvaluator(caps: Caps): Evaluator {
  for (const [tool, cap] of Object.entries(caps)) {
    const condition = `context.amount >= 0 && context.amount <= ${cap}`;
    preparsePolicySet(tool, { staticPolicies: `permit(principal, action, resource) when { ${condition} };` });
  }
  return ({ tool, args }) => {
    const response = statefulIsAuthorized({
      preparsedPolicySetId: tool,
      principal: { type: "Agent", id: AGENT },
      action: { type: "Action", id: tool },
      resource: { type: "Order", id: args.order_id },
      context: { amount: args.amount },
      entities: [],
    });
    return response.type === "success" && response.response.decision === "allow";
  };
}

/** This engine also tries every rule, so each tool has an engine of its own. */
export function createMicrosoftEvaluator(caps: Caps): Evaluator {
  const engines = new Map<string, PolicyEngine>();
  for (const [tool, cap] of Object.entries(caps)) {
    const engine = new PolicyEngine();
    const condition = `amount >= 0 and amount <= ${cap}`;
    engine.loadPolicy({ name: tool, rules: [{ name: "cap", condition, ruleAction: "allow" }] });
    engines.set(tool, engine);
  }
  return ({ tool, args }) => engines.get(tool)?.evaluatePolicy(AGENT, args).allowed === true;
}
