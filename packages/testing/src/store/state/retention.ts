import {
  type Call,
  createGuard,
  definePolicy,
  type Guard,
  type Permit,
  type PolicyDefinition,
} from "@checkrein/core";
import { describe, expect, it, vi } from "vitest";
import { HOUR } from "../helpers.ts";
import { by, DAY, type Fixture } from "./fixture.ts";

const TOOLS = {
  pay: {},
  review: { needs_approval: true },
  read: { labels: ["untrusted"], remember: { as: "seen", key: "args.id" } },
  send: { require: [{ that: '!("untrusted" in labels)' }] },
  daily: { limits: [{ name: "daily", by: "user", per: "1d", max: 1 }] },
  once: { limits: [{ name: "once", by: "user", max: 1 }] },
  chat: { limits: [{ name: "chat", by: "conversation", max: 1 }] },
  card: { redact: ["card_number" as const] },
  move: { transition: { workflow: "order", key: "args.id", to: "shipped" } },
};
const WORKFLOWS = { order: { initial: "open", transitions: { open: ["shipped"] } } };
const ALL_PERIODS = { keys: "7d", conversations: "7d", totals: "7d", unsettled_calls: "7d" };

function createRetentionGuard(
  fixture: Fixture,
  retention?: PolicyDefinition["retention"],
  approver?: "defer",
): Guard {
  const agents = { clerk: { declared_tools: TOOLS } };
  const policy = definePolicy({ version: 1, retention, agents, workflows: WORKFLOWS });
  return createGuard({ policy, store: fixture.store, approver, now: () => fixture.now, onEvent: () => {} });
}

const createCall = (tool: string, fields: Partial<Call> = {}): Call => ({
  tool,
  args: { id: "a" },
  user: "ana",
  conversation: "c1",
  ...fields,
});

const startCall = async (guard: Guard, call: Call): Promise<Permit> => (await guard.preCheck(call)) as Permit;

async function pruneAfter(fixture: Fixture, elapsedMs: number): Promise<void> {
  fixture.now += elapsedMs;
  await fixture.pruneAll();
}

