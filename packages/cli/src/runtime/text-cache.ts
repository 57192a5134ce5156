// Keeps a bundle's results between runs, in a fixed number of files.
import { crc32 } from "node:zlib";
import type { TextCache } from "@checkrein/core/internal/engine";
import { type CacheFile, readCacheFile, writeCacheFile } from "./cache-file.ts";

const FILE_COUNT = 256;

/** Each file has one whole key and its value, so a hash collision is only a miss. */
export function createTextCache(pathPrefix: string, sourceChecksum: number): TextCache {
  const getCacheFile = (key: string): CacheFile => ({
    path: `${pathPrefix}-${crc32(key) % FILE_COUNT}`,
    sourceChecksum,
    // A key is the text of a user's file.
    mode: 0o600,
  });
  return {
    get(key) {
      const data = readCacheFile(getCacheFile(key));
      const [storedKey, value]: string[] = data ? JSON.parse(data.toString()) : [];
      return storedKey === key ? value : undefined;
    },
    set(key, createValue) {
      writeCacheFile(getCacheFile(key), () => {
        const value = createValue();
        return value === undefined ? undefined : Buffer.from(JSON.stringify([key, value]));
      });
    },
  };
}
