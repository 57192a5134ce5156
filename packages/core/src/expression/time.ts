import { cached } from "../util/cache.ts";
import { Duration } from "./values.ts";

const DAY_MS = 86_400_000;
const UNIT_MS = { h: 3_600_000, m: 60_000, s: 1000, ms: 1, us: 1e-3, µs: 1e-3, ns: 1e-6 };
const DURATION_COMPONENT = /(\d+(?:\.\d+)?)(ms|us|µs|ns|h|m|s)/g;
const DURATION = new RegExp(`^[-+]?(?:${DURATION_COMPONENT.source}){1,6}$`);
const TIMESTAMP = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[-+]\d\d:\d\d)$/;
const OFFSET = /^(?:GMT)?(?:([-+])?(\d\d):(\d\d)(?::(\d\d))?)?$/;

export function toTimestamp(milliseconds: number): Date {
  if (milliseconds >= -62_135_596_800_000 && milliseconds <= 253_402_300_799_999)
    return new Date(milliseconds);
  throw new RangeError("A timestamp is not a time between the years 1 and 9999");
}

/** The zone is required: without one, `Date` would use the local time zone. */
export function parseTimestamp(text: string): Date {
  const day = TIMESTAMP.exec(text)?.[1];
  // `Date` parses 30 February as a day in March.
  if (day && new Date(day).getUTCDate() === Number(day.slice(8))) return toTimestamp(Date.parse(text));
  throw new RangeError("timestamp() needs a date, a time and a zone, such as 2024-05-15T15:00:00Z");
}

export function parseDuration(text: string): Duration {
  if (text.length > 64 || !DURATION.test(text)) {
    throw new RangeError("duration() needs hours, minutes or seconds, such as 24h or 1h30m");
  }
  let total = 0;
  for (const [, count, unit] of text.matchAll(DURATION_COMPONENT))
    total += Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS];
  const rounded = Number(total.toFixed(6));
  return new Duration(text.startsWith("-") ? -rounded : rounded);
}

/** Returns `a + b` or `a - b` for timestamps and durations, and `undefined` for other types. */
export function addTimeValues(a: unknown, b: unknown, sign: 1 | -1): Date | Duration | undefined {
  if (b instanceof Duration) {
    if (a instanceof Date) return toTimestamp(a.getTime() + sign * b.milliseconds);
    if (a instanceof Duration) return new Duration(a.milliseconds + sign * b.milliseconds);
  } else if (b instanceof Date) {
    if (sign === -1 && a instanceof Date) return new Duration(a.getTime() - b.getTime());
    if (sign === 1 && a instanceof Duration) return addTimeValues(b, a, 1);
  }
  return undefined;
}

const getOffsetFormatter = cached(100, (timeZone) => {
  try {
    return new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  } catch {
    throw new RangeError(
      "The time zone is unknown. Use a name such as Europe/Paris, or an offset such as +02:00",
    );
  }
});

function formatZoneOffset(zone: string, time: Date): string {
  return (
    getOffsetFormatter(zone)
      .formatToParts(time)
      .find(({ type }) => type === "timeZoneName")?.value ?? zone
  );
}

/** Returns the `Date` whose UTC fields equal the local fields of `time` in `zone`. */
export function toZonedTime(time: Date, zone: string): Date {
  const offset = (zone && OFFSET.exec(zone)) || OFFSET.exec(formatZoneOffset(zone, time));
  if (!offset) throw new RangeError("The time zone's offset is unknown");
  const [, sign, hours = 0, minutes = 0, seconds = 0] = offset;
  const offsetMs = Number(hours) * UNIT_MS.h + Number(minutes) * UNIT_MS.m + Number(seconds) * UNIT_MS.s;
  return new Date(time.getTime() + (sign === "-" ? -offsetMs : offsetMs));
}

/** How a getter reads a timestamp and, if durations have that getter too, its unit. */
export type TimeField = [readField: (time: Date) => number, unitMs?: number];

export const TIME_FIELDS: Record<string, TimeField> = {
  getFullYear: [(time) => time.getUTCFullYear()],
  getMonth: [(time) => time.getUTCMonth()],
  getDate: [(time) => time.getUTCDate()],
  getDayOfMonth: [(time) => time.getUTCDate() - 1],
  getDayOfWeek: [(time) => time.getUTCDay()],
  getDayOfYear: [(time) => (time.getTime() - new Date(time).setUTCMonth(0, 1)) / DAY_MS],
  getHours: [(time) => time.getUTCHours(), UNIT_MS.h],
  getMinutes: [(time) => time.getUTCMinutes(), UNIT_MS.m],
  getSeconds: [(time) => time.getUTCSeconds(), UNIT_MS.s],
  getMilliseconds: [(time) => time.getUTCMilliseconds(), UNIT_MS.ms],
};
