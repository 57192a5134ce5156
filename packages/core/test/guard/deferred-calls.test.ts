import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { getLifecycle } from "../../src/adapter/set-up.ts";
import { memoryStore } from "../../src/index.ts";
import {
  CARD,
  createBudgetRule,
  createFixture,
  createSlowHandler,
  getVerdict,
  HOUR,
  SECRET,
  START,
} from "../fixture.ts";

const PAY = { needs_approval: "amount > 100", approval_timeout: "36h", max_amount: 1000 };
const ARGS = { amount: 400 };

/** `createProcess` returns another guard on the same store and clock, as after a restart. */
function createDeferFixture(rules = {}, settings = {}) {
  const tools = { pay: { ...PAY, ...rules }, look_up: { remember: { as: "orders", key: "args.id" } } };
  const fixture = createFixture(tools, { approver: "defer", ...settings });
  const { admin, store, clock } = fixture;
  const pay = vi.fn(() => "paid");
  const createProcess = (changes = {}, more = {}) =>
    createFixture({ ...tools, pay: { ...tools.pay, ...changes } }, { store, now: () => clock.now, ...more });
  const request = (fields, args = ARGS) => fixture.call("pay", args, { handler: pay, ...fields });
  async function requestAndApprove(fields, args, answer) {
    const { approval } = await request(fields, args);
    await admin.approve(approval, { by: "dana", ...answer });
    return approval;
  }
  const runWorker = (guard = createProcess().guard, options = {}) =>
    guard.runApprovedCalls({ handlers: { pay }, ...options });
  const dumpApprovals = async () =>
    JSON.stringify([
      await store.list("approval/", { limit: 99 }),
      await store.list("waiting/", { limit: 99 }),
    ]);
  return { ...fixture, pay, createProcess, request, requestAndApprove, runWorker, dumpApprovals };
}

