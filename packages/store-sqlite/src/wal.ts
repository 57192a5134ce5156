// Detects and removes the -wal and -shm files of a database file that has been replaced.
// The offsets are those of https://sqlite.org/fileformat2.html.
import {
  closeSync,
  existsSync,
  fstatSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { isMainThread } from "node:worker_threads";
import Database from "better-sqlite3";
import { getFileId, type Marker, parseMarkerPage } from "./marker.ts";
import { APPLICATION_ID } from "./schema.ts";

/** `unknown`: the WAL has no commit marker to compare. It is absent, empty or written by another program. */
export type WalStatus = "current" | "stale" | "unknown";

interface Frame {
  pageNumber: number;
  /** The database's size in pages if this frame ends a commit, otherwise 0. */
  pageCount: number;
  page: Buffer;
}

const DATABASE_HEADER_BYTES = 100;
const WAL_HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
const MAX_PAGE_BYTES = 65_536;
const WAL_FORMAT_VERSION = 2;
/** SQLite never writes the page at this offset. */
const LOCK_PAGE_OFFSET = 2 ** 30;

/**
 * By device and inode. Closing any descriptor of a file releases all of the process's POSIX locks on it,
 * SQLite's included, so a descriptor stays open until its file is deleted.
 */
const databaseDescriptors = new Map<string, number>();

export function inspectWal(file: string): WalStatus {
  // SQLite creates the -shm file after the WAL and deletes it first.
  if (!existsSync(`${file}-wal`))
    return existsSync(`${file}-shm`) && !existsSync(`${file}-wal`) ? "stale" : "unknown";

  let hasFrames = false;
  for (const frame of readFrames(file)) {
    hasFrames = true;
    const marker = parseMarkerPage(frame.page);
    if (!marker) continue;
    // If the WAL's id differs too, both files were copied together.
    const isReplaced = marker.walId === getFileId(`${file}-wal`) && marker.databaseId !== getFileId(file);
    return isReplaced || isOverwritten(file, frame, marker) ? "stale" : "current";
  }
  const header = hasFrames ? readDatabase(file, 0, DATABASE_HEADER_BYTES) : undefined;
  return header?.readInt32BE(68) === APPLICATION_ID && !isWalMode(header) ? "stale" : "unknown";
}

/** Renames a stale WAL to `-wal.stale`, since it has the last commits to the file that was replaced. */
export function removeStaleWal(file: string): void {
  if (inspectWal(file) !== "stale") return;
  // Without this mutex, a second process could remove the new WAL that the first has just created.
  if (!existsSync(`${file}-lock`)) writeFileSync(`${file}-lock`, "", { flag: "a", mode: 0o600 });
  const mutex = new Database(`${file}-lock`, { timeout: 0 });
  try {
    mutex.exec("BEGIN EXCLUSIVE");
    if (inspectWal(file) !== "stale") return;
    rmSync(`${file}-shm`, { force: true });
    if (existsSync(`${file}-wal`)) renameSync(`${file}-wal`, `${file}-wal.stale`);
  } finally {
    mutex.close();
  }
}

/** True if the database file's content cannot be the base of a WAL whose first marker is `walMarker`. */
function isOverwritten(file: string, { pageNumber, page }: Frame, walMarker: Marker): boolean {
  const header = readDatabase(file, 0, DATABASE_HEADER_BYTES);
  if (!header) return false;
  // `VACUUM INTO` writes a file that is not in WAL mode.
  if (!isWalMode(header)) return true;
  // The WAL created the table, so the database file need not have it.
  if (walMarker.commitCount === 0n) return false;
  const marker = parseMarkerPage(readDatabase(file, (pageNumber - 1) * page.length, page.length) as Buffer);
  const isBase =
    marker?.storeId === walMarker.storeId &&
    marker.commitCount >= walMarker.commitCount - 1n &&
    // SQLite's backup API copies the marker and resets the header's schema cookie.
    !(marker.schemaCookie === walMarker.schemaCookie && header.readUInt32BE(40) < marker.schemaCookie);
  return !isBase && !containsEveryPage(file);
}

function isWalMode(header: Buffer): boolean {
  return header[18] === WAL_FORMAT_VERSION;
}

/** `VACUUM` and `.restore` rewrite every page through the WAL, which then depends on no base. */
function containsEveryPage(file: string): boolean {
  const pageNumbers = new Set<number>();
  for (const { pageNumber, pageCount, page } of readFrames(file)) {
    pageNumbers.add(pageNumber);
    const lockPageCount = pageCount * page.length > LOCK_PAGE_OFFSET ? 1 : 0;
    if (pageCount > 0 && pageNumbers.size + lockPageCount >= pageCount) return true;
  }
  return false;
}

/** Yields the frames written since the WAL was last reset: those with the header's salt. */
function* readFrames(file: string): Generator<Frame> {
  let descriptor: number;
  try {
    descriptor = openSync(`${file}-wal`, "r");
  } catch (error) {
    // The last connection of another process has just closed.
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return;
    throw error;
  }
  try {
    const header = readBytes(descriptor, 0, WAL_HEADER_BYTES);
    const pageBytes = header.readUInt32BE(8);
    if (pageBytes === 0 || pageBytes > MAX_PAGE_BYTES) return;
    const frameBytes = FRAME_HEADER_BYTES + pageBytes;
    for (let offset = WAL_HEADER_BYTES; ; offset += frameBytes) {
      const frame = readBytes(descriptor, offset, frameBytes);
      const pageNumber = frame.readUInt32BE(0);
      if (pageNumber === 0 || frame.readBigUInt64BE(8) !== header.readBigUInt64BE(16)) return;
      yield { pageNumber, pageCount: frame.readUInt32BE(4), page: frame.subarray(FRAME_HEADER_BYTES) };
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Returns `undefined` in a worker thread, whose exit would close the descriptor. */
function readDatabase(file: string, offset: number, length: number): Buffer | undefined {
  if (!isMainThread) return undefined;
  const { dev, ino } = statSync(file, { bigint: true });
  let descriptor = databaseDescriptors.get(`${dev}:${ino}`);
  if (descriptor === undefined) {
    closeDeletedFiles();
    descriptor = openSync(file, "r");
    databaseDescriptors.set(`${dev}:${ino}`, descriptor);
  }
  return readBytes(descriptor, offset, length);
}

function closeDeletedFiles(): void {
  for (const [key, descriptor] of databaseDescriptors) {
    if (fstatSync(descriptor).nlink > 0) continue;
    closeSync(descriptor);
    databaseDescriptors.delete(key);
  }
}

/** Bytes past the end of the file are 0. */
function readBytes(descriptor: number, offset: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  readSync(descriptor, bytes, 0, length, offset);
  return bytes;
}
