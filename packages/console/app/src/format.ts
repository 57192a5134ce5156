export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS = [
  ["d", DAY],
  ["h", HOUR],
  ["min", MINUTE],
  ["s", SECOND],
] as const;

const createDateFormatter = (options: Intl.DateTimeFormatOptions): ((time: number) => string) =>
  new Intl.DateTimeFormat(undefined, options).format;

export const formatClock = createDateFormatter({ timeStyle: "medium", hourCycle: "h23" });
export const formatHour = createDateFormatter({ timeStyle: "short", hourCycle: "h23" });
export const formatDay = createDateFormatter({ month: "short", day: "numeric" });
export const formatTimestamp = createDateFormatter({
  dateStyle: "medium",
  timeStyle: "medium",
  hourCycle: "h23",
});

export const formatNumber = new Intl.NumberFormat(undefined, { maximumFractionDigits: 20 }).format;
export const formatCompact = new Intl.NumberFormat(undefined, { notation: "compact" }).format;
const formatPercent = new Intl.NumberFormat(undefined, { style: "percent", maximumFractionDigits: 1 }).format;

export function formatShare(part: number, total: number): string {
  const share = total === 0 ? 0 : part / total;
  return share > 0 && share < 0.001 ? `<${formatPercent(0.001)}` : formatPercent(share);
}

/** Formats `ms` in its two largest units, such as "14 min 5 s". */
export function formatDuration(ms: number): string {
  const largest = UNITS.findIndex(([, size]) => ms >= size);
  if (largest < 0) return ms < 1 ? "<1 ms" : `${Math.round(ms)} ms`;
  const parts = UNITS.map(([unit, size], i) => ({
    unit,
    count: Math.floor((ms % (UNITS[i - 1]?.[1] ?? Infinity)) / size),
  }));
  return parts
    .slice(largest, largest + 2)
    .flatMap(({ unit, count }) => (count > 0 ? `${count} ${unit}` : []))
    .join(" ");
}

export const formatCount = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

/** `create_key` becomes "Create key". */
export const toSentenceCase = (name: string): string =>
  name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
