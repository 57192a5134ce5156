import { describe, expect, test, vi } from "vitest";
import { UNNAMED_APPROVER } from "../../src/adapter.ts";
import { createBudgetRule, createFixture, getVerdict, HOUR } from "../fixture.ts";

const dana = { approved: true, by: "dana" };
const unnamed = { approved: true, by: UNNAMED_APPROVER };
const CALL = { tool: "pay", args: { amount: 5 }, user: "ana", conversation: "c1", resumeKey: "r1" };

/** One call as a framework makes it: under the same key before and after each pause. */
function createFrameworkFixture(pay, settings) {
  const fixture = createFixture({ pay }, settings);
  const start = (options, change) => fixture.guard.preCheck({ ...CALL, ...change }, options);
  const hold = (options, change) => fixture.guard.hold({ ...CALL, ...change }, options);
  const log = async () => (await fixture.admin.events()).map((event) => event.action ?? event.verdict);
  return { ...fixture, start, hold, log };
}
const createApprovalFixture = (pay, settings) =>
  createFrameworkFixture({ needs_approval: true, ...pay }, settings);

describe("an answer that comes through the pause", () => {
  test("releases the call once, however often the framework replays it", async () => {
    const { guard, start, log } = createApprovalFixture();
    const { id } = await start();
    expect(await start()).toMatchObject({ verdict: "ask", id });
    const permit = await start({ answer: dana });
    expect(permit).toMatchObject({ verdict: "allow", id });
    await guard.postCheck(permit, { result: "paid" });
    expect(await start({ answer: dana })).toMatchObject({ verdict: "replay", outcome: { result: "paid" } });
    expect(await log()).toEqual(["requested", "approved", "allow", "allow", "allow"]);
  });

  test("counts for nothing before the question was asked", async () => {
    const { start, admin } = createApprovalFixture();
    expect(await getVerdict(start({ answer: dana }))).toBe("block needs_approval");
    expect(await admin.approvals({ status: "approved" })).toEqual([]);
  });

  test.each([
    [{ ...dana, approved: false }],
    [[dana, { approved: false, by: "eli" }]],
    [[dana, null]],
    ["yes"],
  ])("%j blocks the call for good, and the block is recorded once", async (answer) => {
    const { start, admin } = createApprovalFixture();
    await start();
    for (const reply of [answer, dana, undefined])
      expect(await getVerdict(start({ answer: reply }))).toBe("block needs_approval");
    expect(await admin.events({ type: "before" })).toHaveLength(1);
  });

  test.each(["block", "warn", "off"])(
    "in %s mode a rejection binds even if the policy requires no approval",
    async (mode) => {
      const { start } = createFrameworkFixture({}, { policy: { mode } });
      expect(await getVerdict(start({ answer: { ...dana, approved: false } }))).toBe("block needs_approval");
      expect(await getVerdict(start({ answer: [dana, null] }))).toBe("block needs_approval");
      expect(await getVerdict(start({ answer: dana }))).toBe("allow");
    },
  );

  test("a rejection overrides an approval that was given elsewhere", async () => {
    const { start, admin } = createApprovalFixture();
    await admin.approve((await start()).id, { by: "eli" });
    expect(await getVerdict(start({ answer: { ...dana, approved: false } }))).toBe("block needs_approval");
    expect(await getVerdict(start())).toBe("block needs_approval");
  });

  test("the first of two people may be replayed while the second is awaited", async () => {
    const { start } = createApprovalFixture({ approvers: { count: 2 } });
    await start();
    for (let i = 0; i < 2; i++) expect(await getVerdict(start({ answer: dana }))).toBe("ask needs_approval");
    expect(await getVerdict(start({ answer: { ...dana, by: "eli" } }))).toBe("allow");
  });

  test("a second person may answer an edit that the policy blocks by correcting it", async () => {
    const { start } = createApprovalFixture({ max_amount: 9, approvers: { count: 2 } });
    await start();
    const edits = [
      { ...dana, args: { amount: 10 } },
      { ...dana, by: "eli", args: { amount: 9 } },
    ];
    expect(await start({ answer: edits })).toMatchObject({
      verdict: "ask",
      approval: { args: { amount: 9 } },
    });
    expect(await start({ answer: dana })).toMatchObject({ verdict: "allow", args: { amount: 9 } });
  });

  test.each([
    [{}, "allow"],
    [{ approvers: { count: 2 } }, "ask needs_approval"],
    [{ approvers: { that: "approver.id != user" } }, "ask needs_approval"],
  ])("an unnamed approval, under %j: %s", async (pay, verdict) => {
    const { start } = createApprovalFixture(pay);
    await start();
    expect(await getVerdict(start({ answer: unnamed }))).toBe(verdict);
  });

  test("a resume with other arguments voids the approval", async () => {
    const { start, admin } = createApprovalFixture();
    await start();
    expect(await getVerdict(start({ answer: dana }, { args: { amount: 6 } }))).toBe("block needs_approval");
    expect(await admin.approvals({ status: "all" })).toMatchObject([{ status: "voided" }]);
  });

  test("another call under a pending idempotency key leaves its approval alone", async () => {
    const { start, admin } = createApprovalFixture();
    const keyed = { resumeKey: undefined, idempotencyKey: "k1" };
    await start({}, keyed);
    expect(await getVerdict(start({}, { ...keyed, args: { amount: 6 } }))).toBe("block needs_approval");
    expect(await admin.approvals()).toHaveLength(1);
  });

  test("a read that was approved does not run again on a second resume", async () => {
    const { guard, start } = createApprovalFixture({ read_only: true });
    await start();
    await guard.postCheck(await start({ answer: dana }), { result: "read" });
    expect(await start()).toMatchObject({ verdict: "replay", outcome: { result: "read" } });
  });

  test("a call that ran with an edit is replayed to its original arguments", async () => {
    const { guard, start } = createApprovalFixture();
    await start();
    await guard.postCheck(await start({ answer: { ...dana, args: { amount: 4 } } }), { result: "paid" });
    expect(await start()).toMatchObject({ verdict: "replay", outcome: { result: "paid" } });
  });
});

