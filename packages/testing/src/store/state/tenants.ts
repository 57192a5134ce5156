import { type Call, createAdmin, createGuard, definePolicy } from "@checkrein/core";
import { describe, expect, it, vi } from "vitest";
import { times } from "../helpers.ts";
import { by, type Fixture } from "./fixture.ts";

/** The log redacts this id, so records contain another form of it. */
const CARD_LIKE_TENANT = "4242424242424242";

const policy = definePolicy({
  version: 1,
  variables: { order: "[tenant, args.id]" },
  agents: {
    clerk: {
      declared_tools: {
        read: { read_only: true, labels: ["untrusted"] },
        send: { require: [{ that: '!("untrusted" in labels)' }] },
        refund: { needs_approval: true },
        pay: {
          limits: [
            { name: "own", sum: "amount", by: "[tenant, user]", max: 500 },
            { name: "shared", sum: "amount", by: "user", max: 500 },
            { name: "tier", sum: "amount", by: 'tenant == "initech" ? "large" : "small"', max: 500 },
          ],
        },
        ship: { transition: { workflow: "order", key: "variables.order", to: "shipped" } },
        ship_shared: { transition: { workflow: "order", key: "args.id", to: "shipped" } },
      },
    },
  },
  workflows: { order: { initial: "open", transitions: { open: ["shipped"] } } },
});

