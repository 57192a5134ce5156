import {
  type Admin,
  type AuditEvent,
  createAdmin,
  createGuard,
  definePolicy,
  type Guard,
  type Outcome,
} from "@checkrein/core";
import type { Store } from "@checkrein/core/store";

export const BUDGET = 500;

const policy = definePolicy({
  version: 1,
  agents: {
    support: {
      declared_tools: {
        look_up: { read_only: true },
        refund: { limits: [{ name: "per-day", sum: "amount", by: "user", per: "24h", max: BUDGET }] },
        expedite: { transition: { workflow: "order", key: "args.id", to: "expedited" } },
        cancel: { transition: { workflow: "order", key: "args.id", to: "cancelled" } },
      },
    },
  },
  workflows: { order: { initial: "open", transitions: { open: ["expedited", "cancelled"] } } },
});

export interface RefundFixture {
  guard: Guard;
  admin: Admin;
  refund(
    amount: number,
    options?: { user?: string; key?: string; handler?: () => unknown },
  ): Promise<Outcome>;
}

/** A support agent with a daily budget for each user, and its operator. */
export function createRefundFixture(
  store: Store,
  now?: () => number,
  onEvent?: (event: AuditEvent) => void,
): RefundFixture {
  const guard = createGuard({ policy, store, now, onEvent });
  return {
    guard,
    admin: createAdmin({ store }),
    refund: (amount, { user = "alice", key, handler = () => "refunded" } = {}) =>
      guard.run({ tool: "refund", args: { amount }, user, conversation: "c1", idempotencyKey: key }, handler),
  };
}
