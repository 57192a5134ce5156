import { randomUUID } from "node:crypto";
import type { ChainLink } from "../model/event.ts";
import { sha256 } from "../util/json.ts";
import type { EventDraft } from "./store.ts";

/** The link that precedes a chain's first event. Its hash is the chain's id. */
export function createFirstLink(chain: string): ChainLink {
  return { chain, seq: 0, hash: chain };
}

export function createNextLink(previous: ChainLink, text: string): ChainLink {
  return { chain: previous.chain, seq: previous.seq + 1, hash: sha256(previous.hash + text) };
}

/**
 * One writer's hash chain. A store appends events in commit order. It restores `head` after a commit that
 * is known to have failed, and starts a new chain after a commit whose outcome is unknown.
 */
export class Chain {
  #head: ChainLink | undefined;

  /** Created on first use: a store may be created at module scope, where workerd forbids random values. */
  get head(): ChainLink {
    this.#head ??= createFirstLink(randomUUID().replaceAll("-", "").slice(-16));
    return this.#head;
  }

  set head(link: ChainLink) {
    this.#head = link;
  }

  append(event: EventDraft): ChainLink {
    this.head = createNextLink(this.head, event.text);
    event.link = this.head;
    return this.head;
  }
}
