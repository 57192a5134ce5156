import { expect, test } from "vitest";
import { currentIdempotencyKey } from "../../src/index.ts";
import {
  CARD,
  createBudgetRule,
  createFixture,
  createSlowHandler,
  getVerdict,
  HOUR,
  returns,
  throws,
} from "../fixture.ts";

const keyed = { idempotencyKey: "k1" };
const one = { amount: 1 };

test("a replay gets the checked result, in a copy of its own, and is neither charged nor counted", async () => {
  const pay = { ...createBudgetRule(1), redact: ["card_number"] };
  const { call, ran } = createFixture({ pay }, { policy: { clerk: { loops: { calls_per_turn: 1 } } } });
  for (let i = 0; i < 5; i++) {
    const args = i % 2 ? { amount: 1, id: 2 } : { id: 2, amount: 1 };
    const outcome = await call("pay", args, { ...keyed, turn: "t1", ...returns({ card: CARD }) });
    expect(outcome).toEqual({
      verdict: "allow",
      result: { card: "[redacted]" },
      replayed: i > 0 || undefined,
    });
    outcome.result.card = "changed";
  }
  expect(ran).toHaveLength(1);
});

test.each([{ user: "ben" }, { user: undefined }, { conversation: "c2" }, { agent: "other" }])(
  "the same key from %o is another call",
  async (caller) => {
    const { call } = createFixture(
      { pay: {} },
      { policy: { agents: { other: { declared_tools: { pay: {} } } } } },
    );
    await call("pay", {}, { ...keyed, ...returns("first") });
    expect(await call("pay", {}, { ...keyed, ...caller })).toEqual({ verdict: "allow", result: "done" });
  },
);

test("a key is bound to its tool and arguments", async () => {
  const { call, ran } = createFixture({ "*": {} });
  await call("pay", one, keyed);
  expect(await getVerdict(call("pay", { amount: 2 }, keyed))).toBe("block invalid_call");
  expect(await getVerdict(call("send", one, keyed))).toBe("block invalid_call");
  expect(await call("pay", one, keyed)).toMatchObject({ replayed: true });
  expect(ran).toHaveLength(1);
});

test("a block by a rule or a reviewer leaves the key unused", async () => {
  const answers = [false, true];
  const approver = () => ({ approved: answers.shift(), by: "dana" });
  const { call } = createFixture({ pay: { max_amount: 5, needs_approval: true } }, { approver });
  expect(await getVerdict(call("pay", { amount: 6 }, keyed))).toBe("block max_amount");
  expect(await getVerdict(call("pay", { amount: 5 }, keyed))).toBe("block needs_approval");
  expect(await getVerdict(call("pay", one, keyed))).toBe("allow");
});

test.each([[""], [{}], [1.5]])("a key of %o blocks the call and is not ignored", async (idempotencyKey) => {
  expect(await getVerdict(createFixture({ pay: {} }).call("pay", {}, { idempotencyKey }))).toBe(
    "block invalid_call",
  );
});

test("a failed call and a withheld one do not run again either", async () => {
  const { call, ran } = createFixture({ pay: { release_on_error: true }, peek: { withhold_if: true } });
  await call("pay", {}, { ...keyed, ...throws() });
  await call("peek", {}, { idempotencyKey: "k2" });
  expect(await call("pay", {}, keyed)).toMatchObject({
    failed: true,
    error: new Error("It broke."),
    replayed: true,
  });
  expect(await getVerdict(call("peek", {}, { idempotencyKey: "k2" }))).toBe("withhold withhold_if");
  expect(ran).toHaveLength(2);
});

test("a notice specifies why a result is missing", async () => {
  const { call, admin, clock, ran } = createFixture({ pay: {} });
  const pay = (idempotencyKey, more) => call("pay", {}, { idempotencyKey, ...more });
  const slow = createSlowHandler();
  void pay("crashed", { handler: slow.handler });
  await slow.started;
  await pay("large", returns("x".repeat(2 ** 20)));
  await pay("old");
  clock.now += HOUR;
  await admin.prune({ before: clock.now, by: "dana" });
  for (const [key, why] of Object.entries({
    crashed: "lost in a crash",
    large: "too large",
    old: "pruned",
  })) {
    expect(await pay(key)).toMatchObject({
      verdict: "withhold",
      rule: "replay",
      reason: expect.stringContaining(why),
    });
  }
  expect(ran).toHaveLength(3);
});

