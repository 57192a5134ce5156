export type Matcher = (name: string) => boolean;

export function hasWildcard(pattern: string): boolean {
  return pattern.includes("*");
}

/** Matches names exactly, with `*` as the only wildcard. It never backtracks. */
export function createMatcher(patterns: readonly string[]): Matcher {
  const exact = new Set(patterns.filter((pattern) => !hasWildcard(pattern)));
  const wildcards = patterns.filter(hasWildcard).map(createWildcardMatcher);
  return (name) => exact.has(name) || wildcards.some((matches) => matches(name));
}

function createWildcardMatcher(pattern: string): Matcher {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop() ?? "";
  return (name) => {
    if (!name.startsWith(first) || !name.endsWith(last)) return false;
    let position = first.length;
    for (const fragment of middle) {
      const found = name.indexOf(fragment, position);
      if (found < 0) return false;
      position = found + fragment.length;
    }
    return position <= name.length - last.length;
  };
}
