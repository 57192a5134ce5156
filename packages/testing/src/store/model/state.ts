// The reference model's budgets, facts and loop counts.

import { getSignature, type LimitRule, type Loops, MINUTE, type ModelCall, type ToolRules } from "./types.ts";

const WINDOWS = { "1h": 60 * MINUTE, "3h": 180 * MINUTE };

/** Amounts are integer tenths, so that sums are exact. */
export const toTenths = (amount: number): number => Math.round(amount * 10);

export interface Charge {
  tenths: number;
  time: number;
}

/** Keeps every charge, with no buckets. */
export class ModelTotal {
  readonly #charges: Charge[] = [];
  #window = Infinity;
  #hasHadWindow = false;

  /** Returns the tenths that count against `limit`. `trueTime` differs from `now` during a clock error. */
  check({ per }: LimitRule, now: number, trueTime: number): number {
    this.#window = per ? WINDOWS[per] : Infinity;
    this.#hasHadWindow = (this.#hasHadWindow && this.#charges.length > 0) || per !== undefined;
    // A charge dated in the future counts from the first correct reading after it.
    if (this.#hasHadWindow && now === trueTime) {
      for (const charge of this.#charges) charge.time = Math.min(charge.time, now);
    }
    return this.getUsedTenths(now);
  }

  getUsedTenths(now: number): number {
    return this.#charges.reduce((sum, { tenths, time }) => sum + (time + this.#window > now ? tenths : 0), 0);
  }

  addCharge(tenths: number, now: number): Charge {
    const charge = { tenths, time: Math.max(now, this.#charges.at(-1)?.time ?? now) };
    this.#charges.push(charge);
    return charge;
  }
}

export class ModelFacts {
  /** The time of each id's last write, or `lost`. */
  readonly #facts = new Map<number, number | "lost">();
  #wasEvicted = false;

  remember(id: number, now: number): void {
    this.#facts.set(id, now);
  }

  /** Returns `undefined` if that can no longer be known. */
  hasFact(id: number): boolean | undefined {
    return this.#facts.get(id) === "lost" ? undefined : this.#facts.has(id);
  }

  /** Returns `undefined` if that can no longer be known. */
  countFacts(): number | undefined {
    return this.#wasEvicted || [...this.#facts.values()].includes("lost") ? undefined : this.#facts.size;
  }

  prune(before: number): void {
    for (const [id, time] of this.#facts) if (time !== "lost" && time < before) this.#facts.set(id, "lost");
  }

  evict(): void {
    this.prune(Infinity);
    this.#wasEvicted = this.#facts.size > 0;
  }
}

interface CallHistory {
  /** The results since the turn's last progress. A run that returned none is `undefined`. */
  results: (string | undefined)[];
  hasSucceeded?: boolean;
}

export class ModelTurn {
  attemptCount = 0;
  readonly #histories = new Map<string, CallHistory>();
  readonly #failureCounts = new Map<string, number>();

  getRunCount(call: ModelCall): number {
    // An evicted turn has reached each of its limits.
    return this.attemptCount === Infinity ? Infinity : this.#getHistory(call).results.length;
  }

  /** Returns whether the failure gets guidance. */
  countFailure(call: ModelCall, { failures }: Loops): boolean {
    this.#countRun(call, undefined);
    const count = (this.#failureCounts.get(call.tool) ?? 0) + 1;
    this.#failureCounts.set(call.tool, count);
    return failures > 0 && count >= failures;
  }

  /** Returns whether the result gets guidance. A withheld `result` is `undefined`. */
  countSuccess(
    call: ModelCall,
    result: string | undefined,
    rules: ToolRules,
    { no_progress }: Loops,
  ): boolean {
    const isCompared = rules.read_only && !rules.polls && no_progress > 0 && result !== undefined;
    const history = this.#countRun(call, isCompared ? result : undefined);
    this.#failureCounts.delete(call.tool);
    if (!rules.read_only && !history.hasSucceeded) {
      history.hasSucceeded = true;
      for (const other of this.#histories.values()) {
        if (other !== history) other.results = [];
      }
    }
    const latest = history.results.filter((each) => each !== undefined).slice(-no_progress);
    return isCompared === true && latest.length === no_progress && latest.every((each) => each === result);
  }

  evict(): void {
    if (this.attemptCount > 0 || this.#histories.size > 0) this.attemptCount = Infinity;
    this.#histories.clear();
    this.#failureCounts.clear();
  }

  #getHistory(call: ModelCall): CallHistory {
    return this.#histories.get(getSignature(call)) ?? { results: [] };
  }

  #countRun(call: ModelCall, result: string | undefined): CallHistory {
    const history = this.#getHistory(call);
    history.results.push(result);
    this.#histories.set(getSignature(call), history);
    return history;
  }
}
