import { describe, expect, test, vi } from "vitest";
import { CARD, createBudgetRule, createFixture, returns, SECRET, transitionTo } from "../fixture.ts";

const IN_DOLLARS = "args.amount * context.rates[args.currency]";
const CONTEXT = { rates: { EUR: 1.25 }, tenant: { cap: 555, approve_over: 123 } };
const EUROS = { amount: 480, currency: "EUR" };
const LOOK_UP = { remember: { as: "orders", key: "args.id" } };
const VARIABLES = { order: "facts.orders[args.id]", is_small: "args.amount <= variables.order.total" };

/** Calls `pay`, after a look-up of the order O-1. */
async function decide(pay, args, { context = CONTEXT, ...hooks } = {}) {
  const policy = { variables: VARIABLES };
  const { call, admin } = createFixture({ pay, look_up: LOOK_UP }, { policy, ...hooks });
  await call("look_up", { id: "O-1" }, returns({ total: 80, customer: "ben" }));
  const outcome = await call("pay", args, { context });
  const events = await admin.events({ tool: "pay" });
  return { outcome, events, event: events.find(({ type }) => type === "before"), admin };
}

const requires = (that, more) => ({ require: [{ that, ...more }] });

describe("an event has the values behind", () => {
  test("a cap on a converted amount", async () => {
    const { event } = await decide({ amount: IN_DOLLARS, max_amount: 500 }, EUROS);
    expect(Object.entries(event.values)).toEqual([
      ["amount", 600],
      ["cap", 500],
      ["args.amount", 480],
      ["context.rates[args.currency]", 1.25],
      ["args.currency", "EUR"],
    ]);
  });

  test("a limit", async () => {
    const { call, admin } = createFixture({ pay: createBudgetRule(100, { by: "user" }) });
    for (const amount of [60, 41]) await call("pay", { amount });
    const [event] = await admin.events({ verdict: "block" });
    expect(event.values).toEqual({ sum: 41, used: 60, max: 100, by: "ana" });
  });

  test.each([
    ["size(args.items) <= 1", { "size(args.items)": 2, "args.items": [1, 2] }],
    ["args.items.all(user, user > context.tenant.cap)", { "args.items": [1, 2], "context.tenant.cap": 555 }],
    ["cel.bind(tool, args.amount, tool < 1)", { "args.amount": 90 }],
    ["(args.amount + 1) * 2 < 5", { "args.amount": 90 }],
    ['args.?note.orValue("") != ""', { 'args.?note.orValue("")': "" }],
    ['"O-2" in facts.orders || args == {}', undefined],
    [
      "variables.order.customer == user",
      { "variables.order.customer": "ben", "args.id": "O-1", user: "ana" },
    ],
    [
      "variables.is_small",
      { "variables.is_small": false, "args.amount": 90, "variables.order.total": 80, "args.id": "O-1" },
    ],
    ["args.amount < context.missing", { "args.amount": 90 }],
  ])("%s", async (that, values) => {
    const { event } = await decide(requires(that), { id: "O-1", amount: 90, items: [1, 2] });
    expect([event.verdict, event.condition, event.values]).toEqual(["block", that, values]);
  });

  test("a warning", async () => {
    const { event } = await decide(requires("amount < 5", { mode: "warn" }), EUROS);
    expect(event).toMatchObject({ values: { amount: 480 }, warnings: [{ values: { amount: 480 } }] });
  });

  test("an observed call", async () => {
    const { guard, admin } = createFixture({ pay: { max_amount: 5 } });
    await guard.observe({ tool: "pay", args: EUROS }, { result: "done" });
    expect(await admin.events()).toMatchObject([{ verdict: "withhold", values: { amount: 480, cap: 5 } }]);
  });

  test("no allowed call", async () => {
    const { event } = await decide({ max_amount: 500, ...requires("amount > 1") }, EUROS);
    expect([event.verdict, event.values, event.condition]).toEqual(["allow", undefined, undefined]);
  });
});

describe("an approval", () => {
  const pay = { needs_approval: "amount > context.tenant.approve_over" };
  const values = { amount: 480, "context.tenant.approve_over": 123 };

  test("shows its reviewer the values, as its event does", async () => {
    const approver = vi.fn(() => ({ approved: true, by: "dana" }));
    const { events } = await decide(pay, EUROS, { approver });
    expect([approver.mock.calls[0][0].values, events[0].values]).toEqual([values, values]);
  });

  test("has the values that select its stages", async () => {
    const approvers = [{ name: "manager", when: "amount > context.tenant.cap", that: "approver.id != user" }];
    const { admin } = await decide({ needs_approval: true, approvers }, EUROS, {
      approver: () => ({ approved: false, by: "dana" }),
    });
    expect((await admin.events({ verdict: "ask" }))[0].values).toEqual({
      amount: 480,
      "context.tenant.cap": 555,
    });
  });

  test("loses them when a reviewer edits the arguments", async () => {
    const { guard, admin } = createFixture({ pay });
    const { id } = await guard.preCheck({ tool: "pay", args: EUROS, context: CONTEXT });
    expect((await admin.approve(id, { by: "dana", args: { amount: 200 } })).values).toBeUndefined();
  });
});

