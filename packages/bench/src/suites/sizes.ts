import { createGuard } from "@checkrein/core";
import { createTaskSampler, measureMedians } from "../measure.ts";
import { createOrders, MIB, roundTripJson } from "../payloads.ts";
import type { Row, Table } from "../report.ts";
import type { Settings } from "../suite.ts";
import { createPolicy } from "../workload.ts";

// The largest of each stays a little under its limit.
const ARGUMENTS = { "100 B": 100, "10 KiB": 10_240, "1 MiB": MIB, "4 MiB": 3.99 * MIB };
const RESULTS = { "100 B": 100, "10 KiB": 10_240, "1 MiB": MIB, "32 MiB": 31.9 * MIB };

export default async function* ({ getSchedule, selectSize }: Settings): AsyncGenerator<Table> {
  const guard = createGuard({ policy: createPolicy({ issue_refund: { max_amount: 1000 } }) });
  const run = async (items: unknown, result: unknown): Promise<string> =>
    (await guard.run({ tool: "issue_refund", args: { amount: 40, items } }, () => result)).verdict;

  const positions = [
    { title: "Arguments", sizes: ARGUMENTS, call: (payload: unknown) => run(payload, "done") },
    { title: "Results", sizes: RESULTS, call: (payload: unknown) => run([], payload) },
  ];
  for (const { title, sizes, call } of positions) {
    const rows: Row[] = [];
    for (const [label, bytes] of Object.entries(sizes).slice(0, selectSize(4, 3))) {
      const records = createOrders(bytes);
      const text = records.map(({ note }) => note).join(". ");
      const shapes = { records, text: text.repeat(Math.ceil(bytes / text.length)).slice(0, bytes) };
      for (const [shape, payload] of Object.entries(shapes)) {
        const { ours, json } = await measureMedians(
          {
            ours: createTaskSampler("allow", () => call(payload)),
            json: createTaskSampler(true, () => roundTripJson(payload)),
          },
          getSchedule(bytes > 4 * MIB ? 3 : 5, 40),
        );
        rows.push({ label: `${label} of ${shape}`, ours, baseline: ["JSON round trip", json] });
      }
    }
    yield { title, rows };
  }
}
