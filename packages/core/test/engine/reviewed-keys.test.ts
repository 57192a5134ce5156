import { describe, expect, test } from "vitest";
import { createFixture, getVerdict, HOUR } from "../fixture.ts";

const PAYMENT = { tool: "pay", args: { amount: 400 }, idempotencyKey: "k1" };

async function createPendingCall(mode, pay = {}) {
  const fixture = createFixture({ pay: { needs_approval: true } });
  const { id } = await fixture.guard.preCheck(PAYMENT);
  const { guard } = createFixture({ pay }, { store: fixture.store, policy: { mode } });
  return { ...fixture, id, guard };
}

describe.each(["warn", "off"])("retries in %s mode", (mode) => {
  test("a rejected call runs only after a new approval", async () => {
    const { guard, admin, id } = await createPendingCall(mode);
    await admin.reject(id, { by: "dana" });
    for (let attempt = 0; attempt < 3; attempt++)
      expect(await getVerdict(guard.run(PAYMENT, () => "paid"))).toBe("block needs_approval");
    await admin.approve((await guard.preCheck(PAYMENT)).id, { by: "dana" });
    expect(await getVerdict(guard.run(PAYMENT, () => "paid"))).toBe("allow");
  });

  test("a rejected call does not run after its approval is pruned", async () => {
    const { guard, admin, clock, id } = await createPendingCall(mode);
    await admin.reject(id, { by: "dana" });
    clock.now += HOUR;
    await admin.prune({ before: clock.now, by: "dana" });
    expect(await getVerdict(guard.preCheck(PAYMENT))).toBe("block needs_approval");
    expect(await getVerdict(guard.preCheck(PAYMENT))).toBe("ask needs_approval");
  });

  test("an edited call that did not start does not run with its original arguments", async () => {
    const { guard, admin, id } = await createPendingCall(mode);
    await admin.approve(id, { by: "dana", args: { amount: 150 } });
    await guard.postCheck(await guard.preCheck(PAYMENT), { error: new Error("Down."), notStarted: true });
    expect(await getVerdict(guard.preCheck(PAYMENT))).toBe("ask needs_approval");
  });

  test("a pending call that breaks another rule does not run on a retry", async () => {
    const { guard } = await createPendingCall(mode, { max_amount: 100 });
    for (let attempt = 0; attempt < 3; attempt++)
      expect(await guard.run(PAYMENT, () => "paid")).toMatchObject({ verdict: "block" });
  });

  test("a rejected call's key is free for other arguments", async () => {
    const { guard, admin, id } = await createPendingCall(mode);
    await admin.reject(id, { by: "dana" });
    await guard.preCheck(PAYMENT);
    expect(await getVerdict(guard.run({ ...PAYMENT, args: { amount: 5 } }, () => "paid"))).toBe("allow");
  });
});
