import type { RequestSlot } from "../http/limiter.ts";
import type { Log } from "../log.ts";
import { WorkerPools } from "../workers/pools.ts";
import { Admission, MAX_INLINE_BYTES } from "./admission.ts";
import { createInlineJobs, type InlineOptions } from "./inline-jobs.ts";
import { createInlineStore, InlineLimitError } from "./inline-store.ts";
import { type JobInput, type JobResult, type Jobs, runJob } from "./jobs.ts";
import { KeyLocks } from "./key-locks.ts";
import type { Runtime } from "./runtime.ts";
import { createStepReader } from "./stepped-list.ts";

export interface JobSource {
  /** Callers take turns when jobs must wait. */
  caller: string;
  /** The size of the job's input. */
  bytes: number;
  /** The share of the capacity that the job's request has. */
  slot?: RequestSlot;
  /** The job runs even if its client closes the connection while it waits for a worker. */
  outlivesClient?: boolean;
  /** A pre-check, post-check or observation, whose `caller` is an agent key's id. No other job waits for a worker's lock. */
  isCheck?: boolean;
}

/** Runs a job on the main thread if its input, and all that it reads, is small. Otherwise runs it in a worker. */
export class JobRunner {
  readonly admission: Admission = new Admission();
  readonly #getInlineChecks: ReturnType<typeof createInlineJobs>;
  readonly #getInlineOperations: ReturnType<typeof createInlineJobs>;
  readonly #workers: WorkerPools;

  constructor(options: InlineOptions & { log: Log }) {
    const { store } = options;
    const locks = new KeyLocks();
    const readStep = createStepReader(store);
    this.#getInlineChecks = createInlineJobs({
      ...options,
      store: createInlineStore(store, readStep, locks),
    });
    this.#getInlineOperations = createInlineJobs({ ...options, store: createInlineStore(store, readStep) });
    this.#workers = new WorkerPools({ ...options, locks, readStep });
  }

  /** For the active policy. Its methods throw a `InlineLimitError` instead of blocking the event loop. */
  get inlineRuntime(): Runtime {
    return this.#getInlineOperations().runtime;
  }

  async run<Name extends keyof Jobs>(
    name: Name,
    input: JobInput<Name>,
    source: JobSource,
  ): Promise<JobResult<Name>> {
    if (source.bytes <= MAX_INLINE_BYTES) {
      const turn = this.admission.admit(source.caller, source.bytes);
      if (turn) await turn;
      try {
        const { jobs } = source.isCheck ? this.#getInlineChecks() : this.#getInlineOperations();
        return await runJob(jobs, name, input);
      } catch (error) {
        if (!(error instanceof InlineLimitError)) throw error;
      }
    }
    return this.#workers.run(name, input, source);
  }

  close(): Promise<void> {
    return this.#workers.close();
  }
}
