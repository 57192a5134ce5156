import {
  type ChainLink,
  type EpochRange,
  FILTER_FIELDS,
  INDEX_FIELDS,
  parseCursor,
  type StoredEvent,
  type StoreQuery,
  type Tally,
  type TallyQuery,
} from "@checkrein/core/store";
import {
  decodeNames,
  HOUR,
  HOUR_OF_EVENT,
  INDEXED_LENGTH,
  KIND_FIELDS,
  KIND_OF_EVENT,
  toColumn,
} from "./columns.ts";
import type { Session } from "./connections.ts";

const PREFIX_INDEXED_FIELDS = new Set([
  "agent",
  "tool",
  "user",
  "conversation",
  "call",
  "tenant",
  "ruleName",
]);
const EVENT_TEXT = "id::text as cursor, chain, seq::float8, hash, text";
const INDEX_COLUMNS = INDEX_FIELDS.map((field) => `"${field}"`).join();
/** NaN unless the event's tally spans it. A query by time would omit such an event, so it must fail verification. */
const CHECKED_TIME = `coalesce((
  select time from (select ${HOUR_OF_EVENT} as hour, chain, ${KIND_OF_EVENT} as kind) as expected
    join tallies using (hour, chain, kind)
  where id between first_id and last_id and time between first_time and last_time), 'NaN') as time`;
/** The text is not ASCII or has a Unicode escape, so `textParts` does not apply to it. */
const MAY_DIFFER_FROM_VALUES = String.raw`length(text) < octet_length(text) or text like E'%\\\\u%'`;
/** The tallies that may count an event from $1 up to $2. */
const IN_RANGE = `hour > $1::float8 - ${HOUR} and hour < $2 and last_time >= $1 and first_time < $2`;
const MATCHES_FILTER = "($3::text is null or agent = $3) and ($4::text is null or tenant = $4)";

/** One row for each kind, with arrays by hour: a week has tens of thousands of kind and hour pairs. */
const TALLY = `
  with overlapping as not materialized (select * from tallies where ${IN_RANGE} and ${MATCHES_FILTER}),
  -- An hour that the range covers only in part is counted from its events.
  partial_hours as (
    select hour, min(first_id) as first_id, max(last_id) as last_id from overlapping
    where hour in (floor($1 / ${HOUR}) * ${HOUR}, floor($2 / ${HOUR}) * ${HOUR})
    group by hour having min(first_time) < $1 or max(last_time) >= $2),
  counted as (
    select hour, ${KIND_FIELDS}, count from overlapping where hour <> all (array(select hour from partial_hours))
    union all
    select hour, kinds.* from partial_hours, lateral (
      select ${KIND_FIELDS}, count(*) from events
      where id between first_id and last_id and ${HOUR_OF_EVENT} = hour and time >= $1 and time < $2
        and ${MATCHES_FILTER}
      group by ${KIND_FIELDS}) as kinds)
  select ${KIND_FIELDS}, to_json(array_agg((hour / ${HOUR})::bigint)) as hours, to_json(array_agg(count)) as counts
  from counted group by ${KIND_FIELDS}`;

/** An hour occurs once for each chain and tenant that wrote in it. */
type KindRow = Omit<Tally, "hour" | "count"> & { hours: number[]; counts: number[] };

export interface IdRange {
  first: number;
  last: number;
}

/** Inclusive bounds on the ids of the events in a range of time. No event will appear inside them later. */
export async function getCommittedIdRange(session: Session, { since, until }: EpochRange): Promise<IdRange> {
  const [[settled], [span] = [{ first: 1, last: Infinity }]] = await Promise.all([
    session.query<{ id: number }>("select settled_id()::float8 as id"),
    since === undefined && until === undefined
      ? undefined
      : session.query<IdRange>(
          `select coalesce(min(first_id), 1)::float8 as first, coalesce(max(last_id), 0)::float8 as last
          from tallies where ${IN_RANGE}`,
          [since ?? -Infinity, until ?? Infinity],
        ),
  ]);
  return { first: span?.first ?? 1, last: Math.min(span?.last ?? 0, settled?.id ?? 0) };
}

