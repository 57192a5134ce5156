/** A lock delays other callers, so a slow owner loses it after this time. Its commit is validated in any case. */
export const LOCK_TIMEOUT_MS = 3000;

export interface KeyLock {
  readonly released: Promise<void>;
  release(): void;
}

/**
 * Advisory locks on store keys, with which a worker's transaction commits on a key that others keep changing.
 * Only a check that writes the key waits. A kill or a reviewer's answer does not, so it precedes the locking call.
 */
export class KeyLocks {
  readonly #locksByKey = new Map<string, KeyLock>();
  readonly #retries = new Set<Promise<unknown>>();

  findLock(key: string): KeyLock | undefined {
    return this.#locksByKey.size === 0 ? undefined : this.#locksByKey.get(key);
  }

  /** Calls `retry` once `lock` is released. It must ignore locks, since the next owner waits for it. */
  async retryAfter<Result>(lock: KeyLock, retry: () => Promise<Result>): Promise<Result> {
    await lock.released;
    const result = retry();
    this.#retries.add(result);
    return result.finally(() => this.#retries.delete(result));
  }

  /** A lock's owner calls it before it reads, or the writes of those retries would invalidate its reads. */
  async waitForRetries(): Promise<void> {
    await Promise.allSettled(this.#retries);
  }

  /** Takes all of `keys` at once. The caller must have no other lock, so there is no deadlock. */
  async acquire(keys: readonly string[]): Promise<KeyLock> {
    for (const key of keys) {
      const other = this.findLock(key);
      if (other) return other.released.then(() => this.acquire(keys));
    }
    let onRelease: () => void;
    const lock: KeyLock = {
      released: new Promise((resolve) => {
        onRelease = resolve;
      }),
      release: () => {
        clearTimeout(timer);
        for (const key of keys) if (this.findLock(key) === lock) this.#locksByKey.delete(key);
        onRelease();
      },
    };
    const timer = setTimeout(lock.release, LOCK_TIMEOUT_MS);
    for (const key of keys) this.#locksByKey.set(key, lock);
    return lock;
  }
}