describe("values are redacted", () => {
  test.each([
    ["a card number", {}, 'args.card == ""', { card: CARD }, CARD],
    ["a secret", {}, 'args.note == ""', { note: `see ${SECRET}` }, SECRET],
    [
      "a secret that only its field's name reveals",
      {},
      'args.password == ""',
      { password: "x9Kq2mLp7w" },
      "x9Kq2mLp7w",
    ],
    ["a part of a card number", {}, 'args.card.substring(0, 14) == ""', { card: CARD }, CARD.slice(0, 14)],
    ["a field of the tool", { redact: [{ field: "pin" }] }, "args.pin == 1", { pin: 98765.5 }, "98765.5"],
    [
      "a value that is derived from that field",
      { redact: [{ field: "pin" }] },
      "args.pin * 2 == 1",
      { pin: 98765.25 },
      "197530.5",
    ],
  ])("%s", async (_, rules, that, args, sensitive) => {
    for (const pay of [requires(that), requires(that, { mode: "warn" }), { needs_approval: `!(${that})` }]) {
      const { guard, admin } = createFixture({ pay: { ...pay, ...rules } });
      const { approval } = await guard.preCheck({ tool: "pay", args });
      const [event] = await admin.events();
      expect(JSON.stringify(event.values)).toContain("[redacted]");
      expect(JSON.stringify([event, approval?.values])).not.toContain(sensitive);
    }
  });

  test("and a redacted argument does not change a warning's name", async () => {
    const pay = { redact: [{ field: "pin" }], ...requires("false", { name: "own-order", mode: "warn" }) };
    const { admin } = await decide(pay, { pin: "own-order" });
    expect(await admin.events({ warning: "own-order" })).toHaveLength(1);
  });
});

test("values are bounded in size and number", async () => {
  const names = Array.from({ length: 30 }, (_, index) => `n${index}`);
  const args = {
    text: "é".repeat(9000),
    list: Array(500).fill(1),
    ...Object.fromEntries(names.map((name) => [name, 1])),
  };
  const that = ["text", "list", ...names].map((name) => `args.${name} == 0`).join(" || ");
  const { values } = (await decide(requires(that), args)).event;
  expect(Object.keys(values)).toHaveLength(12);
  expect(values).toMatchObject({ "args.text": `${"é".repeat(200)}…`, "args.list": "[list of size 500]" });
});

describe("the model", () => {
  const ineligible = { approver: () => ({ approved: true, by: "dana" }) };
  const needsApproval = "amount > context.tenant.approve_over";

  test.each([
    ["a condition", requires("amount < context.tenant.approve_over"), "does not meet a requirement"],
    ["a cap from the context", { max_amount: "context.tenant.approve_over" }, "over the cap."],
    [
      "a converted amount",
      { amount: IN_DOLLARS, max_amount: 500 },
      "computes for this call is over the cap of 500",
    ],
    ["a limit from the context", createBudgetRule("context.tenant.approve_over"), 'the limit "budget".'],
    [
      "a workflow key from the context",
      { transition: { ...transitionTo("closed").transition, key: "context.tenant.cap" } },
      "This order is open",
    ],
    ["why a call is pending", { needs_approval: needsApproval }, "needs a person's approval."],
    [
      "who may approve",
      { needs_approval: needsApproval, approvers: { that: "approver.id == context.boss" } },
      "dana may not approve this call.",
      ineligible,
    ],
  ])("is not shown %s", async (_, pay, expected, hooks) => {
    const { outcome } = await decide(pay, EUROS, hooks);
    expect(outcome.reason).toContain(expected);
    expect(JSON.stringify(outcome)).not.toMatch(/context|approver\.|123|555|600|1\.25/);
  });

  test.each([
    ["a missing exchange rate", { amount: IN_DOLLARS, max_amount: 500 }, "The application did not supply"],
    [
      "a missing rate in a limit",
      { amount: IN_DOLLARS, ...createBudgetRule(500) },
      "The application did not supply",
    ],
    [
      "a missing threshold",
      { needs_approval: "amount > context.threshold" },
      "The application did not supply",
    ],
    [
      "an amount from the context that is no number",
      { amount: "context.tenant", max_amount: 5 },
      "The application did not supply",
    ],
    [
      "a missing context field",
      requires("context.supplier.approved", { else: "Unapproved." }),
      "The application did not supply",
    ],
    [
      "a field that a fact lacks",
      requires('variables.order.status == "paid"', { else: "Unapproved." }),
      "The application did not supply",
    ],
    [
      "a missing argument",
      requires("args.order.id == 1", { else: "Unapproved." }),
      'The argument "order" is missing.',
    ],
    [
      "an argument of the wrong type",
      requires("args.currency > 1", { else: "Unapproved." }),
      "Make sure that every argument",
    ],
  ])("is told the cause of %s", async (_, pay, expected) => {
    const { outcome } = await decide(pay, { id: "O-1", amount: 480, currency: "CHF" });
    expect(outcome.reason).toContain(expected);
    expect(outcome.reason).not.toContain("Unapproved.");
  });

  test("is given a rule's advice when a fact has not been looked up", async () => {
    const pay = requires("variables.is_small", { else: "Call look_up first." });
    const { outcome } = await decide(pay, { id: "O-2", amount: 1 });
    expect(outcome.reason).toMatch(/has not looked up.*Call look_up first\./);
  });
});
