import { statSync } from "node:fs";
import { join } from "node:path";
import { connectGuard } from "@checkrein/client";
import autocannon from "autocannon";
import { median, quantile } from "simple-statistics";
import { Pool } from "undici";
import { setUpGateway } from "../gateway.ts";
import { measureLargeCalls } from "../large-calls.ts";
import { collectSamples, createCaseSampler, expectResult, measureMedians, type Sampler } from "../measure.ts";
import { OPA_DECISION, opa, startOpaServer } from "../peers/opa.ts";
import { asFast, atMost, formatRate, type Row, type Table } from "../report.ts";
import type { Settings } from "../suite.ts";
import { runInWorker } from "../worker.ts";
import {
  createCapRules,
  createCaps,
  createDefinition,
  createRefunds,
  INPUT,
  type Refund,
  runCall,
} from "../workload.ts";

const CONNECTIONS = 64;
const OPA = "OPA server, decision log on";
const JSON_BODY = { "content-type": "application/json" };

const caps = createCaps(30);
const cases = createRefunds(caps, 256);
const toCall = ({ tool, args, user }: Refund) => ({ tool, args, user, input: INPUT });

interface Endpoint {
  url: string;
  headers: Record<string, string>;
  body(call: Refund): object;
  /** The string that the response to a call must contain. */
  verdict(allowed: boolean): string;
}

interface Load {
  perCall: number;
  p99: number;
}

function createLoadSampler({ url, headers, body, verdict }: Endpoint): Sampler<Load> {
  return async (milliseconds) => {
    let mismatchCount = 0;
    const requests = cases.map((call) => ({
      body: JSON.stringify(body(call)),
      onResponse(status: number, response: string): void {
        if (status !== 200 || !response.includes(verdict(call.expected))) mismatchCount++;
      },
    }));
    const options = {
      url,
      headers,
      requests,
      connections: CONNECTIONS,
      duration: milliseconds / 1000,
      sampleInt: 100,
    };
    // Its own figures are rounded to the millisecond, and include the time that it takes to set up.
    const latencies: number[] = [];
    let first = 0;
    let last = 0;
    const { errors } = await new Promise<autocannon.Result>((resolve, reject) => {
      const run = autocannon({ ...options, method: "POST" }, (error, result) =>
        error ? reject(error) : resolve(result),
      );
      run.on("response", (_client, _status, _bytes, latency) => {
        last = performance.now();
        first ||= last;
        latencies.push(latency);
      });
    });
    expectResult(`${mismatchCount + errors} wrongly`, "0 wrongly");
    return {
      perCall: (last - first) / latencies.length,
      p99: quantile(latencies.slice(Math.min(CONNECTIONS, latencies.length / 2)), 0.99),
    };
  };
}

export async function createClientSampler(
  url: string,
  key: string,
  callers: number,
  includesCompletion: boolean,
): Promise<Sampler> {
  const guard = await connectGuard({ url, key });
  const preCheck = async (call: Refund): Promise<boolean> =>
    (await guard.preCheck(toCall(call))).verdict === "allow";
  return createCaseSampler(cases, includesCompletion ? (call) => runCall(guard, call) : preCheck, callers);
}

export function createOpaClientSampler(url: string, callers: number): Sampler {
  const pool = new Pool(url);
  async function requestDecision(call: Refund): Promise<unknown> {
    const body = JSON.stringify({ input: toCall(call) });
    const response = await pool.request({ method: "POST", path: OPA_DECISION, headers: JSON_BODY, body });
    return ((await response.body.json()) as { result: unknown }).result;
  }
  return createCaseSampler(cases, requestDecision, callers);
}

export default async function* (settings: Settings): AsyncGenerator<Table> {
  yield* measureRates(settings);
  yield* measureLargeCalls(settings);
}

async function* measureRates({ getSchedule, tempDirectory }: Settings): AsyncGenerator<Table> {
  const log = join(tempDirectory, "decisions.log");
  const gateway = await setUpGateway(
    createDefinition(createCapRules(caps)),
    join(tempDirectory, "gateway.db"),
  );
  const peer = opa ? await startOpaServer(opa, caps, tempDirectory, log) : undefined;
  try {
    const samplers: Record<string, Sampler<Load>> = {
      ours: createLoadSampler({
        url: `${gateway.url}/v1/pre-check`,
        headers: { ...JSON_BODY, authorization: `Bearer ${gateway.agentKey}` },
        body: toCall,
        verdict: (allowed) => `"verdict":"${allowed ? "allow" : "block"}"`,
      }),
    };
    if (peer) {
      samplers.theirs = createLoadSampler({
        url: peer.url + OPA_DECISION,
        headers: JSON_BODY,
        body: (call) => ({ input: toCall(call) }),
        verdict: (allowed) => `"result":${allowed}`,
      });
    }
    const { ours = [], theirs } = await collectSamples(samplers, getSchedule(5, 1000));
    if (peer && statSync(log).size < 100_000) throw new Error("OPA is not logging its decisions.");
    const figure = (field: keyof Load): { ours: number; baseline: [string, number | undefined] } => ({
      ours: median(ours.map((sample) => sample[field])),
      baseline: [OPA, theirs && median(theirs.map((sample) => sample[field]))],
    });
    yield {
      title: "Pre-checks over HTTP, one in each request, at 64 connections",
      rows: [
        { label: "Rate", ...figure("perCall"), unit: formatRate, target: asFast(2) },
        { label: "Latency, p99", ...figure("p99"), target: atMost(1) },
      ],
    };

    const rows: Row[] = [];
    for (const callers of [1, CONNECTIONS]) {
      const times = await measureMedians(
        {
          preCheck: runInWorker(
            import.meta.url,
            createClientSampler,
            gateway.url,
            gateway.agentKey,
            callers,
            false,
          ),
          run: runInWorker(
            import.meta.url,
            createClientSampler,
            gateway.url,
            gateway.agentKey,
            callers,
            true,
          ),
          ...(peer && { opa: runInWorker(import.meta.url, createOpaClientSampler, peer.url, callers) }),
        },
        getSchedule(5, 300),
      );
      for (const method of ["preCheck", "run"] as const) {
        const label = `\`${method}\`, ${callers} at a time`;
        rows.push({
          label,
          ours: times[method],
          baseline: ["One request to OPA, with undici", times.opa],
          unit: formatRate,
          target: callers === 1 ? undefined : asFast(method === "run" ? 1 : 2),
        });
      }
    }
    yield { title: "The client, whose concurrent checks share requests", rows };
  } finally {
    await Promise.all([gateway.stop(), peer?.stop()]);
  }
}
