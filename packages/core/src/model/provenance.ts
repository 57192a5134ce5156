/** An entry of a `provenance` rule's `from`. */
export type Source = "user" | { tool: string; field?: string } | { context: string };

/** Where one checked value came from. The value itself is in the call's `args`, which are redacted. */
export interface ValueSource {
  /** The keys and indexes that lead to the value in `args`. */
  path: (string | number)[];
  /** `null` if it has no source that the rule lists. `reviewer` if an edit has replaced it. */
  from: Source | "reviewer" | null;
}

/** A call records this many sources at most. Values without a source take precedence. */
export const MAX_RECORDED_SOURCE_COUNT = 100;

export function formatValuePath(path: ValueSource["path"]): string {
  return path
    .map((step, index) => (typeof step === "number" ? `[${step}]` : index ? `.${step}` : step))
    .join("");
}

/** Returns `undefined` if `args` has no value at `path`, as after truncation. */
export function getValueAt(args: unknown, path: ValueSource["path"]): unknown {
  return path.reduce<unknown>(
    (value, step) =>
      typeof value === "object" && value !== null && Object.hasOwn(value, step)
        ? value[step as keyof object]
        : undefined,
    args,
  );
}

/** For a reviewer or an operator. */
export function describeSource(from: ValueSource["from"]): string {
  if (from === null) return "no trusted source";
  if (from === "user") return "written by the user";
  if (from === "reviewer") return "edited by a reviewer";
  // A `redact` rule has replaced the word, because an argument had the same text.
  if (typeof from === "string") return from;
  if ("context" in from) return `supplied by the application as context.${from.context}`;
  return `returned by ${from.tool}${from.field === undefined ? "" : ` as ${from.field}`}`;
}

/** One line, as in `to[1]: no trusted source`. */
export function describeValueSource({ path, from }: ValueSource): string {
  return `${formatValuePath(path)}: ${describeSource(from)}`;
}

/** The recorded source of a value does not apply to the value that a reviewer has put in its place. */
export function markEditedSources(
  sources: readonly ValueSource[],
  before: unknown,
  after: unknown,
): ValueSource[] {
  return sources.flatMap(({ path, from }) => {
    const value = getValueAt(after, path);
    if (value === undefined) return [];
    return { path, from: value === getValueAt(before, path) ? from : "reviewer" };
  });
}
