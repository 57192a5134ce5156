import { parseDuration } from "@checkrein/core/internal/engine";
import * as z from "zod";

const DURATION = /^[\d.]+[a-z]+$/i;
const ISO_TIMESTAMP = z.union([
  z.iso.date(),
  z.iso.datetime({ offset: true }),
  z.iso.datetime({ offset: true, precision: -1 }),
]);

/** Parses an age, a date (midnight UTC), or a time with a zone. `Date` would guess at other formats. */
export function parseTimestamp(text: string): number {
  if (DURATION.test(text)) return Math.max(Date.now() - Math.round(parseDuration(text)), 0);
  if (ISO_TIMESTAMP.safeParse(text).success) return Date.parse(text);
  if (ISO_TIMESTAMP.safeParse(`${text}Z`).success)
    throw new Error(`"${text}" has no time zone. Add Z for UTC, or an offset such as +01:00.`);
  throw new Error(`"${text}" is not a time. Use an age such as 2h or 7d, 2027-01-04, or 2027-01-04T09:00Z.`);
}

/** Like `parseTimestamp`, but a duration is in the future. */
export function parseExpiry(text: string): number {
  return DURATION.test(text) ? Date.now() + Math.round(parseDuration(text)) : parseTimestamp(text);
}

/** Uses a format that `parseTimestamp` accepts. */
export function formatTimestamp(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, "Z");
}

const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["m", 60_000],
  ["s", 1000],
  ["ms", 1],
] as const;

/** Uses a policy's syntax, without rounding. */
export function formatDuration(milliseconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => milliseconds % size === 0) ?? ["ms", 1];
  return `${milliseconds / size}${unit}`;
}
