import { describe, expect, it } from "vitest";
import { HOUR } from "../helpers.ts";
import { by, DAY, type Fixture } from "./fixture.ts";

export function describePruning(createFixture: () => Promise<Fixture>): void {
  describe("pruning", () => {
    it.each(["!(args.id in facts.flagged)", "!has(facts.flagged.a)", "facts.flagged.all(id, id != args.id)"])(
      "does not make %s true by removing a fact",
      async (that) => {
        const fixture = await createFixture();
        const tools = { flag: { remember: { as: "flagged", key: "args.id" } }, pay: { require: [{ that }] } };
        await fixture.runCall(tools, "flag", { id: "a" });
        fixture.now += HOUR;
        await fixture.runCall(tools, "flag", { id: "b" });
        await fixture.pruneAll();
        expect(await fixture.runCall(tools, "pay", { id: "a" })).toBe("require");
        expect(await fixture.runCall(tools, "pay", { id: "a" }, { conversation: "c2" })).toBe("allow");
      },
    );

    it("releases the idempotency key of an unanswered approval, and not a resume key", async () => {
      const fixture = await createFixture();
      const guard = fixture.createGuard({ pay: { needs_approval: true } });
      const keyed = { tool: "pay", args: {}, idempotencyKey: "k1" };
      const resumed = { tool: "pay", args: {}, resumeKey: "r1" };
      await guard.preCheck(keyed);
      await guard.preCheck(resumed);
      await fixture.admin.reject((await fixture.admin.approvals()).map(({ id }) => id).sort()[1] ?? "", {
        by,
      });
      fixture.now += DAY;
      await fixture.pruneAll();
      expect(await fixture.admin.approvals({ status: "all" })).toEqual([]);

      expect(await guard.preCheck(keyed)).toMatchObject({ verdict: "block", rule: "needs_approval" });
      expect(await guard.preCheck(keyed)).toMatchObject({ verdict: "ask" });
      for (const each of [guard, guard, fixture.createGuard({ pay: {} })]) {
        expect(await each.preCheck(resumed)).toMatchObject({ verdict: "block", rule: "needs_approval" });
      }
    });

    it("does not resume a paused call without its reviewer's edit", async () => {
      const fixture = await createFixture();
      const guard = fixture.createGuard({ pay: { needs_approval: true } });
      const call = { tool: "pay", args: { amount: 400 }, resumeKey: "r1" };
      const { id = "" } = (await guard.hold(call)) ?? {};
      await fixture.admin.approve(id, { by, args: { amount: 150 } });
      const permit = await guard.preCheck(call);
      expect(permit).toMatchObject({ verdict: "allow", args: { amount: 150 } });
      if (permit.verdict === "allow") await guard.postCheck(permit, { paused: true });
      fixture.now += HOUR;
      await fixture.pruneAll();
      expect(await guard.preCheck(call)).toMatchObject({ verdict: "block", rule: "replay" });
    });
  });
}