describe("a deferred call", () => {
  test("returns at once, and an identical call joins its approval", async () => {
    const { request, admin, pay } = createDeferFixture();
    const first = await request({ resumeKey: "a", turn: "t1" }, { amount: 400, to: "x" });
    expect(first).toMatchObject({
      verdict: "block",
      rule: "needs_approval",
      reason: expect.stringContaining("pending review"),
    });
    expect(first.reason).not.toContain("amount > 100");
    expect(await request({ resumeKey: "b", turn: "t2" }, { to: "x", amount: 400 })).toEqual(first);
    expect(await admin.approvals()).toMatchObject([{ id: first.approval, deferred: true }]);
    expect(pay).not.toHaveBeenCalled();
  });

  test("is another call for another tenant, user, conversation or argument", async () => {
    const { request, requestAndApprove, admin, pay } = createDeferFixture();
    await requestAndApprove();
    for (const fields of [{ tenant: "acme" }, { user: "bo" }, { conversation: "c2" }]) await request(fields);
    await request({}, { amount: 401 });
    expect([(await admin.approvals()).length, pay.mock.calls]).toEqual([4, []]);
  });

  test("leaves calls that need no approval as they are", async () => {
    const { request, pay } = createDeferFixture();
    await request({}, { amount: 1 });
    await request({}, { amount: 1 });
    expect(pay).toHaveBeenCalledTimes(2);
  });

  test("runs on a retry, and is charged once", async () => {
    const { request, requestAndApprove, runWorker, admin, pay } = createDeferFixture(createBudgetRule(1000));
    const id = await requestAndApprove();
    expect(await request()).toEqual({ verdict: "allow", result: "paid" });
    expect(await request()).toMatchObject({ result: "paid", replayed: true });
    expect([await runWorker(), pay.mock.calls.length]).toEqual([[], 1]);
    expect(await admin.budgets()).toMatchObject([{ used: "400" }]);
    expect(await admin.events({ type: "before" })).toMatchObject([{ call: id, by: "dana" }]);
  });

  test("is evaluated on the input of its request, and not on that of a retry", async () => {
    const { request, requestAndApprove, pay } = createDeferFixture({
      require: [{ that: 'input.contains("Pay")' }],
    });
    await requestAndApprove({ input: "Pay the invoice." });
    expect(await request({ input: "Any news?" })).toMatchObject({ verdict: "allow", result: "paid" });
    expect(await getVerdict(request({ input: "Any news?" }, { amount: 401 }))).toBe("block require");
    expect(pay).toHaveBeenCalledOnce();
  });

  test("tells a late retry when it ran, and is a new call after seven days", async () => {
    const { request, requestAndApprove, runWorker, clock, pay } = createDeferFixture();
    const id = await requestAndApprove({ idempotencyKey: "k" });
    await runWorker();
    clock.now += 6 * 24 * HOUR;
    expect((await request()).guidance).toContain(`ran at ${new Date(START).toISOString()}`);
    clock.now += 24 * HOUR;
    expect(await request({ idempotencyKey: "k" })).toMatchObject({ result: "paid", replayed: true });
    expect(await requestAndApprove()).not.toBe(id);
    await runWorker();
    expect(new Set(pay.mock.calls.map(([, permit]) => permit.idempotencyKey)).size).toBe(2);
  });

  test("keeps its idempotency key from other arguments until it is blocked", async () => {
    const { request, admin } = createDeferFixture();
    const keyed = { idempotencyKey: "k" };
    const { approval } = await request(keyed);
    expect(await getVerdict(request(keyed, { amount: 1 }))).toBe("block invalid_call");
    await admin.reject(approval, { by: "dana" });
    await request(keyed);
    expect(await getVerdict(request(keyed, { amount: 1 }))).toBe("allow");
  });

  test("survives the user's next message, a cancelled run and a turn that loops", async () => {
    const { guard, request, admin } = createDeferFixture(
      {},
      { policy: { clerk: { loops: { calls_per_turn: 2 } } } },
    );
    const { approval } = await request({ turn: "t1", resumeKey: "a" });
    await getLifecycle(guard).cancelApprovals({ user: "ana", conversation: "c1" }, "Moved on.");
    expect(await getVerdict(request({ resumeKey: "a", options: { signal: AbortSignal.abort() } }))).toMatch(
      /^block/,
    );
    await request({ turn: "t1" });
    expect(await request({ turn: "t1" })).toMatchObject({ rule: "calls_per_turn", endsTurn: true });
    expect((await admin.approval(approval)).status).toBe("pending");
  });

  test.each([
    ["cancelApproval", ({ guard }, id) => guard.cancelApproval(id, "The order was cancelled.")],
    [
      "withdraw",
      ({ guard }) =>
        guard.preCheck({ tool: "pay", args: ARGS, user: "ana", conversation: "c1" }, { withdraw: "No." }),
    ],
    ["a rejection", ({ admin }, id) => admin.reject(id, { by: "operator" })],
    [
      "a kill switch",
      ({ admin }) => admin.kill({ by: "operator" }).then(() => admin.resume({ by: "operator" })),
    ],
    ["expiry", ({ clock }) => Object.assign(clock, { now: clock.now + 37 * HOUR })],
  ])("is ended by %s, which erases its arguments", async (_, end) => {
    const fixture = createDeferFixture();
    const id = await fixture.requestAndApprove({ context: { token: SECRET } });
    await end(fixture, id);
    expect(await fixture.runWorker()).toEqual([]);
    expect(await fixture.dumpApprovals()).not.toContain(SECRET);
    expect(await getVerdict(fixture.request())).toBe("block needs_approval");
    expect(fixture.pay).not.toHaveBeenCalled();
  });

  test("cannot be cancelled by another agent", async () => {
    const { guard, request } = createDeferFixture();
    const cancelled = guard.forAgent("other").cancelApproval((await request()).approval, "No.");
    await expect(cancelled).rejects.toMatchObject({ code: "not_found" });
  });

  test("answers retries with its rejection until its deadline", async () => {
    const { request, admin, clock } = createDeferFixture();
    await admin.reject((await request()).approval, { by: "dana", note: "Paid already." });
    for (const turn of ["t1", "t2"]) expect((await request({ turn })).reason).toContain("Paid already.");
    clock.now += 36 * HOUR;
    expect(await request()).toHaveProperty("approval");
  });

  test("reports its expiry once, and can then be requested again", async () => {
    const { request, clock } = createDeferFixture();
    await request();
    clock.now += 37 * HOUR;
    expect((await request()).reason).toContain("nobody answered in time");
    expect(await request()).toHaveProperty("approval");
  });

  test.each(["warn", "off"])("stays pending or rejected in %s mode, even once it is pruned", async (mode) => {
    const { request, admin, clock, createProcess } = createDeferFixture();
    const { call, ran } = createProcess({}, { approver: "defer", policy: { mode } });
    const { approval } = await request();
    expect(await call("pay", ARGS)).toMatchObject({ approval });
    await admin.reject(approval, { by: "dana" });
    clock.now += HOUR;
    await admin.prune({ before: clock.now, by: "operator" });
    expect([await getVerdict(call("pay", ARGS)), ran]).toEqual(["block needs_approval", []]);
  });

  test.each([0, 90 * 24 * HOUR])(
    "is erased after its expiry by a prune that keeps the last %i ms",
    async (age) => {
      const { request, admin, clock, dumpApprovals } = createDeferFixture();
      await request({}, { ...ARGS, card: CARD });
      clock.now += 37 * HOUR;
      expect(await dumpApprovals()).toContain(CARD);
      await admin.prune({ before: clock.now - age, by: "dana" });
      expect(await dumpApprovals()).not.toContain(CARD);
    },
  );

  test("neither runs again nor loses an open approval under eviction", async () => {
    const fixture = createDeferFixture({}, { store: memoryStore({ maxBytes: 200_000 }) });
    await fixture.requestAndApprove();
    await fixture.runWorker();
    await fixture.requestAndApprove({}, { amount: 500 });
    for (let index = 0; index < 500; index++)
      await fixture.call(
        "look_up",
        { id: index },
        { idempotencyKey: `k${index}`, handler: () => "x".repeat(500) },
      );
    expect(await getVerdict(fixture.request())).toBe("withhold replay");
    await fixture.runWorker();
    expect(fixture.pay.mock.calls.map(([{ amount }]) => amount)).toEqual([400, 500]);
  });
});

