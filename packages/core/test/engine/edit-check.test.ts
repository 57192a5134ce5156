import { describe, expect, test } from "vitest";
import { createAdmin } from "../../src/index.ts";
import { CARD, createBudgetRule, createFixture, createPolicy, START } from "../fixture.ts";
import { createPendingCall } from "../state/approvals/fixture.ts";

const ANYONE = { approvers: { count: 1 } };

describe("a reviewer's edit", () => {
  test.each([
    [{ max_amount: 1000 }, "The amount is over the cap of 1000."],
    [{ require: [{ that: "amount < 500", else: "Refund less than 500" }] }, "Refund less than 500."],
    [createBudgetRule(1000), expect.stringMatching(/budget/)],
  ])("that %j blocks is rejected, and changes nothing", async (rules, reason) => {
    const { admin, id, approve, release } = await createPendingCall(
      { ...ANYONE, ...rules },
      { id: 1, amount: 400 },
    );
    const readState = async () => [await admin.approval(id), await admin.events(), await admin.budgets()];
    const before = await readState();
    const error = await approve({ by: "dana", args: { id: 1, amount: 1500 } }).catch((thrown) => thrown);
    expect(error.code).toBe("invalid");
    expect(error.message.split("still pending as it was. ")[1]).toEqual(reason);
    expect(await readState()).toEqual(before);
    await approve({ by: "dana", args: { id: 1, amount: 450 } });
    expect(await release()).toBe("allow");
  });

  test("is evaluated on the admin's own policy, if it has one, and not by rules in warn mode", async () => {
    const { store, id } = await createPendingCall({ approvers: { count: 3 }, max_amount: 1000 });
    const submitEdit = (amount, rules, settings?) =>
      createAdmin({ store, now: () => START, policy: createPolicy({ pay: rules }, settings) }).approve(id, {
        by: "dana",
        args: { amount },
      });
    await expect(submitEdit(300, { max_amount: 200 })).rejects.toThrow("over the cap of 200");
    await submitEdit(1500, { max_amount: 2000 });
    await submitEdit(1600, { max_amount: 200 }, { mode: "warn" });
    expect((await submitEdit(1700, { require: [{ that: "false", mode: "warn" }] })).revision).toBe(3);
  });

  test("is not rejected for a redacted value or a path, which only the release can evaluate", async () => {
    const require = [{ that: 'args.card.startsWith("4242")' }, { that: 'within(args.path, "/")' }];
    const args = { card: CARD, path: "/a", amount: 400 };
    const { approve, release } = await createPendingCall({ ...ANYONE, max_amount: 1000, require }, args);
    const edit = { ...args, card: "[redacted]" };
    await expect(approve({ by: "dana", args: { ...edit, amount: 1500 } })).rejects.toThrow("over the cap");
    await approve({ by: "dana", args: { ...edit, path: "/b" } });
    expect(await release()).toBe("allow");
  });

  test("is evaluated on looked-up context only while it changes nothing but numbers", async () => {
    const totals = { "O-1": 500, "O-2": 900 };
    const enrich = { pay: ({ order }) => ({ total: totals[order] }) };
    const { guard, admin } = createFixture(
      { pay: { needs_approval: true, max_amount: "context.total" } },
      { enrich },
    );
    const call = { tool: "pay", args: { order: "O-1", amount: 400 }, resumeKey: "r" };
    const { id } = await guard.hold(call);
    await expect(admin.approve(id, { by: "dana", args: { order: "O-1", amount: 800 } })).rejects.toThrow(
      "over the cap",
    );
    await admin.approve(id, { by: "dana", args: { order: "O-2", amount: 800 } });
    expect(await guard.run(call, (args) => args)).toMatchObject({ result: { order: "O-2", amount: 800 } });
  });
});
