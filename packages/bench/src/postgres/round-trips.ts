// Whole calls through a proxy that puts the database 30 ms away.
import { randomUUID } from "node:crypto";
import { createGuard, definePolicy, type Guard, type Store } from "@checkrein/core";
import { postgresStore } from "@checkrein/store-postgres";
import { startLatencyProxy } from "@checkrein/testing/postgres";
import { median } from "simple-statistics";
import { expectResult, runRange } from "../measure.ts";
import { formatCount, type Row, type Table, within } from "../report.ts";
import { BUDGETED, createDefinition, INPUT, type Rules } from "../workload.ts";

const ROUND_TRIP_MS = 30;
const SAMPLE_COUNT = 3;
const NEIGHBOUR_COUNT = 10;
const CALLER = { user: "ana", conversation: "c1" };

const OWN_ORDERS: Rules = {
  ...BUDGETED,
  require: [{ that: "args.ids.all(id, facts.orders[id].customer == user)" }],
};

const policy = definePolicy({
  ...createDefinition({
    get_order: { remember: { as: "orders", key: "result.number" } },
    limit: BUDGETED,
    facts: OWN_ORDERS,
    everything: {
      ...OWN_ORDERS,
      labels: ["paid"],
      provenance: [{ argument: "ids", from: ["user", { tool: "get_order", field: "number" }] }],
      transition: { workflow: "refund", key: "args.ids[0]", to: "paid" },
    },
  }),
  workflows: { refund: { initial: "open", transitions: { open: ["paid"], paid: ["paid"] } } },
});

type Task = (guard: Guard) => Promise<void>;

const listOrderIds = (count: number): string[] => Array.from({ length: count }, (_, index) => `O-${index}`);

async function runTool(guard: Guard, tool: string, factCount: number, fields?: object): Promise<void> {
  const args = { ids: listOrderIds(factCount), amount: 40 };
  expectResult((await guard.run({ tool, args, ...CALLER, ...fields }, () => "done")).verdict, "allow");
}

function callWithKey(tool: string, factCount: number, isInTurn = false): Task {
  return (guard) =>
    runTool(guard, tool, factCount, {
      idempotencyKey: randomUUID(),
      ...(isInTurn && { turn: randomUUID(), input: INPUT }),
    });
}

export async function* measureRoundTrips(url: string, maxFactCount: number): AsyncGenerator<Table> {
  const proxy = await startLatencyProxy(url, ROUND_TRIP_MS);
  const stores: Store[] = [];
  async function openGuard(location: string): Promise<Guard> {
    const store = await postgresStore(location);
    stores.push(store);
    return createGuard({ policy, store });
  }

  /** Each sample has a store of its own, which has cached only what `prepare` read. */
  async function measure(task: Task, prepare?: Task): Promise<{ roundTripCount: number; time: number }> {
    const [counts, times]: [number[], number[]] = [[], []];
    for (let sample = 0; sample < SAMPLE_COUNT; sample++) {
      const guard = await openGuard(proxy.url);
      await prepare?.(guard);
      const start = performance.now();
      counts.push(await proxy.countRoundTrips(() => task(guard)));
      times.push(performance.now() - start);
      await stores.pop()?.close();
    }
    return { roundTripCount: median(counts), time: median(times) };
  }

  try {
    const writer = await openGuard(url);
    await runRange(0, maxFactCount, 64, (index) =>
      writer.run({ tool: "get_order", args: { index }, ...CALLER }, () => ({
        number: `O-${index}`,
        customer: CALLER.user,
      })),
    );
    const callLimit: Task = (guard) => runTool(guard, "limit", 0);
    const oneFact = await measure(callWithKey("facts", 1));
    const manyFacts = await measure(callWithKey("facts", 200));
    const mostFacts = await measure(callWithKey("facts", maxFactCount));
    const counts: [label: string, { roundTripCount: number }, target: number][] = [
      ["A limit, cached", await measure(callLimit, callLimit), 3],
      ["A limit, a fact and a key, cold", oneFact, 3],
      [
        "With a turn, labels, provenance and a workflow",
        await measure(callWithKey("everything", 1, true)),
        3,
      ],
      ["A rule over 200 facts, cold", manyFacts, 4],
    ];
    yield {
      title: "Round trips for a whole call",
      rows: counts.map(
        ([label, { roundTripCount }, target]): Row => ({
          label,
          ours: roundTripCount,
          unit: formatCount,
          target: within(target, formatCount),
        }),
      ),
    };

    const callNeighbours: Task = async (guard) => {
      await runRange(0, NEIGHBOUR_COUNT, NEIGHBOUR_COUNT, (index) =>
        runTool(guard, "limit", 0, { user: `user-${index}` }),
      );
    };
    const alone = await measure(callNeighbours);
    const together = await measure(async (guard) => {
      await Promise.all([callWithKey("facts", 200)(guard), callNeighbours(guard)]);
    });
    const baseline: [string, number] = ["One fact", oneFact.time];
    yield {
      title: `A cold call, ${ROUND_TRIP_MS} ms from the database`,
      rows: [
        { label: "200 facts", ours: manyFacts.time, baseline },
        { label: `${formatCount(maxFactCount)} facts`, ours: mostFacts.time, baseline },
        {
          label: `200 facts and ${NEIGHBOUR_COUNT} other calls`,
          ours: together.time,
          baseline: ["The other calls alone", alone.time],
        },
      ],
    };
  } finally {
    await Promise.all(stores.map((store) => store.close()));
    proxy.close();
  }
}
