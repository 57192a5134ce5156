import { createGuard } from "@checkrein/core";
import { expectResult, runRange } from "../measure.ts";
import { atMost, formatCount, formatMegabytes, type Row, type Table } from "../report.ts";
import type { Settings } from "../suite.ts";
import { createPolicy, handleRefund, INPUT } from "../workload.ts";

const BATCH_COUNT = 4;
const CALLS_PER_CONVERSATION = 10;

export default async function* ({ selectSize }: Settings): AsyncGenerator<Table> {
  const guard = createGuard({
    policy: createPolicy({
      look_up_order: { read_only: true, remember: { as: "orders", key: "args.order_id" } },
      issue_refund: { require: [{ that: "args.order_id in facts.orders" }] },
    }),
  });
  async function call(serial: number): Promise<void> {
    const conversation = `conversation-${Math.floor(serial / CALLS_PER_CONVERSATION)}`;
    const args = { order_id: `O-${Math.floor(serial / 2)}`, amount: 40 };
    const caller = { user: `user-of-${conversation}`, conversation, turn: conversation, input: INPUT };
    const step =
      serial % 2 ? { tool: "issue_refund", idempotencyKey: args.order_id } : { tool: "look_up_order" };
    expectResult((await guard.run({ args, ...caller, ...step }, handleRefund)).verdict, "allow");
  }

  const batchSize = selectSize(2_000_000, 20_000) / BATCH_COUNT;
  const retained: [label: string, bytes: number][] = [];
  for (let done = 0; done < batchSize * BATCH_COUNT; done += batchSize) {
    await runRange(done, done + batchSize, 1, call);
    gc?.();
    const { heapUsed, external } = process.memoryUsage();
    retained.push([`After ${formatCount(done + batchSize)} calls`, heapUsed + external]);
  }
  const rows: Row[] = retained.map(([label, ours], index) => ({
    label,
    ours,
    unit: formatMegabytes,
    ...(index === BATCH_COUNT - 1 && { baseline: retained[BATCH_COUNT / 2 - 1], target: atMost(1.1) }),
  }));
  rows.push({
    label: "Peak of the process",
    ours: process.resourceUsage().maxRSS * 1024,
    unit: formatMegabytes,
  });
  yield { title: "Memory in use", rows };
}
