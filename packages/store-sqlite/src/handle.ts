import { type BigIntStats, chmodSync, existsSync, realpathSync, statSync } from "node:fs";
import { SetupError } from "@checkrein/core/store";
import Database, { type Statement } from "better-sqlite3";
import { LRUCache } from "lru-cache";
import { DirectoryEntry, getStats } from "./directory-entry.ts";
import {
  decodeMarker,
  encodeMarker,
  ensureMarkerTable,
  getFileId,
  type Marker,
  SELECT_MARKER,
  UPDATE_MARKER,
} from "./marker.ts";
import { migrate, readSchemaVersion, SCHEMA_VERSION } from "./schema.ts";
import { inspectWal, removeStaleWal, type WalStatus } from "./wal.ts";

export const OWNER_ONLY = 0o600;
const OTHERS_PERMISSIONS = 0o007;
/** Four times the default: a checkpoint costs two syncs, and copies a page once however often it was written. */
const CHECKPOINT_PAGE_COUNT = 4000;
/** The size to which the WAL is truncated after a burst of writes. */
const WAL_BYTES = 64 * 2 ** 20;
const MAX_STATEMENT_COUNT = 256;
const TOTAL_CHANGES = "SELECT total_changes()";

/** SQLite shares one mapping of the -shm file among a process's connections to an inode. */
const openHandles = new Set<Handle>();

/** An open database file. It is valid until the file at its path is replaced. */
export class Handle {
  readonly db: Database.Database;
  /**
   * The last connection to close checkpoints the WAL into the file, even one that has been overwritten.
   * A read-only connection cannot, so `discard` closes this one last.
   */
  readonly #checkpointBlocker: Database.Database | undefined;
  readonly #file: string;
  readonly #statements = new LRUCache<string, Statement>({ max: MAX_STATEMENT_COUNT });
  readonly #origin: Pick<Marker, "schemaCookie" | "databaseId" | "walId">;
  readonly #schemaVersion: number;
  readonly #wal: DirectoryEntry;
  /** The database file's metadata when its content was last known to match the WAL. */
  #stats: BigIntStats;
  /** `PRAGMA data_version`, which changes when another connection commits. */
  #dataVersion: number;
  /** `total_changes()` at the start of the transaction. */
  #changeCount: number | undefined;
  /** The marker of the last commit, if that is known to be this connection's. */
  #marker: Marker | undefined;

