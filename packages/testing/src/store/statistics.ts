import { type Admin, createAdmin, createGuard, definePolicy, type EventQuery } from "@checkrein/core";
import { Changes, type Store } from "@checkrein/core/store";
import { describe, expect, it, vi } from "vitest";
import { HOUR, START } from "./helpers.ts";

const STATISTICS = ["calls", "refused", "warned", "withheld"] as const;
const declared_tools = { pay: { max_amount: 100, needs_approval: "amount > 10" } };
const policy = definePolicy({
  version: 1,
  agents: { clerk: { declared_tools }, trainee: { mode: "warn", declared_tools } },
});

/** One call of each kind. The amount identifies the call. */
async function recordCalls(store: Store): Promise<Admin> {
  let time = START;
  const guard = createGuard({ policy, store, agent: "clerk", now: () => time });
  const trainee = createGuard({ policy, store, agent: "trainee", now: () => time });
  const admin = createAdmin({ store, now: () => time });
  const createCall = (amount: number): Parameters<typeof guard.preCheck>[0] => ({
    tool: "pay",
    args: { amount },
    idempotencyKey: `key-${amount}`,
  });
  async function rejectCall(amount: number): Promise<void> {
    await guard.preCheck(createCall(amount));
    for (const { id } of await admin.approvals()) await admin.reject(id, { by: "reviewer" });
  }

  await guard.run(createCall(1), () => "paid");
  await guard.preCheck(createCall(11));
  time += HOUR;
  await guard.run(createCall(101), () => "paid");
  await guard.observe(createCall(102), { result: "paid" });
  await rejectCall(12);
  await rejectCall(13);
  await guard.preCheck(createCall(13));
  await trainee.run(createCall(103), () => "paid");
  await guard.preCheck(createCall(14));
  return admin;
}

async function listAmounts(admin: Admin, query: EventQuery): Promise<number[]> {
  return (await admin.events(query)).map(({ args }) => (args as { amount: number }).amount);
}

export function describeStatistics(open: () => Promise<Store>): void {
  describe("statistics", () => {
    it("count an expired or rejected call as blocked once, and an observed or pending one never", async () => {
      const admin = await recordCalls(await open());
      expect(await admin.stats()).toMatchObject({ calls: 7, refused: 4, warned: 1, withheld: 1 });
      expect(await Promise.all(STATISTICS.map((statistic) => listAmounts(admin, { statistic })))).toEqual([
        [1, 11, 101, 102, 12, 13, 103],
        [11, 101, 12, 13],
        [103],
        [102],
      ]);
    });

    it("read only the approvals whose call has no verdict", async () => {
      const store = await open();
      const admin = await recordCalls(store);
      const readKeys: string[] = [];
      const transact = store.transact.bind(store);
      vi.spyOn(store, "transact").mockImplementation((decide, now) =>
        transact((tx) => {
          const get = (key: string): unknown => {
            readKeys.push(key);
            return tx.get(key);
          };
          return decide(new Changes(tx.now, { get, list: (prefix) => tx.list(prefix) }));
        }, now),
      );
      expect(await admin.stats()).toMatchObject({ refused: 4 });
      // Of the four approvals, only the call of 13 has resumed.
      expect(new Set(readKeys.filter((key) => key.startsWith("approval/"))).size).toBe(3);
    });

    it("omit a request that is pruned or outside their range", async () => {
      const admin = await recordCalls(await open());
      expect(await admin.stats({ until: START + HOUR })).toMatchObject({ calls: 2, refused: 1 });
      expect(await admin.stats({ agent: "trainee" })).toMatchObject({ refused: 0 });
      expect(await admin.stats({ since: START + HOUR })).toMatchObject({ refused: 3 });
      await admin.prune({ before: START + HOUR, by: "operator" });
      expect(await admin.stats()).toMatchObject({ refused: 3 });
    });

    it("select the events that each of their rows counts", async () => {
      const admin = await recordCalls(await open());
      const { byRule, byAgent, byHour } = await admin.stats();
      expect([byRule.length, byAgent.length, byHour.length]).toEqual([2, 2, 2]);
      for (const { rule, refused } of byRule)
        expect(await admin.events({ statistic: "refused", rule } as EventQuery), rule).toHaveLength(refused);
      for (const statistic of STATISTICS) {
        for (const { agent, ...counts } of byAgent)
          expect(await admin.events({ statistic, agent })).toHaveLength(counts[statistic]);
        for (const { hour, ...counts } of byHour)
          expect(await admin.events({ statistic, since: hour, until: hour + HOUR })).toHaveLength(
            counts[statistic],
          );
      }
    });

    it("page their events from either end, and combine with a search", async () => {
      const admin = await recordCalls(await open());
      const statistic = "refused";
      const [, second] = await admin.events({ statistic, limit: 2 });
      expect(await listAmounts(admin, { statistic, after: second?.cursor, limit: 1 })).toEqual([12]);
      expect(await listAmounts(admin, { statistic, before: second?.cursor })).toEqual([11]);
      expect(await listAmounts(admin, { statistic, newest: true, limit: 3 })).toEqual([101, 12, 13]);
      expect(await listAmounts(admin, { statistic, search: "12" })).toEqual([12]);
      expect(await admin.events({ cursor: second?.cursor })).toEqual([second]);
    });
  });
}
