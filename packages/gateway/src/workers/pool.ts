import { FairQueue } from "../jobs/fair-queue.ts";
import { WorkerProcess } from "./worker-process.ts";

/** An idle worker exits, which returns its memory. */
const IDLE_TIMEOUT_MS = 60_000;

/** Workers that start on demand, and that callers take turns to use. */
export class WorkerPool {
  readonly #maxWorkerCount: number;
  readonly #waiters = new FairQueue<() => void>();
  readonly #workers = new Set<WorkerProcess>();
  /** The idle workers, most recently used last. */
  readonly #idleTimers = new Map<WorkerProcess, NodeJS.Timeout>();
  #activeCount = 0;
  #isClosed = false;

  constructor(maxWorkerCount: number) {
    this.#maxWorkerCount = maxWorkerCount;
  }

  async useWorker<Result>(caller: string, use: (worker: WorkerProcess) => Promise<Result>): Promise<Result> {
    if (this.#activeCount < this.#maxWorkerCount) this.#activeCount++;
    else await new Promise<void>((resolve) => this.#waiters.enqueue(caller, resolve));
    let worker: WorkerProcess | undefined;
    try {
      if (this.#isClosed) throw new Error("The gateway has stopped.");
      worker = [...this.#idleTimers.keys()].at(-1) ?? this.#startWorker();
      this.#clearIdleTimer(worker);
      return await use(worker);
    } finally {
      if (worker && this.#workers.has(worker)) this.#startIdleTimer(worker);
      const resumeWaiter = this.#waiters.dequeue();
      if (resumeWaiter) resumeWaiter();
      else this.#activeCount--;
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#workers].map((worker) => this.#stopWorker(worker)));
  }

  #startWorker(): WorkerProcess {
    const worker = new WorkerProcess();
    this.#workers.add(worker);
    void worker.exited.then(() => this.#stopWorker(worker));
    return worker;
  }

  #stopWorker(worker: WorkerProcess): Promise<unknown> {
    this.#clearIdleTimer(worker);
    if (this.#workers.delete(worker)) worker.kill();
    return worker.exited;
  }

  #startIdleTimer(worker: WorkerProcess): void {
    this.#idleTimers.set(
      worker,
      setTimeout(() => this.#stopWorker(worker), IDLE_TIMEOUT_MS),
    );
  }

  #clearIdleTimer(worker: WorkerProcess): void {
    clearTimeout(this.#idleTimers.get(worker));
    this.#idleTimers.delete(worker);
  }
}
