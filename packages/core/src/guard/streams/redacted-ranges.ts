import { REDACTED } from "../../redaction/redact.ts";

/** Offsets into a string. `end` is exclusive. */
export type Range = [start: number, end: number];

/** In JSON text, a number or an object is replaced with a quoted placeholder. */
const QUOTED_PLACEHOLDER = /"?\[redacted\]"?/;

/** Returns the ranges of `original` that `redacted` replaces. Where that is ambiguous, a range is wider. */
export function findRedactedRanges(original: string, redacted: string): Range[] {
  if (original === redacted) return [];
  const ranges =
    alignParts(original, redacted.split(REDACTED)) ??
    alignParts(original, redacted.split(QUOTED_PLACEHOLDER));
  return ranges ?? [findChangedRange(original, redacted)];
}

/** `parts` are the texts between the placeholders. A part is kept only if it has one possible offset. */
function alignParts(original: string, parts: string[]): Range[] | undefined {
  const [first = "", ...middle] = parts;
  const last = middle.pop();
  if (last === undefined || !original.startsWith(first) || !original.endsWith(last)) return undefined;
  const end = original.length - last.length;
  let limit = end;
  const latestOffsets = middle
    .toReversed()
    .map((part) => (limit = original.lastIndexOf(part, limit - part.length - 1)))
    .reverse();

  const ranges: Range[] = [];
  let start = first.length;
  let cursor = start;
  for (const [index, part] of middle.entries()) {
    const offset = original.indexOf(part, cursor + 1);
    if (offset < 0) return undefined;
    cursor = offset + part.length;
    if (offset !== latestOffsets[index]) continue;
    ranges.push([start, offset]);
    start = cursor;
  }
  return cursor <= end ? [...ranges, [start, end]] : undefined;
}

function findChangedRange(original: string, redacted: string): Range {
  let start = 0;
  while (start < original.length && original[start] === redacted[start]) start++;
  let end = original.length;
  const shift = redacted.length - original.length;
  while (end > start && original[end - 1] === redacted[end - 1 + shift]) end--;
  return [start, end];
}
