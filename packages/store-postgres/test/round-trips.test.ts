import { randomUUID } from "node:crypto";
import { createAdmin, createGuard, definePolicy, type Guard } from "@checkrein/core";
import { isPostgresMissing, type LatencyProxy, startLatencyProxy } from "@checkrein/testing/postgres";
import { times } from "@checkrein/testing/store";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { postgresStore } from "../src/index.ts";
import { useServer } from "./helpers.ts";

const limits = [{ name: "daily", sum: "amount", by: "user", per: "24h", max: 1000 }];
const requireThat = (...conditions) => conditions.map((that) => ({ that }));
const OWN_ORDER = "facts.orders[args.id].customer == user";

const policy = definePolicy({
  version: 1,
  workflows: { refund: { initial: "open", transitions: { open: ["paid"], paid: ["paid"] } } },
  agents: {
    clerk: {
      declared_tools: {
        get_order: {
          remember: [
            { as: "orders", key: "args.id" },
            { as: "invoices", key: "args.id" },
          ],
        },
        limit: { limits },
        fact: { limits, require: requireThat(OWN_ORDER) },
        absent_fact: { limits, require: requireThat("!(args.id in facts.refunds)") },
        all_facts: { limits, require: requireThat("size(facts.orders) > 0") },
        fact_sum: { limits: [{ ...limits[0], sum: "facts.orders[args.id].total" }] },
        fact_in_result: { limits, withhold_if: "result.total > facts.orders[args.id].total" },
        labels: { limits, labels: ["paid"], require: requireThat('!("untrusted" in labels)') },
        workflow: { limits, transition: { workflow: "refund", key: "[user, args.id]", to: "paid" } },
        shared_scope: { limits: [{ name: "shared", scope: "policy", max: 1000 }] },
        everything: {
          limits: [...limits, { name: "shared", scope: "policy", max: 1000 }],
          require: requireThat(
            OWN_ORDER,
            "facts.invoices[args.id].total >= amount",
            '!("untrusted" in labels)',
          ),
          provenance: [{ argument: "id", from: ["user", { tool: "get_order" }, { tool: "everything" }] }],
          labels: ["paid"],
          transition: { workflow: "refund", key: "[user, args.id]", to: "paid" },
          redact: ["email"],
          remember: [{ as: "refunds", key: "args.id" }],
        },
        loop_all: { limits, require: requireThat("args.ids.all(id, facts.orders[id].customer == user)") },
        loop_in: { limits, require: requireThat("args.ids.all(id, id in facts.orders)") },
        loop_exists: { limits, require: requireThat("!args.ids.exists(id, !(id in facts.orders))") },
        loop_map: { limits, require: requireThat("size(args.ids.map(id, facts.orders[id].total)) > 0") },
        loop_two_tables: {
          limits,
          require: requireThat("args.ids.all(id, facts.orders[id].total == facts.invoices[id].total)"),
        },
        loop_provenance: { limits, provenance: [{ argument: "ids", from: ["user", { tool: "get_order" }] }] },
      },
    },
  },
});

const IDS = times(200, (index) => `order-${index}`);

