import { describe, expect, test } from "vitest";
import { SetupError } from "../../src/index.ts";
import { CARD, createFixture } from "../fixture.ts";

describe.each(["block", "warn", "off"])("in %s mode", (mode) => {
  test.each([
    [{ idempotency_key: "k1" }, 'Did you mean "idempotencyKey"?'],
    [{ user: undefined, userId: "ana" }, 'Did you mean "user"?'],
    [{ options: { needs_approval: true } }, 'Did you mean "needsApproval"?'],
    [{ options: { identity: { user_id: "ana" } } }, 'Did you mean "user"?'],
  ])("a call with %j is blocked", async (fields, suggestion) => {
    const { call, ran } = createFixture({ pay: {} }, { policy: { mode } });
    const reason = expect.stringContaining(suggestion);
    expect(await call("pay", {}, fields)).toMatchObject({ verdict: "block", rule: "invalid_call", reason });
    expect(ran).toEqual([]);
  });
});

test("preCheck blocks and observe withholds a call with an unknown field", async () => {
  const { guard } = createFixture({ pay: {} });
  const call = { tool: "pay", args: {}, idempotency_key: "k1" };
  expect(await guard.preCheck(call)).toMatchObject({ verdict: "block", rule: "invalid_call" });
  expect(await guard.observe(call, { result: 1 })).toMatchObject({
    verdict: "withhold",
    rule: "invalid_call",
  });
});

test.each([{ userId: "ana" }, "ana", null, Promise.resolve({})])(
  "turn(%o) throws before its callback",
  (identity) => {
    expect(() => createFixture({}).guard.turn(identity, expect.unreachable)).toThrow(SetupError);
  },
);

test("a completion with an unknown field is withheld, and its transition is not made", async () => {
  const { guard, admin } = createFixture({
    pay: { transition: { workflow: "order", key: "1", to: "paid" } },
  });
  const permit = await guard.preCheck({ tool: "pay", args: {} });
  expect(await guard.postCheck(permit, { eror: CARD })).toMatchObject({ verdict: "withhold" });
  expect(await admin.unsettled()).toMatchObject([{ status: "unknown" }]);
});
