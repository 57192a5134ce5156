import { createGuard, type Guard, memoryStore } from "@checkrein/core";
import { createTaskSampler, measureMedians, runRange, type Sampler } from "../measure.ts";
import { atMost, type Table } from "../report.ts";
import type { Settings } from "../suite.ts";
import { runInWorker } from "../worker.ts";
import { createPolicy, getScatteredIndex, handleRefund, INPUT, type Rules } from "../workload.ts";

const CALLER = { user: "customer-17", conversation: "ticket-4821", input: INPUT };

interface Scenario {
  hasRule: boolean;
  /** How many results, or messages, the conversation has before the measurement. */
  length: number;
  /** `tool` and `user` are the source of a refund's order id. `look-up` measures the call that supplies it. */
  workload: "tool" | "user" | "look-up";
}

const formatOrderId = (index: number): string => `O-${index}`;

async function lookUpOrder(guard: Guard, index: number): Promise<string> {
  const order = { id: formatOrderId(index), status: "delivered", total: 120 };
  return (await guard.run({ tool: "look_up_order", args: { query: "latest" }, ...CALLER }, () => order))
    .verdict;
}

export async function createSampler({ hasRule, length, workload }: Scenario): Promise<Sampler> {
  const provenance: Rules["provenance"] = [
    { argument: "order_id", from: ["user", { tool: "look_up_order", field: "id" }] },
  ];
  const policy = createPolicy({
    look_up_order: { read_only: true },
    issue_refund: { max_amount: 1000, ...(hasRule && { provenance }) },
  });
  const guard = createGuard({ policy, store: memoryStore() });
  const userMessages =
    workload === "user"
      ? [...Array.from({ length }, (_, index) => `Refund ${formatOrderId(index)}.`), INPUT]
      : undefined;
  if (!userMessages) await runRange(0, length, 1, (index) => lookUpOrder(guard, index));

  return createTaskSampler("allow", async (serial) => {
    const index = getScatteredIndex(serial, length);
    if (workload === "look-up") return lookUpOrder(guard, index);
    const args = { order_id: formatOrderId(index), amount: 40 };
    return (await guard.run({ tool: "issue_refund", args, ...CALLER, userMessages }, handleRefund)).verdict;
  });
}

const TITLES = {
  tool: ["A checked call, whose value a tool returned", "results"],
  user: ["A checked call, whose value the user wrote, with the whole history on each call", "messages"],
  "look-up": ["A call whose result is a source", "results"],
} as const;

export default async function* ({ getSchedule, selectSize }: Settings): AsyncGenerator<Table> {
  const [short, long] = selectSize([1000, 10_000], [10, 100]) as [number, number];
  for (const workload of ["tool", "user", "look-up"] as const) {
    const [title, unit] = TITLES[workload];
    const startSampler = (hasRule: boolean, length: number): Sampler =>
      runInWorker(import.meta.url, createSampler, { hasRule, length, workload });
    const times = await measureMedians(
      {
        without: startSampler(false, short),
        short: startSampler(true, short),
        long: startSampler(true, long),
      },
      getSchedule(15, 100),
    );
    const formatLabel = (length: number): string => `After ${length.toLocaleString("en-US")} ${unit}`;
    yield {
      title,
      rows: [
        {
          label: formatLabel(short),
          ours: times.short,
          baseline: ["Without provenance", times.without],
          target: atMost(1.5),
        },
        {
          label: formatLabel(long),
          ours: times.long,
          baseline: [formatLabel(short), times.short],
          target: atMost(1.3),
        },
      ],
    };
  }
}
