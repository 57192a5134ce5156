import { describe, expect, test, vi } from "vitest";
import { runPermitted } from "../../src/guard/permits.ts";
import { evaluate } from "../../src/index.ts";
import { CARD, createBudgetRule, createFixture, createPolicy, getVerdict, returns } from "../fixture.ts";

const HAS_REASON = { name: "has-reason", that: "has(args.reason)", else: "Give a reason.", mode: "warn" };
const SMALL = { name: "small", that: "amount <= 10", else: "Pay less." };
const listNames = ({ warnings = [] }) => warnings.map(({ rule, ruleName }) => ruleName ?? rule);
const readDecisions = (admin) => admin.events({ type: "before" });

describe("a rule in warn mode", () => {
  test("is recorded, and the call runs", async () => {
    const { call, admin } = createFixture({ pay: { require: [HAS_REASON, SMALL] } });
    expect(await call("pay", { amount: 5 })).toMatchObject({
      verdict: "allow",
      rule: "require",
      result: "done",
    });
    await call("pay", { amount: 5, reason: "late" });
    const [warned, clean] = await readDecisions(admin);
    const reason = "The call to pay would have been blocked. Give a reason.";
    expect(warned).toMatchObject({ warned: true, ruleName: "has-reason", warnings: [{ reason }] });
    expect(Object.keys(clean).filter((key) => /warn|rule/.test(key))).toEqual([]);
  });

  test.each([
    ["require", { require: [HAS_REASON, SMALL] }, "small"],
    ["limits", { require: [HAS_REASON], ...createBudgetRule(10) }, "budget"],
    ["needs_approval", { require: [HAS_REASON], needs_approval: true }, undefined],
  ])("does not hide a later %s", async (rule, pay, ruleName) => {
    const { call, admin, ran } = createFixture(
      { pay },
      { approver: () => ({ approved: false, by: "dana" }) },
    );
    expect(await getVerdict(call("pay", { amount: 50 }))).toBe(`block ${rule}`);
    const [event] = await readDecisions(admin);
    expect([event.ruleName, event.warned, listNames(event), ran]).toEqual([
      ruleName,
      undefined,
      ["has-reason"],
      [],
    ]);
  });

  test("does not skip the grader", async () => {
    const grader = () => ({ passed: false, score: 0, checks: [] });
    const { call } = createFixture({ pay: { require: [HAS_REASON] } }, { grader });
    expect(await getVerdict(call("pay"))).toBe("block quality");
  });

  test("that cannot be evaluated warns, with the error", async () => {
    const { call, admin } = createFixture({
      pay: {
        require: [{ that: "context.plan == 1", mode: "warn" }],
        ...createBudgetRule(1, { mode: "warn" }),
      },
    });
    expect(await getVerdict(call("pay"))).toBe("allow require");
    expect((await readDecisions(admin))[0].warnings).toMatchObject([
      { rule: "require", detail: "context.plan is missing" },
      { rule: "limits", ruleName: "budget" },
    ]);
  });

  test("a limit is charged beyond its max, and not for a blocked call", async () => {
    const limits = [
      { name: "budget", sum: "amount", max: 10, mode: "warn" },
      { name: "count", max: 2 },
    ];
    const { call, admin } = createFixture({ pay: { limits } });
    const verdicts = [];
    for (const amount of [8, 8, 8]) verdicts.push(await getVerdict(call("pay", { amount })));
    expect(verdicts).toEqual(["allow", "allow limits", "block limits"]);
    expect((await admin.budgets()).map(({ limit, used }) => [limit, used])).toEqual([
      ["budget", "16"],
      ["count", "2"],
    ]);
  });

  test("a total that one tool warns on still binds the tool that enforces it", async () => {
    const { call } = createFixture({
      tip: createBudgetRule(10, { mode: "warn" }),
      pay: createBudgetRule(10),
    });
    expect(await getVerdict(call("tip", { amount: 11 }))).toBe("allow limits");
    expect(await getVerdict(call("pay", { amount: 1 }))).toBe("block limits");
  });

  test.each([0, 1])(
    "a limit at index %i does not change what an enforced one of its name charges",
    async (index) => {
      const limits = [{ name: "budget", sum: "amount", max: 10 }];
      limits.splice(index, 0, { name: "budget", sum: "amount * 2", max: 5, mode: "warn" });
      const { call, admin } = createFixture({ pay: { limits } });
      for (const _ of [1, 2]) expect(await getVerdict(call("pay", { amount: 5 }))).toBe("allow limits");
      expect(await admin.budgets()).toMatchObject([{ used: "10", max: "10" }]);
    },
  );

  test.each(['!("tainted" in labels)', 'true || "tainted" in labels'])(
    "%s only warns of a call without a conversation",
    async (that) => {
      const { call, admin } = createFixture({ pay: { require: [{ name: "clean", that, mode: "warn" }] } });
      expect(await getVerdict(call("pay", {}, { conversation: undefined }))).toBe("allow require");
      expect((await readDecisions(admin)).map(listNames)).toEqual([["clean"]]);
    },
  );

  test("is shown to the reviewer, and recorded once", async () => {
    const approver = vi.fn(() => ({ approved: true, by: "dana" }));
    const { call, admin } = createFixture(
      { pay: { require: [HAS_REASON], needs_approval: true } },
      { approver },
    );
    expect(await getVerdict(call("pay"))).toBe("allow require");
    expect(listNames(approver.mock.calls[0][0])).toEqual(["has-reason"]);
    expect((await admin.events()).flatMap(listNames)).toEqual(["has-reason"]);
  });

  test("does not block the resume of a paused handler, and is not recorded again", async () => {
    const { guard, admin } = createFixture({ pay: { require: [HAS_REASON] } });
    const request = { tool: "pay", args: {}, resumeKey: "call-1" };
    const pause = () => Promise.reject(new Error("Paused."));
    await expect(
      runPermitted(guard, await guard.preCheck(request), pause, { isPause: () => true }),
    ).rejects.toThrow();
    expect(await guard.run(request, () => "done")).toMatchObject({ verdict: "allow", result: "done" });
    expect((await admin.events()).flatMap(listNames)).toEqual(["has-reason"]);
  });

  test("does not withhold an observed call's result", async () => {
    const { guard, admin } = createFixture({ pay: { require: [HAS_REASON, SMALL] } });
    const observe = (amount) => guard.observe({ tool: "pay", args: { amount } }, { result: "done" });
    expect([(await observe(5)).verdict, (await observe(50)).verdict]).toEqual(["allow", "withhold"]);
    expect((await admin.events()).map((event) => [event.ruleName, listNames(event)])).toEqual([
      ["has-reason", ["has-reason"]],
      ["small", ["has-reason"]],
    ]);
  });

  test("is listed by evaluate", () => {
    const policy = createPolicy({ pay: { require: [HAS_REASON, SMALL] } });
    const warnings = [{ ruleName: "has-reason" }];
    const evaluateAmount = (amount) => evaluate(policy, { tool: "pay", args: { amount } });
    expect(evaluateAmount(5)).toMatchObject({ verdict: "allow", ruleName: "has-reason", warnings });
    expect(evaluateAmount(50)).toMatchObject({ verdict: "block", ruleName: "small", warnings });
  });

  test("every warning stays countable when their text exceeds an event's field", async () => {
    const require = Array.from({ length: 40 }, (_, index) => ({
      ...HAS_REASON,
      name: `rule-${index}`,
      else: "x".repeat(1000),
    }));
    const { call, admin } = createFixture({ pay: { require } });
    await call("pay");
    expect(listNames((await readDecisions(admin))[0])).toEqual(require.map(({ name }) => name));
  });
});

