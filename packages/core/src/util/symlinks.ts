import { join, parse, sep } from "node:path";

/** Linux's own limit, which also ends a cycle of links. */
const MAX_LINK_COUNT = 40;
const SEPARATOR = sep === "/" ? "/" : /[\\/]/;
/** A name that is not valid Unicode may reach the file system as different bytes. */
const INVALID_UNICODE = /[\p{Cs}\uFFFD]/u;

/**
 * Follows every symbolic link in an absolute path, on this process's file system. The path need not exist:
 * a dangling link resolves to where a write would create the file. Returns `null` if it cannot be resolved.
 */
export function resolveSymlinks(path: string): string | null {
  // A Windows path names no file on another system, so it has no links there.
  if (sep === "/" && !path.startsWith("/")) return path;
  // Reading a UNC path would connect to the host that it names.
  if (sep !== "/" && /^[\\/]{2}/.test(path)) return null;
  try {
    return followLinks(path);
  } catch {
    return null;
  }
}

function followLinks(path: string): string | null {
  // Not imported, so that core loads in a runtime that has no file system.
  const { lstatSync, readlinkSync, realpathSync } = process.getBuiltinModule("node:fs");
  const pendingSegments: string[] = [];
  let resolved = "";
  let linkCount = 0;
  const enqueuePath = (target: string): void => {
    const { root } = parse(target);
    resolved = root || resolved;
    pendingSegments.push(...target.slice(root.length).split(SEPARATOR).filter(Boolean).reverse());
  };

  enqueuePath(path);
  for (let segment = pendingSegments.pop(); segment !== undefined; segment = pendingSegments.pop()) {
    if (INVALID_UNICODE.test(segment) || linkCount > MAX_LINK_COUNT) return null;
    const entry = join(resolved, segment);
    const stats = lstatSync(entry, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) {
      linkCount++;
      enqueuePath(readlinkSync(entry));
    } else {
      // The native call restores a name's stored case, and expands a Windows short name.
      resolved = stats ? realpathSync.native(entry) : entry;
    }
  }
  return resolved;
}
