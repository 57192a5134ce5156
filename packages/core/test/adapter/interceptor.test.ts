import { describe, expect, test, vi } from "vitest";
import {
  cancelConversationApprovals,
  createInterceptor,
  GovernedRegistry,
  readIdentity,
  requireCompatible,
} from "../../src/adapter.ts";
import { memoryStore, SetupError } from "../../src/index.ts";
import { createBudgetRule, createFixture, createSlowHandler, transitionTo } from "../fixture.ts";

const IDENTITY = { user: "ana", conversation: "c1", turn: "t1" };
const ARGS = { id: 1, amount: 5 };
const dana = { approved: true, by: "dana", roles: ["finance"] };

class Interrupt extends Error {}

function intercept(guard, overrides = {}) {
  const adapter = {
    getIdentity: ({ identity = IDENTITY }) => identity,
    getResumeKey: ({ key }) => key,
    getCallOptions: ({ identity, key, ...options }) => options,
    formatOutcome: (outcome) => outcome,
    isInterrupt: (error) => error instanceof Interrupt,
    ...overrides,
  };
  return createInterceptor(guard, adapter, { name: "pay" });
}

describe("executeCall", () => {
  test("runs the handler with the evaluated arguments", async () => {
    const { guard } = createFixture({ pay: {} });
    const outcome = await intercept(guard).executeCall(ARGS, {}, ({ amount }) => amount);
    expect(outcome).toEqual({ verdict: "allow", result: 5, endsTurn: false });
  });

  test.each(["block", "warn", "off"])("blocks in %s mode if the identity cannot be read", async (mode) => {
    const { guard } = createFixture({ pay: {} }, { policy: { mode } });
    const handler = vi.fn();
    for (const getIdentity of [() => ({ userId: "ana" }), () => JSON.parse("{")]) {
      const outcome = await intercept(guard, { getIdentity }).executeCall(ARGS, {}, handler);
      expect(outcome).toMatchObject({ verdict: "block", rule: "invalid_call" });
    }
    expect(handler).not.toHaveBeenCalled();
  });

  test("voids a nested call's pending approval when the enclosing call is aborted", async () => {
    const { guard, admin } = createFixture({ pay: { needs_approval: "amount > 5" } }, { approver: "queue" });
    const controller = new AbortController();
    const handler = vi.fn();
    const running = intercept(guard).executeCall(ARGS, { signal: controller.signal }, () =>
      intercept(guard).executeCall({ id: 2, amount: 9 }, {}, handler),
    );
    const { id } = await vi.waitUntil(async () => (await admin.approvals())[0], 50_000);
    controller.abort();
    await running;
    expect(await admin.approval(id)).toMatchObject({ status: "voided" });
    expect(handler).not.toHaveBeenCalled();
  });

  test("passes on no raw result if mapCompletion throws", async () => {
    const { guard } = createFixture({ pay: {} });
    const interceptor = intercept(guard, { mapCompletion: ({ result }) => JSON.parse(result) });
    const outcome = await interceptor.executeCall(ARGS, {}, () => "raw text");
    expect(outcome).toMatchObject({ failed: true, error: { message: "Its result could not be read." } });
  });

  test("records an interrupt as a pause, and charges the resumed call once", async () => {
    const { guard, admin } = createFixture({ pay: createBudgetRule(5) });
    const execute = (handler) => intercept(guard).executeCall(ARGS, { key: "k" }, handler);
    await expect(execute(() => Promise.reject(new Interrupt()))).rejects.toThrow(Interrupt);
    expect(await execute(() => "paid")).toMatchObject({ result: "paid" });
    expect(await admin.budgets()).toMatchObject([{ used: "5" }]);
  });
});

test("an execution runs its handler once", async () => {
  const { execution } = await intercept(createFixture({ pay: {} }).guard).authorizeCall(ARGS, {});
  const handler = vi.fn();
  await Promise.all([execution.runHandler(handler), execution.runHandler(handler)]);
  expect(handler).toHaveBeenCalledOnce();
});

test("close waits for an authorized call until it completes", async () => {
  const { guard, admin } = createFixture({ pay: {} });
  const { execution } = await intercept(guard).authorizeCall(ARGS, {});
  const handler = createSlowHandler();
  const closing = guard.close().then(() => admin.events({ type: "after" }));
  const running = execution.runHandler(handler.handler);
  await handler.started;
  handler.finish("paid");
  expect(await closing).toMatchObject([{ result: "paid" }]);
  expect(await running).toMatchObject({ result: "paid" });
});

