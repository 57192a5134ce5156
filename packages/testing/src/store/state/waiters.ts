import { describe, expect, it, vi } from "vitest";
import { by, type Fixture } from "./fixture.ts";

/** More than one poll reads in rotation, so that the log is followed. */
const WAITER_COUNT = 40;

export function describeWaiters(createFixture: () => Promise<Fixture>): void {
  describe("callers that wait for approval", () => {
    it("are each woken by their own approval, rejection, edit, kill or shutdown", async () => {
      const fixture = await createFixture();
      const { admin } = fixture;
      const guard = fixture.createGuard({ pay: { needs_approval: true } }, { approver: "queue" });
      const handler = vi.fn((args: object) => args);
      const outcomes = Array.from({ length: WAITER_COUNT }, (_, index) =>
        guard.run({ tool: "pay", args: { index }, user: `user-${index}` }, handler),
      );
      await vi.waitUntil(async () => (await admin.approvals()).length === WAITER_COUNT, 20_000);
      const ids = new Map((await admin.approvals()).map(({ id, args }) => [args.index, id]));

      await admin.approve(ids.get(0) ?? "", { by });
      await admin.reject(ids.get(1) ?? "", { by });
      await admin.approve(ids.get(2) ?? "", { by, args: { index: -2 } });
      await admin.kill({ user: "user-3", by });
      expect(await Promise.all(outcomes.slice(0, 4))).toMatchObject([
        { verdict: "allow" },
        { verdict: "block", rule: "needs_approval" },
        { verdict: "allow", result: { index: -2 } },
        { verdict: "block", rule: "killed" },
      ]);
      expect(await admin.approvals()).toHaveLength(WAITER_COUNT - 4);

      await guard.close();
      for (const outcome of await Promise.all(outcomes.slice(4))) expect(outcome.verdict).toBe("block");
      expect(handler).toHaveBeenCalledTimes(2);
    });
  });
}
