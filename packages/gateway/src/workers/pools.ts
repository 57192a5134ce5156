import { availableParallelism } from "node:os";
import type { Policy } from "@checkrein/core";
import { createTransactor } from "@checkrein/core/internal/engine";
import { getSqlAnalyzer } from "@checkrein/core/internal/sql";
import type { Store } from "@checkrein/core/store";
import { HttpError } from "../http/errors.ts";
import { MEBIBYTE } from "../http/limiter.ts";
import { MAX_INLINE_BYTES } from "../jobs/admission.ts";
import type { JobInput, JobResult, Jobs } from "../jobs/jobs.ts";
import type { KeyLocks } from "../jobs/key-locks.ts";
import type { JobSource } from "../jobs/runner.ts";
import type { LivePolicy } from "../live-policy.ts";
import type { Log } from "../log.ts";
import { WorkerPool } from "./pool.ts";
import { type Host, type Outcome, type Task, unwrapOutcome } from "./protocol.ts";
import { TransactionHost } from "./transaction-host.ts";
import { WorkerExitError, type WorkerProcess } from "./worker-process.ts";

interface HostServices extends Pick<Host, "reportCheck" | "readStep"> {
  store: Store;
  livePolicy: LivePolicy;
  locks: KeyLocks;
  log: Log;
  now: (() => number) | undefined;
}

/** A job waits only for jobs of a similar size. Small ones mostly wait for the store, and large ones need memory. */
const SIZE_CLASSES = [
  { maxBytes: MEBIBYTE, workerCount: 4 },
  { maxBytes: 8 * MEBIBYTE, workerCount: 2 },
  { maxBytes: Infinity, workerCount: availableParallelism() >= 8 ? 2 : 1 },
];

const MIN_RESERVED_BYTES = MAX_INLINE_BYTES + 1;

/** Runs jobs in worker processes, and serves their calls to the store and the policy. */
export class WorkerPools {
  readonly #services: HostServices;
  readonly #pools = SIZE_CLASSES.map(({ workerCount }) => new WorkerPool(workerCount));
  /** The response to a kill must not wait for the calls that occupy the other workers. */
  readonly #killPool = new WorkerPool(1);

  constructor(services: HostServices) {
    this.#services = services;
  }

  async run<Name extends keyof Jobs>(
    name: Name,
    input: JobInput<Name>,
    source: JobSource,
  ): Promise<JobResult<Name>> {
    const { caller, bytes, slot, outlivesClient } = source;
    const sizeIndex = SIZE_CLASSES.findIndex(({ maxBytes }) => bytes <= maxBytes);
    const pool = name === "persistKilledApprovals" ? this.#killPool : (this.#pools[sizeIndex] as WorkerPool);
    for (;;) {
      const outcome = await pool.useWorker(caller, async (worker) => {
        if (slot?.hasEnded && !outlivesClient)
          throw new HttpError("invalid", "The client closed the connection.");
        // A small request can have a large response, which must not be built while others are still unread.
        slot?.reserve(MIN_RESERVED_BYTES);
        return this.#runTask(worker, { name, input }, source);
      });
      if (outcome) return unwrapOutcome(outcome) as JobResult<Name>;
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#pools, this.#killPool].map((pool) => pool.close()));
  }

  /** Returns `undefined` if the policy was reloaded before the task had any effect. */
  async #runTask(
    worker: WorkerProcess,
    job: Pick<Task, "name" | "input">,
    { caller, isCheck = false }: JobSource,
  ): Promise<Outcome | undefined> {
    const { store, livePolicy, locks, log, now } = this.#services;
    const policyId = livePolicy.activationCount;
    const transactions = new TransactionHost({
      transact: createTransactor({ store, now }),
      locks,
      isCheck,
      keyId: isCheck ? caller : undefined,
      isPolicyActive: () => livePolicy.activationCount === policyId,
    });
    const host = this.#createHost(livePolicy.runtime.policy, transactions);
    const task = { ...job, policyId, hasSearchIndex: !!store.searchIndexer };
    try {
      const outcome = await worker.runTask(task, host);
      return transactions.isOutdated ? undefined : outcome;
    } catch (error) {
      if (!(error instanceof WorkerExitError)) throw error;
      log.writeError(error, `A worker stopped during a large request of the key ${caller}`);
      if (error.isOverLimit)
        throw new HttpError("too_large", "The request needs more memory or time than the gateway allows.");
      // A client repeats an observation only after `overloaded`, which says that the request had no effect.
      const code = transactions.mayHaveWritten ? "unavailable" : "overloaded";
      throw new HttpError(code, "The gateway's worker stopped during the request.");
    } finally {
      transactions.releaseLock();
    }
  }

  #createHost(policy: Policy, transactions: TransactionHost): Host {
    const { store, reportCheck, readStep } = this.#services;
    return {
      getPolicyDefinition: () => policy.definition,
      locateSqlModule: () => getSqlAnalyzer()?.locateModule?.(),
      locateRule: (path) => policy.locate(path),
      reportCheck,
      updateSearchIndex: async () => store.searchIndexer?.startUpdate(),
      beginTransaction: (options) => transactions.begin(options),
      read: (read) => transactions.read(read),
      readAll: (reads) => transactions.readAll(reads),
      commit: (commit) => transactions.commit(commit),
      readStep,
      events: (query) => store.events(query),
      tally: (query) => store.tally(query),
      anchors: () => store.anchors(),
      prune: (before) => store.prune(before),
    };
  }
}
