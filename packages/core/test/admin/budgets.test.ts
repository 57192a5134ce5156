import { expect, test } from "vitest";
import { createAdmin } from "../../src/index.ts";
import { CARD, createBudgetRule, createFixture, createPolicy, HOUR } from "../fixture.ts";

test.each([
  ["a lower maximum", { pay: createBudgetRule(250, { per: "24h" }) }, { max: "250" }],
  [
    "the lowest of several maximums",
    { pay: createBudgetRule(300, { per: "24h" }), tip: createBudgetRule(250, { per: "24h" }) },
    { max: "250" },
  ],
  ["a shorter window", { pay: createBudgetRule(500, { per: "1h" }) }, { used: "49", per: HOUR }],
  [
    "a maximum that varies",
    { pay: createBudgetRule("context.cap", { per: "24h" }) },
    { maxFromLastCall: true },
  ],
  ["a removed limit", { pay: {} }, { maxFromLastCall: true }],
])("a budget reflects %s before its next call", async (_, tools, expected) => {
  const { call, store, clock } = createFixture({ pay: createBudgetRule(500, { per: "24h" }) });
  await call("pay", { amount: 200 });
  clock.now += 2 * HOUR;
  await call("pay", { amount: 49 });
  const admin = createAdmin({ store, policy: createPolicy(tools), now: () => clock.now });
  expect(await admin.budgets()).toEqual([
    { agent: "clerk", limit: "budget", used: "249", max: "500", per: 24 * HOUR, ...expected },
  ]);
});

test("a maximum that varies is that of the last call, even a blocked one", async () => {
  const { call, admin } = createFixture({ pay: createBudgetRule("context.cap") });
  await call("pay", { amount: 249 }, { context: { cap: 500 } });
  await call("pay", { amount: 2 }, { context: { cap: 250 } });
  expect(await admin.budgets()).toMatchObject([{ used: "249", max: "250", maxFromLastCall: true }]);
});

test("of 2,500 budgets, the fullest are listed, and any one can be looked up", async () => {
  const { call, admin } = createFixture({ pay: createBudgetRule(2500, { by: "user" }) });
  for (let amount = 1; amount <= 2500; amount++)
    await call("pay", { amount }, { user: `customer-${amount}` });
  const fullest = ["2500", "2499", "2498", "2497", "2496", "2495"];
  expect((await admin.budgets({ limit: 6 })).map(({ used }) => used)).toEqual(fullest);
  expect((await admin.budgets()).at(-1).used).toBe("1501");
  expect(await admin.budgets({ by: "customer-2" })).toMatchObject([{ used: "2" }]);
});

test("`by` matches an element of an array key, and a redacted id in either form", async () => {
  const { call, admin } = createFixture({
    pay: createBudgetRule(10, { by: "user" }),
    tip: { limits: [{ name: "tips", by: "[user, conversation]", max: 5 }] },
  });
  await call("pay", { amount: 1 }, { user: CARD });
  for (const user of ["ana", "anabel"]) await call("tip", {}, { user });
  expect(await admin.budgets({ by: "ana" })).toMatchObject([{ by: '["ana","c1"]' }]);
  const [redacted] = await admin.budgets({ by: CARD });
  expect(redacted.by).toMatch(/^\[redacted\]#/);
  expect(await admin.budgets({ by: redacted.by })).toEqual([redacted]);
});

test.each([{ by: " " }, { by: 7 }, { limit: -1 }, { user: "ana" }])("%j is rejected", async (query) => {
  await expect(createFixture({}).admin.budgets(query)).rejects.toMatchObject({ code: "invalid" });
});
