import { isDeepStrictEqual } from "node:util";
import { createGuard, type Outcome } from "@checkrein/core";
import { createTaskSampler, expectResult, measureMedians, type Sampler } from "../measure.ts";
import { type Content, createOrders, MIB, roundTripJson } from "../payloads.ts";
import { atMost, type Row, type Table } from "../report.ts";
import type { Settings } from "../suite.ts";
import { createPolicy } from "../workload.ts";

const NEAR_MISSES = {
  "A run of digits": "1",
  "Digits and spaces": "1234 ",
  "Digits and dashes": "123-45-",
  "Dialling codes": "+1 (",
  "Addresses without a domain": "a.b@",
  "Starts of IBANs": "GB82 ",
  "Starts of tokens": "eyJ-",
};

const guard = createGuard({
  policy: createPolicy({
    read_orders: { redact: ["card_number", "iban", "us_ssn", "email", "phone", "secret"] },
  }),
});
const read = (result: unknown): Promise<Outcome> =>
  guard.run({ tool: "read_orders", args: {} }, () => result);
const createReadSampler = (result: unknown): Sampler =>
  createTaskSampler("allow", async () => (await read(result)).verdict);

export default async function* ({ getSchedule, selectSize }: Settings): AsyncGenerator<Table> {
  const bytes = selectSize(MIB, MIB / 16);
  const shapes: Record<string, (content: Content) => unknown> = {
    Records: (content) => createOrders(bytes, content),
    "Records as JSON text": (content) => JSON.stringify(createOrders(bytes, content)),
    // A line is about 60% of the size of its record.
    "Plain text": (content) =>
      createOrders(bytes / 0.6, content)
        .map(({ id, total, note }) => `${id} for $${total}: ${note}.`)
        .join("\n"),
  };
  const rows: Row[] = [];
  for (const [label, make] of Object.entries(shapes)) {
    const payload = make("sensitive");
    expectResult(isDeepStrictEqual((await read(payload)).result, make("redacted")), true);
    const { ours, json } = await measureMedians(
      { ours: createReadSampler(payload), json: createTaskSampler(true, () => roundTripJson(payload)) },
      getSchedule(7, 80),
    );
    rows.push({ label, ours, baseline: ["JSON round trip", json], target: atMost(5) });
  }
  yield { title: "A whole call that returns 1 MiB, with every detector on", rows };

  const nearMisses: Row[] = [];
  for (const [label, piece] of Object.entries(NEAR_MISSES)) {
    const { whole, tenth } = await measureMedians(
      {
        whole: createReadSampler("".padEnd(bytes, piece)),
        tenth: createReadSampler("".padEnd(bytes / 10, piece)),
      },
      getSchedule(5, 40),
    );
    nearMisses.push({
      label,
      ours: whole,
      baseline: ["Ten calls of a tenth", tenth * 10],
      target: atMost(2),
    });
  }
  yield { title: "1 MiB of near-misses", rows: nearMisses };
}
