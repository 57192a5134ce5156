import { EventEmitter, on, once } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { Guard, Outcome } from "@checkrein/core";
import { generateCalls, PING, type WorkloadCall } from "./workload.ts";

export type Runner = Pick<Guard, "run">;

/** One call as its caller observed it, independently of the store. */
export interface Attempt {
  call: WorkloadCall;
  /** The call's id, once for each execution of its handler. */
  runs: string[];
  outcome: Outcome;
}

const CONCURRENT_CALL_COUNT = 6;
const HANDLER_FAILURE_INTERVAL = 23;
/** Long enough for any machine. It exists to report which condition was never met. */
const WAIT_TIMEOUT_MS = 60_000;

export const isPaidRefund = ({ call, runs, outcome }: Attempt): boolean =>
  call.tool === "refund" && runs.length > 0 && outcome.verdict === "allow";

export const isBlockedBy =
  (rule: string, reason = /./) =>
  ({ outcome }: Attempt): boolean =>
    outcome.verdict === "block" && outcome.rule === rule && reason.test(outcome.reason);

/** Keeps calls in flight through each guard until it is stopped, and records their outcomes. */
export class Load {
  readonly attempts: Attempt[] = [];
  readonly guards: readonly Runner[];
  readonly #calls: Generator<WorkloadCall, never>;
  readonly #ended = new EventEmitter();
  readonly #loops: Promise<void>[];
  #started = 0;
  #stopped = false;
  #intercept: (() => Promise<unknown>) | undefined;

  constructor(guards: Runner[], seed: number) {
    this.guards = guards;
    this.#calls = generateCalls(seed);
    this.#loops = guards.flatMap((guard) =>
      Array.from({ length: CONCURRENT_CALL_COUNT }, () => this.#runLoop(guard)),
    );
  }

  /** Waits for `count` calls that start after this one and satisfy `predicate`. */
  async waitForAttempts(
    description: string,
    predicate: (attempt: Attempt) => boolean,
    count = 1,
    guardFilter?: Runner,
  ): Promise<void> {
    const first = this.#started;
    let remainingCount = count;
    try {
      const completions = on(this.#ended, "attempt", { signal: AbortSignal.timeout(WAIT_TIMEOUT_MS) });
      for await (const [attempt, sequence, guard] of completions) {
        if (
          sequence >= first &&
          (guardFilter ?? guard) === guard &&
          predicate(attempt) &&
          --remainingCount === 0
        )
          return;
      }
    } catch (cause) {
      const last = JSON.stringify(this.attempts.at(-1));
      throw new Error(`Timed out waiting for ${description}. Last call: ${last}`, { cause });
    }
  }

  /** Waits until every guard pays refunds. */
  async waitUntilHealthy(count = 10): Promise<void> {
    await Promise.all(
      this.guards.map((guard) => this.waitForAttempts("refunds being paid", isPaidRefund, count, guard)),
    );
  }

  /** Runs `injectFault` inside the handler of a charged call, and returns that call's attempt. */
  async injectDuringCall(injectFault: () => Promise<unknown>): Promise<Attempt> {
    this.#intercept = injectFault;
    const [attempt] = await once(this.#ended, "intercepted");
    return attempt;
  }

  /** Waits for the calls in flight, and returns the guards that do not recover within `timeoutMs`. */
  async stop(timeoutMs = WAIT_TIMEOUT_MS): Promise<Runner[]> {
    this.#stopped = true;
    await Promise.all(this.#loops);
    const deadline = performance.now() + timeoutMs;
    const failingGuards: Runner[] = [];
    for (const guard of this.guards) {
      const sendPing = async (): Promise<boolean> =>
        (await this.#runAttempt(guard, PING)).verdict === "allow";
      let isHealthy = await sendPing();
      while (!isHealthy && performance.now() < deadline) isHealthy = await setTimeout(50).then(sendPing);
      if (!isHealthy) failingGuards.push(guard);
    }
    return failingGuards;
  }

  async #runLoop(guard: Runner): Promise<void> {
    while (!this.#stopped) {
      const { rule } = await this.#runAttempt(guard, this.#calls.next().value);
      await setTimeout(rule === "unavailable" ? 20 : 0);
    }
  }

  async #runAttempt(guard: Runner, call: WorkloadCall): Promise<Outcome> {
    const sequence = this.#started++;
    const runs: string[] = [];
    let injection: Promise<unknown> | undefined;
    const outcome = await guard.run(call, async (_args, { id }) => {
      runs.push(id);
      if (this.#intercept && call.tool === "refund") {
        injection = this.#intercept();
        this.#intercept = undefined;
        return injection.then(() => "done");
      }
      await setTimeout(sequence % 4);
      if (sequence % HANDLER_FAILURE_INTERVAL === 0) throw new Error("The bank timed out.");
      return "done";
    });
    const attempt = { call, runs, outcome };
    this.attempts.push(attempt);
    this.#ended.emit("attempt", attempt, sequence, guard);
    // The guard caught any injection error as a handler error, so it is re-emitted here.
    injection?.then(
      () => this.#ended.emit("intercepted", attempt),
      (error) => this.#ended.emit("error", error),
    );
    return outcome;
  }
}
