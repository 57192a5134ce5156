import { describe, expect, test } from "vitest";
import {
  createBudgetRule,
  createFixture,
  createSlowHandler,
  getVerdict,
  START,
  throws,
  transitionTo,
  WORKFLOWS,
} from "../fixture.ts";

describe("workflows", () => {
  const tools = {
    pay: transitionTo("paid"),
    cancel: transitionTo("cancelled"),
    close: transitionTo("closed"),
  };

  test("a transition is reserved while its handler runs, and applied when it succeeds", async () => {
    const { call, admin } = createFixture(tools);
    const slow = createSlowHandler();
    const paying = call("pay", { id: 7 }, { handler: slow.handler, input: "Pay it." });
    await slow.started;
    expect(await admin.workflow("order", "7")).toMatchObject({ state: "open", held: { to: "paid" } });
    expect(await getVerdict(call("cancel", { id: "7" }))).toBe("block transition");
    expect(await getVerdict(call("cancel", { id: 8 }))).toBe("allow");
    slow.finish();
    await paying;
    const move = { from: "open", to: "paid", by: "ana", tool: "pay", request: "Pay it.", time: START };
    expect(await admin.workflow("order", 7)).toMatchObject({
      state: "paid",
      held: undefined,
      history: [move],
    });
    expect((await call("pay", { id: 7 })).reason).toContain("It can move to: closed.");
  });

  test("a withheld result still applies its transition, and a call over its limit reserves none", async () => {
    const { call, admin } = createFixture({
      pay: { ...transitionTo("paid"), ...createBudgetRule(1), withhold_if: true },
    });
    expect(await getVerdict(call("pay", { id: 1, amount: 2 }))).toBe("block limits");
    expect(await getVerdict(call("pay", { id: 1, amount: 1 }))).toBe("withhold withhold_if");
    expect((await admin.workflow("order", 1)).state).toBe("paid");
  });

  test.each([{}, { id: "" }, { id: 1.5 }])("%j names no key, and is blocked", async (args) => {
    expect(await getVerdict(createFixture(tools).call("pay", args))).toBe("block transition");
  });

  test("each transition is added to the history, and a terminal state has none", async () => {
    const { call, admin } = createFixture(tools);
    for (const tool of ["pay", "close"]) await call(tool, { id: 1 });
    expect((await admin.workflow("order", 1)).history).toMatchObject([{ to: "paid" }, { to: "closed" }]);
    expect((await call("pay", { id: 1 })).reason).toContain("It can move no further.");
  });

  test("an operator can set a known state, unless a transition is reserved", async () => {
    const { call, admin } = createFixture(tools);
    await admin.setWorkflow("order", 1, { state: "paid", by: "dana" });
    expect(await getVerdict(call("close", { id: 1 }, throws()))).toBe("allow");
    const set = (id, state) => admin.setWorkflow("order", id, { state, by: "dana" });
    await expect(set(1, "open")).rejects.toMatchObject({ code: "conflict" });
    await expect(set(2, "payed")).rejects.toMatchObject({ code: "invalid" });
  });
});

test("a tool's own transition replaces a wildcard's in the same workflow, and adds to one in another", async () => {
  const workflows = { ...WORKFLOWS, parcel: { initial: "new", transitions: { new: ["sent"] } } };
  const send = { transition: { workflow: "parcel", key: "args.id", to: "sent" } };
  const { call, admin } = createFixture(
    { "*": transitionTo("closed"), "p*": send, pay: transitionTo("paid") },
    { policy: { workflows } },
  );
  expect(await getVerdict(call("pay", { id: 1 }))).toBe("allow");
  const states = await Promise.all(["order", "parcel"].map((name) => admin.workflow(name, 1)));
  expect(states).toMatchObject([{ state: "paid" }, { state: "sent" }]);
});