describe("approval through the framework", () => {
  const pay = { needs_approval: true, approvers: { that: '"finance" in approver.roles' } };

  test("an ineligible answer leaves the record pending, and an eligible one releases it", async () => {
    const { guard, admin } = createFixture({ pay });
    const handler = vi.fn(() => "paid");
    const resume = (answer) => intercept(guard).executeCall(ARGS, { key: "k", answers: [answer] }, handler);
    expect(await intercept(guard).requiresApproval(ARGS, { key: "k", canPause: true })).toBe(true);
    expect(await resume({ approved: true, by: "eli" })).toMatchObject({
      verdict: "block",
      reason: expect.stringContaining("eli may not approve"),
    });
    expect(await admin.approvals()).toMatchObject([{ status: "pending" }]);
    expect(await resume(dana)).toMatchObject({ result: "paid" });
    expect(handler).toHaveBeenCalledOnce();
  });

  test("requestApproval is called again with the reason why an answer did not count", async () => {
    const { guard } = createFixture({ pay });
    const requestApproval = vi.fn(async (_approval, _context, error) => [
      error ? dana : { ...dana, roles: [] },
    ]);
    const outcome = await intercept(guard, { requestApproval }).executeCall(ARGS, {}, () => "paid");
    expect(outcome).toMatchObject({ result: "paid" });
    expect(requestApproval).toHaveBeenCalledTimes(2);
  });

  test.each(["warn", "off"])("the framework's own rule still pauses in %s mode", async (mode) => {
    const { guard, admin } = createFixture({ pay: {} }, { policy: { mode } });
    const context = { key: "k", frameworkNeedsApproval: ({ amount }) => amount > 1 };
    expect(await intercept(guard).requiresApproval(ARGS, context)).toBe(true);
    expect(await intercept(guard).executeCall(ARGS, context, () => "paid")).toMatchObject({ result: "paid" });
    expect(await admin.approvals({ status: "all" })).toEqual([]);
  });

  test("a new message voids the approvals of a conversation without an id by its transcript", async () => {
    const { guard, admin } = createFixture({ pay });
    const identity = { user: "ana" };
    for (const transcript of ["first", "second"])
      await intercept(guard).requiresApproval(ARGS, { key: transcript, identity, transcript });
    expect(await cancelConversationApprovals(guard, { user: "ben" }, { transcript: "first" })).toEqual([]);
    expect(await cancelConversationApprovals(guard, identity, { transcript: "first" })).toHaveLength(1);
    expect(await admin.approvals()).toHaveLength(1);
  });

  test("a new message voids the approvals that version 0.1.0 stored without an index", async () => {
    const { guard, admin, store } = createFixture({ pay });
    const request = (key, change) =>
      intercept(guard).requiresApproval(ARGS, { key, identity: { ...IDENTITY, ...change } });
    for (let index = 0; index < 60; index++) await request(`old-${index}`, { loops: false });
    await request("current", { turn: "t2" });
    await request("other-conversation", { conversation: "c2" });
    await store.transact((tx) => {
      for (const conversation of ["c1", "c2"])
        for (const [key] of tx.list(`conversation-approval:["ana","${conversation}"]/`)) tx.delete(key);
      for (const [key, { killEpoch, ...stored }] of tx.list("waiting/")) tx.set(key, stored, "always");
    });
    await admin.approve((await admin.approvals())[0].id, { by: "dana", roles: ["finance"] });

    expect(await cancelConversationApprovals(guard, IDENTITY, { exceptTurn: "t2" })).toHaveLength(60);
    expect(await admin.approvals()).toHaveLength(2);
    expect(await cancelConversationApprovals(guard, { ...IDENTITY, conversation: "c2" })).toHaveLength(1);
  });

  test("a new message voids that conversation's approvals, and no others", async () => {
    const { guard, admin } = createFixture({ pay });
    const request = (key, change) =>
      intercept(guard).requiresApproval(ARGS, { key, identity: { ...IDENTITY, ...change } });
    for (let index = 0; index < 60; index++) await request(`old-${index}`, { loops: false });
    await request("current", { turn: "t2" });
    await request("other-user", { user: "ben" });
    await request("other-conversation", { conversation: "c2" });

    expect(await cancelConversationApprovals(guard, IDENTITY, { exceptTurn: "t2" })).toHaveLength(60);
    expect(await admin.approvals()).toHaveLength(3);
    expect(
      await intercept(guard).executeCall(ARGS, { key: "old-0", answers: [dana] }, expect.unreachable),
    ).toMatchObject({
      verdict: "block",
      reason: expect.stringContaining("The user wrote again"),
    });
  });
});

