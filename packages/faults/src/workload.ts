import { type Call, type Policy, parsePolicy } from "@checkrein/core";
import { createSeededRandom } from "@checkrein/testing/store";

export const AGENT = "support";

/** A policy with its limits as numbers, which the audit can check without evaluating it. */
export interface PolicyVariant {
  cap: number;
  budget: number;
  text: string;
  policy: Policy;
}

function createPolicyVariant(cap: number, budget: number): PolicyVariant {
  const text = `version: 1
agents:
  ${AGENT}:
    declared_tools:
      ping: { read_only: true }
      refund:
        max_amount: ${cap}
        limits: [{ name: per-day, sum: amount, by: user, per: 24h, max: ${budget} }]
      ship: { transition: { workflow: order, key: args.order, to: shipped } }
      cancel: { transition: { workflow: order, key: args.order, to: cancelled } }
workflows:
  order: { initial: open, transitions: { open: [shipped, cancelled] } }
`;
  return { cap, budget, text, policy: parsePolicy(text) };
}

export const POLICY_VARIANTS = {
  usual: createPolicyVariant(100, 500),
  revised: createPolicyVariant(110, 500),
  strict: createPolicyVariant(40, 150),
};

export interface WorkloadCall extends Call<{ amount?: number; order?: number }> {
  user: string;
}

export const PING: WorkloadCall = { tool: "ping", args: {}, user: "monitor" };

/** Each user requests about twice their budget, and each order is moved about twice. */
const CALLS_PER_USER = 30;
const CALLS_PER_ORDER = 10;
const RECENT_CALL_COUNT = 40;

/** An infinite, deterministic sequence of calls. One in three is a repeat, which exposes lost state. */
export function* generateCalls(seed: number): Generator<WorkloadCall, never> {
  const random = createSeededRandom(seed);
  const randomInteger = (bound: number): number => Math.floor(random() * bound);
  const history: WorkloadCall[] = [];

  function createCall(index: number): WorkloadCall {
    const user = `user-${Math.floor(index / CALLS_PER_USER)}`;
    const kind = random();
    if (kind < 0.05) return { tool: "drop_table", args: {}, user };
    if (kind < 0.25) {
      const order = Math.floor(index / CALLS_PER_ORDER);
      return { tool: kind < 0.15 ? "ship" : "cancel", args: { order }, user };
    }
    const idempotencyKey = kind < 0.75 ? `key-${index}` : undefined;
    return { tool: "refund", args: { amount: 1 + randomInteger(120) }, user, idempotencyKey };
  }

  for (;;) {
    history.push(createCall(history.length));
    yield history.at(-1) as WorkloadCall;
    const lookbackCount = random() < 0.5 ? Math.min(RECENT_CALL_COUNT, history.length) : history.length;
    if (random() < 0.5) yield history.at(-1 - randomInteger(lookbackCount)) as WorkloadCall;
  }
}
