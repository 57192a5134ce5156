import { expect, test } from "vitest";
import { createAdmin, createGuard, definePolicy, memoryStore, type Store } from "../../src/index.ts";

const policy = definePolicy({
  version: 1,
  agents: { clerk: { declared_tools: { read: {}, refund: { needs_approval: true } } } },
});

test.each([[undefined], [null], ["acme"], [[""]], [[7]]])("createAdmin rejects the tenants %j", (tenants) => {
  expect(() => createAdmin({ store: memoryStore(), tenants })).toThrow("`tenants` must be an array");
});

test("an admin with tenants cannot verify, prune or read a policy", async () => {
  const admin = createAdmin({ store: memoryStore(), policy, tenants: ["acme"] });
  const operations = [admin.verify(), admin.prune({ before: 0, by: "mia" }), admin.policy(policy.digest)];
  const errors = await Promise.all(operations.map((operation) => operation.catch(({ code }) => code)));
  expect(errors).toEqual(["forbidden", "forbidden", "forbidden"]);
});

test("a store that ignores the tenant filters shows an admin no other tenant", async () => {
  const complete = memoryStore();
  const store: Store = {
    ...complete,
    events: ({ tenant, tenants, ...query }) => complete.events(query),
    tally: ({ tenant, ...query }) => complete.tally(query),
  };
  await createGuard({ policy, store }).run({ tenant: "globex", tool: "read", args: {} }, () => 1);
  const admin = createAdmin({ store, tenants: ["acme"] });
  expect([await admin.events(), (await admin.stats()).calls]).toEqual([[], 0]);
});

test("a handler's approval does not cover the same call for another tenant under an inner guard", async () => {
  const store = memoryStore();
  const outer = createGuard({ policy, store, approver: () => ({ approved: true, by: "mia" }) });
  const inner = createGuard({ policy, store });
  const runNested = async (tenant: string) => {
    const call = { tool: "refund", args: {}, idempotencyKey: `for-${tenant}` };
    const { result } = await outer.run({ ...call, tenant: "acme" }, () =>
      inner.run({ ...call, tenant }, () => 1),
    );
    return result?.verdict;
  };
  expect([await runNested("acme"), await runNested("globex")]).toEqual(["allow", "block"]);
});

test("an admin with tenants reads no condition of `require`, which may name another tenant", async () => {
  const that = 'tenant == "globex"';
  const declared_tools = {
    export: { require: [{ that }] },
    refund: { needs_approval: true, require: [{ that, mode: "warn" }] },
  };
  const store = memoryStore();
  const guard = createGuard({
    policy: definePolicy({ version: 1, agents: { clerk: { declared_tools } } }),
    store,
    approver: "defer",
  });
  const run = (tool) => guard.run({ tenant: "acme", tool, args: {} }, () => 1);
  const admin = createAdmin({ store, tenants: ["acme"] });
  await run("export");
  const approval = await admin.approve((await run("refund")).approval, { by: "mia" });
  await run("refund");
  expect(approval.warnings).toMatchObject([{ rule: "require" }]);
  expect(JSON.stringify([approval, await admin.events()])).not.toContain("globex");
  expect(await createAdmin({ store }).events({ type: "before" })).toMatchObject([
    { condition: that },
    { warnings: [{ condition: that }] },
  ]);
});
