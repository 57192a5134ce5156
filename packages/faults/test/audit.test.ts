import { createAdmin, createGuard, memoryStore } from "@checkrein/core";
import { expect, it } from "vitest";
import { auditStore } from "../src/audit.ts";
import { Load } from "../src/load.ts";
import { POLICY_VARIANTS } from "../src/workload.ts";

const createTestGuard = (store) => createGuard({ policy: POLICY_VARIANTS.usual.policy, store });

/** Returns the violations that the audit finds when one component is replaced by a faulty one. */
async function getViolations({ faultyGuard = (guard) => guard, faultyStore = (store) => store, afterwards }) {
  const store = memoryStore();
  const guard = createTestGuard(store);
  const load = new Load([faultyGuard(guard)], 1);
  await load.waitForAttempts("enough calls", () => true, 400);
  await afterwards?.(guard);
  const failingGuardCount = (await load.stop(0)).length;
  const admin = createAdmin({ store: faultyStore(store) });
  return Object.keys(await auditStore(admin, { attempts: load.attempts, failingGuardCount }));
}

const withEvents = (change) => (store) => ({
  ...store,
  events: async (query) => (await store.events(query)).flatMap(change),
});

it("reports no violation in a correct deployment", async () => {
  expect(await getViolations({})).toEqual([]);
});

it("reports handlers that ran although they were blocked", async () => {
  const faultyGuard = (guard) => ({
    async run(call, handler) {
      const outcome = await guard.run(call, handler);
      if (outcome.verdict === "block") await handler(call.args, { id: "none" }).catch(() => {});
      return outcome;
    },
  });
  expect(await getViolations({ faultyGuard })).toEqual(
    expect.arrayContaining(["a blocked handler ran", "a caller was not notified that its handler ran"]),
  );
});

it("reports every violation caused by a store that loses its state", async () => {
  const faultyGuard = () => ({ run: (call, handler) => createTestGuard(memoryStore()).run(call, handler) });
  expect(await getViolations({ faultyGuard })).toEqual([
    "a budget is overspent",
    "a budget's total is wrong",
    "a keyed call ran twice",
    "an order moved twice",
    "an execution has no before event",
    "a result has no after event",
  ]);
});

it("finds an edited log", async () => {
  const faultyStore = withEvents((event) => ({ ...event, text: event.text.replace("user-3", "user-4") }));
  expect(await getViolations({ faultyStore })).toEqual(["the log does not verify"]);
});

it("finds a guard that does not recover", async () => {
  expect(await getViolations({ afterwards: (guard) => guard.close() })).toEqual(["a guard did not recover"]);
});
