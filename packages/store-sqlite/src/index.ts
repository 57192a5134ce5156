import { requireKnownOptions, SetupError, type Store } from "@checkrein/core/store";
import { openConnection, type SqliteStoreOptions } from "./open.ts";
import { SqliteStore } from "./store.ts";

export type { SqliteStoreOptions };

/** A durable store in one file, private to its owner, which the processes of one machine can share. */
export async function sqliteStore(path: string | URL, options: SqliteStoreOptions = {}): Promise<Store> {
  requireKnownOptions("sqliteStore", options, ["create", "readOnly", "lockTimeoutMs"]);
  const { create = true, readOnly = false, lockTimeoutMs = 5000 } = options;
  if (!(Number.isFinite(lockTimeoutMs) && lockTimeoutMs >= 0)) {
    throw new SetupError("A SQLite store's lockTimeoutMs must be a number of milliseconds, 0 or more.");
  }
  return new SqliteStore(await openConnection(path, { create, readOnly, lockTimeoutMs }));
}
