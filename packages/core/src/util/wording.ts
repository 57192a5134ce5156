import { distance } from "fastest-levenshtein";

export function quoteName(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}

export function formatAlternatives(choices: readonly string[]): string {
  return choices.length < 2 ? choices.join("") : `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
}

/** Returns the entry of `knownNames` with the least edit distance to `name`, if it is close enough to be a typo. */
export function findNearest(name: string, knownNames: Iterable<string>): string | undefined {
  const normalizeName = (text: string): string => text.slice(0, 64).toLowerCase().replace(/[-_ ]/g, "");
  const normalized = normalizeName(name);
  let nearest: string | undefined;
  let minDistance = Math.max(normalized.length > 3 ? 2 : 1, normalized.length / 3) + 0.01;
  for (const candidate of knownNames) {
    const editDistance = distance(normalized, normalizeName(candidate));
    if (editDistance < minDistance) [nearest, minDistance] = [candidate, editDistance];
  }
  return nearest;
}

/** Returns the fix for an unknown name: the nearest known name, or else all of them. */
export function formatSuggestion(name: string, knownNames: readonly string[]): string | undefined {
  const suggestion = findNearest(name, knownNames);
  if (suggestion !== undefined) return `Did you mean ${quoteName(suggestion)}?`;
  return knownNames.length > 0 && knownNames.length <= 20
    ? `Use ${formatAlternatives(knownNames)}.`
    : undefined;
}

export const PLAIN_NUMBER =
  "Write the number plainly, such as 1000 or 99.5: no quotes, separators, sign or unit.";

export function truncateString(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, "")}…` : text;
}
