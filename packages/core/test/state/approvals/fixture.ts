import { createAdmin } from "../../../src/index.ts";
import { createFixture, getVerdict } from "../../fixture.ts";

export const CUSTOMER = { name: "customer", that: "approver.id == user" };
export const MANAGER = { name: "manager", when: "amount > 100", that: '"manager" in approver.roles' };
export const manager = (by) => ({ by, roles: ["manager"] });

/** One call of ana's that is pending approval. Its `admin` has no policy. */
export async function createPendingCall(rules = {}, args = { amount: 400 }, policy = {}) {
  const tools = { pay: { needs_approval: true, approvers: [CUSTOMER, MANAGER], ...rules } };
  const fixture = createFixture(tools, { policy });
  const admin = createAdmin({ store: fixture.store, now: () => fixture.clock.now });
  const call = { tool: "pay", args, user: "ana", conversation: "c1" };
  const { id } = await fixture.guard.preCheck(call);
  return {
    ...fixture,
    admin,
    id,
    approve: (answer) => admin.approve(id, answer),
    release: (guard = fixture.guard) => getVerdict(guard.preCheck(call, { approval: id })),
  };
}