describe("an agent in warn mode", () => {
  const pay = { max_amount: 20, require: [SMALL, HAS_REASON], needs_approval: true };
  const policy = { clerk: { mode: "warn" }, agents: { strict: { declared_tools: { pay } } } };

  test("records every rule that would block, and leaves other agents enforced", async () => {
    const { call, admin } = createFixture({ pay }, { policy });
    expect(await getVerdict(call("pay", { amount: 50 }))).toBe("allow max_amount");
    expect(await getVerdict(call("pay", { amount: 5 }))).toBe("allow needs_approval");
    expect(await getVerdict(call("other"))).toBe("allow declared_tools");
    expect(await getVerdict(call("pay", { amount: 50 }, { agent: "strict" }))).toBe("block max_amount");
    expect(await getVerdict(call("pay", { amount: 5 }, { agent: "unknown" }))).toBe("block declared_tools");
    expect((await readDecisions(admin)).map(listNames)).toEqual([
      ["max_amount", "small", "has-reason"],
      ["has-reason", "needs_approval"],
      ["declared_tools"],
      [],
      [],
    ]);
  });

  test("still has its results checked, and obeys the kill switch", async () => {
    const tools = { read: { redact: ["card_number"], withhold_if: 'result == "secret"' } };
    const { call, admin } = createFixture(tools, { policy });
    expect(await getVerdict(call("read", {}, returns("secret")))).toBe("withhold withhold_if");
    expect((await call("read", {}, returns(CARD))).result).toBe("[redacted]");
    await admin.kill({ agent: "clerk", by: "dana" });
    expect(await getVerdict(call("read"))).toBe("block killed");
  });

  test("is bound by a rejection from block mode", async () => {
    const approver = () => ({ approved: false, by: "dana" });
    const { call, store } = createFixture({ pay }, { approver });
    const request = ["pay", { amount: 5 }, { idempotencyKey: "key-1" }];
    await call(...request);
    const relaxed = createFixture({ pay }, { policy, store, approver });
    expect(await getVerdict(relaxed.call(...request))).toBe("block needs_approval");
  });

  test("is described as not enforced", () => {
    const { guard } = createFixture({ pay }, { policy });
    expect(guard.describe({ name: "pay" })).toMatchObject({ enforced: false, mayAsk: false });
    expect(guard.forAgent("strict").describe({ name: "pay" })).toMatchObject({
      enforced: true,
      mayAsk: true,
    });
  });
});

test.each([
  ["warn", "allow require"],
  ["off", "allow"],
])("mode: block on an agent or a rule does not tighten the policy's %s", async (mode, expected) => {
  const pay = { require: [{ ...SMALL, mode: "block" }] };
  const { call } = createFixture({ pay }, { policy: { mode, clerk: { mode: "block" } } });
  expect(await getVerdict(call("pay", { amount: 50 }))).toBe(expected);
});

test("only the policy can be in off mode", () => {
  expect(() => createPolicy({}, { clerk: { mode: "off" } })).toThrow(/mode/);
  expect(() => createPolicy({ pay: { require: [{ ...SMALL, mode: "off" }] } })).toThrow(/mode/);
});