test.each(["the next call", "a timer", "close"])(
  "a cancellation that met an outage is retried by %s",
  async (trigger) => {
    const memory = memoryStore();
    let isDown = false;
    const store = {
      ...memory,
      transact: (...input) => (isDown ? Promise.reject(new Error("Down.")) : memory.transact(...input)),
    };
    const { guard, admin } = createFixture({ pay: { needs_approval: true } }, { store });
    vi.spyOn(process, "emitWarning").mockImplementationOnce(() => {});
    await intercept(guard).requiresApproval(ARGS, { key: "k" });
    isDown = true;
    expect(await cancelConversationApprovals(guard, IDENTITY)).toEqual([]);
    isDown = false;

    if (trigger === "close") await guard.close();
    else if (trigger === "a timer")
      await vi.waitUntil(async () => (await admin.approvals()).length === 0, 30_000);
    else await intercept(guard).executeCall(ARGS, { key: "k", answers: [dana] }, expect.unreachable);
    expect(await admin.approvals({ status: "all" })).toMatchObject([{ status: "voided" }]);
  },
);

describe("two guards on one store", () => {
  function nest(outerRules, innerRules = outerRules, store = memoryStore()) {
    const outer = createFixture({ pay: outerRules }, { store });
    const inner = createFixture({ pay: innerRules }, { store });
    const handler = vi.fn(() => "paid");
    const execute = (context) =>
      intercept(outer.guard).executeCall(ARGS, context, async (args) => {
        const { result, reason } = await intercept(inner.guard).executeCall(args, context, handler);
        return result ?? reason;
      });
    return { ...outer, handler, execute };
  }

  test.each(["k", undefined])("run a call with key %s once, and reserve once", async (key) => {
    const { admin, handler, execute } = nest({ ...createBudgetRule(5), ...transitionTo("paid") });
    expect(await execute({ key })).toMatchObject({ result: "paid" });
    expect(handler).toHaveBeenCalledOnce();
    expect(await admin.budgets()).toMatchObject([{ used: "5" }]);
    expect(await admin.workflow("order", 1)).toMatchObject({ state: "paid", history: [{ to: "paid" }] });
    expect(await admin.unsettled()).toEqual([]);
  });

  test.each([{ max_amount: 1 }, createBudgetRule(4)])(
    "release the outer charge if the inner one blocks by %j",
    async (rules) => {
      const { admin, handler, execute } = nest({ ...createBudgetRule(5), ...transitionTo("paid") }, rules);
      expect((await execute({ key: "k" })).result).toContain("did not run");
      expect(handler).not.toHaveBeenCalled();
      expect([await admin.budgets(), await admin.workflow("order", 1)]).toMatchObject([
        [],
        { state: "open" },
      ]);
    },
  );

  test("share one approval, if it meets both policies", async () => {
    for (const [innerRole, runCount] of [
      ["finance", 1],
      ["legal", 0],
    ]) {
      const inner = { needs_approval: true, approvers: { that: `"${innerRole}" in approver.roles` } };
      const { guard, handler, execute } = nest({ needs_approval: true }, inner);
      await intercept(guard).requiresApproval(ARGS, { key: "k" });
      await execute({ key: "k", answers: [dana] });
      expect(handler).toHaveBeenCalledTimes(runCount);
    }
  });

  test.each([
    ["one store", true],
    ["two stores", false],
  ])("block an inner reviewer's edit, which the outer guard did not evaluate, on %s", async (_, isShared) => {
    const outer = createFixture({ pay: { max_amount: 10, ...createBudgetRule(10) } });
    const approver = () => ({ ...dana, args: { ...ARGS, amount: 5000 } });
    const store = isShared ? outer.store : memoryStore();
    const inner = createFixture({ pay: { needs_approval: true } }, { store, approver });
    const handler = vi.fn();
    const { result } = await intercept(outer.guard).executeCall(ARGS, { key: "k" }, (args) =>
      intercept(inner.guard).executeCall(args, { key: "k" }, handler),
    );
    expect(handler).not.toHaveBeenCalled();
    expect(result).toMatchObject({ verdict: "block", reason: expect.stringContaining("edited") });
    expect([await outer.admin.budgets(), await inner.admin.approvals()]).toEqual([[], []]);
  });

  test.each([
    ["rejected", { answers: [{ ...dana, approved: false }] }, []],
    ["cancelled", { cancelReason: "The user wrote again." }, []],
    ["approved", { answers: [dana] }, [{ used: "5" }]],
  ])("settle the outer charge when a call that the inner one paused is %s", async (_, decision, budgets) => {
    const [outer, inner] = [
      createFixture({ pay: createBudgetRule(5) }),
      createFixture({ pay: { needs_approval: true } }),
    ];
    const requestApproval = () => Promise.reject(new Interrupt());
    const handler = vi.fn();
    const execute = ({ answers, cancelReason }) =>
      intercept(outer.guard).executeCall(ARGS, { key: "k", cancelReason }, (args) =>
        intercept(inner.guard, { requestApproval }).executeCall(args, { key: "k", answers }, handler),
      );
    for (const _attempt of [1, 2]) await expect(execute({})).rejects.toThrow(Interrupt);
    await execute(decision);
    await execute({ answers: [dana] });
    expect(handler).toHaveBeenCalledTimes(budgets.length);
    expect([await outer.admin.budgets(), await outer.admin.unsettled()]).toMatchObject([budgets, []]);
  });

  test("charge a second inner call in full", async () => {
    const store = memoryStore();
    const [outer, inner] = [
      createFixture({ pay: createBudgetRule(9) }, { store }),
      createFixture({ pay: createBudgetRule(9) }, { store }),
    ];
    const callInner = async () => (await intercept(inner.guard).executeCall(ARGS, {}, () => 1)).verdict;
    const { result } = await intercept(outer.guard).executeCall(ARGS, {}, async () => [
      await callInner(),
      await callInner(),
    ]);
    expect(result).toEqual(["allow", "block"]);
    expect(await outer.admin.budgets()).toMatchObject([{ used: "5" }]);
  });
});

