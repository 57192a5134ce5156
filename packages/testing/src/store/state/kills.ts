import { type Call, createAdmin } from "@checkrein/core";
import type { Store } from "@checkrein/core/store";
import { describe, expect, it } from "vitest";
import { times } from "../helpers.ts";
import { by, type Fixture } from "./fixture.ts";

export function describeKills(createFixture: () => Promise<Fixture>): void {
  const tools = { pay: { needs_approval: true }, send: { needs_approval: true } };
  const createCall = (index: number, tool = "pay"): Call => ({
    tool,
    args: {},
    user: `user-${index}`,
    resumeKey: `${tool}-${index}`,
  });

  describe("a kill switch", () => {
    it("voids 8,000 pending approvals", { timeout: 300_000 }, async () => {
      const fixture = await createFixture();
      const { admin } = fixture;
      const guard = fixture.createGuard(tools);
      for (let first = 0; first < 8000; first += 200) {
        await Promise.all(times(200, (index) => guard.hold(createCall(first + index))));
      }
      const pending = await admin.approvals();
      expect(pending).toHaveLength(8000);
      await admin.approve(pending[0]?.id ?? "", { by });
      await admin.kill({ by });
      await admin.resume({ by });
      expect([await admin.approvals(), await admin.approvals({ status: "approved" })]).toEqual([[], []]);
      expect(await admin.events({ type: "approval", newest: true, limit: 8000 })).toMatchObject(
        times(8000, () => ({ action: "voided" })),
      );
      expect(await guard.preCheck(createCall(0))).toMatchObject({ verdict: "block" });
    });

    it("voids the approvals that it covers with its first transaction alone", async () => {
      const fixture = await createFixture();
      const { store, admin } = fixture;
      const guard = fixture.createGuard(tools);
      const calls = [createCall(1), createCall(2), createCall(1, "send")];
      const [approved = "", pending = "", uncovered] = (
        await Promise.all(calls.map((call) => guard.hold(call)))
      ).map((held) => held?.id);
      await admin.approve(approved, { by });

      // These admins find no approval to write to, as if each had been interrupted before it did.
      const emptyStore = { transact: store.transact.bind(store), list: async () => [] } as unknown as Store;
      const interrupted = createAdmin({ store: emptyStore, now: () => fixture.now });
      await interrupted.kill({ tool: "pay", by });
      await interrupted.resume({ tool: "pay", by });

      expect(await admin.approvals()).toMatchObject([{ id: uncovered }]);
      await expect(admin.approve(pending, { by })).rejects.toMatchObject({ code: "conflict" });
      expect(await guard.preCheck(createCall(1))).toMatchObject({
        verdict: "block",
        reason: expect.stringContaining("kill switch voided"),
      });
      const { id = "" } = (await guard.hold(createCall(3))) ?? {};
      await admin.approve(id, { by });
      expect(await guard.preCheck(createCall(3))).toMatchObject({ verdict: "allow" });
    });
  });
}
