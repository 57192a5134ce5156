// The tools, and the calls that a model would make to them.
import type { Guard, Outcome } from "@checkrein/core";

const ORDER_ID = "O-1001";

export function issueRefund({ order_id, amount }: { order_id: string; amount: number }): string {
  console.log(`  The bank refunds ${amount} on ${order_id}.`);
  return `Refunded ${amount}.`;
}

/** Both tenants have a user `alice`, a conversation `ticket-1` and an order O-1001. */
function runAsAlice(guard: Guard, tenant: string, call: () => Promise<Outcome>): Promise<Outcome> {
  return guard.turn({ tenant, user: "alice", conversation: "ticket-1", input: `Refund ${ORDER_ID}.` }, call);
}

export function lookUpOrder(guard: Guard, tenant: string): Promise<Outcome> {
  const call = { tool: "look_up_order", args: { order_id: ORDER_ID } };
  return runAsAlice(guard, tenant, () => guard.run(call, () => ({ total: 400 })));
}

export function requestRefund(guard: Guard, tenant: string): Promise<Outcome> {
  const call = { tool: "issue_refund", args: { order_id: ORDER_ID, amount: 400 } };
  return runAsAlice(guard, tenant, () => guard.run(call, issueRefund));
}
