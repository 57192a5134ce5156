// The libraries that walk directories import "fs" or use `createRequire`, so they break a bundle for workerd.
import { type Dirent, promises as fs } from "node:fs";
import { isAbsolute, join } from "node:path";

/**
 * Returns the paths of the files that `pattern` matches, each starting with `directory` unless `pattern` is
 * absolute. Throws if a directory that could contain a match cannot be read.
 */
export async function expandGlob(pattern: string, directory: string): Promise<string[]> {
  // Imported on use, to keep it out of the startup time.
  const { default: picomatch } = await import("picomatch");
  const { base, glob } = picomatch.scan(pattern.replaceAll("\\", "/"), { nonegate: true });
  const root = isAbsolute(base) ? join(base) : join(directory, base);
  if (!glob) return (await isFile(root)) ? [root] : [];

  const isMatch = picomatch(glob, { nonegate: true });
  const isRecursive = glob.includes("**");
  const visitsHidden = /(?:^|[/{,])\./.test(glob);
  const files: string[] = [];
  async function visitDirectory(prefix: string, remainingDepth: number): Promise<void> {
    for (const entry of await listEntries(join(root, prefix))) {
      if (entry.name.startsWith(".") && !visitsHidden) continue;
      const path = prefix + entry.name;
      if (isMatch(path) && (await isFile(join(root, path)))) files.push(join(root, path));
      // Without a depth limit, links could form a cycle.
      else if (remainingDepth > 0 && (entry.isDirectory() || (entry.isSymbolicLink() && !isRecursive)))
        await visitDirectory(`${path}/`, remainingDepth - 1);
    }
  }
  await visitDirectory("", isRecursive ? Infinity : glob.split("/").length - 1);
  return files;
}

async function isFile(path: string): Promise<boolean> {
  return (await fs.stat(path).catch(ignoreMissing))?.isFile() ?? false;
}

async function listEntries(directory: string): Promise<Dirent[]> {
  return (await fs.readdir(directory, { withFileTypes: true }).catch(ignoreMissing)) ?? [];
}

function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT" && error.code !== "ENOTDIR") throw error;
}
