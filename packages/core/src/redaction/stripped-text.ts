import type { Span } from "./detector.ts";

/** Calls `find` on `text` without the matches of a global `pattern`, and returns spans in the original text. */
export function findWithoutMatches(text: string, pattern: RegExp, find: (text: string) => Span[]): Span[] {
  const removals: { strippedIndex: number; removedLength: number }[] = [];
  let removedLength = 0;
  const stripped = text.replace(pattern, (match, index: number) => {
    const strippedIndex = index - removedLength;
    removedLength += match.length;
    removals.push({ strippedIndex, removedLength });
    return "";
  });
  const toOriginalIndex = (index: number): number => {
    let low = 0;
    for (let high = removals.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if ((removals[middle]?.strippedIndex as number) <= index) low = middle + 1;
      else high = middle;
    }
    return index + (removals[low - 1]?.removedLength ?? 0);
  };
  return find(stripped).map(({ start, end }) => ({
    start: toOriginalIndex(start),
    end: toOriginalIndex(end - 1) + 1,
  }));
}
