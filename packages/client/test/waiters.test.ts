import { expect, test, vi } from "vitest";
import { createFixture, refund } from "./fixture.ts";

const WAITER_COUNT = 120;

test("waiters share their requests, and a second gateway's answer wakes them", async () => {
  const { connect, store, local } = await createFixture();
  const second = await createFixture({ store });
  const guard = await connect();
  const outcomes = [];
  for (let index = 0; index < WAITER_COUNT; index++) {
    outcomes.push(guard.run(refund(101), () => "refunded"));
    await vi.waitUntil(async () => (await local.approvals()).length > index, {
      interval: 1,
      timeout: 20_000,
    });
  }
  const { id = "" } = (await local.approvals()).at(-1) ?? {};

  const transact = vi.spyOn(store, "transact");
  await second.admin.approve(id, { by: "dana" });
  expect(await outcomes.at(-1)).toMatchObject({ verdict: "allow", result: "refunded" });
  expect(transact.mock.calls.length).toBeLessThan(WAITER_COUNT / 4);
  await local.kill({ by: "on-call" });
  for (const outcome of await Promise.all(outcomes.slice(0, -1))) expect(outcome.verdict).toBe("block");
});
