/*
 * SQLite does not record which database file a write-ahead log (WAL) belongs to, so it would apply the WAL of
 * a replaced file to the replacement. Each commit therefore updates a one-row table, the commit marker, that
 * can be read from the raw pages of both files. A release that does not know the table ignores it.
 */
import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import type { Database } from "better-sqlite3";

export interface Marker {
  /** Random, and the same in every backup of one store. */
  storeId: bigint;
  commitCount: bigint;
  /** `PRAGMA schema_version` at the commit. */
  schemaCookie: bigint;
  /** `getFileId` of the two files at the commit. */
  databaseId: bigint;
  walId: bigint;
}

export const SELECT_MARKER = "SELECT value FROM commit_marker";
export const UPDATE_MARKER = "UPDATE commit_marker SET value = ?";

const FIELDS = ["storeId", "commitCount", "schemaCookie", "databaseId", "walId"] as const;
/** Invalid as UTF-8, so no stored text can imitate a marker. */
const MAGIC = Buffer.from([0xff, 0x43, 0x6b, 0xfe]);
const MARKER_BYTES = MAGIC.length + 8 * FIELDS.length;
const TABLE_LEAF_PAGE = 0x0d;
/** The payload length, the rowid, the record header's length and the column type. */
const CELL_HEADER_BYTES = 4;

/** Includes the creation time, because a file system reuses inode numbers. */
export function getFileId(path: string): bigint | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && BigInt.asUintN(64, stats.ino ^ stats.birthtimeNs);
}

export function encodeMarker(marker: Marker): Buffer {
  const bytes = Buffer.concat([MAGIC], MARKER_BYTES);
  for (const [index, field] of FIELDS.entries())
    bytes.writeBigUInt64BE(marker[field], MAGIC.length + 8 * index);
  return bytes;
}

export function decodeMarker(bytes: Buffer): Marker | undefined {
  if (bytes.length < MARKER_BYTES || !bytes.subarray(0, MAGIC.length).equals(MAGIC)) return undefined;
  const entries = FIELDS.map((field, index) => [field, bytes.readBigUInt64BE(MAGIC.length + 8 * index)]);
  return Object.fromEntries(entries);
}

/** Returns the marker if `page` is the table's only page: a leaf with one cell. */
export function parseMarkerPage(page: Buffer): Marker | undefined {
  if (page[0] !== TABLE_LEAF_PAGE || page.readUInt16BE(3) !== 1) return undefined;
  return decodeMarker(page.subarray(page.readUInt16BE(8) + CELL_HEADER_BYTES));
}

export function ensureMarkerTable(db: Database): void {
  const tableExists = (): boolean => (db.pragma("table_list(commit_marker)") as unknown[]).length > 0;
  if (tableExists()) return;
  db.transaction(() => {
    // Checked again under the write lock: another process may have created it.
    if (tableExists()) return;
    const storeId = randomBytes(8).readBigUInt64BE();
    db.exec("CREATE TABLE commit_marker (value BLOB NOT NULL)");
    db.prepare("INSERT INTO commit_marker VALUES (?)").run(
      encodeMarker({ storeId, commitCount: 0n, schemaCookie: 0n, databaseId: 0n, walId: 0n }),
    );
  }).immediate();
  // Copies the table into the database file, where `inspectWal` reads it.
  db.pragma("wal_checkpoint(TRUNCATE)");
}
