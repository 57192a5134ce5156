import { DAY, formatDay, formatHour, HOUR } from "../format.ts";

/** Each ends now, like the range of the same name on the Events page. */
export const TIME_RANGES = {
  "24h": { label: "24 hours", ms: DAY, step: "hour" },
  "7d": { label: "7 days", ms: 7 * DAY, step: "day" },
  "30d": { label: "30 days", ms: 30 * DAY, step: "day" },
} as const;

export type Step = (typeof TIME_RANGES)[keyof typeof TIME_RANGES]["step"];

export interface Period {
  since: number;
  until: number;
}

export interface Bucket extends Period {
  label: string;
}

const floorToHour = (time: number): number => Math.floor(time / HOUR) * HOUR;

/**
 * Divides `period` into the chart's buckets, oldest first. The first and the last are partial. A day starts at
 * local midnight, rounded down to the gateway's hourly counts.
 */
export function createBuckets(period: Period, step: Step): Bucket[] {
  const buckets: Bucket[] = [];
  for (let until = period.until, time = until - 1; until > period.since; ) {
    const start = step === "hour" ? floorToHour(time) : new Date(time).setHours(0, 0, 0, 0);
    const since = Math.max(floorToHour(start), period.since);
    buckets.unshift({ since, until, label: (step === "hour" ? formatHour : formatDay)(start) });
    [until, time] = [since, start - 1];
  }
  return buckets;
}
