import { toLoggedId } from "../audit/logged-id.ts";
import type { Attribution } from "../model/approval.ts";
import { RULES } from "../model/call.ts";
import { getErrorMessage, RequestError } from "../model/errors.ts";
import { EVENT_TYPES, FILTER_FIELDS, VERDICTS } from "../model/event.ts";
import { requireKnownFields } from "../model/known-keys.ts";
import type { KillScope } from "../model/state.ts";
import { redactForLog } from "../redaction/log-redaction.ts";
import { getWorkflowKey } from "../state/workflows.ts";
import { parseCursor } from "../store/cursor.ts";
import { splitWords, type Word } from "../store/search/words.ts";
import type { EpochRange, StoreQuery } from "../store/store.ts";
import { encodeWarningNames } from "../store/warning-names.ts";
import { formatAlternatives } from "../util/wording.ts";
import type {
  ApprovalQuery,
  BudgetQuery,
  EventQuery,
  HistoryQuery,
  TimeRange,
  Timestamp,
  WorkflowKey,
} from "./admin.ts";
import { STATISTICS } from "./counted-events.ts";

const createInvalidError = (message: string): RequestError => new RequestError("invalid", message);

const STATUSES = ["pending", "approved", "rejected", "expired", "voided", "used", "all"];

export function parseTimestamp(timestamp: Timestamp, name: string): number {
  const time = timestamp === null ? Number.NaN : new Date(timestamp).getTime();
  if (Number.isNaN(time))
    throw createInvalidError(`\`${name}\` is not a time. Write it as 2027-01-04T09:00:00Z.`);
  return time;
}

export function parseTimeRange({ since, until }: TimeRange): EpochRange {
  return {
    since: since === undefined ? undefined : parseTimestamp(since, "since"),
    until: until === undefined ? undefined : parseTimestamp(until, "until"),
  };
}

export function parseEventQuery(query: EventQuery): Partial<StoreQuery> {
  requireKnownFields("An event query", query, [
    ...FILTER_FIELDS,
    "warning",
    "since",
    "until",
    "after",
    "before",
    "limit",
    "newest",
    "search",
    "cursor",
    "statistic",
  ]);
  const { limit, newest } = query;
  const { after, before } = query.cursor === undefined ? query : toCursorRange(query.cursor, query);
  validateChoice(query.statistic, "statistic", STATISTICS);
  validateCount(limit, "limit");
  validateChoice(query.type, "type", EVENT_TYPES);
  validateChoice(query.verdict, "verdict", VERDICTS);
  validateChoice(query.rule, "rule", RULES);
  // Events contain logged ids, so a filter must be converted to match them.
  const filters = FILTER_FIELDS.flatMap((field) =>
    query[field] === undefined ? [] : [[field, toLoggedId(parseName(query[field], field))]],
  );
  if (query.warning !== undefined)
    filters.push(["warningNamesPart", encodeWarningNames([parseName(query.warning, "warning")])]);
  return { ...Object.fromEntries(filters), ...parseTimeRange(query), after, before, limit, newest };
}

export function parseSearch(search: string): Word[] {
  const words = splitWords(parseName(search, "search"));
  if (words.length === 0) throw createInvalidError("`search` must contain a letter or a digit.");
  return words;
}

function toCursorRange(cursor: string, { after, before }: EventQuery): Pick<EventQuery, "after" | "before"> {
  if ((after ?? before) !== undefined)
    throw createInvalidError("`cursor` selects one event, so it excludes `after` and `before`.");
  const position = parseCursor(cursor);
  return { after: String(Math.max(position - 1, 0)), before: String(position + 1) };
}

export function validateBudgetQuery(query: BudgetQuery): void {
  requireKnownFields("A budget query", query, ["agent", "by", "limit"]);
  if (query.by !== undefined) parseName(query.by, "by");
  validateCount(query.limit, "limit");
}

export function validateApprovalQuery(query: ApprovalQuery): void {
  requireKnownFields("An approval query", query, ["status", "agent", "order", "after", "limit", "abridged"]);
  validateChoice(query.order, "order", ["age", "id"]);
  if (query.after !== undefined) parseName(query.after, "after");
  validateChoice(query.status, "status", STATUSES);
  validateCount(query.limit, "limit");
}

export function validateUnsettledQuery(query: { after?: string; limit?: number }): void {
  requireKnownFields("A query for unsettled calls", query, ["after", "limit"]);
  if (query.after !== undefined) parseName(query.after, "after");
  validateCount(query.limit, "limit");
}

export function validateHistoryQuery(query: HistoryQuery): void {
  requireKnownFields("A history query", query, ["after", "limit"]);
  validateCount(query.after, "after");
  validateCount(query.limit, "limit");
}

function validateCount(count: number | undefined, name: string): void {
  if (count !== undefined && !(Number.isInteger(count) && count >= 0))
    throw createInvalidError(`\`${name}\` must be a non-negative integer.`);
}

/** A misspelled value would otherwise return an empty result. */
function validateChoice(value: string | undefined, name: string, choices: readonly string[]): void {
  if (value !== undefined && !choices.includes(value))
    throw createInvalidError(`\`${name}\` must be ${formatAlternatives(choices)}.`);
}

export function parseName(value: unknown, name: string): string {
  if (typeof value === "string" && value.trim() !== "" && value.length <= 512 && !/[\0\p{Cs}]/u.test(value))
    return value;
  throw createInvalidError(`\`${name}\` must be a string of 1 to 512 characters.`);
}

export function parseAttribution({ by, note }: Attribution): Attribution {
  if (note !== undefined && typeof note !== "string") throw createInvalidError("`note` must be a string.");
  return { by: parseName(by, "by"), note: note && (redactForLog(note) as string).slice(0, 4000) };
}

export function parseKillScope({ by, note, ...scope }: KillScope & Attribution): KillScope {
  const fields = Object.entries(scope).filter(([, value]) => value !== undefined);
  const selectors = fields.filter(([field]) => field !== "tenant");
  // A misspelled field would otherwise select every call.
  if (selectors.length > 1 || selectors.some(([field]) => !["agent", "user", "tool"].includes(field))) {
    throw createInvalidError(
      "A kill switch is for one `agent`, one `user`, one `tool`, or everything, optionally in one `tenant`.",
    );
  }
  return Object.fromEntries(fields.map(([field, value]) => [field, parseName(value, field)]));
}

export function parseWorkflowKey(workflow: string, key: WorkflowKey): string {
  try {
    return getWorkflowKey(workflow, key);
  } catch (error) {
    throw createInvalidError(getErrorMessage(error));
  }
}
