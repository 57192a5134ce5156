import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connectGuard } from "@checkrein/client";
import { quantile } from "simple-statistics";
import { setUpGateway } from "./gateway.ts";
import { expectResult, type Sampler } from "./measure.ts";
import { createOrders, MIB } from "./payloads.ts";
import { type Row, type Table, within } from "./report.ts";
import type { Settings } from "./suite.ts";
import { runInWorker } from "./worker.ts";
import { createDefinition } from "./workload.ts";

const DEFINITION = createDefinition({
  ping: {},
  read: { redact: ["card_number", "iban", "us_ssn", "email", "phone", "secret"] },
  bash: { shell: { argument: "command", allow: ["echo"] } },
});

/** By label: a function from the scale to concurrent calls, each with its handler's result. */
const WORKLOADS: Record<string, (scale: number) => { tool: string; args: object; result?: unknown }[]> = {
  "A result of 29 MiB of records": (scale) => [
    { tool: "read", args: {}, result: createOrders(29 * MIB * scale, "sensitive") },
  ],
  "A result of 4 MiB of `{}`": (scale) => [
    { tool: "read", args: {}, result: Array(Math.floor((4 * MIB * scale) / 3)).fill({}) },
  ],
  "A shell script of 1 MiB": (scale) => [
    { tool: "bash", args: { command: "echo done;".repeat((MIB * scale) / 10) } },
  ],
  "100 results of 60 KiB of near-misses": (scale) =>
    Array(Math.ceil(100 * scale)).fill({ tool: "read", args: {}, result: "1234 ".repeat(12_000) }),
};

/** Runs in a thread of its own, so that serializing the calls does not delay the neighbour. */
export async function createLargeCallSampler(
  url: string,
  key: string,
  label: string,
  scale: number,
): Promise<Sampler> {
  const guard = await connectGuard({ url, key });
  const calls = WORKLOADS[label]?.(scale) ?? [];
  return async () => {
    const start = performance.now();
    const outcomes = await Promise.all(calls.map(({ result, ...call }) => guard.run(call, () => result)));
    for (const { verdict } of outcomes) expectResult(verdict, "allow");
    return performance.now() - start;
  };
}

/** A module for `--import` that appends each of the process's event-loop delays of over 1 ms to `file`. */
function createDelayMonitor(file: string): string {
  const source = `import { appendFileSync } from "node:fs";
    let last = performance.now();
    setInterval(() => {
      const delay = performance.now() - last - 2;
      if (delay > 1) appendFileSync(${JSON.stringify(file)}, " " + delay);
      last = performance.now();
    }, 2).unref();`;
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

export async function* measureLargeCalls({ selectSize, tempDirectory }: Settings): AsyncGenerator<Table> {
  const delayFile = join(tempDirectory, "delays.txt");
  const nodeOptions = ["--import", createDelayMonitor(delayFile)];
  const gateway = await setUpGateway(DEFINITION, join(tempDirectory, "large.db"), nodeOptions);
  const { url, agentKey: key } = gateway;
  const neighbour = await connectGuard({ url, key });

  async function measureLatencies(until: Promise<unknown>): Promise<number[]> {
    const latencies: number[] = [];
    const isDone = until.then(() => true);
    do {
      const start = performance.now();
      expectResult((await neighbour.run({ tool: "ping", args: {} }, () => "pong")).verdict, "allow");
      latencies.push(performance.now() - start);
    } while (!(await Promise.race([isDone, sleep(5, false)])));
    return latencies;
  }

  const delays: Row[] = [];
  const latencies: Row[] = [];
  try {
    const idleLatency = quantile(await measureLatencies(sleep(selectSize(2000, 50))), 0.99);
    for (const label of Object.keys(WORKLOADS)) {
      writeFileSync(delayFile, "");
      const sampler = runInWorker(
        import.meta.url,
        createLargeCallSampler,
        url,
        key,
        label,
        selectSize(1, 0.01),
      );
      const samples = await measureLatencies(sampler(0)).finally(sampler.close);
      const longestDelay = Math.max(...readFileSync(delayFile, "utf8").split(" ").map(Number));
      delays.push({ label, ours: longestDelay, target: within(250) });
      latencies.push({ label, ours: quantile(samples, 0.99), baseline: ["An idle gateway", idleLatency] });
    }
  } finally {
    await neighbour.close();
    await gateway.stop();
  }
  yield { title: "The gateway's longest event-loop delay during large calls", rows: delays };
  yield { title: "Another caller's `run` during large calls, p99", rows: latencies };
}
