import { type Admin, type Call, createAdmin, createGuard, definePolicy, type Guard } from "@checkrein/core";
import type { Store } from "@checkrein/core/store";
import { describe, expect, it, vi } from "vitest";
import { closeAfterTest, createEventDraft, HOUR, recordEvents, START, times } from "./helpers.ts";

// The stores' fixtures were written with this policy and these calls. Add to them, and change none.
const declareTransition = (to: string) => ({
  transition: { workflow: "purchase_order", key: "args.id", to },
});
const policy = definePolicy({
  version: 1,
  agents: {
    "support-assistant": {
      declared_tools: {
        refund: {
          limits: [{ name: "per-day", sum: "amount", by: "user", per: "24h", max: 500 }],
          needs_approval: "amount > 100",
          approvers: { that: '"finance" in approver.roles' },
        },
        coupon: { limits: [{ name: "coupons", by: "[user, args.id]", max: 1 }] },
        look_up: { read_only: true, remember: { as: "orders", key: "args.id" } },
        reship: { require: [{ that: "facts.orders[args.id].lost" }] },
        read_inbox: { read_only: true, labels: ["untrusted"] },
        send_email: { require: [{ that: '!("untrusted" in labels)' }] },
        expedite: declareTransition("expedited"),
        close: declareTransition("closed"),
      },
    },
  },
  workflows: {
    purchase_order: { initial: "open", transitions: { open: ["expedited"], expedited: ["closed"] } },
  },
});

const ALICE = { user: "alice@example.com", conversation: "7c9e6679-7425-40de-944b-e07fc1f90ae7" };
const KILLED_USER = "mallory/ü@example.com";
const PAID = { ...ALICE, tool: "refund", args: { amount: 40.1 }, idempotencyKey: "paid" };
const CRASHED = { ...ALICE, tool: "refund", args: { amount: 0.2 }, idempotencyKey: "crashed-in-flight" };
const PENDING = { ...ALICE, tool: "refund", args: { amount: 400 }, resumeKey: "thread-1:step-2:call-3" };
const by = "operator";

interface UpgradeFixture {
  store: Store;
  guard: Guard;
  admin: Admin;
  /** Runs a call, as Alice by default, and returns the rule that blocked it, or "allow". */
  call(tool: string, args?: object, fields?: Partial<Call>): Promise<string>;
}

function createUpgradeFixture(time: number, store: Store): UpgradeFixture {
  const options = { policy, store, now: () => time };
  const guard = createGuard(options);
  return {
    store,
    guard,
    admin: createAdmin(options),
    call: async (tool, args = {}, fields = {}) =>
      (await guard.run({ ...ALICE, tool, args, ...fields }, () => ({ lost: true }))).rule ?? "allow",
  };
}

/** Writes every kind of state to an empty store. A dump of it is the fixture of its schema version. */
export async function writeFixture(store: Store): Promise<void> {
  const { guard, admin, call } = createUpgradeFixture(START, store);
  // Enough that the following events cross a block boundary of SQLite's index.
  await recordEvents(
    store,
    times(1010, () => createEventDraft({ time: START - HOUR })),
  );
  await admin.prune({ before: START, by });
  await guard.run(PAID, () => "receipt 17");
  await guard.preCheck(CRASHED);
  await guard.preCheck(PENDING);
  await call("coupon", { id: 7 });
  await call("look_up", { id: "O-1" });
  await call("read_inbox");
  await call("expedite", { id: "O-1" }, { input: "Hurry, please." });
  await guard.preCheck({ ...ALICE, tool: "expedite", args: { id: "O-2" } });
  await admin.kill({ user: KILLED_USER, by, note: "Fraud." });
  await call("refund", { amount: 1 }, { user: KILLED_USER });
}

