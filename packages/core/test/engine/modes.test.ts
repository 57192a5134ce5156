import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import {
  CARD,
  createBudgetRule,
  createFixture,
  getVerdict,
  returns,
  throws,
  transitionTo,
} from "../fixture.ts";

describe("warn", () => {
  const createWarnFixture = (tools, policy, hooks) =>
    createFixture(tools, { policy: { mode: "warn", ...policy }, ...hooks });

  test.each([
    ["calls_per_turn", {}, { clerk: { loops: { calls_per_turn: 1 } } }],
    ["deny_tools", {}, { deny_tools: ["pay"] }],
    ["grants", {}, { grants: [{ user: "ben", allow_tools: ["*"] }] }],
    ["max_amount", { max_amount: 1 }],
    ["require", { require: [{ that: "args.missing" }] }],
    ["transition", transitionTo("closed")],
    ["limits", createBudgetRule(1)],
    ["repeats", {}, { clerk: { loops: { repeats: 1 } } }],
    ["quality", {}, {}, { grader: () => Promise.reject(new Error("Down.")) }],
    ["needs_approval", { needs_approval: true }, {}, { approver: () => expect.unreachable() }],
  ])("%s is only recorded", async (rule, pay, policy, hooks) => {
    const { call, admin } = createWarnFixture({ pay }, policy, hooks);
    const again = () => call("pay", { id: 1, amount: 5 }, { turn: "t1" });
    expect(await again().then(again)).toMatchObject({ verdict: "allow", rule, result: "done" });
    expect((await admin.events()).slice(2)).toMatchObject([
      { verdict: "allow", rule, warned: true },
      { type: "after" },
    ]);
  });

  test("a permit states what would have blocked the call", async () => {
    const permit = await createWarnFixture({}).guard.preCheck({ tool: "pay", args: {} });
    expect(permit).toMatchObject({ rule: "declared_tools", reason: expect.stringContaining("declared") });
  });

  test("a failed look-up is still blocked, and labels with no conversation are not", async () => {
    const { call } = createWarnFixture(
      { pay: {}, read: { labels: ["read"] } },
      {},
      { enrich: { pay: () => undefined } },
    );
    expect(await getVerdict(call("pay"))).toBe("block unavailable");
    expect(await getVerdict(call("read", {}, { conversation: undefined }))).toBe("allow labels");
  });

  test("an invalid call is still blocked", async () => {
    expect(await getVerdict(createWarnFixture({ pay: {} }).call("pay", { n: Number.NaN }))).toBe(
      "block invalid_call",
    );
  });

  test("whatever runs is charged and labelled, and its result is checked", async () => {
    const pay = { max_amount: 1, ...createBudgetRule(1), labels: ["paid"], withhold_if: '"paid" in labels' };
    const { call, admin } = createWarnFixture(
      { pay },
      { clerk: { every_tool: { redact: ["card_number"] } } },
    );
    expect(await getVerdict(call("pay", { amount: 5 }))).toBe("withhold withhold_if");
    expect(await admin.budgets()).toMatchObject([{ used: "5" }]);
    expect(await call("undeclared", {}, returns(CARD))).toMatchObject({
      rule: "declared_tools",
      result: "[redacted]",
    });
  });
});

describe("off", () => {
  const policy = { mode: "off", deny_tools: ["*"] };

  test("only redaction is left of the policy and the hooks, and nothing is recorded", async () => {
    const hook = vi.fn(() => false);
    const pay = { ...createBudgetRule(1), needs_approval: true, withhold_if: true, redact: ["card_number"] };
    const hooks = { enrich: { pay: hook }, grader: hook, approver: hook, resultChecks: [hook] };
    const { guard, call, admin } = createFixture({ pay }, { policy, ...hooks });
    const redacted = { verdict: "allow", result: "[redacted]" };
    expect(await call("pay", { amount: 5 }, { ...returns(CARD), options: { needsApproval: hook } })).toEqual(
      redacted,
    );
    expect(await guard.observe({ tool: "pay", args: {} }, { result: CARD })).toEqual(redacted);
    expect((await call("pay", {}, throws(new Error(CARD)))).error.message).toBe("[redacted]");
    expect([hook.mock.calls, await admin.events(), await admin.budgets()]).toEqual([[], [], []]);
  });

  test.each([[{ n: Number.NaN }], [{ url: new URL("https://acme.test") }], ["text"], [null]])(
    "arguments that could not have been evaluated, such as %o, reach the handler as they are",
    async (args) => {
      const { call, ran } = createFixture({}, { policy });
      await call("pay", args);
      expect(ran).toEqual([args]);
    },
  );

  test("a harnessed function gets all its parameters, and its schema's defaults", async () => {
    const { guard } = createFixture({}, { policy });
    expect(await guard.harness("pay", (...params) => params)("O-1", 5)).toEqual(["O-1", 5]);
    const pay = guard.harness("pay", (args) => args, { schema: z.object({ amount: z.number().default(1) }) });
    expect([await pay({}), await pay({ amount: "x" })]).toEqual([{ amount: 1 }, { amount: "x" }]);
  });
});
