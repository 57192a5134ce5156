import { setTimeout as sleep } from "node:timers/promises";
import type { Approval } from "../model/approval.ts";
import { MAX_POLL_ID_COUNT } from "./approval-poll.ts";
import type { ApprovalChanges, ApprovalPollRequest, ApprovalPollResponse } from "./protocol.ts";

type Poll = (request: ApprovalPollRequest) => Promise<ApprovalPollResponse>;

interface Waiter extends Pick<Approval, "id" | "revision"> {
  wake(): void;
  startPolling(): void;
}

const MIN_POLL_INTERVAL_MS = 20;
const MAX_POLL_INTERVAL_MS = 250;
/** Each poll reads this many approvals in rotation, which finds a change whose event was lost or is not written yet. */
const ROTATION_SIZE = 16;

/**
 * Wakes the callers that wait for approvals, with one poll at a time however many they are. A woken caller sends its
 * request again, so the watcher can delay a verdict and cannot change one.
 */
export class ApprovalWatcher {
  readonly #poll: Poll;
  /** The key order is the rotation's. */
  readonly #waitersById = new Map<string, Set<Waiter>>();
  /** The approvals that may have changed since they were last read. */
  readonly #staleIds = new Set<string>();
  /** Runs the polling loop. The role moves when it leaves, because workerd ends a request's timers with the request. */
  #leader: Waiter | undefined;
  #cursor: string | undefined;
  #intervalMs = MIN_POLL_INTERVAL_MS;
  #nextPollAt = 0;

  constructor(poll: Poll) {
    this.#poll = poll;
  }

  /** Resolves when the approval is no longer pending at `revision`, or when `signal` aborts. */
  waitForChange({ id, revision }: Approval, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      const waiter: Waiter = {
        id,
        revision,
        wake: () => {
          this.#removeWaiter(waiter);
          resolve();
        },
        startPolling: () => {},
      };
      // A promise's callback runs in the request that registered it.
      void new Promise<void>((promote) => {
        waiter.startPolling = promote;
      }).then(() => this.#runLoop(waiter, signal));
      signal.addEventListener("abort", waiter.wake, { once: true });
      this.#addWaiter(waiter);
    });
  }

  #addWaiter(waiter: Waiter): void {
    this.#waitersById.set(waiter.id, (this.#waitersById.get(waiter.id) ?? new Set()).add(waiter));
    this.#staleIds.add(waiter.id);
    if (this.#leader) return;
    this.#cursor = undefined;
    this.#intervalMs = MIN_POLL_INTERVAL_MS;
    this.#nextPollAt = performance.now() + MIN_POLL_INTERVAL_MS;
    this.#electLeader();
  }

  #removeWaiter(waiter: Waiter): void {
    const waiters = this.#waitersById.get(waiter.id);
    if (!waiters?.delete(waiter)) return;
    if (waiters.size === 0) {
      this.#waitersById.delete(waiter.id);
      this.#staleIds.delete(waiter.id);
    }
    if (this.#leader === waiter) this.#electLeader();
  }

  #electLeader(): void {
    const [waiters = []] = this.#waitersById.values();
    [this.#leader] = waiters;
    this.#leader?.startPolling();
  }

  async #runLoop(leader: Waiter, signal: AbortSignal): Promise<void> {
    while (this.#leader === leader) {
      await sleep(Math.max(this.#nextPollAt - performance.now(), 0), undefined, { signal }).catch(() => {});
      if (this.#leader !== leader) return;
      // For a leader that is elected during this poll.
      this.#nextPollAt = performance.now() + MAX_POLL_INTERVAL_MS;
      const delayMs = await this.#pollOnce();
      this.#nextPollAt = performance.now() + delayMs;
    }
  }

  /** Returns the delay in milliseconds until the next poll. */
  async #pollOnce(): Promise<number> {
    const ids = this.#takeIds();
    // A waiter that arrives during the poll may have seen a later revision than the response has.
    const waiters = ids.flatMap((id) => [...(this.#waitersById.get(id) ?? [])]);
    const needsChanges = this.#waitersById.size > ROTATION_SIZE;
    try {
      const { pending, changes } = await this.#poll({
        ids,
        changes: needsChanges ? { after: this.#cursor } : undefined,
      });
      const revisions = new Map(pending.map(({ id, revision }) => [id, revision]));
      const changed = waiters.filter(({ id, revision }) => revisions.get(id) !== revision);
      for (const waiter of changed) waiter.wake();
      this.#applyChanges(changes);
      this.#intervalMs =
        changed.length > 0 ? MIN_POLL_INTERVAL_MS : Math.min(this.#intervalMs * 1.5, MAX_POLL_INTERVAL_MS);
      const hasBacklog = changes?.hasMore || this.#staleIds.size >= MAX_POLL_ID_COUNT - ROTATION_SIZE;
      if (hasBacklog) return 0;
      return this.#staleIds.size > 0 ? MIN_POLL_INTERVAL_MS : this.#intervalMs;
    } catch {
      // The store may recover before the approvals expire.
      this.#markStale(ids);
      return MAX_POLL_INTERVAL_MS;
    }
  }

  /** Returns the next ids of the rotation, and as many stale ones as one poll accepts. */
  #takeIds(): string[] {
    const ids = new Set<string>();
    for (const [id, waiters] of this.#waitersById) {
      if (ids.size === ROTATION_SIZE || ids.has(id)) break;
      ids.add(id);
      this.#waitersById.delete(id);
      this.#waitersById.set(id, waiters);
    }
    for (const id of this.#staleIds) if (ids.add(id).size === MAX_POLL_ID_COUNT) break;
    for (const id of ids) this.#staleIds.delete(id);
    return [...ids];
  }

  #applyChanges(changes: ApprovalChanges | undefined): void {
    // Any approval may have changed before the first cursor.
    const isFirstCursor = this.#cursor === undefined && changes?.cursor !== undefined;
    this.#markStale(isFirstCursor ? this.#waitersById.keys() : (changes?.ids ?? []));
    this.#cursor = changes?.cursor;
  }

  #markStale(ids: Iterable<string>): void {
    for (const id of ids) if (this.#waitersById.has(id)) this.#staleIds.add(id);
  }
}