describe.skipIf(isPostgresMissing())("round trips on the wire", () => {
  const server = useServer();
  const stores = [];
  let proxy: LatencyProxy;
  /** Another process on the same database, whose round trips are not counted. */
  let other: Guard;

  async function openGuard(url = proxy.url) {
    const store = await postgresStore(url, { timeoutMs: 30_000 });
    stores.push(store);
    // It starts at a random time, and would be counted.
    vi.spyOn(store.searchIndexer, "countWrite").mockImplementation(() => {});
    return createGuard({ policy, store });
  }

  async function lookUpOrders(identity, ids, guard = other) {
    const handler = ({ id }) => ({ customer: identity.user, total: 40, number: `#${id}` });
    await Promise.all(ids.map((id) => guard.run({ tool: "get_order", args: { id }, ...identity }, handler)));
  }

  function countCall(guard, tool, fields, verdict = "allow") {
    return proxy.countRoundTrips(async () => {
      const call = { tool, args: { id: "order-0", amount: 1 }, ...fields };
      const outcome = await guard.run(call, () => ({ total: 1, email: "kim@example.test" }));
      expect(outcome).toMatchObject({ verdict });
    });
  }

  const createIdentity = (fields) => ({ user: randomUUID(), conversation: randomUUID(), ...fields });

  beforeAll(async () => {
    const url = await server.createDatabase();
    proxy = await startLatencyProxy(url, 2);
    other = await openGuard(url);
  });
  afterAll(async () => {
    await Promise.all(stores.map((store) => store.close()));
    proxy?.close();
  });

  it("are 2 for a call whose entries this process has seen", async () => {
    const [guard, identity] = [await openGuard(), createIdentity()];
    await lookUpOrders(identity, ["order-0"], guard);
    expect(await countCall(guard, "fact", identity)).toBe(3);
    expect(await countCall(guard, "fact", identity)).toBe(2);
  });

  it.each([
    "limit",
    "fact",
    "absent_fact",
    "all_facts",
    "fact_sum",
    "fact_in_result",
    "labels",
    "workflow",
    "shared_scope",
    "everything",
  ])("are 3 for %s with a key, a turn and a tenant: cold, warm and after another process", async (tool) => {
    const [guard, identity] = [await openGuard(), createIdentity({ tenant: "acme" })];
    const createFields = (key) => ({
      ...identity,
      [key]: randomUUID(),
      turn: randomUUID(),
      input: "Refund order-0.",
    });
    await lookUpOrders(identity, ["order-0"]);
    const cold = await countCall(guard, tool, createFields("idempotencyKey"));
    const warm = await countCall(guard, tool, createFields("resumeKey"));
    await countCall(other, tool, createFields("idempotencyKey"));
    expect([cold, warm, await countCall(guard, tool, createFields("idempotencyKey"))]).toEqual([3, 3, 3]);
  });

  it("are 3 after a wrong guess, which never allows a call", async () => {
    const [guard, identity] = [await openGuard(), createIdentity()];
    const spend = (amount) => ({ ...identity, args: { amount } });
    await countCall(guard, "limit", spend(100));
    await countCall(other, "limit", spend(100));
    expect(await countCall(guard, "limit", spend(100))).toBe(3);
    await countCall(other, "limit", spend(700));
    expect(await countCall(guard, "limit", spend(1), "block")).toBe(2);

    await countCall(guard, "shared_scope", identity);
    const admin = createAdmin({ store: stores[0] });
    await admin.kill({ user: identity.user, by: "ops" });
    await countCall(guard, "shared_scope", identity, "block");
    await admin.resume({ user: identity.user, by: "ops" });
    await countCall(guard, "shared_scope", identity);
  });

  describe("for a rule over 200 values", () => {
    const identity = createIdentity();
    beforeAll(() => lookUpOrders(identity, IDS));

    it.each(["loop_all", "loop_in", "loop_exists", "loop_map", "loop_two_tables"])(
      "are 3 for %s",
      async (tool) => {
        const guard = await openGuard();
        expect(await countCall(guard, tool, { ...identity, args: { ids: IDS, amount: 1 } })).toBe(3);
        const args = { ids: [...IDS, "unknown"], amount: 1 };
        expect(await countCall(guard, tool, { ...identity, args }, "block")).toBe(2);
      },
    );

    it("are 3 for provenance", async () => {
      const args = { ids: IDS.map((id) => `#${id}`), amount: 1 };
      expect(await countCall(await openGuard(), "loop_provenance", { ...identity, args })).toBe(3);
    });

    it("are 4 if every cached fact is outdated", async () => {
      const [guard, lateIdentity] = [await openGuard(), createIdentity()];
      const fields = { ...lateIdentity, args: { ids: IDS, amount: 1 } };
      await countCall(guard, "loop_in", fields, "block");
      await lookUpOrders(lateIdentity, IDS);
      expect(await countCall(guard, "loop_in", fields)).toBe(4);
    });
  });
});
