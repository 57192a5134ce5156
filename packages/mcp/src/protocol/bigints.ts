// The proxy represents an integer outside the safe range as a bigint, so that it is forwarded exactly.
import { mapMembers } from "./members.ts";

/** Deeper than any arguments or result that the guard accepts. */
const MAX_DEPTH = 300;

/** Applies `convert` to each bigint. Parts that contain none keep their identity. */
export function mapBigints(value: unknown, convert: (integer: bigint) => unknown, depth = 0): unknown {
  if (typeof value === "bigint") return convert(value);
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return value;
  return mapMembers(value, (member) => mapBigints(member, convert, depth + 1));
}
