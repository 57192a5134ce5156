import { setTimeout } from "node:timers/promises";
import { UnavailableError } from "@checkrein/core/store";
import Database from "better-sqlite3";

/** The delay before a lock is retried. SQLite's own busy timeout would stall the event loop. */
export const RETRY_MS = 1;

const REASONS: Record<string, string> = {
  FULL: "the store's disk is full",
  IOERR: "the store's disk failed to read or write, and may be full",
  READONLY: "the store is read-only",
  CORRUPT: "the store's file is damaged",
  NOTADB: "the store's file is not a SQLite database, or is damaged",
  CANTOPEN: "the store's file cannot be opened",
};

/** SQLite's primary result code, such as `BUSY` for `SQLITE_BUSY_RECOVERY`. */
export function getResultCode(error: unknown): string | undefined {
  return error instanceof Database.SqliteError ? error.code.split("_")[1] : undefined;
}

export function isLocked(error: unknown): boolean {
  const code = getResultCode(error);
  return code === "BUSY" || code === "PROTOCOL";
}

export function createLockTimeoutError(timeoutMs: number): UnavailableError {
  return new UnavailableError(`the store stayed locked by other writers for ${timeoutMs} ms`);
}

/** Converts a SQLite error to one whose message is safe to show a model. Returns any other unchanged. */
export function toStoreError(error: unknown): unknown {
  const code = getResultCode(error);
  if (!code) return error;
  return new UnavailableError(REASONS[code] ?? `the store failed with SQLITE_${code}`, { cause: error });
}

export async function retryWhileLocked<Result>(attempt: () => Result, timeoutMs: number): Promise<Result> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (!isLocked(error)) throw error;
      if (performance.now() >= deadline) throw createLockTimeoutError(timeoutMs);
    }
    await setTimeout(RETRY_MS);
  }
}