export function describeRetention(createFixture: () => Promise<Fixture>): void {
  describe("retention", () => {
    it.each([{ idempotencyKey: "k1" }, { resumeKey: "r1" }, { resumeKey: "r1", tenant: "acme" }])(
      "keeps the used key of %j for the policy's period, and for ever without one",
      async (key) => {
        for (const [retention, runCount] of [
          [{ keys: "7d" }, 2],
          [{ conversations: "7d" }, 1],
          [undefined, 1],
        ] as const) {
          const fixture = await createFixture();
          const guard = createRetentionGuard(fixture, retention);
          const handler = vi.fn();
          await guard.run(createCall("pay", key), handler);
          await pruneAfter(fixture, 7 * DAY);
          await guard.run(createCall("pay", key), handler);
          expect(handler).toHaveBeenCalledTimes(1);
          await pruneAfter(fixture, HOUR);
          await guard.run(createCall("pay", key), handler);
          expect(handler).toHaveBeenCalledTimes(runCount);
        }
      },
    );

    it.each([
      { name: "paused", completion: { paused: true } },
      { name: "running", completion: undefined },
    ])("blocks a resume without a tenant while the tenant's call is $name", async ({ completion }) => {
      const fixture = await createFixture();
      const guard = createRetentionGuard(fixture, { keys: "7d" });
      const call = createCall("pay", { resumeKey: "r1" });
      const permit = await startCall(guard, { ...call, tenant: "acme" });
      if (completion) await guard.postCheck(permit, completion);
      // Another tenant's call under the same key finishes first.
      await guard.run({ ...call, tenant: "globex" }, () => "paid");
      await pruneAfter(fixture, 30 * DAY);
      expect(await guard.run(call, () => "paid")).toMatchObject({ verdict: "block", rule: "invalid_call" });

      if (completion) await guard.run({ ...call, tenant: "acme" }, () => "paid");
      else await guard.postCheck(permit, { result: "paid" });
      await pruneAfter(fixture, 7 * DAY);
      expect(await guard.run(call, () => "paid")).toMatchObject({ verdict: "block", rule: "invalid_call" });
      await pruneAfter(fixture, HOUR);
      expect(await guard.run(call, () => "paid")).toMatchObject({ result: "paid" });
    });

    it.each([{ result: "paid" }, { error: "No connection.", notStarted: true }])(
      "blocks that resume after another call under the key without a tenant ends with %j",
      async (completion) => {
        const fixture = await createFixture();
        const guard = createRetentionGuard(fixture, { keys: "7d" });
        const call = createCall("pay", { resumeKey: "r1" });
        const other = await startCall(guard, { ...call, args: { id: "b" } });
        await guard.postCheck(await startCall(guard, { ...call, tenant: "acme" }), { paused: true });
        await guard.postCheck(other, completion);
        await pruneAfter(fixture, 30 * DAY);
        expect(await guard.run(call, () => "paid")).toMatchObject({ verdict: "block", rule: "invalid_call" });
      },
    );

    it("blocks that resume after an observed call without a tenant takes over the key", async () => {
      const fixture = await createFixture();
      const guard = createRetentionGuard(fixture, { keys: "7d" });
      const call = createCall("pay", { resumeKey: "r1" });
      const other = { ...call, tool: "review" };
      await guard.hold(other);
      await guard.postCheck(await startCall(guard, { ...call, tenant: "acme" }), { paused: true });
      await guard.observe(other, { result: "reviewed" });
      await pruneAfter(fixture, 30 * DAY);
      expect(await guard.run(call, () => "paid")).toMatchObject({ verdict: "block", rule: "invalid_call" });
    });

    it("keeps the policy of an approval for as long as the approval can be edited", async () => {
      const fixture = await createFixture();
      const guard = fixture.createGuard({ pay: { needs_approval: true, max_amount: 50 } });
      for (const resumeKey of ["r1", "r2"]) {
        const { id = "" } = (await guard.hold({ tool: "pay", args: { amount: 5 }, resumeKey })) ?? {};
        const [request] = await fixture.admin.events({ call: id });
        const hasSnapshot = async () =>
          fixture.store.transact((tx) => tx.get(`approval-policy:${request?.policy}`) !== undefined);
        await pruneAfter(fixture, HOUR / 6);
        await expect(fixture.admin.approve(id, { by, args: { amount: 60 } })).rejects.toThrow("would block");
        expect(await hasSnapshot()).toBe(true);
        await pruneAfter(fixture, 2 * DAY);
        expect(await hasSnapshot()).toBe(false);
      }
    });

    it("removes labels, totals and unsettled calls once their periods have passed", async () => {
      const fixture = await createFixture();
      const guard = createRetentionGuard(fixture, ALL_PERIODS);
      await guard.run(createCall("read"), () => "text");
      await guard.run(createCall("daily"), () => Promise.reject(new Error("The bank is down.")));
      await pruneAfter(fixture, 6 * DAY);
      expect(await guard.run(createCall("send"), () => "sent")).toMatchObject({ rule: "require" });
      expect(await fixture.admin.unsettled()).toHaveLength(1);
      expect(await fixture.store.list("limit/", { limit: 9 })).toHaveLength(1);

      await pruneAfter(fixture, 8 * DAY);
      expect(await guard.run(createCall("send"), () => "sent")).toMatchObject({ verdict: "allow" });
      expect(await fixture.admin.unsettled()).toEqual([]);
      expect(await fixture.store.list("limit/", { limit: 9 })).toEqual([]);
    });

    it.each([
      { repeated: "read", checked: createCall("send"), rule: "require" },
      { repeated: "card", checked: createCall("card", { args: { id: "[redacted]" } }), rule: "placeholder" },
      { repeated: "chat", checked: createCall("chat"), rule: "limits" },
    ])("keeps what blocks by $rule while its conversation uses it", async ({ repeated, checked, rule }) => {
      const fixture = await createFixture();
      const guard = createRetentionGuard(fixture, ALL_PERIODS);
      for (let count = 0; count < 2; count++) {
        await guard.run(createCall(repeated), () => "4242 4242 4242 4242");
        await pruneAfter(fixture, 5 * DAY);
      }
      expect(await guard.run(checked, () => "done")).toMatchObject({ verdict: "block", rule });
      await pruneAfter(fixture, 8 * DAY);
      expect(await guard.run(checked, () => "done")).toMatchObject({ verdict: "allow" });
    });

    it("keeps a deferred call's key for its retries, and for the keys that they bring", async () => {
      const fixture = await createFixture();
      const guard = createRetentionGuard(fixture, { keys: "2d" }, "defer");
      const handler = vi.fn();
      const { approval } = (await guard.run(createCall("review"), handler)) as { approval: string };
      await fixture.admin.approve(approval, { by });
      await guard.run(createCall("review"), handler);
      for (const elapsedMs of [6 * DAY, 2 * DAY]) {
        await pruneAfter(fixture, elapsedMs);
        const retry = createCall("review", { idempotencyKey: "k1" });
        expect(await guard.run(retry, handler)).toMatchObject({ rule: "replay" });
      }
      expect(handler).toHaveBeenCalledTimes(1);
    });

    it("settles a failed call without ending a later call that has its pruned key", async () => {
      const fixture = await createFixture();
      const guard = createRetentionGuard(fixture, { keys: "7d" });
      const call = createCall("daily", { idempotencyKey: "k1" });
      await guard.run(call, () => Promise.reject(new Error("The bank is down.")));
      const [failed] = await fixture.admin.unsettled();
      await pruneAfter(fixture, 8 * DAY);
      await guard.run(call, async () => {
        await fixture.admin.settle(failed?.id ?? "", { done: false, by });
        return "paid";
      });
      expect(await guard.run(call, () => "paid again")).toMatchObject({ result: "paid" });
    });

    it("rejects a period that could be minutes or months", async () => {
      const fixture = await createFixture();
      expect(() => createRetentionGuard(fixture, { keys: "6m" })).toThrow("minutes or months");
    });

    it("keeps a running call's key, a total without a window, and a workflow's state", async () => {
      const fixture = await createFixture();
      const guard = createRetentionGuard(fixture, ALL_PERIODS);
      const running = createCall("pay", { idempotencyKey: "k1" });
      await guard.preCheck(running);
      for (const tool of ["once", "move"]) await guard.run(createCall(tool), () => "done");
      await pruneAfter(fixture, 400 * DAY);

      const handler = vi.fn();
      for (const call of [running, createCall("once"), createCall("move")]) await guard.run(call, handler);
      expect(handler).not.toHaveBeenCalled();
      expect(await fixture.admin.workflow("order", "a")).toEqual({ state: "shipped", history: [] });
    });

    it("keeps a key for as long as its approval can be open", async () => {
      const fixture = await createFixture();
      const guard = createRetentionGuard(fixture, { keys: "1s" });
      const call = createCall("review", { resumeKey: "r1" });
      const { id } = (await guard.hold(call)) ?? {};
      await pruneAfter(fixture, HOUR / 6);
      expect(await guard.hold(call)).toMatchObject({ id });
    });
  });

  describe("paging", () => {
    it("lists each approval once, by age or by id", async () => {
      const fixture = await createFixture();
      const guard = createRetentionGuard(fixture);
      const ids: (string | undefined)[] = [];
      for (let index = 0; index < 40; index++) {
        // The clock runs backwards, so the two orders differ. Each two approvals have the same age.
        if (index % 2 === 0) fixture.now -= 1000;
        ids.push((await guard.hold(createCall("review", { resumeKey: `r${index}` })))?.id);
      }
      await fixture.admin.reject(ids[3] ?? "", { by });
      const idsByAge = ids.map((_, index) => ids[(39 - index) ^ 1]);
      for (const [order, expectedIds] of [
        ["id", ids],
        ["age", idsByAge],
      ] as const) {
        for (const status of ["all", "pending"] as const) {
          const listedIds: string[] = [];
          for (let pageCount = 0; pageCount < 4; pageCount++) {
            const page = await fixture.admin.approvals({ status, order, after: listedIds.at(-1), limit: 15 });
            listedIds.push(...page.map(({ id }) => id));
          }
          expect(listedIds).toEqual(expectedIds.filter((id) => status === "all" || id !== ids[3]));
        }
      }
      await expect(fixture.admin.approvals({ after: "absent" })).rejects.toMatchObject({ code: "not_found" });
    });

    it("lists what pruning has left of a workflow's history", async () => {
      const fixture = await createFixture();
      const { admin } = fixture;
      await admin.setWorkflow("order", "a", { state: "s1", by });
      await pruneAfter(fixture, DAY);
      for (const state of ["s2", "s3", "s4"]) await admin.setWorkflow("order", "a", { state, by });
      const first = await admin.workflow("order", "a", { limit: 2 });
      expect(first).toMatchObject({ state: "s4", history: [{ to: "s2" }, { to: "s3" }] });
      const last = await admin.workflow("order", "a", { after: first.next, limit: 1 });
      expect([last.history.map(({ to }) => to), last.next]).toEqual([["s4"], undefined]);
    });
  });
}
