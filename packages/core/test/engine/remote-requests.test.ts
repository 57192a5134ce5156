import { describe, expect, test } from "vitest";
import { createEngine } from "../../src/internal/engine.ts";
import { CARD, createBudgetRule, createFixture, createPolicy, getVerdict, transitionTo } from "../fixture.ts";

const CALL = { agent: "clerk", tool: "pay", args: { id: 1, amount: 5 }, user: "ana", conversation: "c1" };

/** The engine as a gateway uses it: each request has an owner, and may be sent twice. */
function createRemoteFixture(pay, policy) {
  const { store, admin, clock } = createFixture({ pay }, { policy });
  const engine = createEngine({ policy: createPolicy({ pay }, policy), store, now: () => clock.now });
  const request = { id: "first", owner: "key-1", call: CALL };
  const authorize = async (change) => engine.authorize({ operation: "authorize", ...request, ...change });
  const complete = async (change) =>
    engine.complete({ ...request, ending: "succeeded", result: 1, ...change });
  return { admin, pre: authorize, post: complete };
}

const RESERVATIONS = [
  ["nothing", {}],
  ["a charge", createBudgetRule(5)],
  ["a move", transitionTo("paid")],
];
const OTHER_CALLERS = [{ owner: "key-2" }, { call: { ...CALL, args: { id: 1, amount: 1 } } }];

describe.each(RESERVATIONS)("a call that reserves %s", (_, pay) => {
  test("gets the same responses to requests that are sent twice, and is recorded once", async () => {
    const { admin, pre: authorize, post: complete } = createRemoteFixture({ ...pay, release_on_error: true });
    const granted = await authorize();
    expect(JSON.parse(JSON.stringify(granted))).toEqual(granted);
    expect(await authorize()).toEqual(granted);
    expect(await complete()).toEqual(await complete());
    const settled = [await admin.budgets(), await admin.workflow("order", 1)];
    await complete({ ending: "failed" });
    expect([await admin.budgets(), await admin.workflow("order", 1)]).toEqual(settled);
    expect(await admin.events()).toMatchObject([{ type: "before" }, { type: "after" }]);
    expect(await admin.unsettled()).toEqual([]);
    await expect(authorize()).rejects.toMatchObject({ code: "conflict" });
  });

  test.each(OTHER_CALLERS)("can be neither started nor finished as %j", async (stranger) => {
    const { pre: authorize, post: complete } = createRemoteFixture(pay);
    await authorize();
    await expect(authorize(stranger)).rejects.toMatchObject({ code: "conflict" });
    await expect(complete(stranger)).rejects.toMatchObject({ code: "not_found" });
    await expect(complete({ id: "second" })).rejects.toMatchObject({ code: "not_found" });
  });
});

test("of a keyed call, only the attempt that was allowed is allowed again", async () => {
  const { pre: authorize } = createRemoteFixture({});
  const call = { ...CALL, idempotencyKey: "k1" };
  const verdicts = [{}, {}, { id: "second" }, { owner: "key-2" }].map((change) =>
    authorize({ call, ...change }),
  );
  expect(await Promise.all(verdicts.map(getVerdict))).toEqual(["allow", "allow", "replay", "replay"]);
});

test("a pending request that is sent twice asks once, and one release is allowed", async () => {
  const { admin, pre: authorize } = createRemoteFixture({ needs_approval: true });
  expect(await authorize()).toEqual(await authorize());
  await admin.approve("first", { by: "dana", args: { id: 1, amount: 4 } });
  const release = (id) => authorize({ id, approval: "first" });
  const granted = { verdict: "allow", id: "first", args: { amount: 4 } };
  expect([await release("second"), await release("second")]).toMatchObject([granted, granted]);
  expect(await getVerdict(release("third"))).toBe("block needs_approval");
  expect(await admin.events({ type: "approval", verdict: "ask" })).toHaveLength(1);
});

test("a keyed call's release that is sent twice is allowed twice, as one call", async () => {
  const { admin, pre: authorize } = createRemoteFixture({ needs_approval: true });
  const call = { ...CALL, resumeKey: "r1" };
  await authorize({ call });
  await admin.approve("first", { by: "dana" });
  for (let i = 0; i < 2; i++)
    expect(await authorize({ call, id: "second" })).toMatchObject({ verdict: "allow", id: "first" });
});

test("a result that redaction fails on is withheld", async () => {
  const { pre: authorize, post: complete } = createRemoteFixture({ redact: ["card_number"] });
  await authorize();
  const result = Array.from({ length: 50_000 }).reduce((inner) => [inner], CARD);
  expect(await getVerdict(complete({ result }))).toBe("withhold invalid_result");
});

test("a call that started before a change to off mode still makes its transition", async () => {
  const { store, admin } = createFixture({});
  const createEngineInMode = (mode) =>
    createEngine({ policy: createPolicy({ pay: transitionTo("paid") }, { mode }), store });
  const request = { id: "first", owner: "key-1", call: CALL };
  await createEngineInMode("block").authorize({ operation: "authorize", ...request });
  await createEngineInMode("off").complete({ ...request, ending: "succeeded" });
  expect(await admin.workflow("order", 1)).toMatchObject({ state: "paid", held: undefined });
});

test("a result is withheld if its tool has left the policy meanwhile", async () => {
  const { store } = createFixture({});
  const request = { id: "first", owner: "key-1", call: CALL };
  await createEngine({ policy: createPolicy({ pay: {} }), store }).authorize({
    operation: "authorize",
    ...request,
  });
  const next = createEngine({ policy: createPolicy({ other: {} }), store });
  expect(await getVerdict(next.complete({ ...request, ending: "succeeded", result: 1 }))).toBe(
    "withhold declared_tools",
  );
});

test("in off mode a post-check needs no pre-check, and is still redacted", async () => {
  const { admin, post: complete } = createRemoteFixture({ redact: ["card_number"] }, { mode: "off" });
  expect(await complete({ result: CARD })).toMatchObject({ verdict: "allow", result: "[redacted]" });
  expect(await admin.events()).toEqual([]);
});

describe("a call whose result will not be seen", () => {
  const preCheckUnseen = (guard, change) => guard.preCheck({ ...CALL, ...change }, { resultUnseen: true });

  test("keeps its charge and its key, and leaves nothing to settle", async () => {
    const { guard, admin } = createFixture({ pay: createBudgetRule(9) });
    await preCheckUnseen(guard, { idempotencyKey: "k1" });
    expect((await preCheckUnseen(guard, { idempotencyKey: "k1" })).outcome.reason).toContain(
      "never recorded",
    );
    expect([await admin.budgets(), await admin.unsettled()]).toMatchObject([[{ used: "5" }], []]);
    expect(await admin.events({ type: "before" })).toMatchObject([{ resultUnseen: true }]);
  });

  test("leaves its transition for an operator", async () => {
    const { guard, admin } = createFixture({ pay: { ...transitionTo("paid"), ...createBudgetRule(9) } });
    await preCheckUnseen(guard);
    expect(await admin.unsettled()).toMatchObject([{ moves: [{ to: "paid" }], charges: [{ amount: "5" }] }]);
    expect(await admin.workflow("order", 1)).toMatchObject({ state: "open", held: { to: "paid" } });
  });

  test("counts as progress", async () => {
    const { guard, call } = createFixture(
      { pay: {}, look: {} },
      { policy: { clerk: { loops: { repeats: 1 } } } },
    );
    await call("look", {}, { turn: "t1" });
    await preCheckUnseen(guard, { turn: "t1" });
    expect(await getVerdict(call("look", {}, { turn: "t1" }))).toBe("allow");
  });
});
