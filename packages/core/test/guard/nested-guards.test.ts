import { AsyncResource } from "node:async_hooks";
import { expect, test, vi } from "vitest";
import { memoryStore } from "../../src/index.ts";
import { createBudgetRule, createFixture, getVerdict, transitionTo } from "../fixture.ts";

const PAYMENT = { tool: "pay", args: { id: 1, amount: 400 } };

function createTwoGuards(pay, hooks) {
  const store = memoryStore();
  const { guard: outer, admin } = createFixture({ pay }, { store, ...hooks });
  return { outer, inner: createFixture({ pay }, { store }).guard, admin };
}

test.each([
  ["charge", createBudgetRule(500)],
  ["transition", transitionTo("paid")],
])("a call without an identity shares its %s with an inner guard", async (_, pay) => {
  const { outer, inner } = createTwoGuards(pay);
  const outcome = await outer.run(PAYMENT, () => inner.run(PAYMENT, () => "paid"));
  expect(outcome.result).toEqual({ verdict: "allow", result: "paid" });
});

test.each([
  ["charge", createBudgetRule(500)],
  ["transition", transitionTo("paid")],
  ["approval", { needs_approval: true }],
])("only one of several concurrent inner calls shares the outer call's %s", async (_, pay) => {
  const { outer, inner } = createTwoGuards(pay, { approver: () => ({ approved: true, by: "dana" }) });
  const handler = vi.fn();
  const call = { ...PAYMENT, user: "ana", idempotencyKey: "outer" };
  await outer.run(call, () => Promise.all([1, 2, 3].map(() => inner.run(PAYMENT, handler))));
  expect(handler).toHaveBeenCalledOnce();
});

test("an approved call that reserves nothing shares its approval once, and only while it runs", async () => {
  const { outer, inner } = createTwoGuards(
    { needs_approval: true },
    { approver: () => ({ approved: true, by: "dana" }) },
  );
  const runInner = () => getVerdict(inner.run(PAYMENT, () => "paid"));
  const call = { ...PAYMENT, user: "ana" };
  const { result } = await outer.run(call, async () => [await runInner(), await runInner()]);
  expect(result).toEqual(["allow", "block needs_approval"]);

  let runLater: () => Promise<string>;
  await outer.run(call, () => {
    runLater = AsyncResource.bind(runInner);
  });
  expect(await runLater()).toBe("block needs_approval");
});

test("only the first call that an inner guard observes shares the outer call's charge", async () => {
  const { outer, inner, admin } = createTwoGuards(createBudgetRule(5000));
  await outer.run(PAYMENT, () => Promise.all([1, 2, 3].map(() => inner.observe(PAYMENT, { result: 1 }))));
  expect(await admin.budgets()).toMatchObject([{ used: "1200" }]);
});

test("release_on_error keeps the charge of a call whose result an inner guard withheld", async () => {
  const { outer, inner, admin } = createTwoGuards({
    ...createBudgetRule(500),
    release_on_error: true,
    withhold_if: "true",
  });
  const pay = () =>
    outer.run(PAYMENT, async () => {
      throw new Error((await inner.run(PAYMENT, () => "paid")).reason);
    });
  await pay();
  expect(await getVerdict(pay())).toBe("block limits");
  expect(await admin.unsettled()).toMatchObject([{ status: "unknown" }]);
});

test("release_on_error keeps the charge when a handler throws a BlockedError whose tool ran", async () => {
  const { guard, call } = createFixture({
    pay: { ...createBudgetRule(500), release_on_error: true },
    transfer: { withhold_if: "true" },
  });
  const handler = guard.harness("transfer", () => "paid");
  const pay = () => call("pay", { amount: 400 }, { input: "Pay it.", handler: (args) => handler(args) });
  await pay();
  expect(await getVerdict(pay())).toBe("block limits");
});
