import { type BigIntStats, statSync } from "node:fs";
import { dirname } from "node:path";

/** Two changes within this time can have the same timestamp, on the file systems with the coarsest ones. */
const TIMESTAMP_RESOLUTION_MS = 2000;

export function getStats(path: string): BigIntStats | undefined {
  return statSync(path, { bigint: true, throwIfNoEntry: false });
}

/**
 * Detects that a path no longer names the same inode, with no `stat` of the file while its directory is unchanged.
 * Since Linux 6.13, the first write after a `stat` always updates the file's timestamps, and so the next `fsync`
 * must also write the inode.
 */
export class DirectoryEntry {
  readonly #path: string;
  readonly #directory: string;
  readonly #inode: bigint | undefined;
  /** The directory's `ctimeNs` when `#inode` was last confirmed. Any later change to the directory alters it. */
  #confirmedTime: bigint | undefined;

  constructor(path: string) {
    this.#path = path;
    this.#directory = dirname(path);
    this.#inode = getStats(path)?.ino;
  }

  isReplaced(): boolean {
    const directory = getStats(this.#directory);
    if (!directory) return true;
    if (directory.ctimeNs === this.#confirmedTime) return false;
    const isOld = directory.ctimeMs < Date.now() - TIMESTAMP_RESOLUTION_MS;
    if (getStats(this.#path)?.ino !== this.#inode) return true;
    if (isOld) this.#confirmedTime = directory.ctimeNs;
    return false;
  }
}
