import type { Notification } from "./messages.ts";

export const SEND_TIMEOUT_MS = 10_000;

export interface RejectedRecipient {
  address: string;
  reason: string;
  isTemporary: boolean;
}

export interface SendResult {
  /** True if at least one recipient accepted the message. */
  isSent: boolean;
  rejected: RejectedRecipient[];
}

/**
 * Throws if the whole attempt must be retried. `messageId` is the same on every attempt, so that a receiver can
 * drop a duplicate. `pendingRecipients` limits a retry to the addresses that were rejected temporarily.
 */
export type Sender = (
  notification: Notification,
  messageId: string,
  pendingRecipients?: string[],
) => Promise<SendResult>;

export class HttpStatusError extends Error {
  /** From the `Retry-After` header, which has seconds or a date. 0 if it is absent or invalid. */
  readonly retryAfterMs: number;

  constructor({ status, headers }: Response) {
    super(`HTTP status ${status}`);
    const retryAfter = headers.get("retry-after") ?? "";
    const delayMs = /^\d+$/.test(retryAfter)
      ? Number(retryAfter) * 1000
      : Date.parse(retryAfter) - Date.now();
    this.retryAfterMs = Math.max(delayMs, 0) || 0;
  }
}
