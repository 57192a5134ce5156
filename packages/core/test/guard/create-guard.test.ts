import { expect, test, vi } from "vitest";
import { runPermitted } from "../../src/adapter.ts";
import { createGuard, memoryStore, SetupError } from "../../src/index.ts";
import { recordFailedGrade } from "../../src/internal/index.ts";
import {
  CARD,
  createBudgetRule,
  createFixture,
  createPolicy,
  createSlowHandler,
  getVerdict,
  throws,
} from "../fixture.ts";

const policy = createPolicy({ pay: {} });
const several = createPolicy({ pay: {} }, { agents: { other: { declared_tools: { send: {} } } } });
const screening = createPolicy({ pay_invoice: { require: [{ that: "!has(context.sanctioned)" }] } });

test.each([
  [/loadPolicy/, { policy: Promise.resolve(policy) }],
  [/await it/, { policy, store: Promise.resolve(memoryStore()) }],
  [/clerk, other/, { policy: several }],
  [/approver/, { policy, approver: "terminal" }],
  [/sqliteStore\(path\)/, { policy, store: "checkrein.db" }],
  [/Did you mean .resultChecks/, { policy, resultCheck: () => false }],
  [/redact/, { policy, redact: ["card_number"] }],
  [/array of functions/, { policy, resultChecks: () => false }],
  [/`grader` must be a function/, { policy, grader: {} }],
  [/above 0/, { policy, hookTimeoutMs: "30s" }],
  [/for each tool's name/, { policy, enrich: () => ({}) }],
  [/for each tool's name/, { policy, enrich: new Map([["pay", () => ({})]]) }],
  [/no wildcard/, { policy, enrich: { "pay_*": () => ({}) } }],
  [/Did you mean "pay_invoice"/, { policy: screening, enrich: { payInvoice: () => ({}) } }],
])("a set-up error suggests a fix: %s", (advice, options) => {
  expect(() => createGuard(options)).toThrow(SetupError);
  expect(() => createGuard(options)).toThrow(advice);
});

test("a tool that the policy has dropped may keep its `enrich` function", async () => {
  const { call } = createFixture({ get_invoice: {} }, { enrich: { pay_invoice: () => ({}) } });
  expect(await getVerdict(call("pay_invoice"))).toBe("block declared_tools");
});

test("forAgent returns another agent's guard, and one that the policy lacks may call nothing", async () => {
  const guard = createGuard({ policy: several, agent: "clerk" });
  const send = (from) => getVerdict(from.run({ tool: "send", args: {} }, () => 1));
  const verdicts = await Promise.all([guard, guard.forAgent("other"), guard.forAgent("nobody")].map(send));
  expect(verdicts).toEqual(["block declared_tools", "allow", "block declared_tools"]);
});

test("closing waits for a call in flight, and blocks new ones", async () => {
  const { guard, call, admin } = createFixture({ pay: {} });
  const slow = createSlowHandler();
  void call("pay", {}, { handler: slow.handler });
  await slow.started;
  const closed = guard.close();
  expect(await getVerdict(call("pay"))).toBe("block cancelled");
  setImmediate(slow.finish);
  await closed;
  expect(await admin.events({ type: "after" })).toHaveLength(1);
});

test("a run that is cancelled before its handler starts is not charged", async () => {
  const run = new AbortController();
  const enrich = { pay: () => run.abort() ?? {} };
  const { call, admin } = createFixture({ pay: createBudgetRule(5) }, { enrich });
  expect(await getVerdict(call("pay", { amount: 1 }, { options: { signal: run.signal } }))).toBe(
    "block cancelled",
  );
  expect(await admin.budgets()).toEqual([]);
});

test("the quality gate sees only what the rules allow, and its report is recorded", async () => {
  const report = {
    passed: false,
    score: 0.2,
    checks: [{ name: "reason", passed: false, note: "None given." }],
  };
  const grader = vi.fn(() => report);
  const { call, admin } = createFixture({ pay: createBudgetRule(5) }, { grader });
  expect(await getVerdict(call("pay", { amount: 6 }))).toBe("block limits");
  expect((await call("pay", { amount: 5 }, { input: "Pay." })).reason).toContain("None given.");
  expect(grader.mock.calls).toMatchObject([[{ tool: "pay", args: { amount: 5 }, input: "Pay." }]]);
  expect(await admin.events({ rule: "quality" })).toMatchObject([{ verdict: "block", quality: report }]);
  expect(await admin.budgets()).toEqual([]);
});

test("each chunk of a streamed result is checked, and only its end is recorded", async () => {
  const { guard, admin } = createFixture({
    read: { redact: ["card_number"], withhold_if: 'result == "private"' },
  });
  const permit = await guard.preCheck({ tool: "read", args: {} });
  expect(permit.checksResult).toBe(true);
  expect((await guard.postCheck(permit, { result: CARD, partial: true })).result).toBe("[redacted]");
  expect((await guard.postCheck(permit, { result: "private", partial: true })).verdict).toBe("withhold");
  await guard.postCheck(permit, { result: "end" });
  expect(await admin.events({ type: "after" })).toMatchObject([{ result: "end" }]);
});

test("a paused handler starts again under its key, once, and at no further charge", async () => {
  const { guard, admin } = createFixture({ pay: createBudgetRule(5) });
  const start = () => guard.preCheck({ tool: "pay", args: { amount: 5 }, resumeKey: "r1" });
  await guard.postCheck(await start(), { paused: true });
  expect(await Promise.all([start(), start()].map(getVerdict))).toEqual(["allow", "replay"]);
  expect(await admin.budgets()).toMatchObject([{ used: "5" }]);
});

test("a run that is cancelled while the store decides does not start its handler", async () => {
  const run = new AbortController();
  const pay = { ...createBudgetRule(5), release_on_error: true };
  const { call, ran, admin } = createFixture({ pay }, { onEvent: () => run.abort() });
  expect(await getVerdict(call("pay", { amount: 1 }, { options: { signal: run.signal } }))).toBe(
    "block cancelled",
  );
  expect(ran).toEqual([]);
  expect(await admin.events({ type: "after" })).toMatchObject([{ outcome: "failed", notStarted: true }]);
});

test("closing waits for a pre-check that is under way, and for nothing else", async () => {
  await createFixture({}).guard.close();
  const slow = createSlowHandler();
  const { guard, admin } = createFixture({ pay: {} }, { enrich: { pay: slow.handler } });
  void guard.preCheck({ tool: "pay", args: {} });
  setImmediate(slow.finish, {});
  await guard.close();
  expect(await admin.events()).toMatchObject([{ rule: "cancelled" }]);
});

test.each([
  [{ result: 1, error: undefined }, { result: 1 }],
  [{ error: undefined }, { error: undefined, failed: true }],
  [
    { result: 1, error: "No." },
    { error: "No.", failed: true },
  ],
  [
    { result: 1, failed: true, extra: [2] },
    { result: 1, failed: true, extra: [2] },
  ],
])("the completion %o is passed on as %o, whole or as a chunk", async (completion, expected) => {
  const { guard } = createFixture({ pay: {} });
  const permit = await guard.preCheck({ tool: "pay", args: {} });
  for (const partial of [true, false])
    expect(await guard.postCheck(permit, { ...completion, partial })).toStrictEqual({
      verdict: "allow",
      ...expected,
    });
});

test("an aborted handler has failed, with an outcome that is unknown", async () => {
  const { call, admin } = createFixture({ pay: {} });
  const outcome = await call("pay", {}, throws(new DOMException("Stop.", "AbortError")));
  expect(outcome.failed).toBe(true);
  expect(await admin.events({ type: "after" })).toMatchObject([{ outcome: "unknown" }]);
});

test("the model is shown the checks that failed, and of no others", async () => {
  const checks = [
    { name: "a", passed: true },
    { name: "b", passed: false },
    { name: "c", passed: false, note: "Why." },
  ];
  const { call } = createFixture({ pay: {} }, { grader: () => ({ passed: false, score: 0, checks }) });
  expect((await call("pay")).reason).toContain("quality gate: b; c (Why.). Improve");
});

test("a proposal that was rejected elsewhere is recorded with its report, whatever its name", async () => {
  const { guard, admin } = createFixture({});
  const rejected = { passed: false, score: 0.5, checks: [] };
  await recordFailedGrade(guard, { tool: "answer", args: {} }, rejected);
  expect(await admin.events()).toMatchObject([{ verdict: "block", rule: "quality", quality: rejected }]);
});

test("runPermitted checks what its handler returns, and runs nothing for a copied permit", async () => {
  const { guard } = createFixture({ look: { redact: ["card_number"] } });
  const permit = await guard.preCheck({ tool: "look", args: {} });
  expect(await runPermitted(guard, { ...permit }, expect.unreachable)).toMatchObject({ verdict: "withhold" });
  expect(await runPermitted(guard, permit, () => ({ result: CARD }))).toMatchObject({ result: "[redacted]" });
});
