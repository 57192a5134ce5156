// The entry point of a worker process. It runs one task at a time, and exits when the gateway closes its channel.
import { compilePolicy, loadSqlAnalyzerIfUsed } from "@checkrein/core/internal/engine";
import { setSqlAnalyzerLoader } from "@checkrein/core/internal/sql";
import { createJobs, type Jobs, runJob } from "../jobs/jobs.ts";
import { Runtime } from "../jobs/runtime.ts";
import { Verifier } from "../verifier.ts";
import { readMessageSync, writeMessageSync } from "./channel.ts";
import { captureOutcome, type Outcome, type Task, unwrapOutcome, type WorkerMessage } from "./protocol.ts";
import { type CallHost, createWorkerStore } from "./worker-store.ts";

let cached: { policyId: number; jobs: Jobs } | undefined;

/** Synchronous, because a decision reads the store synchronously. */
const callHost: CallHost = (method, ...args) => {
  writeMessageSync({ method, args } satisfies WorkerMessage);
  return unwrapOutcome(readMessageSync() as Outcome) as never;
};

async function loadJobs({ policyId, hasSearchIndex }: Task): Promise<Jobs> {
  if (cached?.policyId === policyId) return cached.jobs;
  const definition = callHost("getPolicyDefinition");
  await loadSqlAnalyzerIfUsed(definition);
  const policy = compilePolicy(definition, (path) => callHost("locateRule", path));
  const store = createWorkerStore(callHost, hasSearchIndex);
  const jobs = createJobs({
    runtime: new Runtime({ policy, store }),
    reportCheck: (report) => callHost("reportCheck", report),
    verifier: new Verifier(store),
  });
  cached = { policyId, jobs };
  return jobs;
}

async function runTask(task: Task): Promise<unknown> {
  const result = await runJob(await loadJobs(task), task.name, task.input);
  // The gateway then has a response's bytes, which it need not decode or encode.
  return typeof result === "string" ? Buffer.from(result) : result;
}

setSqlAnalyzerLoader(async () => (await import(callHost("locateSqlModule") ?? "")).loadAnalyzer());
// A signal to the whole process group must let the gateway finish its requests.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
for (;;) writeMessageSync(await captureOutcome(() => runTask(readMessageSync() as Task)));
