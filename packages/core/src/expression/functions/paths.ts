import { posix } from "node:path";
import type { Frame } from "../frame.ts";
import { UnknownValueError } from "../unknown-value.ts";

const WINDOWS_DRIVE = /^[a-z]:[\\/]/i;
/** Windows ignores a segment's trailing dots and spaces, and reads `name:stream` as `name`. */
const WINDOWS_ALIAS = /:|(?:[^/.]|\.\.)\.(?:\/|$)| (?:\/|$)/;
/** A separator on Windows only. */
const BACKSLASH_TRAVERSAL = /\\\.\.|\.\.\\/;
const MAX_PATH_LENGTH = 4096;

/** The caller's process has not resolved the symbolic links of a path that `within()` reads. */
export class UnresolvedPathError extends UnknownValueError {
  constructor() {
    super(
      "A rule needs a path's symbolic links in resolvedPaths, and the application sent none. Tell the user that it failed.",
    );
  }
}

function isWindowsPath(path: string): boolean {
  return WINDOWS_DRIVE.test(path);
}

/** Removes `.`, `..` and repeated separators without reading the file system. */
function normalizePath(path: string): string {
  const isWindows = isWindowsPath(path);
  const rooted = isWindows ? path.slice(2).replaceAll("\\", "/") : path;
  const isAmbiguous = rooted.includes("\0") || (isWindows ? WINDOWS_ALIAS : BACKSLASH_TRAVERSAL).test(rooted);
  if (!rooted.startsWith("/") || isAmbiguous || path.length > MAX_PATH_LENGTH)
    throw new RangeError("within() needs plain, absolute paths, such as /srv/docs/guide.md");
  return (isWindows ? path.slice(0, 2) : "") + posix.normalize(rooted);
}

function toComparablePrefix(path: string): string {
  const prefix = normalizePath(`${path}/`);
  if (!isWindowsPath(path)) return prefix;
  // Windows maps each character to one upper-case character, so `ß` stays distinct from `SS`.
  return prefix.replace(/./gs, (character) =>
    character.toUpperCase().length === 1 ? character.toUpperCase() : character,
  );
}

/**
 * Returns the locations that a tool may reach with `path`. The operating system applies `..` after it
 * follows a link, and a tool that normalizes the path first applies it before, so there can be two.
 */
function resolveInterpretations(path: string, frame: Frame): (string | null | undefined)[] {
  const normalized = normalizePath(path);
  frame.spendSteps(20 + path.length);
  return (path.includes("..") ? [path, normalized] : [path]).map((each) =>
    frame.bindings.resolvePath?.(each),
  );
}

/** True if `path` is `directory` or is inside it, after symbolic links are resolved in both. */
export function isWithin([path, directory]: readonly [string, string], frame: Frame): boolean {
  if (isWindowsPath(path) !== isWindowsPath(directory))
    throw new RangeError("within() needs two absolute paths of one kind, Windows or POSIX");
  const resolutions = [resolveInterpretations(path, frame), resolveInterpretations(directory, frame)];
  const [paths = [], directories = []] = resolutions.map((locations) =>
    locations.map((location) => {
      if (location === undefined) throw new UnresolvedPathError();
      if (location === null) throw new RangeError("within() cannot resolve the symbolic links of a path");
      return toComparablePrefix(location);
    }),
  );
  const matches = new Set(paths.flatMap((each) => directories.map((prefix) => each.startsWith(prefix))));
  if (matches.size > 1) throw new RangeError("within() cannot evaluate a path with .. after a symbolic link");
  return matches.has(true);
}
