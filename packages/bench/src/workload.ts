import { writeFileSync } from "node:fs";
import { definePolicy, type Guard, type Policy, type PolicyDefinition } from "@checkrein/core";
import { unsafeUniformIntDistribution, xoroshiro128plus } from "pure-rand";
import { stringify } from "yaml";

export const AGENT = "support-assistant";
export const INPUT = "Please refund my order.";

type Agent = PolicyDefinition["agents"][string];
export type Rules = Agent["declared_tools"][string];
export type Loops = Agent["loops"];

/** Returns a deterministic generator of integers from `low` to `high`. */
export function createSeededRandom(seed = 1): (low: number, high: number) => number {
  const generator = xoroshiro128plus(seed);
  return (low, high) => unsafeUniformIntDistribution(low, high, generator);
}

/** For calls that come without a pause, and so share a turn. They are still counted. */
export const ONE_LONG_TURN: Loops = { calls_per_turn: 1e9 };

export function createDefinition(tools: Record<string, Rules>, loops?: Loops): PolicyDefinition {
  return { version: 1, agents: { [AGENT]: { declared_tools: tools, ...(loops && { loops }) } } };
}

export function createPolicy(tools: Record<string, Rules>, loops?: Loops): Policy {
  return definePolicy(createDefinition(tools, loops));
}

/** Writes a policy as YAML, and returns `path`. */
export function writePolicy(path: string, definition: PolicyDefinition): string {
  writeFileSync(path, stringify(definition, { aliasDuplicateObjects: false }));
  return path;
}

/** Each tool's maximum amount, by name. */
export type Caps = Record<string, number>;

export function createCaps(tools: number): Caps {
  const drawInteger = createSeededRandom();
  return Object.fromEntries(
    Array.from({ length: tools }, (_, n) => [`issue_refund_${n}`, drawInteger(100, 1000)]),
  );
}

export function createCapRules(caps: Caps, extraRules?: Rules): Record<string, Rules> {
  return Object.fromEntries(
    Object.entries(caps).map(([tool, cap]) => [tool, { max_amount: cap, ...extraRules }]),
  );
}

/** Each tool has its cap, and its own CEL rule that every generated refund satisfies. */
export function createCelRules(caps: Caps): Record<string, Rules> {
  const entries = Object.entries(caps).map(([tool, cap]) => [
    tool,
    { max_amount: cap, require: [{ that: `args.order_id != "${tool}"`, else: "Name an order." }] },
  ]);
  return Object.fromEntries(entries);
}

export interface Refund {
  tool: string;
  args: { order_id: string; amount: number };
  user: string;
  /** Whether the call is allowed. */
  expected: boolean;
}

/** Calls spread evenly over the tools, of which 30% are over their cap. */
export function createRefunds(caps: Caps, length = 4096): Refund[] {
  const drawInteger = createSeededRandom(2);
  const tools = Object.entries(caps);
  return Array.from({ length }, () => {
    const [tool, cap] = tools[drawInteger(0, tools.length - 1)] as [string, number];
    const expected = drawInteger(1, 100) > 30;
    const amount = expected ? drawInteger(1, cap) : cap + drawInteger(1, 5000);
    return {
      tool,
      args: { order_id: `O-${drawInteger(1000, 99_999)}`, amount },
      user: `user-${drawInteger(1, 100)}`,
      expected,
    };
  });
}

/** The handler of every tool. */
export function handleRefund({ order_id, amount }: Refund["args"]): object {
  return { order_id, refunded: amount };
}

/** Makes the call with `guard.run`, and returns whether it was allowed. */
export async function runCall(
  guard: Guard,
  { tool, args, user }: Omit<Refund, "expected">,
  conversation?: string,
): Promise<boolean> {
  const outcome = await guard.run({ tool, args, user, conversation, input: INPUT }, handleRefund);
  if (outcome.rule === "unavailable") throw new Error(outcome.reason);
  return outcome.verdict === "allow";
}

/** A daily budget for each user, which no run of the benchmark uses up. */
export const BUDGET = 1e12;
export const BUDGETED: Rules = {
  limits: [{ name: "per-day", sum: "amount", by: "user", per: "24h", max: BUDGET }],
};

/** Visits each of `total` numbers in a scattered order, as `serial` counts up. */
export function getScatteredIndex(serial: number, total: number): number {
  return (serial * 7919) % total;
}
