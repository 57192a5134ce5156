const UNITS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 } as const;

export const DURATION = /^(?!0+(?:\.0+)?[a-z])(\d{1,12}(?:\.\d+)?)(ms|s|m|h|d|w)$/;

/** Milliseconds in text such as `15m`. */
export function parseDuration(text: string): number {
  const match = DURATION.exec(text);
  if (!match)
    throw new RangeError(`"${text}" is not a duration. Write a number and a unit, such as 15m or 7d.`);
  return Number(match[1]) * UNITS[match[2] as keyof typeof UNITS];
}
