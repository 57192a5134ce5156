import type { PathResolver } from "../expression/frame.ts";
import type { ResolvedPaths } from "../model/call.ts";

/** The paths that one decision reads. The engine may be remote, so it never reads its own file system. */
export class PathTable {
  /** The paths that the caller must resolve before the decision can be committed. */
  missingPaths: Set<string> | undefined;
  /** For the event: each path that did not resolve to itself. */
  recordedPaths: Map<string, string | null> | undefined;
  readonly #source: ResolvedPaths | PathResolver | undefined;

  /** `source` is absent for a caller that cannot resolve paths. */
  constructor(source?: ResolvedPaths | PathResolver) {
    this.#source = source;
  }

  readonly resolvePath: PathResolver = (path) => {
    const source = this.#source;
    const resolved = typeof source === "function" ? source(path) : source?.[path];
    if (resolved === undefined && source)
      this.missingPaths = (this.missingPaths ?? new Set<string>()).add(path);
    else if (resolved !== path)
      this.recordedPaths = (this.recordedPaths ?? new Map()).set(path, resolved ?? null);
    return resolved;
  };

  /** Deletes all but the first `count` recorded paths. */
  truncateRecord(count: number): void {
    this.recordedPaths = count > 0 ? new Map([...(this.recordedPaths ?? [])].slice(0, count)) : undefined;
  }
}
