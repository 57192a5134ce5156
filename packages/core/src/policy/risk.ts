import { RISKS, type Risk } from "../model/call.ts";

const splitWords = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const DESTRUCTIVE =
  splitWords(`delete drop remove exec shell pay destroy erase purge wipe truncate kill terminate
  execute eval bash sudo refund transfer withdraw charge buy revoke deploy rm`);
const CHANGING = splitWords(`create update write replace send add insert edit modify set put patch save upload
  move rename append cancel publish submit approve assign reset`);
const READING = splitWords("get list read search look lookup find fetch show view describe count");

/** The lower-case words of a name in snake, kebab or camel case. */
export function splitName(name: string): string[] {
  return name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu)?.map((word) => word.toLowerCase()) ?? [];
}

/** A guess from the words of a name. It errs towards risk. */
export function guessRisk(name: string): Risk {
  const words = splitName(name);
  if (words.some((word) => DESTRUCTIVE.has(word))) return "high";
  if (words.some((word) => CHANGING.has(word))) return "medium";
  return READING.has(words[0] ?? "") ? "low" : "high";
}

/** An unrecognized value is treated as `high`. */
export function parseRisk(value: unknown): Risk {
  return value === "low" || value === "medium" ? value : "high";
}

export function exceedsRisk(risk: Risk, maxRisk: Risk): boolean {
  return RISKS.indexOf(risk) > RISKS.indexOf(maxRisk);
}
