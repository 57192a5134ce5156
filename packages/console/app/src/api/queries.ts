import type { AnswerOf, QueryOf, RouteName } from "@checkrein/gateway/api";
import { type DataTag, queryOptions, type UseQueryOptions } from "@tanstack/react-query";
import { getJson } from "./request.ts";

/** The polling interval of events and approvals. Other queries use five seconds. */
export const LIVE_POLL_INTERVAL_MS = 2000;
const QUEUE_LIMIT = 200;
export const STATS_POLL_INTERVAL_MS = 15_000;
export const BUDGET_LIMIT = 100;

type RouteQuery<Result> = UseQueryOptions<Result> & { queryKey: DataTag<readonly unknown[], Result, Error> };

function createQuery<Name extends RouteName>(
  path: string,
  query?: QueryOf<Name>,
): RouteQuery<AnswerOf<Name>> {
  const queryKey: readonly unknown[] = [path, query];
  return queryOptions({ queryKey, queryFn: () => getJson<Name>(path, query) });
}

export const getApprovalPath = (id: string): string => `/approvals/${encodeURIComponent(id)}`;

/** Changes with each answer, edit and change of status. */
function getApprovalVersion({ status, revision, answers, expiresAt }: AnswerOf<"approval">): string {
  return JSON.stringify([status, revision, answers, expiresAt]);
}

/** Returns the untruncated approval. `args` can be megabytes, so it is fetched once for each version. */
async function fetchApproval(id: string, cached?: AnswerOf<"approval">): Promise<AnswerOf<"approval">> {
  const path = `/v1${getApprovalPath(id)}`;
  if (cached) {
    const latest = await getJson<"approval">(path, { abridged: true });
    if (getApprovalVersion(latest) === getApprovalVersion(cached)) return cached;
  }
  return getJson<"approval">(path);
}

const createQueueQuery = (after?: string): RouteQuery<AnswerOf<"approvals">> => ({
  ...createQuery<"approvals">("/v1/approvals", { limit: QUEUE_LIMIT, after }),
  refetchInterval: LIVE_POLL_INTERVAL_MS,
});

export const queries = {
  queuePage: createQueueQuery,
  session: createQuery<"session">("/v1/session"),
  policy: createQuery<"policy">("/v1/policy"),
  agents: createQuery<"agents">("/v1/agents"),
  keys: createQuery<"keys">("/v1/keys"),
  killSwitches: createQuery<"killSwitches">("/v1/kill-switches"),
  lastVerification: createQuery<"lastVerification">("/v1/verify"),
  pendingApprovals: {
    ...createQueueQuery(),
    // Keeps the count in the title current while the tab is in the background.
    refetchIntervalInBackground: true,
  },
  storedPolicy: (digest: string | undefined, path?: string): RouteQuery<AnswerOf<"storedPolicy">> => ({
    ...createQuery<"storedPolicy">(`/v1/policies/${encodeURIComponent(digest ?? "")}`, { path }),
    enabled: digest !== undefined,
    // The rules of a digest never change.
    refetchInterval: false,
  }),
  approval: (id: string): RouteQuery<AnswerOf<"approval">> => {
    const queryKey: readonly unknown[] = ["approval", id];
    return queryOptions({
      queryKey,
      queryFn: ({ client }) => fetchApproval(id, client.getQueryData(queryKey)),
      refetchInterval: LIVE_POLL_INTERVAL_MS,
      // `fetchApproval` reuses unchanged `args`, so no deep comparison is needed.
      structuralSharing: false,
    });
  },
  eligibility: (approval: AnswerOf<"approval">): RouteQuery<AnswerOf<"eligibility">> => {
    const path = `/v1${getApprovalPath(approval.id)}/eligibility`;
    const queryKey: readonly unknown[] = [path, getApprovalVersion(approval)];
    return queryOptions({ queryKey, queryFn: () => getJson<"eligibility">(path) });
  },
  events: (query: QueryOf<"events">) => createQuery<"events">("/v1/events", query),
  budgets: (by: string) => ({
    ...createQuery<"budgets">("/v1/budgets", { by, limit: BUDGET_LIMIT }),
    refetchInterval: STATS_POLL_INTERVAL_MS,
  }),
};
