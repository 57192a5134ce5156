// A worker is a process, because a thread that exhausts its heap in `JSON.parse` aborts the whole gateway.
import { type ChildProcess, spawn } from "node:child_process";
import type { Duplex } from "node:stream";
import { fileURLToPath } from "node:url";
import { getHeapStatistics } from "node:v8";
import { MEBIBYTE } from "../http/limiter.ts";
import { CHANNEL_FD, readMessages, writeMessage } from "./channel.ts";
import { captureOutcome, type Host, type Outcome, type Task, type WorkerMessage } from "./protocol.ts";

const TASK_TIMEOUT_MS = 5 * 60_000;
const MAX_STDERR_LENGTH = 16_384;

export class WorkerExitError extends Error {
  /** The task exhausted the worker's memory or time, and would do so again. */
  readonly isOverLimit: boolean;

  constructor(message: string, isOverLimit: boolean) {
    super(message);
    this.isOverLimit = isOverLimit;
  }
}

export class WorkerProcess {
  /** Resolves once the process has exited, or has failed to start. */
  readonly exited: Promise<WorkerExitError>;
  readonly #child: ChildProcess;
  readonly #channel: Duplex | undefined;
  #task: { host: Host; resolve(outcome: Outcome): void; reject(error: Error): void } | undefined;
  #hasTimedOut = false;

  constructor() {
    // By its package name, so that it is found from a bundle too.
    const script = fileURLToPath(import.meta.resolve("@checkrein/gateway/internal/worker"));
    const heapOption = `--max-old-space-size=${Math.floor(getHeapStatistics().heap_size_limit / MEBIBYTE)}`;
    this.#child = spawn(process.execPath, [heapOption, script], {
      stdio: ["ignore", "ignore", "pipe", "pipe"],
    });
    this.exited = this.#waitForExit();
    void this.exited.then((error) => this.#task?.reject(error));
    // Absent if the system had no file descriptor for it. Any failure is reported through `exited`.
    this.#channel = this.#child.stdio?.[CHANNEL_FD] as Duplex | undefined;
    if (!this.#channel) return;
    this.#channel.on("error", () => {});
    readMessages(this.#channel, (message) => void this.#handleMessage(message as WorkerMessage));
  }

  /** Rejects with a `WorkerExitError` if the process exits first. */
  runTask(task: Task, host: Host): Promise<Outcome> {
    const timer = setTimeout(() => {
      this.#hasTimedOut = true;
      this.kill();
    }, TASK_TIMEOUT_MS);
    const outcome = new Promise<Outcome>((resolve, reject) => {
      this.#task = { host, resolve, reject };
      this.#send(task);
    });
    return outcome.finally(() => {
      clearTimeout(timer);
      this.#task = undefined;
    });
  }

  kill(): void {
    this.#child.kill("SIGKILL");
  }

  #send(message: Task | Outcome): void {
    if (this.#channel) writeMessage(this.#channel, message);
  }

  async #handleMessage(message: WorkerMessage): Promise<void> {
    if (!this.#task) return;
    const { host, resolve } = this.#task;
    if (!("method" in message)) return resolve(message);
    this.#send(await captureOutcome(() => Reflect.apply(host[message.method], host, message.args)));
  }

  #waitForExit(): Promise<WorkerExitError> {
    let stderr = "";
    this.#child.stderr?.on("data", (chunk) => {
      stderr = (stderr + chunk).slice(-MAX_STDERR_LENGTH);
    });
    return new Promise((resolve) => {
      this.#child.on("error", ({ message }) => resolve(new WorkerExitError(message, false)));
      this.#child.on("close", (code, signal) => {
        if (this.#hasTimedOut) resolve(new WorkerExitError("It reached its time limit.", true));
        else if (/heap out of memory|Fatal JavaScript/.test(stderr))
          resolve(new WorkerExitError("It ran out of memory.", true));
        else
          resolve(
            new WorkerExitError(
              `It exited with ${signal ?? code}. ${/^\w*Error.*/m.exec(stderr) ?? ""}`,
              false,
            ),
          );
      });
    });
  }
}
