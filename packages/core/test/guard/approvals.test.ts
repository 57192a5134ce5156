import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { CARD, createBudgetRule, createFixture, getVerdict, MINUTE, START } from "../fixture.ts";

const PAY = { max_amount: 1000, needs_approval: "amount > 100" };
const large = { amount: 300 };
const dana = { approved: true, by: "dana" };
const never = () => new Promise(() => {});

/** Requests approval for one call with no approver, as a framework's pause does. `release` presents its approval. */
async function pendingFixture(pay = {}, settings = {}) {
  const fixture = createFixture({ pay: { ...PAY, ...pay }, other: {} }, settings);
  const call = { tool: "pay", args: large, user: "ana", conversation: "c1", turn: "t1" };
  const { verdict, id } = await fixture.guard.preCheck(call);
  expect(verdict).toBe("ask");
  const release = (change, guard = fixture.guard) =>
    getVerdict(guard.preCheck({ ...call, ...change }, { approval: id }));
  return {
    ...fixture,
    id,
    release,
    approve: (answer) => fixture.admin.approve(id, { by: "dana", ...answer }),
  };
}

describe("asking", () => {
  test("an approver is shown the call, and who decided, when and why are recorded", async () => {
    const approver = vi.fn(() => ({ ...dana, note: "Checked." }));
    const { call, admin } = createFixture({ pay: PAY }, { approver });
    await call("pay", { amount: 100 });
    expect(await getVerdict(call("pay", large, { input: "Refund me." }))).toBe("allow");
    expect(approver.mock.calls).toMatchObject([
      [{ tool: "pay", args: large, user: "ana", input: "Refund me." }],
    ]);
    expect((await admin.events()).slice(2)).toMatchObject([
      { type: "approval", verdict: "ask", args: large },
      { type: "approval", action: "approved", by: "dana", note: "Checked.", time: START },
      { type: "before", verdict: "allow", by: "dana" },
      { type: "after" },
    ]);
    expect(await admin.approvals({ status: "all" })).toMatchObject([{ status: "used" }]);
  });

  test.each([true, (args) => args.amount > 100])(
    "needsApproval: %o holds a call too",
    async (needsApproval) => {
      const approver = () => ({ approved: false, by: "dana", note: "Too much." });
      const outcome = await createFixture({ pay: {} }, { approver }).call("pay", large, {
        options: { needsApproval },
      });
      expect(outcome).toMatchObject({ rule: "needs_approval", reason: expect.stringContaining("Too much.") });
    },
  );

  test.each([
    ["max_amount", { max_amount: 200 }, {}],
    ["limits", createBudgetRule(200), {}],
    ["quality", {}, { grader: () => ({ passed: false, score: 0, checks: [] }) }],
    ["quality", {}, { grader: () => Promise.reject(new Error("Down.")) }],
    ["quality", {}, { grader: () => ({ passed: "yes", score: 1, checks: [] }) }],
    ["needs_approval", { needs_approval: "args.missing" }, {}],
    ["needs_approval", {}, {}, { needsApproval: () => undefined }],
  ])("nobody is asked about a call that %s blocks (%#)", async (rule, pay, hooks, options) => {
    const { call, admin } = createFixture({ pay: { ...PAY, ...pay } }, { approver: () => dana, ...hooks });
    expect(await getVerdict(call("pay", large, { options }))).toBe(`block ${rule}`);
    expect(await admin.approvals({ status: "all" })).toEqual([]);
  });

  test("an approver that answers second does not undo the first answer", async () => {
    const approver = ({ id }) => fixture.admin.approve(id, { by: "eli" }).then(() => dana);
    const fixture = createFixture({ pay: PAY }, { approver });
    expect(await getVerdict(fixture.call("pay", large))).toBe("allow");
  });

  test("the model is told why an answer does not count", async () => {
    const pay = { ...PAY, approvers: { that: '"finance" in approver.roles' } };
    expect((await createFixture({ pay }, { approver: () => dana }).call("pay", large)).reason).toContain(
      "dana may not approve",
    );
    const unsigned = createFixture({ pay }, { approver: () => ({ approved: true }) });
    expect((await unsigned.call("pay", large)).reason).toContain("`by` must say who answered");
  });

  test("a forgotten user is named as the cause, when answering and when resuming", async () => {
    const pay = { ...PAY, approvers: { that: "approver.id != user" } };
    const answered = await createFixture({ pay }, { approver: () => dana }).call("pay", large, {
      user: undefined,
    });
    expect(answered.reason).toContain(
      "may not approve this call. The application gave no user for this call.",
    );

    const { guard } = createFixture({ pay: PAY });
    const { id } = await guard.preCheck({ tool: "pay", args: large, user: "ana" });
    const resumed = await guard.preCheck({ tool: "pay", args: large }, { approval: id });
    expect(resumed).toMatchObject({
      verdict: "block",
      reason: expect.stringContaining("gave none when it resumed"),
    });
  });

  test("a queued call waits for an admin, and the first answer wins", async () => {
    const { call, admin, ran } = createFixture({ pay: PAY }, { approver: "queue" });
    const createPaymentFixture = call("pay", large);
    const [{ id }] = await admin.approvals();
    expect(ran).toEqual([]);
    const answers = await Promise.allSettled(["dana", "eli"].map((by) => admin.approve(id, { by })));
    expect(answers).toMatchObject([{ status: "fulfilled" }, { reason: { code: "conflict" } }]);
    expect(await getVerdict(createPaymentFixture)).toBe("allow");
    expect(ran).toEqual([large]);
  });
});

