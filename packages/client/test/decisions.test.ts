import { definePolicy } from "@checkrein/core";
import { expect, test } from "vitest";
import { createFixture, refund } from "./fixture.ts";

const rules = {
  require: [
    { name: "has-reason", that: "has(args.reason)", mode: "warn" },
    { name: "within-cap", that: "amount <= context.cap" },
  ],
  needs_approval: "amount > context.threshold",
  approvers: { that: '"finance" in approver.roles' },
};
const createPolicy = (mode) =>
  definePolicy({ version: 1, agents: { support: { mode, declared_tools: { refund: rules } } } });
const createCall = (amount) => ({ ...refund(amount), context: { cap: 555, threshold: 123 } });
const POLICY_DATA = /context\.|approver\.|555|123/;

test("names, warnings and values reach the operator, and not the model", async () => {
  const { connect, admin, url, key, createKeyFor } = await createFixture({ policy: createPolicy("block") });
  const guard = await connect();
  expect(await guard.run(createCall(5), () => "paid")).toMatchObject({ verdict: "allow", rule: "require" });

  async function post(path, body) {
    const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
    return (await fetch(url + path, { method: "POST", headers, body: JSON.stringify(body) })).json();
  }
  const blocked = await post("/v1/pre-check", createCall(600));
  const observed = await post("/v1/observe", { ...createCall(6), result: "paid" });
  const { approval, ...pending } = await post("/v1/pre-check", createCall(200));
  expect([blocked.verdict, observed, pending.verdict]).toEqual([
    "block",
    { verdict: "allow", ending: "succeeded", result: "paid" },
    "ask",
  ]);
  expect(JSON.stringify([blocked, pending.reason])).not.toMatch(POLICY_DATA);
  expect(approval).toMatchObject({
    values: { amount: 200, "context.threshold": 123 },
    warnings: [{ ruleName: "has-reason" }],
  });

  expect(await admin.events({ ruleName: "within-cap" })).toMatchObject([
    { values: { amount: 600, "context.cap": 555 } },
  ]);
  expect(await admin.events({ warning: "has-reason" })).toHaveLength(3);
  expect((await admin.stats()).byWarning).toMatchObject([{ warning: "has-reason", calls: 3, allowed: 2 }]);
  const viewerKey = await createKeyFor({ kind: "viewer", name: "prometheus" });
  const metrics = await (
    await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${viewerKey}` } })
  ).text();
  expect(metrics).toContain(
    '_violations_total{mode="warn",rule="require",rule_name="has-reason",agent="support"} 3',
  );
  expect(metrics).toContain(
    '_violations_total{mode="block",rule="require",rule_name="within-cap",agent="support"} 1',
  );
});

test("the model is not shown who may approve", async () => {
  const { connect, createKeyFor } = await createFixture({ policy: createPolicy("block") });
  const reviewerKey = await createKeyFor({ kind: "reviewer", name: "eli" });
  const guard = await connect({ reviewerKey, approver: () => ({ approved: true, by: "eli" }) });
  const { reason } = await guard.run(createCall(200), () => "paid");
  expect(reason).toContain("eli may not approve this call.");
  expect(reason).not.toMatch(POLICY_DATA);
});

test("an agent's warn mode applies at the gateway, and in its client's set-up checks", async () => {
  const guard = await (await createFixture({ policy: createPolicy("warn") })).connect();
  expect(guard.describe({ name: "refund" })).toMatchObject({ enforced: false, mayAsk: false });
  expect(await guard.run(createCall(600), () => "paid")).toMatchObject({ rule: "require", result: "paid" });
});
