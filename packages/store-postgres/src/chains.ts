import { Chain } from "@checkrein/core/store";

export interface ChainLease {
  chain: Chain;
  /** Not called after a commit whose outcome is unknown, so this pool does not continue that chain. */
  release(isCommitted: boolean): void;
}

/** Assigns each concurrent commit its own hash chain. The SQL function `claim_chain` may substitute an idle one. */
export class ChainPool {
  #serverId: string | undefined;
  #idleChains: Chain[] = [];

  /** A chain is continued only on the server that has its head: a promoted standby may lack the last commits. */
  acquire(serverId: string): ChainLease {
    if (serverId !== this.#serverId) this.#idleChains = [];
    this.#serverId = serverId;
    const idleChains = this.#idleChains;
    const chain = idleChains.pop() ?? new Chain();
    const { head } = chain;
    return {
      chain,
      release(isCommitted) {
        if (!isCommitted) chain.head = head;
        idleChains.push(chain);
      },
    };
  }
}
