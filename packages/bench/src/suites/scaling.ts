import { createGuard, memoryStore } from "@checkrein/core";
import { createCaseSampler, expectResult, measureMedians, runRange, type Sampler } from "../measure.ts";
import { atMost, formatCount, type Row, type Table } from "../report.ts";
import { createCharge, createChargeSampler } from "../stored-calls.ts";
import type { Settings } from "../suite.ts";
import { runInWorker } from "../worker.ts";
import {
  createCapRules,
  createCaps,
  createPolicy,
  createRefunds,
  getScatteredIndex,
  runCall,
} from "../workload.ts";

export function tools(total: number): Sampler {
  const caps = createCaps(total);
  const guard = createGuard({ policy: createPolicy(createCapRules(caps)) });
  // A tool's rules are compiled at its first use, and a short run would measure little else.
  for (const name of Object.keys(caps)) guard.describe({ name });
  return createCaseSampler(createRefunds(caps, 20_000), (call) => runCall(guard, call));
}

/** Calls alternate: one stores an order as a fact, and the next is evaluated against the facts. */
export async function facts(total: number): Promise<Sampler> {
  const policy = createPolicy({
    look_up_order: { read_only: true, remember: { as: "orders", key: "args.order_id" } },
    issue_refund: {
      require: [{ that: "args.order_id in facts.orders" }],
      max_amount: "facts.orders[args.order_id].refunded",
    },
  });
  const guard = createGuard({ policy });
  const call = (tool: string, order: number, amount: number): Promise<boolean> =>
    runCall(guard, { tool, args: { order_id: `O-${order}`, amount }, user: "user-1" }, "conversation-1");
  await runRange(0, total, 1, (order) => call("look_up_order", order, 120));
  const cases = [40, 80, 500].flatMap((amount) => [
    { tool: "look_up_order", amount: 120, expected: true },
    { tool: "issue_refund", amount, expected: amount <= 120 },
  ]);
  return createCaseSampler(cases, ({ tool, amount }, serial) =>
    call(tool, getScatteredIndex(serial, total), amount),
  );
}

export async function users(total: number): Promise<Sampler> {
  const charge = createCharge(memoryStore());
  await runRange(0, total, 1, async (user) => expectResult(await charge(`user-${user}`, 40), true));
  return createChargeSampler(charge, total, 1);
}

export default async function* ({ getSchedule, selectSize }: Settings): AsyncGenerator<Table> {
  const ladders = [
    { make: tools, steps: selectSize([10, 100, 1000], [10, 100]) },
    { make: tools, steps: selectSize([500, 5000], [50, 500]) },
    { make: facts, steps: selectSize([100, 1000, 10_000], [10, 100]) },
    { make: users, steps: selectSize([1000, 10_000, 100_000], [10, 100]) },
  ];
  const rows: Row[] = [];
  for (const { make, steps } of ladders) {
    const samplers = steps.map(
      (step) => [`${formatCount(step)} ${make.name}`, runInWorker(import.meta.url, make, step)] as const,
    );
    const times = Object.entries(await measureMedians(Object.fromEntries(samplers), getSchedule(9, 120)));
    for (const [index, [label, ours]] of times.slice(1).entries()) {
      rows.push({ label, ours, baseline: times[index], target: atMost(1.3) });
    }
  }
  yield { title: "One `guard.run` on the memory store", rows };
}
