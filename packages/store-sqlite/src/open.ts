import { chmodSync, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { SetupError, UnavailableError } from "@checkrein/core/store";
import { Connection, type ConnectionOptions } from "./connection.ts";
import { getResultCode, retryWhileLocked, toStoreError } from "./errors.ts";
import { OWNER_ONLY } from "./handle.ts";

export interface SqliteStoreOptions {
  /** With `false`, a missing file is an error, so that a mistyped path does not create an empty store. */
  create?: boolean;
  /** Rejects every write. The file must exist. */
  readOnly?: boolean;
  /** How long to wait for other processes' locks before failing. 5 seconds by default. */
  lockTimeoutMs?: number;
}

export async function openConnection(path: string | URL, options: ConnectionOptions): Promise<Connection> {
  const file = resolvePath(path);
  const create = options.create && !options.readOnly;
  try {
    if (create) createPrivateFile(file);
    else if (!existsSync(file))
      throw new SetupError(
        `There is no store at ${file}. Check the path, or create the store with sqliteStore().`,
      );
    if (!statSync(file).isFile())
      throw new SetupError(`${file} is not a file. Pass the path of the store's file.`);
    return await retryWhileLocked(() => new Connection(file, { ...options, create }), options.lockTimeoutMs);
  } catch (error) {
    if (error instanceof SetupError || error instanceof UnavailableError) throw error;
    const reason = (toStoreError(error) as Error).message;
    const code = getResultCode(error);
    const ErrorClass = code === "FULL" || code === "IOERR" ? UnavailableError : SetupError;
    throw new ErrorClass(`Cannot open ${file}: ${reason}.`, { cause: error });
  }
}

function resolvePath(path: string | URL): string {
  if (path instanceof URL) return resolvePath(path.protocol === "file:" ? fileURLToPath(path) : path.href);
  const name = typeof path === "string" ? path.trim() : "";
  if (name === "" || name === ":memory:") {
    throw new SetupError("sqliteStore needs the path of a file. For a store in memory, use memoryStore().");
  }
  // The message omits the URL, which may contain a password.
  if (/^(?:\w{2,}:\/\/|file:|sqlite3?:)/i.test(name))
    throw new SetupError("sqliteStore needs the path of a file, not a URL.");
  // No shell has expanded `~` in a path from a configuration file.
  return resolve(name.replace(/^~(?=\/)/, homedir));
}

/**
 * SQLite creates the -wal and -shm files with this file's mode. An existing file is not opened here:
 * closing any descriptor of it would release this process's locks on it.
 */
function createPrivateFile(file: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(file, "", { flag: "wx", mode: OWNER_ONLY });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    const stats = statSync(file);
    if (stats.isFile() && stats.size === 0) chmodSync(file, OWNER_ONLY);
  }
}
