import { createAdmin, createGuard, definePolicy } from "@checkrein/core";
import type { Store } from "@checkrein/core/store";
import { describe, expect, it, vi } from "vitest";
import { HOUR, times } from "./helpers.ts";
import { BUDGET, createRefundFixture, type RefundFixture } from "./refunds.ts";

const operator = { by: "operator", note: "a test" };

function throwTimeout(): never {
  throw new Error("timed out");
}

/** `open` returns two stores on the same data, or one store twice if it cannot be shared. */
export function describeGoverned(open: () => Promise<[Store, Store]>): void {
  async function createFixtures(now?: () => number): Promise<[RefundFixture, RefundFixture]> {
    const [first, second] = await open();
    return [createRefundFixture(first, now), createRefundFixture(second, now)];
  }

  describe("under a guard", () => {
    it("enforces a budget against concurrent calls", async () => {
      const fixtures = await createFixtures();
      const handler = vi.fn();
      const outcomes = await Promise.all(
        fixtures.flatMap((fixture) => times(50, () => fixture.refund(7, { handler }))),
      );
      expect(handler).toHaveBeenCalledTimes(71);
      expect(outcomes.filter(({ rule }) => rule === "limits")).toHaveLength(29);
      expect(await fixtures[0].admin.budgets()).toMatchObject([
        { limit: "per-day", used: "497", max: "500" },
      ]);
      expect(await fixtures[0].admin.verify()).toMatchObject({ ok: true, events: 71 * 2 + 29 });
      expect(await fixtures[1].admin.stats()).toMatchObject({ calls: 100, refused: 29 });
    });

    it("counts each rule's blocks and warnings, and selects exactly those events", async () => {
      const [store] = await open();
      const require = [
        { name: "a,b%", that: "amount < 10", mode: "warn" as const },
        { name: "a", that: "amount < 20", mode: "warn" as const },
        { name: 'it\'s "small"', that: "amount < 30" },
      ];
      const policy = definePolicy({
        version: 1,
        agents: { clerk: { declared_tools: { pay: { require } } } },
      });
      const guard = createGuard({ policy, store });
      for (const amount of [5, 15, 25, 35])
        await guard.run({ tool: "pay", args: { amount, note: "late" } }, () => "paid");

      const admin = createAdmin({ store });
      const { byWarning, byRuleName } = await admin.stats();
      const call = { agent: "clerk", tool: "pay" };
      expect(byRuleName).toEqual([{ ...call, ruleName: 'it\'s "small"', refused: 1 }]);
      expect(byWarning).toEqual([
        { ...call, warning: "a,b%", calls: 3, allowed: 2 },
        { ...call, warning: "a", calls: 2, allowed: 1 },
      ]);
      for (const { calls, allowed, ...filter } of byWarning) {
        expect(await admin.events(filter)).toHaveLength(calls);
        expect(await admin.events({ ...filter, verdict: "allow", search: "late" })).toHaveLength(allowed);
      }
      expect(await admin.events({ ruleName: 'it\'s "small"' })).toMatchObject([{ values: { amount: 35 } }]);
      expect(await admin.verify()).toMatchObject({ ok: true });
    });

    it("commits a call's charge and first event before its handler starts", async () => {
      const [fixture, other] = await createFixtures();
      const handler = (): Promise<unknown> => Promise.all([other.admin.events(), other.admin.budgets()]);
      const { result } = await fixture.refund(7, { handler });
      expect(result).toMatchObject([[{ type: "before" }], [{ used: "7" }]]);
    });

    it("rolls back a decision that requests paths, so that its call is charged and recorded once", async () => {
      const [store] = await open();
      const write = {
        require: [{ that: 'within(args.path, "/srv/docs")' }],
        limits: [{ name: "writes", max: 5 }],
      };
      const policy = definePolicy({ version: 1, agents: { editor: { declared_tools: { write } } } });
      const guard = createGuard({ policy, store });
      const handler = vi.fn();
      await Promise.all(
        times(8, (index) => guard.run({ tool: "write", args: { path: `/srv/docs/${index}` } }, handler)),
      );
      expect(handler).toHaveBeenCalledTimes(5);
      expect(await createAdmin({ store }).verify()).toMatchObject({ ok: true, events: 5 * 2 + 3 });
    });

    it("runs one of many concurrent transitions on a key", async () => {
      const fixtures = await createFixtures();
      const executedTools: string[] = [];
      const tools = times(10, (index) => (index % 2 ? "expedite" : "cancel"));
      await Promise.all(
        fixtures.flatMap(({ guard }) =>
          tools.map((tool) => guard.run({ tool, args: { id: 1 } }, () => executedTools.push(tool))),
        ),
      );
      expect(executedTools).toHaveLength(1);
      const state = executedTools[0] === "cancel" ? "cancelled" : "expedited";
      expect(await fixtures[1].admin.workflow("order", 1)).toMatchObject({ state, history: [{ to: state }] });
    });

    it("runs and charges a keyed call once, however it is retried", async () => {
      const fixtures = await createFixtures();
      const handler = vi.fn(() => ({ receipt: 1 }));
      await Promise.all(
        fixtures.flatMap((fixture) => times(10, () => fixture.refund(7, { key: "k", handler }))),
      );
      const retry = await fixtures[1].refund(7, { key: "k", handler });
      expect(retry).toMatchObject({ verdict: "allow", replayed: true, result: { receipt: 1 } });
      expect((await fixtures[0].refund(8, { key: "k", handler })).verdict).toBe("block");
      expect(handler).toHaveBeenCalledTimes(1);
      expect(await fixtures[0].admin.budgets()).toMatchObject([{ used: "7" }]);
    });

    it("applies a kill switch to the next call of every writer, and records who set it", async () => {
      const [fixture, { admin }] = await createFixtures();
      expect((await fixture.refund(1)).verdict).toBe("allow");
      await admin.kill({ user: "alice", ...operator });
      expect(await fixture.refund(1)).toMatchObject({ verdict: "block", rule: "killed" });
      expect((await fixture.refund(1, { user: "bob" })).verdict).toBe("allow");
      expect(await fixture.admin.killSwitches()).toMatchObject([{ user: "alice", ...operator }]);
      await admin.resume({ user: "alice", ...operator });
      expect((await fixture.refund(1)).verdict).toBe("allow");
      expect(await admin.events({ type: "admin" })).toMatchObject([operator, operator]);
    });

    it.each([
      { done: true, next: "block" },
      { done: false, next: "allow" },
    ])("lists a failed call with its charge, and settles it as done: $done", async ({ done, next }) => {
      const [fixture, { admin }] = await createFixtures();
      await fixture.refund(BUDGET, { handler: throwTimeout });
      const unsettled = await admin.unsettled();
      expect(unsettled).toMatchObject([{ status: "failed", charges: [{ limit: "per-day", amount: "500" }] }]);
      await admin.settle(unsettled[0]?.id as string, { done, ...operator });
      expect(await admin.unsettled()).toEqual([]);
      expect((await fixture.refund(1)).verdict).toBe(next);
    });

    it("follows the log with a cursor and misses no event during concurrent calls", async () => {
      const fixtures = await createFixtures();
      const work = fixtures.map(async (fixture) => {
        for (let round = 0; round < 10; round++)
          await Promise.all(times(5, (n) => fixture.refund(1, { user: `u${n}` })));
      });
      const hashes: string[] = [];
      let after: string | undefined;
      await vi.waitUntil(
        async () => {
          const page = await fixtures[0].admin.events({ after, limit: 30 });
          hashes.push(...page.map(({ hash }) => hash));
          after = page.at(-1)?.cursor ?? after;
          return hashes.length >= 200;
        },
        { interval: 1, timeout: 40_000 },
      );
      await Promise.all(work);
      expect(hashes.sort()).toEqual((await fixtures[0].admin.events()).map(({ hash }) => hash).sort());
    });

    it("still verifies after pruning, and keeps the charges that count", async () => {
      let now = Date.now() - 3 * HOUR;
      const fixtures = await createFixtures(() => now);
      const { admin } = fixtures[0];
      for (const fixture of fixtures) await fixture.refund(200);
      const { checkpoint } = await admin.verify();
      now += 2 * HOUR;
      await fixtures[0].refund(100);

      expect(await admin.prune({ before: now - HOUR, ...operator })).toMatchObject({ events: 4 });
      expect(await admin.verify(checkpoint)).toMatchObject({ ok: true });
      expect(await admin.events({ tool: "refund" })).toHaveLength(2);
      expect(await fixtures[1].refund(1)).toMatchObject({ verdict: "block", rule: "limits" });
      expect(await admin.verify()).toMatchObject({ ok: true });
    });

    it("finds no call and no approval under an invalid id", async () => {
      const [{ admin }] = await createFixtures();
      for (const id of ["a\0b", "\ud800", "x".repeat(5000)]) {
        await expect(admin.settle(id, { done: true, ...operator })).rejects.toMatchObject({
          code: "not_found",
        });
        expect(await admin.approval(id)).toBeUndefined();
      }
    });

    it("records a prune that was interrupted", async () => {
      const now = Date.now();
      const [store] = await open();
      const { admin, refund } = createRefundFixture(store, () => now - HOUR);
      await refund(1);
      const prune = store.prune.bind(store);
      store.prune = (before) => prune(before).then(() => Promise.reject(new Error("Interrupted.")));

      await expect(admin.prune({ before: now + HOUR, ...operator })).rejects.toThrow("Interrupted.");
      const remaining = await admin.events();
      expect(remaining).toMatchObject([
        { action: "prune", ...operator, data: { before: remaining[0]?.time } },
      ]);
      expect(await admin.verify()).toMatchObject({ ok: true });
    });
  });
}
