import { expect, onTestFinished, test, vi } from "vitest";
import { createAdmin, createGuard, definePolicy, memoryStore } from "../../src/index.ts";

const policy = definePolicy({
  version: 1,
  agents: { clerk: { declared_tools: { pay: { needs_approval: true } } } },
});

/** Each waiter has its own guard. `polledIds` lists the approvals that each poll read. */
async function startWaiters(waiterCount: number, store = memoryStore()) {
  const controllers = Array.from({ length: waiterCount }, () => new AbortController());
  const outcomes = controllers.map(({ signal }, index) =>
    createGuard({ policy, store, approver: "queue" }).run({ tool: "pay", args: { index } }, () => "paid", {
      signal,
    }),
  );
  onTestFinished(() => {
    for (const controller of controllers) controller.abort();
  });
  const admin = createAdmin({ store });
  await vi.waitUntil(async () => (await admin.approvals()).length === waiterCount, 20_000);
  const ids = (await admin.approvals()).map(({ id }) => id);

  const polledIds: string[][] = [];
  const { transact } = store;
  store.transact = (decide, now) =>
    transact((tx) => {
      const get = vi.spyOn(tx, "get");
      const result = decide(tx);
      const keys = get.mock.calls.map(([key]) => key).filter((key) => key.startsWith("waiting/"));
      if (keys.length > 0) polledIds.push(keys.map((key) => key.slice("waiting/".length)));
      return result;
    }, now);
  const waitUntilIdle = () =>
    vi.waitUntil(() => polledIds.length > 2 && polledIds.slice(-2).flat().length <= 32, 20_000);
  return { store, admin, ids, outcomes, controllers, polledIds, waitUntilIdle };
}

test("an answer wakes one of 1,000 waiters without a read of the others", async () => {
  const { admin, ids, outcomes, polledIds, waitUntilIdle } = await startWaiters(1000);
  await waitUntilIdle();
  const index = (ids.indexOf(polledIds.at(-1)?.[0] ?? "") + 500) % 1000;
  polledIds.length = 0;
  await admin.approve(ids[index] ?? "", { by: "dana" });
  expect(await outcomes[index]).toMatchObject({ verdict: "allow" });
  expect(polledIds.length).toBeLessThanOrEqual(3);
  expect(polledIds.flat().length).toBeLessThan(60);
});

test("a waiter is woken although its answer's event is missing", async () => {
  const { admin, ids, outcomes } = await startWaiters(40, { ...memoryStore(), events: async () => [] });
  await admin.approve(ids[39] ?? "", { by: "dana" });
  expect(await outcomes[39]).toMatchObject({ verdict: "allow" });
});

test("polling resumes after a store error, and after the waiter that started it leaves", async () => {
  const { store, admin, ids, outcomes, controllers } = await startWaiters(40);
  const events = vi.spyOn(store, "events").mockRejectedValueOnce(new Error("The store is down."));
  await vi.waitUntil(() => events.mock.calls.length > 0, 20_000);
  for (const controller of controllers.slice(0, 39)) controller.abort();
  expect(await outcomes[0]).toMatchObject({ verdict: "block" });
  await admin.approve(ids[39] ?? "", { by: "dana" });
  expect(await outcomes[39]).toMatchObject({ verdict: "allow" });
});