test("the handler gets a key for its own API, which survives the loss of the store", async () => {
  const getHandlerKey = async (caller) =>
    (
      await createFixture({ pay: {} }).call("pay", one, {
        ...keyed,
        ...caller,
        handler: currentIdempotencyKey,
      })
    ).result;
  expect(await getHandlerKey()).toMatch(/^[\da-f]{32}$/);
  expect(await getHandlerKey()).toBe(await getHandlerKey());
  expect(await getHandlerKey()).not.toBe(await getHandlerKey({ user: "ben" }));
});

test("a permit is completed once", async () => {
  const { guard, admin } = createFixture({ pay: { ...createBudgetRule(5), release_on_error: true } });
  const permit = await guard.preCheck({ tool: "pay", args: one });
  expect(await getVerdict(guard.postCheck(permit, { result: 1 }))).toBe("allow");
  expect(await getVerdict(guard.postCheck(permit, { error: new Error("No.") }))).toBe("withhold replay");
  expect(await getVerdict(guard.postCheck({ ...permit }, { result: 1 }))).toBe("withhold invalid_call");
  expect(await admin.budgets()).toMatchObject([{ used: "1" }]);
});

test("a replay needs nothing from enrich, but is still blocked if it is invalid", async () => {
  const answers = [{}];
  const { call } = createFixture({ pay: {} }, { enrich: { pay: () => answers.shift() } });
  await call("pay", {}, keyed);
  expect(await call("pay", {}, keyed)).toMatchObject({ result: "done", replayed: true });
  expect(await getVerdict(call("pay", { n: Number.NaN }, keyed))).toBe("block invalid_call");
});

test("a stream cannot be replayed, and the notice specifies that", async () => {
  const { call } = createFixture({ pay: {}, peek: { withhold_if: true } });
  const stream = returns(new Blob(["paid"]).stream());
  await call("pay", {}, { ...keyed, ...stream });
  expect((await call("pay", {}, keyed)).reason).toContain("could not be kept");
  await call("peek", {}, { idempotencyKey: "k2", ...stream });
  expect(await getVerdict(call("peek", {}, { idempotencyKey: "k2" }))).toBe("withhold invalid_result");
});

test("settling a failed call leaves its key's response unchanged", async () => {
  const { call, admin } = createFixture({ pay: createBudgetRule(5) });
  await call("pay", one, { ...keyed, ...throws() });
  await admin.settle((await admin.unsettled())[0].id, { done: false, by: "dana" });
  expect(await call("pay", one, keyed)).toMatchObject({ error: new Error("It broke."), replayed: true });
});

test("a keyed call with no charge is listed while it runs, and not once it has failed", async () => {
  const { call, admin } = createFixture({ pay: {} });
  const { result } = await call("pay", {}, { ...keyed, handler: () => admin.unsettled() });
  expect(result).toMatchObject([{ status: "running" }]);
  await call("pay", {}, { idempotencyKey: "k2", ...throws() });
  expect(await admin.unsettled()).toEqual([]);
});

test.each([keyed, { resumeKey: "r1" }, {}])(
  "a handler with no identity sees its own key: %j",
  async (key) => {
    const { guard } = createFixture({ pay: {} });
    const pay = () =>
      guard.run({ tool: "pay", args: {}, ...key }, (_, permit) => [
        currentIdempotencyKey(),
        permit.idempotencyKey,
      ]);
    const [seen, given] = (await (key.idempotencyKey || key.resumeKey ? pay() : guard.turn({}, pay))).result;
    expect(seen).toBe(given);
  },
);

test("two identical calls without a key get different handler keys", async () => {
  const { call } = createFixture({ pay: {} });
  const getHandlerKey = async () => (await call("pay", one, { handler: currentIdempotencyKey })).result;
  expect(await getHandlerKey()).not.toBe(await getHandlerKey());
});
