const MAX_STEP_COUNT = 10_000_000;
const STEPS_PER_REPORT = 50_000;

/** Unlike other errors, this one ends the evaluation: `||`, `&&`, `all` and `exists` do not absorb it. */
export class BudgetError extends Error {}

/** Returns false to end the evaluation that reported `stepCount`. */
type WorkListener = (stepCount: number) => boolean;

let workListener: WorkListener | undefined;

/** Notifies `listener` of the costly work in `run`, so that a server can move that work off its main thread. */
export function observeWork<Result>(listener: WorkListener, run: () => Result): Result {
  const outerListener = workListener;
  workListener = listener;
  try {
    return run();
  } finally {
    workListener = outerListener;
  }
}

export function reportWork(stepCount: number): void {
  if (workListener?.(stepCount) === false) throw new BudgetError("The evaluation was interrupted.");
}

/** The work that one evaluation may do. A step is about one iteration of a short loop. */
export class Budget {
  #stepCount = 0;
  #reportAt = STEPS_PER_REPORT;

  spendSteps(stepCount: number): void {
    this.#stepCount += stepCount;
    if (this.#stepCount <= this.#reportAt) return;
    if (!(this.#stepCount <= MAX_STEP_COUNT)) {
      throw new BudgetError(
        `The rule passed its work budget of ${MAX_STEP_COUNT.toLocaleString("en-US")} steps. Send less data.`,
      );
    }
    reportWork(this.#stepCount - this.#reportAt + STEPS_PER_REPORT);
    this.#reportAt = Math.min(this.#stepCount + STEPS_PER_REPORT, MAX_STEP_COUNT);
  }

  /** Charges for one native pass over `length` characters or bytes. */
  spendOnScan(length: number): void {
    this.spendSteps(Math.floor(length / 16));
  }
}
