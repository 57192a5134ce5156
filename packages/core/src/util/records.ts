// Apart from json.ts, whose hashing a browser cannot import.

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Like a spread, which on Node 20 is ten times slower if it adds a key or copies another spread's copy. */
export function copyWith<Value extends object, Changes extends object>(
  value: Value,
  changes: Changes,
): Value & Changes {
  return Object.assign({}, value, changes);
}
