import { revokeCredential, scheduleRevocationExpiry } from "@checkrein/core/internal/engine";
import { describe, expect, it } from "vitest";
import { by, DAY, type Fixture } from "./fixture.ts";

export function describeApprovalStages(createFixture: () => Promise<Fixture>): void {
  const approvers = [
    { name: "customer", that: "approver.id == user" },
    { name: "manager", when: "amount > 100", that: '"manager" in approver.roles' },
  ];
  const tools = { pay: { needs_approval: true, approvers } };
  const call = { tool: "pay", args: { amount: 400 }, user: "ana", resumeKey: "r1" };
  const roles = ["manager"];

  describe("approval stages", () => {
    it("count one person once, and lose retracted and revoked answers until release", async () => {
      const fixture = await createFixture();
      const { admin, store } = fixture;
      const guard = fixture.createGuard(tools);
      const id = (await guard.hold(call))?.id ?? "";
      expect(await admin.approve(id, { by: "ana", roles })).toMatchObject({ status: "pending" });
      expect(await admin.approve(id, { by: "m1", roles })).toMatchObject({ status: "approved" });
      expect(await admin.retract(id, { by: "m1" })).toMatchObject({ status: "pending" });

      await admin.approve(id, { by: "m2", roles, credential: "key-2" });
      await store.transact((tx) => revokeCredential(tx, "key-2"));
      expect(await admin.approvals()).toMatchObject([{ id, answers: [{ by: "ana" }] }]);
      expect(await guard.preCheck(call)).toMatchObject({ verdict: "ask" });

      await admin.approve(id, { by: "m3", roles });
      expect(await guard.run(call, () => "paid")).toMatchObject({ result: "paid" });
    });

    it("keep a revocation until the approvals that it covers have expired", async () => {
      const fixture = await createFixture();
      const { admin, store } = fixture;
      // A revocation has the store's clock.
      fixture.now = await store.transact((tx) => tx.now);
      const guard = fixture.createGuard({ pay: { needs_approval: true, approval_timeout: "10d" } });
      await admin.approve((await guard.hold(call))?.id ?? "", { by, credential: "key-1" });
      await store.transact((tx) => revokeCredential(tx, "key-1"));
      await scheduleRevocationExpiry(store, "key-1");
      fixture.now += 9 * DAY;
      await fixture.pruneAll();
      expect(await guard.preCheck(call)).toMatchObject({ verdict: "ask" });
    });
  });
}
