// A file of data that is derived from a bundle. It starts with a checksum of the bundle and of the data.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { crc32 } from "node:zlib";

const CHECKSUM_BYTES = 4;

export interface CacheFile {
  path: string;
  sourceChecksum: number;
  mode: number;
}

/** Returns `undefined` for a file that is missing, damaged or written by another bundle. */
export function readCacheFile({ path, sourceChecksum }: CacheFile): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const data = bytes.subarray(CHECKSUM_BYTES);
    return data.length > 0 && bytes.readUInt32LE() === crc32(data, sourceChecksum) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** Replaces the file atomically, unless `createData` returns `undefined`. Never throws. */
export function writeCacheFile(
  { path, sourceChecksum, mode }: CacheFile,
  createData: () => Buffer | undefined,
): void {
  const temporaryFile = `${path}.${process.pid}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o755 });
    // Created first, so that a read-only installation does not pay for serializing.
    writeFileSync(temporaryFile, "", { flag: "wx", mode });
    try {
      const data = createData();
      if (!data) return;
      const checksum = Buffer.alloc(CHECKSUM_BYTES);
      checksum.writeUInt32LE(crc32(data, sourceChecksum));
      writeFileSync(temporaryFile, Buffer.concat([checksum, data]));
      renameSync(temporaryFile, path);
    } finally {
      rmSync(temporaryFile, { force: true });
    }
  } catch {
    // The command works without a cache, and its exit code must not change.
  }
}
