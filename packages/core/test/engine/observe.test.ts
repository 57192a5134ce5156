import { expect, test, vi } from "vitest";
import { CARD, createBudgetRule, createFixture, getVerdict, transitionTo } from "../fixture.ts";

const step = (tool, args = {}) => ({ tool, args, user: "ana", conversation: "c1" });

test("a call that would have been allowed has its result checked, and leaves one event", async () => {
  const { guard, admin } = createFixture({ search: { redact: ["card_number"] } });
  expect(await guard.observe(step("search"), { result: CARD })).toEqual({
    verdict: "allow",
    result: "[redacted]",
  });
  expect(await admin.events()).toMatchObject([
    { type: "observed", verdict: "allow", ran: true, result: "[redacted]" },
  ]);
});

test.each([
  ["killed", step("stopped")],
  ["invalid_call", step("pay", "text")],
  ["declared_tools", step("other")],
  ["max_amount", step("pay", { amount: 11 })],
  ["needs_approval", step("pay", { amount: 10 })],
  ["unavailable", step("lost")],
])("a call that %s would have blocked has its result withheld, and nobody is asked", async (rule, call) => {
  const approver = vi.fn();
  const tools = { pay: { max_amount: 10, needs_approval: true }, stopped: {}, lost: {} };
  const { guard, admin } = createFixture(tools, { approver, enrich: { lost: () => undefined } });
  await admin.kill({ tool: "stopped", by: "dana" });
  const outcome = await guard.observe(call, { result: "rosebud" });
  expect(outcome).toEqual({ verdict: "withhold", rule, reason: expect.stringContaining("had already run") });
  const events = await admin.events({ type: "observed" });
  expect(events).toMatchObject([{ verdict: "withhold", rule, ran: true }]);
  expect(JSON.stringify(events)).not.toContain("rosebud");
  expect(approver).not.toHaveBeenCalled();
});

test("what happened is charged, transitioned and labelled even so, and is not remembered", async () => {
  const pay = {
    ...createBudgetRule(10),
    ...transitionTo("paid"),
    labels: ["paid"],
    remember: { as: "paid", key: "args.id" },
  };
  const probe = { require: [{ that: '"paid" in labels && !("1" in facts.paid)' }] };
  const { guard, admin, call } = createFixture({ pay, probe });
  expect(await getVerdict(guard.observe(step("pay", { id: 1, amount: 11 }), { result: 1 }))).toBe(
    "withhold limits",
  );
  expect(await admin.budgets()).toMatchObject([{ used: "11" }]);
  expect((await admin.workflow("order", 1)).state).toBe("paid");
  expect(await getVerdict(call("probe"))).toBe("allow");
});

test("a keyed call that is reported twice is charged once", async () => {
  const { guard, admin } = createFixture({ pay: createBudgetRule(10) });
  const report = () => guard.observe({ ...step("pay", { amount: 6 }), idempotencyKey: "k1" }, { result: 1 });
  expect([await report(), await report()]).toMatchObject([{ result: 1 }, { result: 1 }]);
  expect(await admin.budgets()).toMatchObject([{ used: "6" }]);
});

test.each([
  ["the kill switch is on", ({ admin }) => admin.kill({ tool: "pay", by: "dana" }), "withhold killed"],
  ["enrich fails", ({ lookUp }) => lookUp.mockReturnValue(undefined), "allow"],
])("a second report is not charged when %s either", async (_, change, verdict) => {
  const lookUp = vi.fn(() => ({}));
  const { guard, admin } = createFixture({ pay: createBudgetRule(99) }, { enrich: { pay: lookUp } });
  const report = () => guard.observe({ ...step("pay", { amount: 6 }), idempotencyKey: "k1" }, { result: 1 });
  await report();
  await change({ admin, lookUp });
  expect(await getVerdict(report())).toBe(verdict);
  expect(await admin.budgets()).toMatchObject([{ used: "6" }]);
  expect(await admin.events({ type: "replay" })).toHaveLength(1);
});

