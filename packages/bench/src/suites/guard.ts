import { BlockedError, createGuard, type Guard } from "@checkrein/core";
import { AgentMeshClient, type AuditConfig, GenericFrameworkAdapter } from "@microsoft/agent-governance-sdk";
import { createCaseSampler, measureMedians, type Sampler } from "../measure.ts";
import { asFast, type Table } from "../report.ts";
import type { Settings } from "../suite.ts";
import { runInWorker } from "../worker.ts";
import {
  AGENT,
  createCapRules,
  createCaps,
  createPolicy,
  createRefunds,
  handleRefund,
  INPUT,
  type Refund,
  runCall,
} from "../workload.ts";

const caps = createCaps(30);
const newGuard = (): Guard => createGuard({ policy: createPolicy(createCapRules(caps)) });

export function createRunSampler(cases: Refund[]): Sampler {
  const guard = newGuard();
  return createCaseSampler(cases, (call) => runCall(guard, call));
}

/** A turn adds the loop counts, and async hooks on Node 20. */
export function createTurnSampler(cases: Refund[]): Sampler {
  const guard = newGuard();
  return createCaseSampler(cases, async ({ tool, args, user }) => {
    const outcome = await guard.turn({ user, input: INPUT }, () => guard.run({ tool, args }, handleRefund));
    return outcome.verdict === "allow";
  });
}

/** As an adapter calls it: the resume key adds a stored result. Each turn has four calls. */
export function createKeyedSampler(cases: Refund[]): Sampler {
  const guard = newGuard();
  return createCaseSampler(cases, async ({ tool, args }, serial) => {
    const turn = `turn-of-thread-${serial >> 2}`;
    const conversation = `thread-of-user-${serial >> 4}`;
    const resumeKey = `call-of-model-${serial}`;
    const call = { tool, args, user: "customer", conversation, turn, input: INPUT, resumeKey };
    return (await guard.run(call, handleRefund)).verdict === "allow";
  });
}

export function createHarnessSampler(cases: Refund[]): Sampler {
  const guard = newGuard();
  const tools = new Map(Object.keys(caps).map((tool) => [tool, guard.harness(tool, handleRefund)]));
  return createCaseSampler(cases, async ({ tool, args, user }) => {
    try {
      return (await guard.turn({ user, input: INPUT }, () => tools.get(tool)?.(args))) !== undefined;
    } catch (error) {
      if (error instanceof BlockedError) return false;
      throw error;
    }
  });
}

/** This adapter's rules can only test for equality, so the cap is compared for it in plain code. */
export function createMicrosoftSampler(cases: Refund[], audit?: AuditConfig): Sampler {
  const client = AgentMeshClient.create(AGENT, {
    audit,
    policyRules: [{ action: "in_cap", effect: "allow" }],
  });
  const adapter = new GenericFrameworkAdapter(client);
  return createCaseSampler(cases, async ({ tool, args }) => {
    const action = args.amount >= 0 && args.amount <= (caps[tool] ?? 0) ? "in_cap" : "over_cap";
    const { allowed } = await adapter.run({ name: tool, kind: "tool_call", action, input: args }, () =>
      handleRefund(args),
    );
    return allowed;
  });
}

export default async function* ({ getSchedule }: Settings): AsyncGenerator<Table> {
  const mixed = createRefunds(caps);
  const workloads = { "Allowed calls": mixed.filter(({ expected }) => expected), "30% blocked": mixed };
  for (const [title, cases] of Object.entries(workloads)) {
    const times = await measureMedians(
      {
        run: runInWorker(import.meta.url, createRunSampler, cases),
        turn: runInWorker(import.meta.url, createTurnSampler, cases),
        keyed: runInWorker(import.meta.url, createKeyedSampler, cases),
        harness: runInWorker(import.meta.url, createHarnessSampler, cases),
        microsoft: runInWorker(import.meta.url, createMicrosoftSampler, cases),
        // Once its log is full it copies all 10,000 entries on each call. A short log avoids that cost.
        shortLog: runInWorker(import.meta.url, createMicrosoftSampler, cases, { maxEntries: 10 }),
      },
      getSchedule(9, 100),
    );
    const figure = { label: "`guard.run`, in a turn", ours: times.turn };
    const byDefault: [string, number] = ["Microsoft's adapter, default settings", times.microsoft];
    yield {
      title,
      rows: [
        { ...figure, baseline: byDefault, target: asFast(3) },
        { ...figure, baseline: ["The same, keeping only 10 log entries", times.shortLog] },
        { label: "`guard.run`, outside a turn", ours: times.run, baseline: byDefault },
        { label: "`guard.run`, with a resume key", ours: times.keyed, baseline: byDefault },
        { label: "`harness`, in a turn", ours: times.harness, baseline: byDefault },
      ],
    };
  }
}
