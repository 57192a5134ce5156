import { afterEach, expect, test, vi } from "vitest";
import { memoryStore, UnavailableError } from "../../src/index.ts";
import { CARD, createBudgetRule, createFixture, getVerdict, SECRET } from "../fixture.ts";

const warned = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
afterEach(() => warned.mockClear());
const printed = () => warned.mock.calls.map(([text]) => text).join("\n");

/** A fixture whose store fails while `fault.error` is set. `breaking` is a handler that sets it. */
function createFailingStoreFixture(tools, settings) {
  const sound = memoryStore();
  const fault = {};
  const transact = async (decide, now) =>
    fault.error ? Promise.reject(fault.error) : sound.transact(decide, now);
  const failingHandler = (error) => () => {
    fault.error = error;
    return "rosebud";
  };
  return {
    ...createFixture(tools, { store: { ...sound, transact }, ...settings }),
    fault,
    breaking: failingHandler,
  };
}

test.each(["block", "warn", "off"])("in %s mode a failing store blocks, until it is back", async (mode) => {
  const { call, fault, ran } = createFailingStoreFixture({ pay: {} }, { policy: { mode } });
  fault.error = new UnavailableError("the store is locked");
  expect(await call("pay")).toMatchObject({
    rule: "unavailable",
    reason: expect.stringContaining("store is locked"),
  });
  expect(ran).toEqual([]);
  fault.error = undefined;
  expect(await getVerdict(call("pay"))).toBe("allow");
});

test("after the handler, the caller is told that the action happened, and the call keeps its reservations", async () => {
  const {
    guard,
    call,
    admin,
    fault,
    breaking: failingHandler,
    ran,
  } = createFailingStoreFixture({
    pay: { ...createBudgetRule(9), release_on_error: true },
  });
  const handler = failingHandler(new UnavailableError("the disk is full"));
  const pay = () => call("pay", { amount: 1 }, { idempotencyKey: "k1", handler });
  const reason = expect.stringMatching(/action happened.*disk is full/);
  expect(await pay()).toEqual({ verdict: "withhold", rule: "unavailable", reason });
  expect(await getVerdict(guard.observe({ tool: "pay", args: {} }, { result: 1 }))).toBe(
    "withhold unavailable",
  );
  fault.error = undefined;
  expect(await getVerdict(pay())).toBe("withhold replay");
  expect(ran).toHaveLength(1);
  expect(await admin.unsettled()).toMatchObject([{ status: "running", charges: [{ amount: "1" }] }]);
  const harnessed = () => guard.harness("pay", handler)({ amount: 1 });
  await expect(guard.turn({ input: "Pay." }, harnessed)).rejects.toMatchObject({
    rule: "unavailable",
    ran: true,
  });
});

test("a store that fails while a person decides blocks the call", async () => {
  const approver = () =>
    failingHandler(new UnavailableError("it is down"))() && { approved: true, by: "dana" };
  const { call, breaking: failingHandler } = createFailingStoreFixture(
    { pay: { needs_approval: true } },
    { approver },
  );
  expect(await getVerdict(call("pay"))).toBe("block unavailable");
});

const leaky = new Error(`db.internal refused ${SECRET} and ${CARD}\u001b[2J`);
const fail = () => {
  throw leaky;
};

test.each([
  ["a clock", { now: fail }, "block unavailable"],
  ["a store", { store: { transact: fail } }, "block unavailable"],
  ["an approver", { approver: fail }, "block needs_approval"],
  ["onEvent", { onEvent: fail, approver: () => ({ approved: true, by: "dana" }) }, "allow"],
])("when %s throws, only the operator learns why, and no secret with it", async (_, hooks, verdict) => {
  const outcome = await createFixture({ pay: { needs_approval: true } }, hooks).call("pay");
  expect(await getVerdict(outcome)).toBe(verdict);
  expect(JSON.stringify(outcome)).not.toContain("db.internal");
  expect(printed()).toContain("db.internal refused [redacted] and [redacted]\\u001b[2J");
});

test("after the handler, an error is named but not quoted, since it may quote the result", async () => {
  const { call, breaking: failingHandler } = createFailingStoreFixture({ pay: {} });
  const error = Object.assign(new TypeError("cannot store rosebud"), { code: "22P05" });
  const outcome = await call("pay", {}, { handler: failingHandler(error) });
  expect(printed()).toContain("TypeError 22P05");
  expect(printed() + outcome.reason).not.toContain("rosebud");
});

test.each([["rosebud"], [null], [Object.assign(new Error(), { name: "no rosebud", code: "a rosebud" })]])(
  "nor does a fault's odd name or code get out (%#)",
  async (error) => {
    const { store } = createFixture({});
    const transact = vi.fn(store.transact);
    const handler = () => void transact.mockRejectedValue(error);
    await createFixture({ pay: {} }, { store: { ...store, transact } }).call("pay", {}, { handler });
    expect(printed()).toContain("an unknown error");
  },
);

test.each([Number.NaN, "soon", undefined])("a clock that states %o blocks", async (time) => {
  expect(await getVerdict(createFixture({ pay: {} }, { now: () => time }).call("pay"))).toBe(
    "block unavailable",
  );
});

test("onEvent receives only the events of the committed run of a transaction", async () => {
  const { store } = createFixture({});
  const transact = (decide, now) => {
    memoryStore().transact(decide, now);
    return store.transact(decide, now);
  };
  const onEvent = vi.fn();
  await createFixture({}, { store: { ...store, transact }, onEvent }).call("pay");
  expect(onEvent).toHaveBeenCalledOnce();
});