/** `load` returns a store with the data that `writeFixture` wrote. It is called inside each test. */
export function describeFixture(name: string, load: () => Promise<Store>): void {
  const open = async (): Promise<UpgradeFixture> =>
    createUpgradeFixture(START + 60_000, closeAfterTest(await load()));

  describe(name, () => {
    it("keeps its budgets, its pending approval and its call in flight", async () => {
      const { store, guard, admin, call } = await open();
      expect(await call("coupon", { id: "7" })).toBe("limits");

      const [{ id = "" } = {}] = await admin.approvals();
      expect(await guard.preCheck(PENDING)).toMatchObject({ verdict: "ask", id });
      await expect(admin.approve(id, { by })).rejects.toMatchObject({ code: "forbidden" });
      await admin.approve(id, { by, roles: ["finance"] });
      // The user's own API has seen this key, so it must never be derived differently.
      expect(await guard.run(PENDING, (_, permit) => permit.idempotencyKey)).toEqual({
        verdict: "allow",
        result: "dfce6e59dac9787d5f7647d8e40c38e8",
      });

      expect(await call("refund", { amount: 59.8 })).toBe("limits");
      const crashed = (await admin.unsettled()).find(({ tool }) => tool === "refund");
      await admin.settle(crashed?.id ?? "", { by, done: false });
      expect(await call("refund", { amount: 59.9 })).toBe("allow");
      expect(await call("refund", { amount: 0.1 })).toBe("limits");
      expect(await createUpgradeFixture(START + 25 * HOUR, store).call("refund", { amount: 100 })).toBe(
        "allow",
      );
    });

    it("runs no used key again", async () => {
      const { guard } = await open();
      const handler = vi.fn();
      expect(await guard.run(PAID, handler)).toEqual({
        verdict: "allow",
        result: "receipt 17",
        replayed: true,
      });
      expect(await guard.run(CRASHED, handler)).toMatchObject({ verdict: "withhold", rule: "replay" });
      expect(await guard.run({ ...PAID, args: { amount: 1 } }, handler)).toMatchObject({
        rule: "invalid_call",
      });
      expect(handler).not.toHaveBeenCalled();
    });

    it("keeps its workflow states, their history and its reserved transition", async () => {
      const { admin, call } = await open();
      expect(await call("close", { id: "O-1" })).toBe("allow");
      expect((await admin.workflow("purchase_order", "O-1")).history).toMatchObject([
        { from: "open", to: "expedited", by: ALICE.user, request: "Hurry, please." },
        { to: "closed" },
      ]);

      expect(await call("expedite", { id: "O-2" })).toBe("transition");
      const { held } = await admin.workflow("purchase_order", "O-2");
      await admin.settle(held?.call ?? "", { by, done: true });
      expect(await call("close", { id: "O-2" })).toBe("allow");
    });

    it("loses no charge to a prune, and knows which fact was pruned", async () => {
      const { store, guard, call } = await open();
      const later = START + 100 * HOUR;
      await createUpgradeFixture(later, store).admin.prune({ before: later, by });
      expect(await call("refund", { amount: 459.8 })).toBe("limits");
      const { reason } = await guard.run({ ...ALICE, tool: "reship", args: { id: "O-1" } }, () => {});
      expect(reason).toContain("no longer on record");
    });

    it("keeps its labels, its facts and its kill switch", async () => {
      const { admin, call } = await open();
      expect(await call("send_email")).toBe("require");
      expect(await call("send_email", {}, { conversation: "another" })).toBe("allow");
      expect(await call("reship", { id: "O-1" })).toBe("allow");
      expect(await call("read_inbox", {}, { user: KILLED_USER })).toBe("killed");
      expect(await admin.killSwitches()).toEqual([{ user: KILLED_USER, by, note: "Fraud.", time: START }]);
      await admin.resume({ user: KILLED_USER, by });
      expect(await call("read_inbox", {}, { user: KILLED_USER })).toBe("allow");
    });

    it("separates a tenant's state and events from the stored ones", async () => {
      const { store, admin, call } = await open();
      expect(await call("reship", { id: "O-1" }, { tenant: "acme" })).toBe("require");
      await recordEvents(
        store,
        times(1024, () => createEventDraft({ tenant: "globex" })),
      );
      expect(await admin.events({ tenant: "acme" })).toMatchObject([{ tool: "reship" }]);
      expect(await store.tally({ tenant: "acme" })).toMatchObject([{ tool: "reship", count: 1 }]);
      expect(await admin.verify()).toMatchObject({ ok: true, events: 17 + 1 + 1024 });
      await store.prune(START + HOUR);
      expect(await store.tally({})).toEqual([]);
    });

    it("counts its pending approval as blocked once it is rejected", async () => {
      const { admin } = await open();
      for (const { id } of await admin.approvals()) await admin.reject(id, { by: "reviewer" });
      expect(await admin.stats()).toMatchObject({ calls: 9, refused: 2 });
    });

    it("searches, counts, verifies, extends and prunes its log", async () => {
      const { store, admin } = await open();
      const { checkpoint, ...verified } = await admin.verify();
      expect(verified).toEqual({ ok: true, events: 17 });
      expect(await admin.stats()).toMatchObject({ calls: 8, refused: 1 });
      expect(await admin.events({ ...ALICE, tool: "refund", type: "after" })).toMatchObject([
        { args: PAID.args, result: "receipt 17" },
      ]);

      await recordEvents(
        store,
        times(1024, () => createEventDraft({ time: START + HOUR })),
      );
      expect(await admin.events({ user: KILLED_USER, verdict: "block" })).toMatchObject([{ rule: "killed" }]);
      expect(await admin.verify(checkpoint)).toMatchObject({ ok: true, events: 17 + 1024 });
      expect(await admin.prune({ before: START + 1, by })).toMatchObject({ events: 17 });
      expect(await admin.verify(checkpoint)).toMatchObject({ ok: true });
    });
  });
}