describe("a call that nobody answers is blocked", () => {
  test.each([
    ["no way to ask a person", undefined],
    ["nobody answered in time", never],
    ["nobody answered in time", "queue"],
    ["the approver failed", () => Promise.reject(new Error("Down."))],
    ...[
      undefined,
      true,
      "yes",
      [],
      { approved: true },
      { ...dana, approved: "true" },
      [dana, { approved: false }],
    ].map((answer) => ["does not count", () => answer]),
  ])("%s (%#)", async (why, approver) => {
    const warned = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    const approval_timeout = why.includes("time") ? "0.05s" : "1h";
    const { call, admin } = createFixture(
      { pay: PAY },
      { approver, policy: { clerk: { approval_timeout } } },
    );
    expect(await call("pay", large)).toMatchObject({
      rule: "needs_approval",
      reason: expect.stringContaining(why),
    });
    expect(await admin.approvals()).toEqual([]);
    warned.mockRestore();
  });

  test("an approval expires after 15 minutes, answered or not", async () => {
    const unanswered = await pendingFixture();
    unanswered.clock.now += 15 * MINUTE;
    await expect(unanswered.approve()).rejects.toMatchObject({ code: "conflict" });
    expect(await unanswered.release()).toBe("block needs_approval");

    const unused = await pendingFixture();
    await unused.approve();
    unused.clock.now += 15 * MINUTE;
    expect(await unused.release()).toBe("block needs_approval");
  });

  test.each([
    ["a cancelled run", ({ run }) => run.abort()],
    ["closing the guard", ({ guard }) => guard.close()],
    ["the kill switch", ({ admin }) => admin.kill({ tool: "pay", by: "eli" })],
  ])("%s voids it, and aborts the approver's signal", async (_, stop) => {
    const approver = vi.fn(never);
    const { guard, call, admin, ran } = createFixture({ pay: PAY }, { approver });
    const run = new AbortController();
    const createPaymentFixture = call("pay", large, { options: { signal: run.signal } });
    const [{ id }] = await admin.approvals();
    await stop({ run, guard, admin });
    expect((await createPaymentFixture).verdict).toBe("block");
    await expect(admin.approve(id, { by: "dana" })).rejects.toThrow("voided");
    expect(approver.mock.calls[0][0].signal.aborted).toBe(true);
    expect(ran).toEqual([]);
  });

  test("lifting the kill switch does not bring an approval back", async () => {
    const { admin, approve, release } = await pendingFixture();
    await approve();
    await admin.kill({ user: "ana", by: "eli" });
    await admin.resume({ user: "ana", by: "eli" });
    expect(await release()).toBe("block needs_approval");
  });
});