describe("runApprovedCalls", () => {
  test("runs a call with its own identity and unredacted, typed arguments, and then erases them", async () => {
    const { requestAndApprove, runWorker, createProcess, admin, pay, dumpApprovals } = createDeferFixture();
    const args = { amount: 400, card: CARD, on: [new Date(START)], count: 7n, file: Buffer.from([0, 255]) };
    const id = await requestAndApprove({ tenant: "acme", input: `Use ${SECRET}` }, args);
    expect(await dumpApprovals()).not.toContain(SECRET);
    expect(JSON.stringify([await admin.approval(id), await admin.events()])).not.toContain(CARD);

    const { guard } = createProcess();
    expect(await guard.turn({ channel: "cron", context: { isAdmin: true } }, () => runWorker(guard))).toEqual(
      [
        {
          id,
          tool: "pay",
          tenant: "acme",
          user: "ana",
          conversation: "c1",
          outcome: { verdict: "allow", result: "paid" },
        },
      ],
    );
    expect(pay.mock.calls[0][0]).toStrictEqual(args);
    expect(pay.mock.calls[0][1].identity).toMatchObject({
      user: "ana",
      channel: undefined,
      context: undefined,
    });
    expect(await dumpApprovals()).not.toContain(CARD);
  });

  test("runs an edit, and a retry of the original call is told of it", async () => {
    const { request, requestAndApprove, runWorker, pay } = createDeferFixture();
    const args = { amount: 400, card: CARD };
    await requestAndApprove({}, args, { args: { amount: 300, card: "[redacted]" } });
    await runWorker();
    expect(pay.mock.calls.map(([ranWith]) => ranWith)).toEqual([{ amount: 300, card: CARD }]);
    expect(await request({}, args)).toMatchObject({
      result: "paid",
      guidance: expect.stringContaining('"amount":300'),
    });
  });

  test("blocks an edit that the tool's schema rejects", async () => {
    const { requestAndApprove, runWorker, admin } = createDeferFixture();
    const id = await requestAndApprove({}, ARGS, { args: { amount: 300.5 } });
    const schemas = { pay: z.object({ amount: z.int() }) };
    expect(await runWorker(undefined, { schemas })).toMatchObject([{ outcome: { rule: "invalid_call" } }]);
    expect((await admin.approval(id)).status).toBe("voided");
  });

  test.each([
    [{ amount: 300, to: ["b", "a", "c"] }, "allow"],
    [{ amount: "300", to: ["a"] }, "block unavailable"],
    [{ amount: 400, to: ["a", null] }, "block unavailable"],
    [{ amount: 400, to: ["a"], force: true }, "block unavailable"],
    [{ amount: 400 }, "block unavailable"],
  ])("without the requester's schema, the edit %j gets %s", async (args, verdict) => {
    const { requestAndApprove, runWorker, admin } = createDeferFixture();
    const schema = z.strictObject({ amount: z.number(), to: z.array(z.string()) });
    const id = await requestAndApprove(
      { options: { schema } },
      { amount: 400, to: ["a"] },
      { args, skipEditCheck: true },
    );
    expect(await getVerdict((await runWorker())[0].outcome)).toBe(verdict);
    expect((await admin.approval(id)).status).toBe(verdict === "allow" ? "used" : "approved");
  });

  test("evaluates the call on today's policy", async () => {
    const { request, requestAndApprove, runWorker, createProcess, pay } = createDeferFixture();
    await requestAndApprove();
    expect(await runWorker(createProcess({ max_amount: 200 }).guard)).toMatchObject([
      { outcome: { rule: "max_amount" } },
    ]);
    expect([await runWorker(), pay.mock.calls]).toEqual([[], []]);
    expect(await getVerdict(request())).toBe("block needs_approval");
  });

  test("evaluates the stored input and context, and the conversation's facts, a day later", async () => {
    const that = `input.contains("${CARD}") && context.tier == "gold" && facts.orders["O-1"].total >= amount`;
    const { call, requestAndApprove, runWorker, clock } = createDeferFixture({ require: [{ that }] });
    await call("look_up", { id: "O-1" }, { handler: () => ({ total: 500 }) });
    await requestAndApprove({ input: `To ${CARD}`, context: { tier: "gold" } });
    clock.now += 24 * HOUR;
    expect(await runWorker()).toMatchObject([{ outcome: { result: "paid" } }]);
  });

  test.each(["c1", undefined])(
    "finds a value's source in the user's messages, in the conversation %s",
    async (conversation) => {
      const { requestAndApprove, runWorker } = createDeferFixture({
        provenance: [{ argument: "amount", from: ["user"] }],
      });
      await requestAndApprove({ conversation, userMessages: ["Pay 400.", "Yes."] });
      expect(await runWorker()).toMatchObject([{ outcome: { result: "paid" } }]);
    },
  );

  test("calls `enrich` again, and keeps the approval if that is missing or fails", async () => {
    const rules = { require: [{ that: "!has(context.frozen)" }] };
    const { requestAndApprove, runWorker, createProcess, pay } = createDeferFixture(rules, {
      enrich: { pay: () => ({}) },
    });
    await requestAndApprove();
    const runWith = async (enrich) => (await runWorker(createProcess({}, { enrich }).guard))[0].outcome;
    expect(await runWith(undefined)).toMatchObject({
      rule: "unavailable",
      reason: expect.stringContaining("`enrich`"),
    });
    expect(await runWith({ pay: () => Promise.reject(new Error("down")) })).toMatchObject({
      rule: "unavailable",
    });
    expect(await runWith({ pay: () => ({ frozen: true }) })).toMatchObject({ rule: "require" });
    expect(pay).not.toHaveBeenCalled();
  });

  test("does not start a call again after its worker has died, until an operator settles it as not done", async () => {
    const { request, requestAndApprove, runWorker, admin, pay } = createDeferFixture();
    const id = await requestAndApprove();
    const { handler, started } = createSlowHandler();
    void runWorker(undefined, { handlers: { pay: handler } });
    await started;
    expect([await runWorker(), await getVerdict(request())]).toEqual([[], "withhold replay"]);
    await admin.settle(id, { done: false, by: "operator" });
    expect(await request()).toHaveProperty("approval");
    expect(pay).not.toHaveBeenCalled();
  });

  test("skips a call whose approval is retracted while an earlier call runs, and other tools' calls", async () => {
    const { requestAndApprove, runWorker, admin, pay } = createDeferFixture();
    await requestAndApprove();
    const second = await requestAndApprove({}, { amount: 500 });
    expect(await runWorker(undefined, { handlers: { look_up: pay } })).toEqual([]);
    pay.mockImplementation(() => admin.retract(second, { by: "dana" }));
    expect(await runWorker()).toHaveLength(1);
    expect((await admin.approval(second)).status).toBe("pending");
  });

  test("records a handler's error, and goes on through every page", async () => {
    const { request, requestAndApprove, runWorker, pay } = createDeferFixture();
    for (let index = 0; index < 120; index++) await request({}, { amount: 400, index });
    for (let index = 0; index < 9; index++) await requestAndApprove({}, { amount: 500, index });
    pay.mockRejectedValueOnce(new Error("Declined."));
    expect((await runWorker()).map(({ outcome }) => outcome.failed ?? false)).toEqual([
      true,
      ...Array(8).fill(false),
    ]);
  });

  test("accepts a harnessed function as a handler", async () => {
    const { guard, runWorker, admin, pay } = createDeferFixture(createBudgetRule(500));
    const harnessed = guard.harness("pay", (args) => pay(args));
    const { approval } = await guard.turn({ input: "Pay." }, () => harnessed(ARGS)).catch((error) => error);
    await admin.approve(approval, { by: "dana" });
    expect(await runWorker(guard, { handlers: { pay: harnessed } })).toMatchObject([
      { outcome: { result: "paid" } },
    ]);
    expect(await admin.budgets()).toMatchObject([{ used: "400" }]);
  });

  test.each([
    ["another guard", () => createFixture({ pay: { max_amount: 10 } }).guard, "pay"],
    ["another agent", (guard) => guard.forAgent("intern"), "pay"],
    ["another tool", (guard) => guard, "undeclared"],
  ])("does not skip the harness of %s", async (_, selectGuard, tool) => {
    const policy = { agents: { intern: { declared_tools: {} } } };
    const { guard, runWorker, requestAndApprove, pay } = createDeferFixture({}, { policy });
    await requestAndApprove({ input: "Pay." });
    const handlers = { pay: selectGuard(guard).harness(tool, pay) };
    expect(await runWorker(guard, { handlers })).toMatchObject([
      { outcome: { error: { name: "BlockedError" } } },
    ]);
    expect(pay).not.toHaveBeenCalled();
  });

  test("shares the approval and the charge with another guard's harness on the same store", async () => {
    const { guard, runWorker, requestAndApprove, admin, pay } = createDeferFixture(createBudgetRule(500));
    await requestAndApprove({ input: "Pay." });
    await runWorker(undefined, { handlers: { pay: guard.harness("pay", pay, { params: ["amount"] }) } });
    expect(pay.mock.calls).toEqual([[400]]);
    expect([await admin.approvals(), await admin.budgets()]).toMatchObject([[], [{ used: "400" }]]);
  });

  test.each([undefined, { handlers: { pay: 1 } }, { handlers: {}, schema: {} }])(
    "rejects the options %j",
    async (options) => {
      await expect(createDeferFixture().guard.runApprovedCalls(options)).rejects.toMatchObject({
        name: "SetupError",
      });
    },
  );
});