describe("with no answer", () => {
  test("a framework that cannot pause is blocked, and stores no approval", async () => {
    const { start, admin } = createApprovalFixture();
    expect(await getVerdict(start({ cannotPause: true }))).toBe("block needs_approval");
    expect(await admin.approvals({ status: "all" })).toEqual([]);
  });

  test.each([{ cannotPause: true }, { withdraw: "Gone." }])(
    "%j voids a pending approval",
    async (options) => {
      const { start, admin } = createApprovalFixture();
      await start();
      expect(await getVerdict(start(options))).toBe("block needs_approval");
      expect(await admin.approvals({ status: "all" })).toMatchObject([{ status: "voided" }]);
    },
  );
});

describe("hold", () => {
  test("asks once, after the quality gate, and preCheck finds the approval", async () => {
    const grader = vi.fn(() => ({ passed: true, score: 1, checks: [] }));
    const { hold, start, admin, log } = createApprovalFixture({}, { grader });
    const { id } = await hold();
    expect(await hold()).toMatchObject({ verdict: "ask", id });
    await admin.approve(id, { by: "dana" });
    expect(await hold()).toBeUndefined();
    expect(await getVerdict(start())).toBe("allow");
    expect(await hold()).toBeUndefined();
    expect(await log()).toEqual(["requested", "approved", "allow"]);
    expect(grader).toHaveBeenCalledOnce();
  });

  test("requests the approval that the tool's own definition requires", async () => {
    expect(await getVerdict(createFrameworkFixture({}).hold({ needsApproval: true }))).toBe(
      "ask needs_approval",
    );
  });

  test.each([
    ["is allowed", createBudgetRule(5), {}],
    ["is refused", { max_amount: 1, needs_approval: true }, {}],
    ["has an approver", { needs_approval: true }, { approver: () => dana }],
    ["is cancelled", { needs_approval: true }, {}, { signal: AbortSignal.abort() }],
    ["is not judged", { needs_approval: true }, { policy: { mode: "off" } }],
  ])("writes nothing for a call that %s", async (_, pay, settings, options) => {
    const { hold, admin, log } = createFrameworkFixture(pay, settings);
    expect([await hold(options), await log(), await admin.budgets()]).toEqual([undefined, [], []]);
  });
});

describe("a paused handler", () => {
  async function paused(pay, settings) {
    const fixture = createFrameworkFixture({ ...createBudgetRule(5), ...pay }, settings);
    let permit = await fixture.start();
    if (permit.verdict === "ask") permit = await fixture.start({ answer: { ...dana, args: { amount: 4 } } });
    await fixture.guard.postCheck(permit, { paused: true });
    return { ...fixture, id: permit.id };
  }

  test("starts again as the same call, with its reviewer's edit and no second approval request", async () => {
    const { guard, admin, start, hold, id } = await paused({ needs_approval: true });
    expect(await hold()).toBeUndefined();
    const permit = await start();
    expect(permit).toMatchObject({ verdict: "allow", id, args: { amount: 4 } });
    await guard.postCheck(permit, { result: 1 });
    expect([await admin.budgets(), await admin.unsettled()]).toMatchObject([[{ used: "4" }], []]);
  });

  test("is not started by hold, and survives pruning", async () => {
    const { admin, clock, start, hold, log } = await paused();
    clock.now += HOUR;
    await admin.prune({ before: clock.now, by: "dana" });
    await hold();
    expect(await getVerdict(start())).toBe("allow");
    expect((await log()).at(-1)).toBe("resumed");
  });

  test.each([
    [undefined, "block max_amount"],
    ["warn", "allow"],
  ])("meets a stricter policy in %s mode: %s", async (mode, verdict) => {
    const { store } = await paused();
    const { start } = createFrameworkFixture({ max_amount: 1 }, { store, policy: { mode } });
    expect(await getVerdict(start())).toBe(verdict);
  });

  test("does not start once an operator has settled it", async () => {
    const { admin, start, id } = await paused();
    await admin.settle(id, { done: false, by: "dana" });
    expect((await start()).outcome.reason).toContain("settled it as not done");
  });
});

test("a read runs again on a retry, unless its caller supplied a key", async () => {
  const { start } = createFrameworkFixture({ read_only: true });
  const twice = async (change) => [await getVerdict(start({}, change)), await getVerdict(start({}, change))];
  expect(await twice()).toEqual(["allow", "allow"]);
  expect(await twice({ idempotencyKey: "k1" })).toEqual(["allow", "replay"]);
});

test("a call that the framework has parsed is not parsed again", async () => {
  const schema = { "~standard": { validate: ({ amount }) => ({ value: { amount: amount * 100 } }) } };
  const { start } = createFrameworkFixture({}, { enrich: { pay: () => ({}) } });
  expect((await start({ schema, parsed: true })).args).toEqual({ amount: 5 });
});
