// Random policies, and random sequences of steps to run against them.

import type { KillScope } from "@checkrein/core";
import fc from "fast-check";
import { CONDITIONS } from "./rules.ts";
import {
  type Answer,
  type Caller,
  type HandlerBehavior,
  type HandlerPrelude,
  type LimitRule,
  type Mode,
  type ModelCall,
  type ModelPolicy,
  type Risk,
  type RuleMode,
  TOOL_RISKS,
  type ToolRules,
  TRANSITIONS,
} from "./types.ts";

export type CallStep = Pick<ModelCall, "tool" | "args"> & {
  key: "k1" | "k2" | "resume" | undefined;
  behavior: HandlerBehavior;
  prelude: HandlerPrelude | undefined;
  /** Given as soon as the call asks, after which the call is retried. Absent leaves it pending. */
  answer: Answer | undefined;
  repeatCount: number;
};

/** An `offset` counts back from the latest approval or call. */
export type Step =
  | ({ kind: "call" } & CallStep)
  | { kind: "retry"; offset: number; isApproval: boolean; behavior: HandlerBehavior }
  | { kind: "answer"; offset: number; answer: Answer }
  | { kind: "turn"; caller: Caller }
  | { kind: "switchGuard" }
  | { kind: "policy"; policy: ModelPolicy }
  | { kind: "mode"; mode: Mode }
  | { kind: "wait"; minutes: number }
  | { kind: "settle"; done: boolean }
  | { kind: "kill"; scope: KillScope; isInterrupted: boolean; isResumed: boolean }
  | { kind: "prune"; minutesAgo: number }
  | { kind: "evict" };

export interface Scenario {
  /** One for each of two guards. */
  policies: [ModelPolicy, ModelPolicy];
  steps: Step[];
  /** The clock is wrong by `minutes` during one step. */
  clockError: { stepIndex: number; minutes: number };
}

/** It passes the checks for a card number. */
export const PHONE_USER = "+4917655501006";

const oneOf = fc.constantFrom;

function weighted<Value>(...pairs: [weight: number, fc.Arbitrary<Value>][]): fc.Arbitrary<Value> {
  return fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));
}

/** Present once in `odds + 1`. */
function optional<Value>(arbitrary: fc.Arbitrary<Value>, odds = 2): fc.Arbitrary<Value | undefined> {
  return weighted<Value | undefined>([odds, fc.constant(undefined)], [1, arbitrary]);
}

const risk = oneOf<Risk>("low", "medium", "high");
const patterns = fc.subarray(["get_item", "send_*", "*_bill"]);
const amount = weighted<number>([15, oneOf(0, 0.1, 0.2, 0.3, 0.7)], [1, oneOf(-0.1)]);
const mode = weighted<Mode>([14, oneOf("block")], [4, oneOf("warn")], [2, oneOf("off")]);
const ruleMode = optional(oneOf<RuleMode>("warn", "warn", "block"));

const LIMITS = [
  { name: "spend", sum: "amount", by: "user" },
  { name: "each", sum: "amount", by: "args.id" },
  { name: "calls" },
];
const limit = fc
  .tuple(oneOf(...LIMITS), oneOf(0.3, 0.6, 1, 3), ruleMode)
  .map(([fields, max, mode]) => ({ ...fields, max, mode }));

const requirement = fc.record({ that: oneOf(...Object.keys(CONDITIONS)), mode: ruleMode });

const toolRules: fc.Arbitrary<ToolRules> = fc.record({
  risk: optional(risk),
  read_only: fc.boolean(),
  polls: optional(oneOf(true), 5),
  release_on_error: fc.boolean(),
  max_amount: optional(oneOf(0.2, 0.3), 4),
  require: optional(fc.array(requirement, { minLength: 1, maxLength: 2 })),
  limits: optional(fc.uniqueArray(limit, { selector: ({ name }) => name }), 1),
  labels: optional(oneOf(["tainted"]), 4),
  transition: optional(
    oneOf(...Object.keys(TRANSITIONS)).map((to) => ({ workflow: "order", key: "args.id", to })),
    4,
  ),
  needs_approval: optional(oneOf("amount > 0.2"), 1),
  failed_if: optional(oneOf('result == "error"')),
  withhold_if: optional(oneOf('result == "secret"')),
  remember: optional(oneOf({ as: "seen", key: "args.id" }), 1),
});

const grant = fc.record({
  user: optional(oneOf("*6", "b*", "*"), 1),
  channel: optional(oneOf("slack")),
  allow_tools: weighted<string[]>([2, oneOf(["*"])], [1, patterns]),
  deny_tools: optional(patterns),
  max_risk: optional(risk),
});

const loopCount = oneOf(0, 1, 2, 3);
const window = oneOf<LimitRule["per"]>("1h", "1h", "3h", undefined);