test.each(["invalid", "killed"])("a loop of %s calls ends the turn", async (kind) => {
  const { guard, admin } = createFixture(
    { pay: {} },
    { policy: { clerk: { loops: { calls_per_turn: 2 } } } },
  );
  if (kind === "killed") await admin.kill({ by: "dana" });
  const endings = [];
  for (let count = 0; count < 3; count++) {
    endings.push((await intercept(guard).recordInvalidCall({}, {}, "No such tool.")).endsTurn);
  }
  expect(endings).toEqual([false, false, true]);
});

test("recordInvalidCall blocks in off mode too", async () => {
  const { guard } = createFixture({}, { policy: { mode: "off" } });
  expect(await intercept(guard).recordInvalidCall({}, {}, "No such tool.")).toMatchObject({
    rule: "invalid_call",
  });
});

test.each([
  { user: "7" },
  { user_id: 7 },
  { userId: 7n },
  new Map([["user_id", "7"]]),
  { user: {}, userId: "7" },
])("readIdentity finds the user in %o", (context) => {
  expect(readIdentity(undefined, context).user).toBe("7");
});

test("the registry finds a guard in any layer", () => {
  const registry = new GovernedRegistry();
  const [original, inner, outer, firstGuard, secondGuard] = [{}, {}, {}, {}, {}];
  registry.register(inner, original, firstGuard, "inner");
  registry.register(outer, inner, secondGuard, "outer");
  expect([registry.find(outer), registry.find(outer, firstGuard), registry.find(original)]).toEqual([
    "outer",
    "inner",
    undefined,
  ]);
});

test.each([() => false, () => undefined, () => JSON.parse("{")])(
  "requireCompatible names the member",
  (probe) => {
    expect(() => requireCompatible("framework", "runTool", probe)).toThrow(SetupError);
    expect(() => requireCompatible("framework", "runTool", probe)).toThrow("runTool");
  },
);
