// Which events each statistic counts. Counting and listing both use these definitions, so they agree.
import { RULES } from "../model/call.ts";
import type { EventFilter } from "../model/event.ts";
import { isOpenStatus, readApproval } from "../state/approvals/record.ts";
import { UNCONCLUDED_PREFIX, type UnconcludedRequest } from "../state/approvals/unconcluded.ts";
import type { StoredEvent, StoreQuery, Tally, TallyQuery } from "../store/store.ts";
import type { Statistic } from "./admin.ts";
import type { AdminContext } from "./context.ts";
import { iterateEntryPages, mergeEvents } from "./pages.ts";

export type EventSource = (query: Partial<StoreQuery>) => AsyncGenerator<StoredEvent>;

interface EventKind extends Pick<EventFilter, "type" | "verdict"> {
  /** Only the events that have a `rule`. */
  hasRule?: true;
}

/** A store may take a lock for each key that a transaction uses. */
const APPROVAL_BATCH_SIZE = 100;
const HOUR = 3_600_000;
const DECISION_TYPES = ["before", "observed"] as const;
/** It counts only if `selectUnreleased` returns it. */
export const APPROVAL_REQUEST: EventKind = { type: "approval", verdict: "ask" };

/** No event matches two kinds of one statistic. An observed call ran, so it is never `refused`. */
const COUNTED_KINDS: Record<Statistic, EventKind[]> = {
  calls: [...DECISION_TYPES.map((type) => ({ type })), APPROVAL_REQUEST],
  refused: [{ type: "before", verdict: "block" }, APPROVAL_REQUEST],
  warned: DECISION_TYPES.map((type) => ({ type, verdict: "allow", hasRule: true })),
  withheld: [
    { type: "after", verdict: "withhold" },
    { type: "observed", verdict: "withhold" },
  ],
};

export const STATISTICS = Object.keys(COUNTED_KINDS) as Statistic[];

export function isCounted(statistic: Statistic, event: EventFilter): boolean {
  return COUNTED_KINDS[statistic].some(
    ({ type, verdict = event.verdict, hasRule }) =>
      type === event.type && verdict === event.verdict && (!hasRule || event.rule !== undefined),
  );
}

/** The events that match `query` and that `statistic` counts, in the order of `iterateEvents`. */
export async function* iterateCountedEvents(
  context: AdminContext,
  statistic: Statistic,
  query: Partial<StoreQuery>,
  findEvents: EventSource,
): AsyncGenerator<StoredEvent> {
  const kinds = COUNTED_KINDS[statistic].filter(
    ({ type, verdict = query.verdict }) =>
      type === (query.type ?? type) && verdict === (query.verdict ?? verdict),
  );
  yield* mergeEvents(context.store, query, (bounded) =>
    kinds.flatMap((kind) => {
      if (kind === APPROVAL_REQUEST) return iterateUnreleasedRequests(context, bounded, findEvents);
      const { hasRule, ...filter } = kind;
      // A store can filter by one rule, but not by the presence of any.
      const rules = hasRule && query.rule === undefined ? RULES : [query.rule];
      return rules.map((rule) => findEvents({ ...bounded, ...filter, rule }));
    }),
  );
}

/** The indexed requests that `query` matches and that count as blocked calls, as tallies. */
export async function* iterateUnreleasedTallies(
  context: AdminContext,
  { agent, tenant, since = -Infinity, until = Infinity }: TallyQuery,
): AsyncGenerator<Tally> {
  const isMatch = (request: UnconcludedRequest): boolean =>
    request.time >= since &&
    request.time < until &&
    (agent ?? request.agent) === request.agent &&
    (tenant ?? request.tenant) === request.tenant;
  const options = { pageSize: APPROVAL_BATCH_SIZE };
  for await (const page of iterateEntryPages<UnconcludedRequest>(
    context.store,
    UNCONCLUDED_PREFIX,
    options,
  )) {
    for (const { time, ...request } of await selectUnreleased(context, page.filter(isMatch))) {
      const hour = Math.floor(time / HOUR) * HOUR;
      yield { ...request, type: "approval", verdict: "ask", rule: "needs_approval", hour, count: 1 };
    }
  }
}

async function* iterateUnreleasedRequests(
  context: AdminContext,
  query: Partial<StoreQuery>,
  findEvents: EventSource,
): AsyncGenerator<StoredEvent> {
  const batch: StoredEvent[] = [];
  for await (const request of findEvents({ ...query, ...APPROVAL_REQUEST, limit: undefined }))
    if (batch.push(request) === APPROVAL_BATCH_SIZE) yield* await selectUnreleased(context, batch.splice(0));
  yield* await selectUnreleased(context, batch);
}

/**
 * The requests of approvals that were rejected, expired or were voided, and whose call did not resume.
 * Such a call is blocked and has no `before` event, so its request represents it.
 */
async function selectUnreleased<Request extends { call?: string }>(
  { transact }: AdminContext,
  requests: Request[],
): Promise<Request[]> {
  if (requests.length === 0) return requests;
  return transact((tx) =>
    requests.filter(({ call = "" }) => {
      const approval = readApproval(tx, call);
      return approval !== undefined && !isOpenStatus(approval.status) && !approval.concluded;
    }),
  );
}
