import type { Engine } from "../engine/protocol.ts";
import type { Hooks } from "./hooks.ts";

/** What every call of one guard shares. */
export interface Runtime {
  engine: Engine;
  hooks: Hooks;
  agent: string;
  inFlight: InFlightTracker;
}

/** How long `close()` waits for a `preCheck` whose `postCheck` may never come. */
const SHUTDOWN_TIMEOUT_MS = 10_000;

/** `close()` waits for `required` work without limit, and for `abandonable` work until its timeout. */
export type WorkState = "untracked" | "required" | "abandonable";

/** Tracks the calls in flight, so that closing a guard can wait for them. */
export class InFlightTracker {
  readonly #waitControllers = new Set<AbortController>();
  readonly #counts: Record<WorkState, number> = { untracked: 0, required: 0, abandonable: 0 };
  readonly #untrack = (): void => this.update("required", "untracked");
  #onChange: (() => void) | undefined;

  isClosing = false;

  /** Aborts the signal when the guard starts to close. Each wait has its own, because workerd ties one to a request. */
  async runWithCloseSignal<Value>(wait: (closeSignal: AbortSignal) => Promise<Value>): Promise<Value> {
    const controller = new AbortController();
    if (this.isClosing) controller.abort();
    this.#waitControllers.add(controller);
    try {
      return await wait(controller.signal);
    } finally {
      this.#waitControllers.delete(controller);
    }
  }

  /** Moves one piece of work from one state to another. */
  update(from: WorkState, to: WorkState): void {
    this.#counts[from]--;
    this.#counts[to]++;
    this.#onChange?.();
  }

  track<Value>(work: Promise<Value>): Promise<Value> {
    this.update("untracked", "required");
    void work.then(this.#untrack, this.#untrack);
    return work;
  }

  /** Cancels new and waiting calls, and resolves when the rest have completed. */
  drain(): Promise<void> {
    this.isClosing = true;
    for (const controller of this.#waitControllers) controller.abort();
    return new Promise((resolve) => {
      let isTimedOut = false;
      const resolveIfIdle = (): void => {
        if (this.#counts.required > 0 || (this.#counts.abandonable > 0 && !isTimedOut)) return;
        clearTimeout(timer);
        resolve();
      };
      const timer = setTimeout(() => {
        isTimedOut = true;
        resolveIfIdle();
      }, SHUTDOWN_TIMEOUT_MS);
      this.#onChange = resolveIfIdle;
      resolveIfIdle();
    });
  }
}
