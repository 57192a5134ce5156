// An event can have several warnings. They are indexed as one string, so that a store needs only one column.
import { getRuleName } from "../model/call.ts";
import type { EventBody } from "../model/event.ts";

const SEPARATOR = ",";

/** Returns, for example, `,daily,own-order,`. It contains the encoding of each of its names as a substring. */
export function encodeWarningNames(names: readonly string[]): string {
  const encodedNames = [...new Set(names)].map((name) =>
    encodeURIComponent(name.replace(/\p{Cs}/gu, "\uFFFD")),
  );
  return SEPARATOR + encodedNames.join(SEPARATOR) + SEPARATOR;
}

export function decodeWarningNames(warningNames: string): string[] {
  return warningNames.split(SEPARATOR).slice(1, -1).map(decodeURIComponent);
}

/** A field that was truncated is a string. */
export function getWarningNames({ warnings }: Pick<EventBody, "warnings">): string | undefined {
  return Array.isArray(warnings) ? encodeWarningNames(warnings.map(getRuleName)) : undefined;
}
