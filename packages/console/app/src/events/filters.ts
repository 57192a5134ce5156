import type { QueryOf } from "@checkrein/gateway/api";
import { useSearch } from "wouter/use-browser-location";
import { appendQuery, getGatewayTime } from "../api/request.ts";
import { DAY, HOUR, MINUTE } from "../format.ts";

/** The API's filters, and `last`, a time range that ends now. */
const FILTER_NAMES = [
  "search",
  "agent",
  "verdict",
  "tool",
  "tenant",
  "user",
  "conversation",
  "call",
  "type",
  "rule",
  "ruleName",
  "warning",
  "statistic",
  "since",
  "until",
  "last",
] as const;

export type Filters = Partial<Record<(typeof FILTER_NAMES)[number], string>>;

/** The page state in the URL. `open` is a call id. `before` and `event` are cursors. */
interface Position {
  before?: string;
  open?: string;
  event?: string;
}

export const TIME_RANGES = new Map([
  ["15m", { label: "Last 15 minutes", ms: 15 * MINUTE }],
  ["1h", { label: "Last hour", ms: HOUR }],
  ["24h", { label: "Last 24 hours", ms: DAY }],
  ["7d", { label: "Last 7 days", ms: 7 * DAY }],
  ["30d", { label: "Last 30 days", ms: 30 * DAY }],
]);

export const getEventsPath = (view: Filters & Position): string => appendQuery("/events", view);

// The router's `useSearchParams` decodes twice, which corrupts a name that contains `%`.
export const useView = (): ReturnType<typeof parseView> => parseView(useSearch());

export function parseView(queryString: string): Position & { filters: Filters } {
  const search = new URLSearchParams(queryString);
  const presentNames = FILTER_NAMES.filter((name) => search.get(name));
  return {
    filters: Object.fromEntries(presentNames.map((name) => [name, search.get(name)])),
    before: search.get("before") ?? undefined,
    open: search.get("open") ?? undefined,
    event: search.get("event") ?? undefined,
  };
}

/** The values are not validated here: the gateway's error names an invalid one. */
export function toQuery({ last = "", ...filters }: Filters): QueryOf<"exportEvents"> {
  const timeRange = !filters.since && !filters.until && TIME_RANGES.get(last);
  return {
    ...filters,
    ...(timeRange && { since: getGatewayTime() - timeRange.ms }),
  } as QueryOf<"exportEvents">;
}