export function describeTenants(createFixture: () => Promise<Fixture>): void {
  async function createTenantFixture() {
    const { store } = await createFixture();
    const admin = createAdmin({ store });
    const guard = createGuard({ policy, store });
    const createCall = (tenant: string | undefined, tool: string, fields: Partial<Call> = {}): Call => ({
      tenant,
      user: "ana",
      conversation: "c1",
      tool,
      args: {},
      ...fields,
    });
    return {
      admin,
      guard,
      createCall,
      restrictTo: (...tenants: string[]) => createAdmin({ store, policy, tenants }),
      runCall: async (...call: Parameters<typeof createCall>) =>
        (await guard.run(createCall(...call), () => "done")).rule ?? "allow",
      holdRefund: async (tenant: string | undefined) =>
        (await guard.hold(createCall(tenant, "refund", { resumeKey: `refund-${tenant}` })))?.id ?? "",
    };
  }

  describe("tenants", () => {
    it("have separate labels and loop counts", async () => {
      const { runCall } = await createTenantFixture();
      await runCall("acme", "read");
      expect(await runCall("acme", "send")).toBe("require");
      expect([await runCall("globex", "send"), await runCall(undefined, "send")]).toEqual(["allow", "allow"]);
      await vi.waitUntil(async () => (await runCall("acme", "read", { turn: "t1" })) === "repeats", {
        interval: 0,
        timeout: 10_000,
      });
      expect(await runCall("globex", "read", { turn: "t1" })).toBe("allow");
    });

    it.each(["idempotencyKey", "resumeKey"])("each run a call with the same %s once", async (keyField) => {
      const { guard, createCall } = await createTenantFixture();
      const handler = vi.fn((tenant: string) => tenant);
      for (const tenant of ["acme", "globex", "acme", "globex"]) {
        const call = createCall(tenant, "send", { [keyField]: "k1" });
        expect(await guard.run(call, () => handler(tenant))).toMatchObject({ result: tenant });
      }
      expect(handler).toHaveBeenCalledTimes(2);
    });

    it.each([
      ["acme", undefined],
      [undefined, "acme"],
    ])("block a call that ran for %s and is resumed for %s", async (first, second) => {
      const { runCall } = await createTenantFixture();
      expect(await runCall(first, "send", { resumeKey: "k1" })).toBe("allow");
      expect(await runCall(second, "send", { resumeKey: "k1" })).toBe("invalid_call");
    });

    it("cannot use each other's approvals", async () => {
      const { admin, guard, createCall, holdRefund } = await createTenantFixture();
      const id = await holdRefund("acme");
      await admin.approve(id, { by });
      const resumeAs = (tenant: string | undefined, approval: string) =>
        guard.preCheck(createCall(tenant, "refund", { resumeKey: "refund-acme" }), { approval });
      expect(await resumeAs("globex", id)).toEqual(await resumeAs("globex", "absent"));
      expect(await resumeAs(undefined, id)).toMatchObject({ verdict: "block" });
      expect(await resumeAs("acme", id)).toMatchObject({ verdict: "allow" });
    });

    it.each([{}, { user: "ana" }, { agent: "clerk" }, { tool: "refund" }])(
      "are stopped one at a time by a kill switch with %o",
      async (selector) => {
        const { admin, runCall, holdRefund } = await createTenantFixture();
        const ids = [
          await holdRefund(CARD_LIKE_TENANT),
          await holdRefund("globex"),
          await holdRefund(undefined),
        ];
        await admin.kill({ tenant: CARD_LIKE_TENANT, ...selector, by });
        const approvals = await Promise.all(ids.map(admin.approval));
        expect(approvals.map((approval) => approval?.status)).toEqual(["voided", "pending", "pending"]);
        expect(await runCall(CARD_LIKE_TENANT, "refund")).toBe("killed");
        expect(await runCall("globex", "refund")).toBe("needs_approval");
        expect(JSON.stringify(await admin.killSwitches())).not.toContain(CARD_LIKE_TENANT);

        for (const tenant of ["globex", undefined])
          await expect(admin.resume({ tenant, ...selector, by })).rejects.toMatchObject({
            code: "not_found",
          });
        await admin.resume({ tenant: CARD_LIKE_TENANT, ...selector, by });
        expect(await runCall(CARD_LIKE_TENANT, "send")).toBe("allow");
      },
    );
  });

  describe("an admin with tenants", () => {
    it("filters each list before it applies the limit", async () => {
      const { admin, restrictTo, holdRefund, runCall } = await createTenantFixture();
      const others = times(40, (index) => `tenant-${index}`);
      for (const tenant of [...others, "acme", undefined, CARD_LIKE_TENANT]) {
        await holdRefund(tenant);
        await runCall(tenant, "send");
      }
      const restricted = restrictTo("acme", CARD_LIKE_TENANT);
      expect(await restricted.approvals({ status: "all" })).toHaveLength(2);
      expect(await restricted.approvals({ limit: 1 })).toHaveLength(1);
      expect(await restricted.events({ limit: 1 })).toMatchObject([{ tenant: "acme" }]);
      expect(await restricted.events()).toHaveLength(6);
      expect(await restricted.stats()).toMatchObject({ calls: 2 });

      for (const each of [admin, restricted]) {
        expect(await each.events({ tenant: CARD_LIKE_TENANT })).toHaveLength(3);
        expect(await each.approvals({ tenant: "acme" })).toMatchObject([{ tenant: "acme" }]);
        expect(await each.stats({ tenant: "acme" })).toMatchObject({ calls: 1 });
      }
      for (const [each, tenant] of [[restricted, "tenant-1"] as const, [restrictTo(), undefined] as const]) {
        expect([await each.events({ tenant }), await each.approvals({ tenant })]).toEqual([[], []]);
        expect(await each.stats({ tenant })).toMatchObject({ calls: 0 });
      }
    });

    it("reads only the totals that no other tenant can be charged to", async () => {
      const { admin, restrictTo, runCall } = await createTenantFixture();
      for (const tenant of ["acme", "globex", "acme"])
        await runCall(tenant, "pay", { args: { amount: 100 } });
      expect(await restrictTo("acme").budgets()).toMatchObject([
        { limit: "own", tenant: "acme", used: "200" },
      ]);
      expect(await admin.budgets({ tenant: "globex" })).toMatchObject([{ limit: "own", used: "100" }]);
      expect(await admin.budgets()).toHaveLength(4);
    });

    it("reads and sets only the workflow keys of its tenants", async () => {
      const { admin, restrictTo, runCall } = await createTenantFixture();
      await admin.setWorkflow("order", ["acme", "O-1"], { state: "open", by });
      for (const tenant of ["acme", "globex"]) await runCall(tenant, "ship", { args: { id: "O-1" } });
      await runCall("acme", "ship_shared", { args: { id: "O-1" } });

      const restricted = restrictTo("acme");
      await restricted.setWorkflow("order", ["acme", "O-1"], { state: "open", by });
      const { history } = await restricted.workflow("order", ["acme", "O-1"]);
      expect(history).toMatchObject([{ to: "shipped" }, { to: "open", by }]);
      const absent = { code: "not_found", message: "There is no state of order with that key." };
      for (const key of [["globex", "O-1"], ["globex", "O-2"], "O-1"]) {
        await expect(restricted.workflow("order", key)).rejects.toMatchObject(absent);
        await expect(restricted.setWorkflow("order", key, { state: "open", by })).rejects.toMatchObject(
          absent,
        );
      }
    });
  });
}
