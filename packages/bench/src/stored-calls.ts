// The workload for every durable store and for its baseline.
import { createGuard, memoryStore, type Store } from "@checkrein/core";
import { createTaskSampler, expectResult, type Sampler } from "./measure.ts";
import { BUDGET, BUDGETED, createPolicy, createSeededRandom, runCall } from "./workload.ts";

export const CALLERS = 64;

/** Charges a user's budget, and returns whether the charge was allowed. */
export type Charge = (user: string, amount: number) => Promise<boolean>;

/** Measures allowed charges, after checking that one over the budget is blocked. */
export async function createChargeSampler(charge: Charge, users: number, callers: number): Promise<Sampler> {
  expectResult(await charge("user-0", 40), true);
  expectResult(await charge("user-0", BUDGET), false);
  const drawInteger = createSeededRandom();
  // In a fixed order, each batch would update rows that were inserted together, and so share pages.
  return createTaskSampler(true, () => charge(`user-${drawInteger(0, users - 1)}`, 40), callers);
}

export function createCharge(store: Store, now?: () => number): Charge {
  const guard = createGuard({ policy: createPolicy({ issue_refund: BUDGETED }), store, now });
  return (user, amount) =>
    runCall(guard, { tool: "issue_refund", args: { order_id: "O-1001", amount }, user });
}

/** The two events of one such call, so that a baseline writes the same amount. */
export async function getEventTexts(): Promise<string[]> {
  const store = memoryStore();
  await createCharge(store)("user-1000", 40);
  return (await store.events({ limit: 2 })).map(({ text }) => text);
}
