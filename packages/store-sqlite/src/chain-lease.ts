import { Chain, type ChainLink } from "@checkrein/core/store";
import type { Entries } from "./entries.ts";

/** The heads of the chains whose writers have closed the store. */
const IDLE_HEADS_KEY = "sqlite:idle-chains";

interface IdleHead extends ChainLink {
  /** The latest time of the chain's events. */
  time: number;
}

/**
 * This writer's hash chain. It continues one that another writer has released, so short-lived processes need only as
 * many chains as run at once. Both steps are writes of a batch, and so are atomic with its events.
 */
export class ChainLease {
  readonly #entries: Entries;
  #chain: Chain | undefined;
  #latestTime = 0;

  constructor(entries: Entries) {
    this.#entries = entries;
  }

  get isAcquired(): boolean {
    return this.#chain !== undefined;
  }

  /** Returns the chain for an event at `time`. */
  acquire(time: number): Chain {
    this.#latestTime = this.#chain ? Math.max(this.#latestTime, time) : time;
    if (this.#chain) return this.#chain;
    this.#chain = new Chain();
    const [head, ...otherHeads] = this.#readIdleHeads();
    if (!head) return this.#chain;
    this.#writeIdleHeads(otherHeads);
    // Pruning stops at a chain's first recent event, so one from a clock that ran ahead ends its chain.
    if (head.time <= time) this.#chain.head = head;
    return this.#chain;
  }

  release(): void {
    if (this.#chain)
      this.#writeIdleHeads([{ ...this.#chain.head, time: this.#latestTime }, ...this.#readIdleHeads()]);
    this.abandon();
  }

  /** No writer continues the chain after this. */
  abandon(): void {
    this.#chain = undefined;
  }

  #readIdleHeads(): IdleHead[] {
    return (this.#entries.get(IDLE_HEADS_KEY) as IdleHead[] | undefined) ?? [];
  }

  #writeIdleHeads(heads: IdleHead[]): void {
    this.#entries.write(IDLE_HEADS_KEY, { value: heads, retention: "always" }, 0);
  }
}
