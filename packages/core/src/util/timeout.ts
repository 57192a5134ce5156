import { MAX_TIMER_DELAY_MS } from "./awaitable.ts";

/**
 * Settles as `promise` does, or rejects with the result of `onTimeout` after `timeoutMs`. Libraries for this
 * create their error in advance, and its stack trace costs more than a whole decision.
 */
export function addTimeout<Value>(
  promise: Promise<Value>,
  timeoutMs: number,
  onTimeout: () => Error,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(onTimeout()), Math.min(timeoutMs, MAX_TIMER_DELAY_MS));
    void promise.then(resolve, reject).then(() => clearTimeout(timer));
  });
}