const policy: fc.Arbitrary<ModelPolicy> = fc
  .record({
    mode,
    agentMode: optional(oneOf<RuleMode>("warn", "block"), 4),
    deny_tools: optional(patterns, 8),
    max_risk: optional(risk, 8),
    exempt_tools: optional(patterns),
    grants: optional(fc.array(grant, { maxLength: 3 }), 6),
    loops: fc.record({
      no_progress: loopCount,
      failures: loopCount,
      repeats: loopCount,
      calls_per_turn: oneOf(0, 5, 20),
    }),
    tools: fc.record({
      get_item: toolRules,
      send_note: toolRules,
      pay_bill: weighted<ToolRules | undefined>([6, toolRules], [1, oneOf(undefined)]),
    }),
    // Within one policy, limits of one name must have the same window.
    windows: fc.record<Record<string, LimitRule["per"]>>({ spend: window, each: window, calls: window }),
  })
  .map(({ windows, tools, ...settings }) => {
    const applyWindows = (rules: ToolRules | undefined): ToolRules | undefined =>
      rules && { ...rules, limits: rules.limits?.map((each) => ({ ...each, per: windows[each.name] })) };
    return {
      ...settings,
      tools: Object.fromEntries(Object.entries(tools).map(([name, rules]) => [name, applyWindows(rules)])),
    };
  });

const behavior = weighted<HandlerBehavior>(
  [1, oneOf("ok")],
  [1, oneOf("secret", "error", "throws", "aborts")],
);
const answer = weighted<Answer>([2, oneOf("approve")], [1, oneOf("reject")], [2, amount]);
const offset = oneOf(0, 0, 1, 2);

const call = fc.record({
  kind: oneOf("call"),
  tool: oneOf(...Object.keys(TOOL_RISKS)),
  args: fc.record({ id: oneOf(1, 2), amount }),
  key: optional(oneOf("k1", "k2", "resume", "resume"), 1),
  behavior,
  prelude: optional(oneOf<HandlerPrelude>("pauses", "calls an inner guard"), 1),
  answer: optional(answer),
  repeatCount: weighted<number>([3, oneOf(1)], [1, oneOf(2, 4)]),
});

const caller = fc.record({
  user: oneOf(PHONE_USER, PHONE_USER, "ben", undefined),
  conversation: oneOf("c1", "c1", "c2", undefined),
  channel: oneOf("slack", "web", undefined),
});

const step = weighted<Step>(
  [30, call],
  [14, fc.record({ kind: oneOf("retry"), offset, isApproval: fc.boolean(), behavior })],
  [8, fc.record({ kind: oneOf("answer"), offset, answer })],
  [5, fc.record({ kind: oneOf("turn"), caller })],
  [5, fc.record({ kind: oneOf("switchGuard") })],
  [1, fc.record({ kind: oneOf("policy"), policy })],
  [3, fc.record({ kind: oneOf("mode"), mode })],
  [4, fc.record({ kind: oneOf("wait"), minutes: oneOf(8, 8, 28, 56, 64) })],
  [2, fc.record({ kind: oneOf("settle"), done: fc.boolean() })],
  [
    2,
    fc.record({
      kind: oneOf("kill"),
      scope: oneOf<KillScope>({ user: "ben" }, { user: PHONE_USER }, { tool: "send_note" }),
      isInterrupted: fc.boolean(),
      isResumed: oneOf(true, true, true, false),
    }),
  ],
  [3, fc.record({ kind: oneOf("prune"), minutesAgo: oneOf(0, 0, 30) })],
  [2, fc.record({ kind: oneOf("evict") })],
);

const MAX_STEP_COUNT = 80;

export const scenario: fc.Arbitrary<Scenario> = fc.record({
  policies: fc.tuple(policy, policy),
  steps: fc.array(step, { maxLength: MAX_STEP_COUNT, size: "max" }),
  clockError: fc.record({ stepIndex: fc.nat(MAX_STEP_COUNT / 2), minutes: oneOf(600_000, 600_000, -300) }),
});

const APPROVAL_POLICY: ModelPolicy = {
  mode: "block",
  loops: { no_progress: 0, failures: 0, repeats: 0, calls_per_turn: 0 },
  tools: { send_note: { needs_approval: "amount > 0.2" } },
};

/** An edit, a pause and the replay of a pruned result, which a short random run may not reach. */
export const RARE_STEPS_SCENARIO: Scenario = {
  policies: [APPROVAL_POLICY, { ...APPROVAL_POLICY }],
  steps: [
    {
      kind: "call",
      tool: "send_note",
      args: { id: 1, amount: 0.3 },
      key: "resume",
      behavior: "ok",
      prelude: "pauses",
      answer: 0.7,
      repeatCount: 1,
    },
    { kind: "wait", minutes: 8 },
    { kind: "prune", minutesAgo: 0 },
    { kind: "retry", offset: 0, isApproval: false, behavior: "ok" },
  ],
  clockError: { stepIndex: 0, minutes: 0 },
};