  /** Throws SQLITE_BUSY if it must be retried. */
  constructor(path: string, { create, readOnly }: { create: boolean; readOnly: boolean }) {
    // SQLite puts the WAL beside a symlink's target.
    const file = realpathSync(path);
    for (const handle of openHandles) if (handle.#file === file) handle.discardIfStale();
    this.#file = file;
    this.#stats = statSync(file, { bigint: true });
    const databaseId = getFileId(file) ?? 0n;
    removeStaleWal(file);
    const wasClosed = !existsSync(`${file}-wal`);
    this.db = new Database(file, { fileMustExist: true, readonly: readOnly, timeout: 0 });
    try {
      initializeDatabase(this.db, create);
      this.#dataVersion = this.#readPragma("data_version");
      this.#schemaVersion = readSchemaVersion(this.db);
      const schemaCookie = readSchemaCookie(this.db);
      this.#origin = { schemaCookie, databaseId, walId: getFileId(`${file}-wal`) ?? 0n };
      this.#wal = new DirectoryEntry(`${file}-wal`);
      this.#checkpointBlocker = new Database(file, { readonly: true, timeout: 0 });
      // The first read takes a shared lock, which a connection in WAL mode keeps.
      readSchemaCookie(this.#checkpointBlocker);
      if (wasClosed && !readOnly) this.#supersedeCopies();
    } catch (error) {
      this.close();
      throw error;
    }
    const stats = statSync(file, { bigint: true });
    if (stats.ino === this.#stats.ino) this.#stats = stats;
    if (openHandles.size === 0) process.on("exit", closeOpenHandles);
    openHandles.add(this);
  }

  prepare<Row = unknown>(text: string): Statement<unknown[], Row> {
    let statement = this.#statements.get(text);
    if (!statement) {
      statement = this.db.prepare(text);
      this.#statements.set(text, statement);
    }
    return statement as Statement<unknown[], Row>;
  }

  /** Returns the first column of the first row. */
  getValue<Value>(text: string, ...parameters: unknown[]): Value | undefined {
    const statement = this.prepare<Value>(text).pluck();
    return statement.get(...parameters) ?? undefined;
  }

  /** Compares the open files with those at `path`. It usually costs two `stat` calls. */
  checkFiles(path = this.#file): WalStatus {
    const stats = getStats(path);
    if (stats?.ino !== this.#stats.ino || this.#wal.isReplaced()) return "stale";
    if (stats.ctimeNs === this.#stats.ctimeNs && stats.size === this.#stats.size) return "current";
    // A checkpoint also modifies the file.
    const status = inspectWal(this.#file);
    if (status === "current") this.#stats = stats;
    return status;
  }

  discardIfStale(path?: string): void {
    if (this.db.open && this.checkFiles(path) !== "current") this.discard();
  }

  /**
   * Begins a transaction, with the write lock unless the file is open read-only. Returns true if another
   * connection has committed since the previous one. If that has changed the schema, the handle is discarded.
   */
  begin(): boolean {
    this.prepare(this.db.readonly ? "BEGIN" : "BEGIN IMMEDIATE").run();
    this.#changeCount = this.getValue(TOTAL_CHANGES);
    const dataVersion = this.#readPragma("data_version");
    if (dataVersion === this.#dataVersion) return false;
    if (this.#hasSchemaChanged()) this.discard();
    this.#dataVersion = dataVersion;
    this.#marker = undefined;
    return true;
  }

  commit(): void {
    const hasWrites = this.getValue(TOTAL_CHANGES) !== this.#changeCount;
    const marker = hasWrites ? this.#advanceMarker() : this.#marker;
    this.prepare("COMMIT").run();
    this.#marker = marker;
  }

  /** Closes without writing to the database file. */
  discard(): void {
    this.db.close();
    this.close();
  }

  close(): void {
    openHandles.delete(this);
    if (openHandles.size === 0) process.off("exit", closeOpenHandles);
    this.#checkpointBlocker?.close();
    this.db.close();
  }

  #readPragma(name: string): number {
    return this.getValue(`PRAGMA ${name}`) as number;
  }

  /** True after a migration, a `VACUUM` or a `.restore` by another connection. */
  #hasSchemaChanged(): boolean {
    return (
      BigInt(this.#readPragma("schema_version") >>> 0) !== this.#origin.schemaCookie ||
      this.#readPragma("user_version") !== this.#schemaVersion
    );
  }

  /** Returns the marker that it has written. */
  #advanceMarker(): Marker | undefined {
    const previous = this.#marker ?? decodeMarker(this.getValue<Buffer>(SELECT_MARKER) ?? Buffer.alloc(0));
    this.#marker = undefined;
    if (!previous) return undefined;
    const marker = { storeId: previous.storeId, commitCount: previous.commitCount + 1n, ...this.#origin };
    this.prepare(UPDATE_MARKER).run(encodeMarker(marker));
    return marker;
  }

  /** Advances the marker in the database file, so that a copy made while it was closed is detectably older. */
  #supersedeCopies(): void {
    this.db.transaction(() => this.#advanceMarker()).immediate();
    this.db.pragma("wal_checkpoint(TRUNCATE)");
  }
}

/** The driver would close the connections in arbitrary order, and could skip or misapply the checkpoint. */
function closeOpenHandles(): void {
  for (const handle of openHandles) {
    handle.discardIfStale();
    handle.close();
  }
}

function readSchemaCookie(db: Database.Database): bigint {
  return BigInt((db.pragma("schema_version", { simple: true }) as number) >>> 0);
}

function initializeDatabase(db: Database.Database, create: boolean): void {
  const version = readSchemaVersion(db);
  if (version === 0 && !create) throw new SetupError(`${db.name} is empty, and is not a store yet.`);
  restrictPermissions(db);
  if (db.readonly) return;
  db.pragma("journal_mode = WAL");
  db.pragma("synchronous = FULL");
  // Otherwise a closed approval's arguments, and whatever was pruned, would remain in free pages.
  db.pragma("secure_delete = ON");
  db.pragma(`journal_size_limit = ${WAL_BYTES}`);
  db.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGE_COUNT}`);
  if (version < SCHEMA_VERSION) migrate(db);
  ensureMarkerTable(db);
}

/** A restored backup has the umask's mode, usually 0644. A mode such as 0660 is deliberate, and is kept. */
function restrictPermissions({ name, readonly }: Database.Database): void {
  for (const file of [name, `${name}-wal`, `${name}-shm`]) {
    try {
      if (existsSync(file) && statSync(file).mode & OTHERS_PERMISSIONS) chmodSync(file, OWNER_ONLY);
    } catch (cause) {
      // A reader may not own the file, or may have it on a read-only mount.
      if (!readonly) throw new SetupError(`Every user can access ${file}. Run chmod o= on it.`, { cause });
    }
  }
}
