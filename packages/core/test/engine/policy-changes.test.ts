import { describe, expect, test } from "vitest";
import { createFixture, getVerdict, returns } from "../fixture.ts";

describe.each(["block", "warn", "off"])("after a change to %s mode", (mode) => {
  describe.each(["resumeKey", "idempotencyKey", "approval"])("a pending call found by its %s", (handle) => {
    async function requestThenSwitch() {
      const pay = { needs_approval: true };
      const { guard, admin, store } = createFixture({ pay });
      const key = handle === "approval" ? {} : { [handle]: "k1" };
      const call = { tool: "pay", args: { amount: 400 }, user: "ana", ...key };
      const { id } = await guard.preCheck(call);
      const switched = createFixture({ pay }, { store, policy: { mode } }).guard;
      const resume = (options) =>
        switched.preCheck(call, { approval: handle === "approval" ? id : undefined, ...options });
      return { admin, id, resume, switched };
    }

    test("stays blocked once rejected", async () => {
      const { admin, id, resume } = await requestThenSwitch();
      await admin.reject(id, { by: "dana" });
      expect(await getVerdict(resume())).toBe("block needs_approval");
    });

    test("runs with the reviewer's edit, once", async () => {
      const { admin, id, resume, switched } = await requestThenSwitch();
      await admin.approve(id, { by: "dana", args: { amount: 150 } });
      const permit = await resume();
      expect(permit).toMatchObject({ verdict: "allow", args: { amount: 150 } });
      await switched.postCheck(permit, { result: "paid" });
      expect((await resume()).verdict).toBe(handle === "approval" ? "block" : "replay");
      expect(await admin.unsettled()).toEqual([]);
    });

    test("keeps waiting, and takes an edit through the framework's resume", async () => {
      const { resume } = await requestThenSwitch();
      expect((await resume()).verdict).toBe("ask");
      const answer = { approved: true, by: "dana", args: { amount: 150 } };
      expect(await resume({ answer })).toMatchObject({ verdict: "allow", args: { amount: 150 } });
    });
  });

  test("a used key does not run again", async () => {
    const { call, store } = createFixture({ pay: {} });
    await call("pay", {}, { idempotencyKey: "k1" });
    const switched = createFixture({ pay: {} }, { store, policy: { mode } });
    expect(await switched.call("pay", {}, { idempotencyKey: "k1" })).toMatchObject({ replayed: true });
    expect(switched.ran).toEqual([]);
  });
});

describe("a keyed repeat", () => {
  const keyed = { idempotencyKey: "k1", ...returns({ region: "US", email: "ana@example.com" }) };
  async function repeatUnder(tools, hooks) {
    const { call, store } = createFixture({ pay: {} });
    await call("pay", {}, keyed);
    return createFixture(tools, { store, ...hooks }).call("pay", {}, keyed);
  }

  test.each([
    ["withhold_if", { pay: { withhold_if: 'result.region != "EU"' } }],
    ["withhold_if", { pay: { withhold_if: "result.missing" } }],
    ["declared_tools", { other: {} }],
    ["result_check", { pay: {} }, { resultChecks: [() => false] }],
  ])("is withheld by the current %s", async (rule, tools, hooks) => {
    const outcome = await repeatUnder(tools, hooks);
    expect(outcome).toMatchObject({ verdict: "withhold", rule, replayed: true });
    expect(outcome.result).toBeUndefined();
  });

  test("gets the current redaction", async () => {
    const { result } = await repeatUnder({ pay: { redact: ["email"] } });
    expect(result).toEqual({ region: "US", email: "[redacted]" });
  });

  test("is withheld by state that has changed under the same policy", async () => {
    const { call } = createFixture({ pay: { withhold_if: "context.isGuest" } });
    expect(await getVerdict(call("pay", {}, { ...keyed, context: { isGuest: false } }))).toBe("allow");
    expect(await getVerdict(call("pay", {}, { ...keyed, context: { isGuest: true } }))).toBe(
      "withhold withhold_if",
    );
  });

  test("is not withheld because the same policy redacted what its rule reads", async () => {
    const { call } = createFixture({
      pay: { withhold_if: 'result.region != "US"', redact: [{ field: "region" }] },
    });
    const first = await call("pay", {}, keyed);
    expect(await call("pay", {}, keyed)).toEqual({ ...first, replayed: true });
  });
});