test("a pending call that ran all the same is charged once, and its approval does not run it again", async () => {
  const { guard, admin } = createFixture({ pay: { ...createBudgetRule(99), needs_approval: true } });
  const call = { ...step("pay", { amount: 6 }), resumeKey: "r1" };
  const { id } = await guard.preCheck(call);
  for (let i = 0; i < 2; i++)
    expect(await getVerdict(guard.observe(call, { result: 1 }))).toBe("withhold needs_approval");
  await admin.approve(id, { by: "dana" });
  expect(await getVerdict(guard.preCheck(call, { approval: id }))).toBe("replay");
  expect(await admin.budgets()).toMatchObject([{ used: "6" }]);
});

test("another call under a used key is charged, and the key keeps its first result", async () => {
  const { guard, admin } = createFixture({ pay: createBudgetRule(99) });
  const report = (amount, result) =>
    guard.observe({ ...step("pay", { amount }), idempotencyKey: "k1" }, { result });
  await report(1, "first");
  expect(await getVerdict(report(2, "second"))).toBe("withhold invalid_call");
  expect(await report(1, "third")).toMatchObject({ result: "first" });
  expect(await admin.budgets()).toMatchObject([{ used: "3" }]);
});

test.each([
  ["needs_approval", {}, {}, { needsApproval: true }],
  ["needs_approval", { needs_approval: "args.missing" }],
  ["quality", {}, { grader: () => ({ passed: false, score: 0, checks: [] }) }],
  ["quality", {}, { grader: () => Promise.reject(new Error("Down.")) }],
  ["result_check", {}, { resultChecks: [() => false] }],
  ["failed_if", { failed_if: "result.missing" }],
])("%s withholds it too (%#)", async (rule, pay, hooks, options) => {
  const { guard } = createFixture({ pay }, hooks);
  expect(await getVerdict(guard.observe(step("pay"), { result: 1 }, options))).toBe(`withhold ${rule}`);
});

test("it uses an attempt, and is charged when the turn has none left", async () => {
  const { guard, admin } = createFixture(
    { pay: createBudgetRule(99) },
    { policy: { clerk: { loops: { calls_per_turn: 1 } } } },
  );
  const report = () =>
    getVerdict(guard.observe({ ...step("pay", { amount: 1 }), turn: "t1" }, { result: 1 }));
  expect([await report(), await report()]).toEqual(["allow", "withhold calls_per_turn"]);
  expect(await admin.budgets()).toMatchObject([{ used: "2" }]);
});

test("in warn mode a broken rule is only recorded, and the result is still checked", async () => {
  const pay = { max_amount: 1, withhold_if: "result == 2" };
  const { guard, admin } = createFixture({ pay }, { policy: { mode: "warn" } });
  for (const result of [1, 2]) await guard.observe(step("pay", { amount: 5 }), { result });
  expect(await admin.events()).toMatchObject([
    { verdict: "allow", rule: "max_amount", warned: true },
    { verdict: "withhold", rule: "withhold_if" },
  ]);
});

test.each([
  ["warn", "withhold invalid_call"],
  ["off", "allow"],
])("in %s mode the kill switch withholds, and an invalid call returns: %s", async (mode, verdict) => {
  const { guard, admin } = createFixture({ pay: {} }, { policy: { mode } });
  expect(await getVerdict(guard.observe(step("pay", "text"), { result: 1 }))).toBe(verdict);
  await admin.kill({ by: "dana" });
  expect(await getVerdict(guard.observe(step("pay"), { result: 1 }))).toBe("withhold killed");
});

test("an error's cause is redacted with it, and an error with nothing to hide is passed on", async () => {
  const { guard } = createFixture({ pay: { redact: ["card_number"] } });
  const passedOn = async (error) => (await guard.observe(step("pay"), { error })).error;
  expect((await passedOn(new Error("No.", { cause: CARD }))).cause).toBeUndefined();
  const clean = new Error("No.");
  expect(await passedOn(clean)).toBe(clean);
});

test("a block does not free the key of a pending call that ran", async () => {
  const { guard, admin } = createFixture({ pay: { needs_approval: true } });
  const call = { ...step("pay"), idempotencyKey: "k1" };
  const { id } = await guard.preCheck(call);
  await guard.observe(call, { result: 1 });
  await admin.kill({ by: "dana" });
  await guard.preCheck(call, { approval: id });
  await admin.resume({ by: "dana" });
  expect(await getVerdict(guard.preCheck(call))).toBe("replay");
});
