import { CheckreinError } from "../../model/errors.ts";
import { escapeUnprintable } from "../../util/printable.ts";

export type Path = readonly (string | number)[];

export interface Position {
  file?: string;
  line?: number;
  column?: number;
  /** The text of the line. */
  excerpt?: string;
}

/** Returns the position of `path` or, if it is absent, of its nearest ancestor. */
export type Locate = (path: Path) => Position | undefined;

export interface Problem extends Position {
  message: string;
  fix?: string;
  path: Path;
  /** The definition that the one at `path` conflicts with. */
  otherPath?: Path;
}

/** A policy or a case file is invalid. `problems` lists every error found, by file and line. */
export class PolicyError extends CheckreinError {
  static override readonly kind = "PolicyError";
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    const sorted = problems.map(escapeProblem).sort(comparePositions);
    // An error under an anchor is reported again at each alias.
    const distinct = new Map(sorted.map((problem) => [formatProblem(problem), problem]));
    super([...distinct.keys()].join("\n"));
    this.problems = [...distinct.values()];
  }
}

export function comparePositions(a: Position, b: Position): number {
  const [first = "", second = ""] = [a.file, b.file];
  return first === second ? (a.line ?? 0) - (b.line ?? 0) : first < second ? -1 : 1;
}

/** Returns " at file:line", or an empty string for a policy that has no lines. */
export function citePosition({ file, line }: Position = {}): string {
  return line ? ` at ${file ? `${file}:` : "line "}${line}` : "";
}

/** Such as `agents.support.declared_tools.refund.require[0]`. */
export function formatPath(path: Path): string {
  const segments = path.map((segment) => (typeof segment === "number" ? `[${segment}]` : `.${segment}`));
  return segments.join("").replace(/^\./, "");
}

function formatProblem({ file, line, path, message, fix }: Problem): string {
  const location = line ? `${file ? `${file}:` : "line "}${line}` : (file ?? formatPath(path));
  return `${location && `${escapeUnprintable(location)}: `}${message}${fix ? ` ${fix}` : ""}`;
}

function escapeProblem(problem: Problem): Problem {
  const { message, fix, excerpt } = problem;
  return {
    ...problem,
    message: escapeUnprintable(message),
    ...(fix && { fix: escapeUnprintable(fix) }),
    ...(excerpt && { excerpt: escapeUnprintable(excerpt.replaceAll("\t", " ")) }),
  };
}
