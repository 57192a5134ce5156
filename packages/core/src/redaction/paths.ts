/** The unmatched suffix of each `field` path at a position in the data. An empty suffix is a full match. */
export type Paths = readonly string[];

export const NO_PATHS: Paths = [];

export function joinPaths(some: Paths, others: Paths): Paths {
  if (some.length === 0 || some === others) return others;
  return others.length === 0 ? some : [...new Set([...some, ...others])];
}

/** Paths are not split into segments, so that `a.b` also matches the literal key `a.b`. */
export function advancePathsByKey(paths: Paths, key: string): Paths {
  let next = NO_PATHS;
  for (const path of paths) {
    const step = path === "*" || path.startsWith("*.") ? "*" : key;
    if (path.startsWith(step) && (path.length === step.length || path[step.length] === ".")) {
      next = [...next, path.slice(step.length + 1)];
    }
  }
  return next;
}

/** A path passes through an array, and may also select its items with `*` or an index. */
export function advancePathsByIndex(paths: Paths, index: number): Paths {
  return paths.length === 0 ? paths : joinPaths(paths, advancePathsByKey(paths, String(index)));
}
