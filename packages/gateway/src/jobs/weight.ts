/** An object or an array costs about as much to parse or serialize as this many characters of a string. */
const CONTAINER_WEIGHT = 64;
const SCALAR_WEIGHT = 8;
/** The runtime interns a key that it has not seen, and builds a new object layout for it. */
const NEW_KEY_WEIGHT = 512;

/**
 * Estimates the cost of processing a JSON value, in characters. It stops counting once it exceeds `limit`.
 * With `seenKeys`, each distinct key costs more.
 */
export function weighValue(value: unknown, limit: number, seenKeys?: Set<string>): number {
  if (typeof value === "string") return SCALAR_WEIGHT + value.length;
  if (typeof value !== "object" || value === null) return SCALAR_WEIGHT;
  let weight = CONTAINER_WEIGHT;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length && weight <= limit; index++)
      weight += weighValue(value[index], limit - weight, seenKeys);
    return weight;
  }
  for (const key in value) {
    if (weight > limit) break;
    weight += key.length + (seenKeys?.has(key) === false ? NEW_KEY_WEIGHT : SCALAR_WEIGHT);
    seenKeys?.add(key);
    weight += weighValue((value as Record<string, unknown>)[key], limit - weight, seenKeys);
  }
  return weight;
}