describe("releasing", () => {
  test("an approval is used once, and charged only then", async () => {
    const { admin, approve, release } = await pendingFixture(createBudgetRule(1000));
    expect(await release()).toBe("ask needs_approval");
    await approve();
    expect(await admin.budgets()).toEqual([]);
    expect(await Promise.all([release(), release()])).toEqual(["allow", "block needs_approval"]);
    expect(await admin.budgets()).toMatchObject([{ used: "300" }]);
  });

  test.each([
    { args: { amount: 900 } },
    { args: { amount: 1 } },
    { tool: "other" },
    { user: "ben" },
    { conversation: "c2" },
  ])("it does not cover %o", async (change) => {
    const { approve, release } = await pendingFixture();
    await approve();
    expect(await release(change)).toBe("block needs_approval");
    expect(await release()).toBe("allow");
  });

  test("one that was never issued runs nothing", async () => {
    const { guard } = createFixture({ pay: PAY });
    const outcome = guard.preCheck({ tool: "pay", args: large }, { approval: "made-up", answer: dana });
    expect(await getVerdict(outcome)).toBe("block needs_approval");
  });

  test.each([
    ["max_amount", { max_amount: 200 }],
    ["needs_approval", { approvers: { count: 2 } }],
    ["needs_approval", { approvers: { that: '"finance" in approver.roles' } }],
  ])("it is evaluated by the policy in force at release (%s, %o)", async (rule, stricter) => {
    const { store, approve, release } = await pendingFixture();
    await approve();
    expect(await release({}, createFixture({ pay: { ...PAY, ...stricter } }, { store }).guard)).toBe(
      `block ${rule}`,
    );
    expect(await release()).toBe("block needs_approval");
  });

  test("it runs nothing once the budget is exhausted", async () => {
    const { call, approve, release } = await pendingFixture(createBudgetRule(350));
    await approve();
    await call("pay", { amount: 100 });
    expect(await release()).toBe("block limits");
  });

  test("it counts no second attempt", async () => {
    const { call, approve, release } = await pendingFixture(
      {},
      { policy: { clerk: { loops: { calls_per_turn: 2 } } } },
    );
    await approve();
    expect(await release()).toBe("allow");
    expect(await getVerdict(call("other", {}, { turn: "t1" }))).toBe("allow");
    expect(await getVerdict(call("other", {}, { turn: "t1" }))).toBe("block calls_per_turn");
  });

  test("enrich is called again, and the grader is not", async () => {
    const answers = [true, true, true, false];
    const grader = vi.fn(() => ({ passed: true, score: 1, checks: [] }));
    const hooks = { approver: () => dana, grader, enrich: { pay: () => ({ vetted: answers.shift() }) } };
    const { call } = createFixture({ pay: { ...PAY, require: [{ that: "context.vetted" }] } }, hooks);
    expect(await getVerdict(call("pay", large))).toBe("allow");
    expect(grader).toHaveBeenCalledOnce();
    expect(await getVerdict(call("pay", large))).toBe("block require");
  });
});

describe("edits", () => {
  const editing = (change) => (request) => ({ ...dana, args: { ...request.args, ...change } });

  test("the original runs with the edit applied, never the redacted copy, and the model is told", async () => {
    const approver = vi.fn(editing({ amount: 150 }));
    const { call, ran, admin } = createFixture({ pay: { ...PAY, ...createBudgetRule(1000) } }, { approver });
    const args = { amount: 300, card: CARD, on: new Date(START) };
    const { guidance } = await call("pay", args, { input: `Use ${CARD}.` });
    expect(ran).toEqual([{ ...args, amount: 150 }]);
    expect(guidance).toMatch(/edited.*"amount":150/);
    expect(await admin.budgets()).toMatchObject([{ used: "150" }]);
    expect(JSON.stringify([approver.mock.calls, guidance, await admin.events()])).not.toContain(CARD);
  });

  test("changing the request in place is no edit", async () => {
    const approver = ({ args }) => Object.assign(args, { amount: 900 }) && dana;
    const { call, ran } = createFixture({ pay: PAY }, { approver });
    await call("pay", large);
    expect(ran).toEqual([large]);
  });

  test.each([
    ["invalid_call", { to: 5 }],
    ["require", { to: "unvetted" }],
    ["quality", { to: "poor" }],
    ["needs_approval", { note: "not [redacted]" }],
    ["needs_approval", { amount: Number.NaN }],
  ])("an edit is blocked by %s: %o", async (rule, change) => {
    const hooks = {
      approver: editing(change),
      enrich: { pay: ({ to }) => ({ vetted: to !== "unvetted" }) },
      grader: ({ args }) => ({ passed: args.to !== "poor", score: 1, checks: [] }),
    };
    const { call } = createFixture({ pay: { ...PAY, require: [{ that: "context.vetted" }] } }, hooks);
    const options = { schema: z.looseObject({ to: z.string() }) };
    expect(await getVerdict(call("pay", { ...large, to: "ben", note: CARD }, { options }))).toBe(
      `block ${rule}`,
    );
  });

  test("an edit voids the approvals before it, and an answer to the old arguments", async () => {
    const { approve, release } = await pendingFixture({ approvers: { count: 2 } });
    await approve();
    expect(await approve({ by: "eli", args: { amount: 200 } })).toMatchObject({
      status: "pending",
      answers: [{ by: "eli" }],
    });
    await expect(approve({ revision: 0 })).rejects.toMatchObject({ code: "conflict" });
    await approve({ revision: 1 });
    expect(await release()).toBe("allow");
  });

  test("a second person is not asked about an edit that would be blocked anyway", async () => {
    const approver = vi
      .fn()
      .mockImplementationOnce(editing({ amount: 5000 }))
      .mockReturnValue({ ...dana, by: "eli" });
    const { call } = createFixture({ pay: { ...PAY, approvers: { count: 2 } } }, { approver });
    expect(await getVerdict(call("pay", large))).toBe("block max_amount");
    expect(approver).toHaveBeenCalledOnce();
  });

  test("a second person's answer is to the edit, which then runs", async () => {
    const approver = vi
      .fn()
      .mockImplementationOnce(editing({ amount: 200 }))
      .mockReturnValue({ ...dana, by: "eli" });
    const { call, ran } = createFixture({ pay: { ...PAY, approvers: { count: 2 } } }, { approver });
    await call("pay", large);
    expect(approver.mock.calls.map(([{ args }]) => args.amount)).toEqual([300, 200]);
    expect(ran).toEqual([{ amount: 200 }]);
  });
});

