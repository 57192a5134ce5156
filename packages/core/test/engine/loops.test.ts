import { expect, test } from "vitest";
import { sha256 } from "../../src/util/json.ts";
import { createBudgetRule, createFixture, getVerdict, throws } from "../fixture.ts";

test("concurrent failures count as one in a streak", async () => {
  const { call } = createFixture({ look: {} });
  const fail = (id) => call("look", { id }, { turn: "t1", ...throws() });
  const outcomes = await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map(fail));
  outcomes.push(await fail(9), await fail(10));
  expect(outcomes.flatMap(({ guidance }) => guidance ?? [])).toEqual([
    expect.stringContaining("failed 3 times"),
  ]);
});

test("failures of one batch count as one, even in sequence", async () => {
  const { call } = createFixture({ look: {} });
  const hasGuidance = [];
  for (const [id, batch] of ["a", "a", "a", "a", "b", "b", "c"].entries()) {
    hasGuidance.push("guidance" in (await call("look", { id }, { turn: "t1", batch, ...throws() })));
  }
  expect(hasGuidance).toEqual([false, false, false, false, false, false, true]);
});

test.each([
  [true, "allow"],
  [false, "block repeats"],
])("with read_only: %s, a reread is: %s", async (read_only, expected) => {
  const { call } = createFixture({ look: { read_only } });
  for (let count = 0; count < 3; count++) await call("look", {}, { turn: "t1" });
  const outcome = await call("look", {}, { turn: "t1", reread: true });
  expect([await getVerdict(outcome), outcome.guidance]).toEqual([expected, undefined]);
});

test("a call that never started releases its charge and its key, unless it ran before a pause", async () => {
  const { guard, admin } = createFixture({ pay: createBudgetRule(5) });
  const complete = async (completion) =>
    guard.postCheck(
      await guard.preCheck({ tool: "pay", args: { amount: 5 }, idempotencyKey: "k1" }),
      completion,
    );
  const notStarted = { error: new Error("429"), notStarted: true };
  await complete(notStarted);
  expect([await admin.budgets(), await admin.unsettled()]).toEqual([[], []]);
  await complete({ paused: true });
  await complete(notStarted);
  expect(await admin.budgets()).toMatchObject([{ used: "5" }]);
});

test("a call's runs are counted across the other calls of its turn", async () => {
  const { call } = createFixture({ look: { read_only: true } });
  const verdicts = [];
  for (const id of [..."abacbacabc"]) verdicts.push(await getVerdict(call("look", { id }, { turn: "t1" })));
  expect(verdicts.flatMap((verdict, index) => (verdict === "allow" ? [] : [index, verdict]))).toEqual([
    7,
    "block repeats",
  ]);
});

test("the loop counts that version 0.1.0 stored still apply", async () => {
  const { call, store } = createFixture({ look: { read_only: true } });
  const key = 'turn:["t1","ana","c1"]';
  const fingerprint = sha256('["clerk","look",{"id":1}]').slice(0, 32);
  store.transact((tx) => {
    tx.set(key, { attempts: 3, progress: 0 }, "until-pruned");
    const counts = { progress: 0, runs: 3, succeeded: false, result: "", sameResults: 0 };
    tx.set(`${key}:call:${fingerprint}`, counts, "until-pruned");
  });
  expect(await getVerdict(call("look", { id: 2 }, { turn: "t1" }))).toBe("allow");
  expect(await getVerdict(call("look", { id: 1 }, { turn: "t1" }))).toBe("block repeats");
});
