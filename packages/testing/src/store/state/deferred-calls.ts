import { describe, expect, it } from "vitest";
import { times } from "../helpers.ts";
import { by, DAY, type Fixture } from "./fixture.ts";

export function describeDeferredCalls(createFixture: () => Promise<Fixture>): void {
  const tools = { pay: { needs_approval: true, approval_timeout: "36h" } };
  const createCall = (index: number) => ({ tool: "pay", args: { index }, user: "ana", conversation: "c1" });

  describe("deferred calls", () => {
    it("join one approval each, and run once among concurrent workers and retries", async () => {
      const fixture = await createFixture();
      const { admin } = fixture;
      const ran: number[] = [];
      const pay = ({ index }: { index: number }): string => `paid ${ran.push(index) && index}`;
      const createGuard = () => fixture.createGuard(tools, { approver: "defer" });
      const retryAll = () => Promise.all(times(18, (index) => createGuard().run(createCall(index % 6), pay)));

      await retryAll();
      const pending = await admin.approvals();
      expect([pending.length, ran]).toEqual([6, []]);
      fixture.now += DAY;
      await fixture.pruneAll();
      for (const { id } of pending) await admin.approve(id, { by });
      await Promise.all([
        ...times(3, () => createGuard().runApprovedCalls({ handlers: { pay } })),
        retryAll(),
      ]);

      expect((await retryAll()).map(({ result }) => result)).toEqual(
        times(18, (index) => `paid ${index % 6}`),
      );
      expect(ran.sort()).toEqual([0, 1, 2, 3, 4, 5]);
    });

    it("do not run again after their approval and result are pruned", async () => {
      const fixture = await createFixture();
      const guard = fixture.createGuard(tools, { approver: "defer" });
      await guard.run(createCall(0), () => "first");
      await fixture.admin.approve((await fixture.admin.approvals())[0]?.id ?? "", { by });
      await guard.runApprovedCalls({ handlers: { pay: () => "paid" } });
      fixture.now += DAY;
      await fixture.pruneAll();
      expect(await guard.run(createCall(0), () => "again")).toMatchObject({
        verdict: "withhold",
        rule: "replay",
      });
      expect(await fixture.admin.approvals()).toEqual([]);
    });
  });
}