export async function findEvents(session: Session, query: StoreQuery): Promise<StoredEvent[]> {
  const after = query.after === undefined ? 0 : parseCursor(query.after);
  const before = query.before === undefined ? Infinity : parseCursor(query.before);
  // Until it has statistics, the planner would sort every match to return a few, and scan `tallies` for each.
  const [{ first, last }] = await Promise.all([
    getCommittedIdRange(session, query),
    session.query("set local enable_sort = off; set local enable_seqscan = off"),
  ]);
  const values: unknown[] = [];
  const bind = (value: unknown): string => `$${values.push(value)}`;
  const predicates = [
    `id between ${bind(Math.max(first, after + 1))} and ${bind(Math.min(last, before - 1))}`,
  ];
  if (query.since !== undefined) predicates.push(`time >= ${bind(query.since)}`);
  if (query.until !== undefined) predicates.push(`time < ${bind(query.until)}`);
  if (query.tenants) predicates.push(`tenant = any (${bind(query.tenants.map(toColumn))})`);
  if (query.warningNamesPart)
    predicates.push(
      `"warningNames" is not null and strpos("warningNames", ${bind(query.warningNamesPart)}) > 0`,
    );
  if (query.textParts?.length) {
    const patterns = bind(query.textParts.map((part) => `%${part.replace(/[\\%_]/g, "\\$&")}%`));
    predicates.push(`(lower(text collate "C") like all (${patterns}) or ${MAY_DIFFER_FROM_VALUES})`);
  }
  for (const field of FILTER_FIELDS) {
    const name = toColumn(query[field]);
    if (name === null) continue;
    const isPrefixIndexed = PREFIX_INDEXED_FIELDS.has(field);
    if (isPrefixIndexed)
      predicates.push(`left("${field}", ${INDEXED_LENGTH}) = left(${bind(name)}, ${INDEXED_LENGTH})`);
    if (!isPrefixIndexed || name.length >= INDEXED_LENGTH) predicates.push(`"${field}" = ${bind(name)}`);
  }
  // Verification reads the log with no predicate but the range of ids.
  const time = predicates.length === 1 ? CHECKED_TIME : "time";
  const columns = query.isTextOnly ? EVENT_TEXT : `${EVENT_TEXT}, ${time}, ${INDEX_COLUMNS}`;
  const rows = await session.finish<StoredEvent>(
    `select ${columns} from events where ${predicates.join(" and ")}
    order by id ${query.newest ? "desc" : "asc"} limit ${bind(clampRowLimit(query.limit))}`,
    values,
  );
  return (query.newest ? rows.reverse() : rows).map(decodeNames);
}

export async function tallyEvents(session: Session, query: TallyQuery): Promise<Tally[]> {
  const { since = -Infinity, until = Infinity, agent, tenant } = query;
  const [, rows] = await Promise.all([
    // The planner expects far more kinds than there are, and would sort the rows on disk to group them.
    session.query("set local enable_sort = off; set local work_mem = '16MB'"),
    session.finish<KindRow>(TALLY, [since, until, toColumn(agent), toColumn(tenant)]),
  ]);
  return rows.map(decodeNames).flatMap((row) => expandTallies(row, tenant));
}

function expandTallies(
  { type, agent, tool, verdict, rule, ruleName, warningNames, hours, counts }: KindRow,
  tenant: string | undefined,
): Tally[] {
  const byHour = new Map<number, Tally>();
  hours.forEach((hour, index) => {
    const count = counts[index] as number;
    const existing = byHour.get(hour);
    if (existing) existing.count += count;
    else
      byHour.set(hour, {
        hour: hour * HOUR,
        type,
        agent,
        tool,
        verdict,
        rule,
        ruleName,
        warningNames,
        tenant,
        count,
      });
  });
  return [...byHour.values()];
}

export function listAnchors(session: Session): Promise<ChainLink[]> {
  return session.finish<ChainLink>("select chain, seq::float8, hash from anchors");
}

export function clampRowLimit(limit: number): number {
  return Math.min(limit, Number.MAX_SAFE_INTEGER);
}