describe("who may approve", () => {
  const finance = (by) => ({ approved: true, by, roles: ["finance"] });

  test.each([
    [[finance("dana"), finance("eli")], "allow"],
    [[finance("dana"), finance(" Dana")], "block needs_approval"],
    [[finance("dana"), finance("ana")], "block needs_approval"],
    [[finance("dana"), { ...dana, by: "eli" }], "block needs_approval"],
    [[finance("dana"), { approved: false, by: "anyone" }], "block needs_approval"],
  ])("two people in finance, neither the requester: %j", async (given, verdict) => {
    const approvers = { count: 2, that: '"finance" in approver.roles && approver.id != user' };
    const answers = [...given];
    const { call } = createFixture({ pay: { ...PAY, approvers } }, { approver: () => answers.shift() });
    expect(await getVerdict(call("pay", large))).toBe(verdict);
  });

  test("no approver is eligible when the requester is unknown", async () => {
    const { call } = createFixture(
      { pay: { ...PAY, approvers: { that: "approver.id != user" } } },
      { approver: () => dana },
    );
    expect(await getVerdict(call("pay", large, { user: undefined }))).toBe("block needs_approval");
  });
});

describe("the record", () => {
  test("anyone may reject until the call is released, and nobody after", async () => {
    const { admin, id, approve, release } = await pendingFixture({
      approvers: { that: 'approver.id == "dana"' },
    });
    await approve();
    const { answers } = await admin.reject(id, { by: "eli", note: `Not ${CARD}.` });
    expect(answers.at(-1)).toMatchObject({ approved: false, note: "Not [redacted]." });
    expect((await admin.events()).at(-1)).toMatchObject({ action: "rejected", by: "eli" });
    expect(await release()).toBe("block needs_approval");

    const used = await pendingFixture();
    await used.approve().then(() => used.release());
    await expect(used.admin.reject(used.id, { by: "eli" })).rejects.toMatchObject({ code: "conflict" });
    await expect(used.admin.reject("made-up", { by: "eli" })).rejects.toMatchObject({ code: "not_found" });
  });

  test("a late approval leaves the caller a full timeout, and stays used after it", async () => {
    const { admin, clock, id, approve, release } = await pendingFixture();
    clock.now += 14 * MINUTE;
    await approve();
    clock.now += 14 * MINUTE;
    await admin.prune({ before: clock.now, by: "dana" });
    expect(await release()).toBe("allow");
    clock.now += 15 * MINUTE;
    expect(await admin.approval(id)).toMatchObject({ status: "used" });
  });

  test.each([
    ["used already", ({ approve, release }) => approve().then(() => release())],
    ["nobody answered in time", ({ clock }) => Object.assign(clock, { now: START + 15 * MINUTE })],
    ["expired before it was used", ({ approve, clock }) => approve().then(() => (clock.now += 15 * MINUTE))],
    ["A person rejected it. ", ({ admin, id }) => admin.reject(id, { by: "eli" })],
    ["kill switch voided", ({ admin }) => admin.kill({ by: "eli" }).then(() => admin.resume({ by: "eli" }))],
  ])("a closed approval reports its reason: %s", async (why, close) => {
    const pending = await pendingFixture();
    await close(pending);
    const { status } = await pending.admin.approval(pending.id);
    const call = { tool: "pay", args: large, user: "ana", conversation: "c1" };
    expect((await pending.guard.preCheck(call, { approval: pending.id })).reason).toContain(why);
    expect(await pending.admin.approval(pending.id)).toMatchObject({ status });
    expect(await pending.admin.events({ type: "before", verdict: "block" })).toMatchObject([
      { approval: pending.id },
    ]);
  });

  test("a block on release voids it, and states which rule blocked", async () => {
    const { admin, store, release } = await pendingFixture();
    await release({}, createFixture({ pay: { max_amount: 1 } }, { store }).guard);
    const voided = { action: "voided", note: "It was blocked (max_amount)." };
    expect((await admin.events({ type: "approval" })).at(-1)).toMatchObject(voided);
  });

  test("a pending one is not released by a change to warn mode", async () => {
    const { store, release } = await pendingFixture();
    const warning = (pay) => createFixture({ pay }, { store, policy: { mode: "warn" } }).guard;
    expect(await release({}, warning({}))).toBe("ask needs_approval");
    expect(await release({}, warning({ max_amount: 1 }))).toBe("block max_amount");
  });

  test("one that was never issued blocks even a call that needs none", async () => {
    const outcome = createFixture({ pay: {} }).guard.preCheck(
      { tool: "pay", args: {} },
      { approval: "made-up" },
    );
    expect(await getVerdict(outcome)).toBe("block needs_approval");
  });

  test("it has the reason for the request, and is stored without card numbers", async () => {
    const { guard, store } = createFixture({ pay: PAY, other: {} });
    const call = { tool: "pay", args: { ...large, CARD }, input: CARD, context: { CARD } };
    expect((await guard.preCheck(call)).approval.reason).toBe(
      "It needs a person's approval, because amount > 100.",
    );
    const asked = await guard.preCheck({ tool: "other", args: {} }, { needsApproval: true });
    expect(asked.approval.reason).toBe("It needs a person's approval.");
    const stored = await store.list("approval/", { limit: 9 });
    expect(stored).toHaveLength(2);
    expect(JSON.stringify(stored)).not.toContain(CARD);
  });

  test("who may approve can depend on the amount and the context", async () => {
    const pay = {
      needs_approval: true,
      amount: "args.cents",
      approvers: { that: "amount <= context.may[approver.id]" },
    };
    const { guard, admin } = createFixture({ pay });
    const { id } = await guard.preCheck({
      tool: "pay",
      args: { cents: 5 },
      context: { may: { dana: 4, eli: 5 } },
    });
    await expect(admin.approve(id, { by: "dana" })).rejects.toMatchObject({ code: "forbidden" });
    expect(await admin.approve(id, { by: "eli" })).toMatchObject({ status: "approved" });
  });

  test("reportedBy rejects the requester, and nobody else", async () => {
    const { approve } = await pendingFixture({
      approvers: { that: 'approver.id != user && approver.id != "eli"' },
    });
    await expect(approve({ reportedBy: " ana " })).rejects.toMatchObject({ code: "forbidden" });
    expect(await approve({ reportedBy: "eli" })).toMatchObject({ status: "approved" });
  });

  test("a call is released on its turn's last attempt", async () => {
    const { approve, release } = await pendingFixture(
      {},
      { policy: { clerk: { loops: { calls_per_turn: 1 } } } },
    );
    await approve();
    expect(await release()).toBe("allow");
  });
});

test("an abridged list truncates a large call, and marks it", async () => {
  const { guard, admin, clock } = createFixture({ pay: { needs_approval: true } });
  const long = "x".repeat(3000);
  const many = Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`n${i}`, i ? [i] : long]));
  for (const call of [{ args: large }, { args: large, input: long }, { args: many }]) {
    await guard.preCheck({ tool: "pay", ...call });
    clock.now++;
  }
  const [small, wordy, wide] = await admin.approvals({ abridged: true });
  expect(small).not.toHaveProperty("abridged");
  expect(wordy).toMatchObject({ abridged: true, args: large, input: `${long.slice(0, 2000)}…` });
  expect(wide).toMatchObject({ abridged: true, args: { n0: `${long.slice(0, 200)}…`, n19: [19] } });
  expect(wide.args).not.toHaveProperty("n20");
  expect((await admin.approval(wide.id)).args).toEqual(many);
});
