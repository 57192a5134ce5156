import type { Approval } from "@checkrein/core";
import { readApprovalChanges, WAITING_PREFIX } from "@checkrein/core/internal/engine";
import type { Services } from "../handlers/services.ts";
import type { Channel } from "./channels.ts";
import { HttpStatusError, SEND_TIMEOUT_MS } from "./delivery.ts";

const OUTBOX_PREFIX = "gateway/outbox/";
const POLL_INTERVAL_MS = 1000;
/** A full list finds an approval whose event was pruned or evicted before it was read. */
const LIST_INTERVAL_MS = 5 * 60_000;
/** How long one gateway has exclusive use of a delivery. If it dies, another takes over after this. */
const LEASE_MS = 6 * SEND_TIMEOUT_MS;
const MAX_RETRY_DELAY_MS = 5 * 60_000;

interface Delivery {
  attempts: number;
  /** The time of the next attempt, or `null` if none is needed. */
  dueAt: number | null;
  /** After a partial delivery, the addresses to retry. */
  pendingRecipients?: string[];
}

type Dependencies = Pick<Services, "store" | "livePolicy" | "jobs" | "metrics" | "log">;

/**
 * Sends each pending approval to one channel. The approvals are the queue, so a crash cannot lose a
 * notification between creating an approval and enqueueing it. The outbox records only the attempts.
 */
export class Notifier {
  readonly #channel: Channel;
  readonly #dependencies: Dependencies;
  readonly #url: string;
  readonly #timer = setInterval(() => this.wake(), POLL_INTERVAL_MS).unref();
  /** By approval id: the local time at which to read its delivery from the store again. */
  readonly #nextCheckAt = new Map<string, number>();
  #cursor: string | undefined;
  #nextListAt = 0;
  /** `Retry-After` pauses the whole channel. */
  #pausedUntil = 0;
  #sweep: Promise<void> | undefined;
  #closed = false;

  constructor(channel: Channel, url: string, dependencies: Dependencies) {
    this.#channel = channel;
    this.#url = url;
    this.#dependencies = dependencies;
    this.wake();
  }

  wake(): void {
    if (this.#closed) return;
    this.#sweep ??= this.#deliverAll()
      .catch((error) => this.#dependencies.log.writeError(error, "Notifications are waiting for the store"))
      .finally(() => {
        this.#sweep = undefined;
      });
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#timer);
    await this.#sweep;
  }

  async #deliverAll(): Promise<void> {
    await this.#findNewApprovals();
    for (const [id, checkAt] of this.#nextCheckAt) {
      if (this.#closed || Date.now() < this.#pausedUntil) return;
      if (Date.now() < checkAt) continue;
      // The approval may have been answered while earlier ones were sent.
      const approval = await this.#readApproval(id);
      const delayMs = approval?.status === "pending" ? await this.#deliver(approval) : Infinity;
      if (delayMs === Infinity) this.#nextCheckAt.delete(id);
      else this.#nextCheckAt.set(id, Date.now() + delayMs);
    }
  }

  /** Follows the log, so that the cost does not grow with the number of pending approvals. */
  async #findNewApprovals(): Promise<void> {
    const { store, livePolicy } = this.#dependencies;
    let cursor = Date.now() < this.#nextListAt ? this.#cursor : undefined;
    const needsList = cursor === undefined;
    const ids: string[] = [];
    for (let hasMore = true; hasMore; ) {
      const changes = await readApprovalChanges(store, cursor);
      ids.push(...changes.ids);
      ({ cursor, hasMore } = changes);
    }
    if (needsList) {
      for (const { id } of await livePolicy.runtime.getAdmin().approvals({ abridged: true })) ids.push(id);
      this.#nextListAt = Date.now() + LIST_INTERVAL_MS;
    }
    for (const id of ids) if (!this.#nextCheckAt.has(id)) this.#nextCheckAt.set(id, 0);
    this.#cursor = cursor;
  }

  async #readApproval(id: string): Promise<Approval | undefined> {
    const { jobs, livePolicy } = this.#dependencies;
    // A closed approval has no summary, and its whole record may be large.
    const summary = await livePolicy.runtime.transact((tx) => tx.get<Approval>(WAITING_PREFIX + id));
    if (!summary || !this.#channel.accepts(summary)) return undefined;
    const { agent, tool } = summary;
    return jobs.run("readNotification", { id, agent, tool }, { caller: "notifier", bytes: 0 });
  }

  /** Returns the delay in milliseconds until this approval must be checked again. */
  async #deliver(approval: Approval): Promise<number> {
    const { store } = this.#dependencies;
    const key = `${OUTBOX_PREFIX}${approval.id}/${this.#channel.id}`;
    const retainUntil = approval.expiresAt + LEASE_MS;

    const { delivery, waitMs } = await store.transact((tx) => {
      const stored = tx.get<Delivery>(key) ?? { attempts: 0, dueAt: 0 };
      if (stored.dueAt === null) return { waitMs: Infinity };
      if (stored.dueAt > tx.now) return { waitMs: Math.min(stored.dueAt - tx.now, SEND_TIMEOUT_MS) };
      const leased: Delivery = { ...stored, attempts: stored.attempts + 1, dueAt: tx.now + LEASE_MS };
      tx.set(key, leased, retainUntil);
      return { delivery: leased, waitMs: 0 };
    });
    if (!delivery) return waitMs;

    const { retryDelayMs, pendingRecipients } = await this.#send(approval, delivery);
    await store.transact((tx) => {
      const dueAt = retryDelayMs === Infinity ? null : tx.now + retryDelayMs;
      tx.set(key, { attempts: delivery.attempts, dueAt, pendingRecipients } satisfies Delivery, retainUntil);
    });
    return retryDelayMs;
  }

  /** Makes one attempt and reports its failures. `retryDelayMs` is `Infinity` if no retry is needed. */
  async #send(
    approval: Approval,
    { attempts, pendingRecipients }: Delivery,
  ): Promise<{ retryDelayMs: number; pendingRecipients?: string[] }> {
    const { metrics, log } = this.#dependencies;
    const { id, type, send } = this.#channel;
    const backoffMs = Math.min(500 * 2 ** attempts, MAX_RETRY_DELAY_MS);
    try {
      const link = `${this.#url}/approvals/${encodeURIComponent(approval.id)}`;
      const { isSent, rejected } = await send(
        { approval, link },
        `msg_${approval.id}_${id}`,
        pendingRecipients,
      );
      if (isSent) metrics.countNotification(type, "sent");
      for (const { address, reason, isTemporary } of rejected) {
        metrics.countNotification(type, "failed");
        const action = isTemporary ? "will be retried" : "will not be retried";
        log.writeError(reason, `The ${type} to ${address} for approval ${approval.id} failed, and ${action}`);
      }
      const deferred = rejected.filter(({ isTemporary }) => isTemporary).map(({ address }) => address);
      return deferred.length > 0
        ? { retryDelayMs: backoffMs, pendingRecipients: deferred }
        : { retryDelayMs: Infinity };
    } catch (error) {
      const pauseMs = Math.min(error instanceof HttpStatusError ? error.retryAfterMs : 0, MAX_RETRY_DELAY_MS);
      this.#pausedUntil = Date.now() + pauseMs;
      metrics.countNotification(type, "failed");
      log.writeError(error, `A ${type} notification failed, and will be retried`);
      return { retryDelayMs: Math.max(pauseMs, backoffMs), pendingRecipients };
    }
  }
}
