import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "better-sqlite3";
import { onTestFinished, vi } from "vitest";
import { type SqliteStoreOptions, sqliteStore } from "../src/index.ts";

export function createTempPath() {
  const directory = mkdtempSync(join(tmpdir(), "checkrein-sqlite-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return join(directory, "store.db");
}

export async function openStore(path: string | URL, options?: SqliteStoreOptions) {
  const store = await sqliteStore(path, options);
  onTestFinished(() => store.close());
  return store;
}

/** Disables the update of the search index that a writer starts at random. */
export function disableRandomUpdates() {
  const random = vi.spyOn(Math, "random").mockReturnValue(0);
  onTestFinished(() => random.mockRestore());
}

/** A plain connection, as any other program could open. */
export function connect(path: string) {
  const db = new Database(path);
  onTestFinished(() => void db.close());
  return db;
}
