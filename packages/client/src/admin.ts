import {
  type Admin,
  type Approval,
  type ApprovalAnswer,
  type ApprovalEligibility,
  type ApprovalQuery,
  type Attribution,
  type AuditEvent,
  type EventQuery,
  type HistoryQuery,
  RequestError,
  type Stats,
  type StoredPolicy,
  type UnsettledCall,
  type Verification,
  type WorkflowKey,
  type WorkflowState,
} from "@checkrein/core";
import { requireKnownApprovalFields } from "@checkrein/core/internal/engine";
import * as z from "zod";
import { Connection, type ConnectionOptions, type Request } from "./connection.ts";
import { approval, approvalPage, createPartialSchema } from "./responses.ts";

const PAGE_SIZE = 1000;
/** For requests that read the whole log. */
const FULL_SCAN_TIMEOUT_MS = 9 * 60_000;

/** The gateway records the key's name as `by`, and takes `roles` from the key. A request's `by` is added to the note. */
export function connectAdmin(options: ConnectionOptions): Admin {
  const connection = new Connection(options);

  async function fetchList<Item>(path: string, field: string, query: object = {}): Promise<Item[]> {
    const schema = z.object({ [field]: z.array(createPartialSchema<Item>({})) });
    return (await connection.send({ path: path + toQueryString(query), schema }))[field] as Item[];
  }

  async function postAction(path: string, request: Attribution): Promise<void> {
    await connection.send({ path, body: toAttributedBody(request), schema: z.object({}) });
  }

  async function listEvents({ limit = Infinity, ...query }: EventQuery = {}): Promise<AuditEvent[]> {
    const pages: AuditEvent[][] = [];
    for (let remainingCount = limit; ; remainingCount -= PAGE_SIZE) {
      const page = await fetchList<AuditEvent>("/v1/events", "events", {
        ...query,
        limit: Math.min(remainingCount, PAGE_SIZE),
      });
      pages.push(page);
      if (page.length < PAGE_SIZE || remainingCount <= PAGE_SIZE)
        return (query.newest ? pages.reverse() : pages).flat();
      if (query.newest) query.before = page[0]?.cursor;
      else query.after = page.at(-1)?.cursor;
    }
  }

  async function listUnsettledCalls({
    limit = Infinity,
    ...query
  }: Parameters<Admin["unsettled"]>[0] = {}): Promise<UnsettledCall[]> {
    const calls: UnsettledCall[] = [];
    for (let remainingCount = limit; ; remainingCount -= PAGE_SIZE) {
      const page = await fetchList<UnsettledCall>("/v1/unsettled", "calls", {
        ...query,
        limit: Math.min(remainingCount, PAGE_SIZE),
      });
      calls.push(...page);
      if (page.length < PAGE_SIZE || remainingCount <= PAGE_SIZE) return calls;
      query.after = page.at(-1)?.id;
    }
  }

  async function listApprovalSummaries({ limit = Infinity, ...query }: ApprovalQuery): Promise<Approval[]> {
    // The gateway reads a page in id order without a scan, so a whole list is fetched in that order and sorted here.
    const isSortedHere = limit === Infinity && query.after === undefined && (query.order ?? "age") === "age";
    if (isSortedHere) query.order = "id";
    const summaries: Approval[] = [];
    do {
      const pageQuery = { ...query, limit: Math.min(limit - summaries.length, PAGE_SIZE) };
      const page = await connection.send({
        path: `/v1/approvals${toQueryString(pageQuery)}`,
        schema: approvalPage,
      });
      summaries.push(...page.approvals);
      query.after = page.next;
    } while (query.after !== undefined && summaries.length < limit);
    return isSortedHere ? summaries.sort((a, b) => a.createdAt - b.createdAt) : summaries;
  }

  async function readWorkflow(
    workflow: string,
    key: WorkflowKey,
    { limit = Infinity, ...query }: HistoryQuery = {},
  ): Promise<WorkflowState> {
    const history: WorkflowState["history"] = [];
    for (;;) {
      const page = await connection.send({
        path: `/v1/workflows/${encodeURIComponent(workflow)}/read`,
        body: { ...query, key, limit: Math.min(limit - history.length, PAGE_SIZE) },
        schema: createPartialSchema<WorkflowState>({
          history: z.array(z.unknown()),
          next: z.int().optional(),
        }),
        idempotent: true,
      });
      history.push(...page.history);
      if (page.next === undefined || history.length >= limit) return { ...page, history };
      query.after = page.next;
    }
  }

  /** The gateway truncates listed approvals to bound the response, so complete ones are fetched individually. */
  async function listApprovals({ abridged, ...query }: ApprovalQuery = {}): Promise<Approval[]> {
    const listed: Approval[] = [];
    for (const each of await listApprovalSummaries(query)) {
      const resolved = each.abridged && !abridged ? await fetchApproval(connection, each.id) : each;
      if (resolved) listed.push(resolved);
    }
    return listed;
  }

  return {
    events: listEvents,
    stats: (query = {}) =>
      connection.send({
        path: `/v1/stats${toQueryString(query)}`,
        schema: createPartialSchema<Stats>({ calls: z.int() }),
      }),
    verify: (checkpoint) =>
      connection.send({
        path: "/v1/verify",
        body: { checkpoint },
        schema: createPartialSchema<Verification>({ ok: z.boolean(), events: z.int() }),
        timeoutMs: FULL_SCAN_TIMEOUT_MS,
      }),
    policy: (digest, query = {}) =>
      fetchIfFound(connection, {
        path: `/v1/policies/${encodeURIComponent(digest)}${toQueryString(query)}`,
        schema: createPartialSchema<StoredPolicy>({ files: z.array(z.looseObject({ text: z.string() })) }),
      }),
    prune: (request) =>
      connection.send({
        path: "/v1/prune",
        body: toAttributedBody(request),
        schema: z.object({ events: z.int(), entries: z.int() }),
        timeoutMs: FULL_SCAN_TIMEOUT_MS,
      }),

    approvals: listApprovals,
    approval: (id) => fetchApproval(connection, id),
    approve: (id, answer) => sendAnswer(connection, id, { ...answer, approved: true }),
    reject: (id, attribution) => sendAnswer(connection, id, { ...attribution, approved: false }),
    retract: (id, { by, note }) =>
      connection.send({
        path: `/v1/approvals/${encodeURIComponent(id)}/retract`,
        body: toAttributedBody({ by, note }),
        schema: approval,
      }),
    eligibility: (id) =>
      connection.send({
        path: `/v1/approvals/${encodeURIComponent(id)}/eligibility`,
        schema: createPartialSchema<ApprovalEligibility>({
          canApprove: z.boolean(),
          canRetract: z.boolean(),
        }),
      }),

    kill: (request) => postAction("/v1/kill", request),
    resume: (request) => postAction("/v1/resume", request),
    killSwitches: () => fetchList("/v1/kill-switches", "killSwitches"),

    unsettled: listUnsettledCalls,
    settle: (id, request) => postAction(`/v1/unsettled/${encodeURIComponent(id)}/settle`, request),
    budgets: (query) => fetchList("/v1/budgets", "budgets", query),
    workflow: readWorkflow,
    setWorkflow(workflow, key, request) {
      const keyed = { ...request, key };
      return postAction(`/v1/workflows/${encodeURIComponent(workflow)}/set`, keyed);
    },
  };
}

export async function fetchApproval(
  connection: Connection,
  id: string,
  query: { abridged?: true } = {},
): Promise<Approval | undefined> {
  const path = `/v1/approvals/${encodeURIComponent(id)}${toQueryString(query)}`;
  return fetchIfFound(connection, { path, schema: approval });
}

async function fetchIfFound<Result>(
  connection: Connection,
  request: Request<Result>,
): Promise<Result | undefined> {
  try {
    return await connection.send(request);
  } catch (error) {
    if (error instanceof RequestError && error.code === "not_found") return undefined;
    throw error;
  }
}

export async function sendAnswer(
  connection: Connection,
  id: string,
  answer: ApprovalAnswer,
  key?: string,
): Promise<Approval> {
  requireKnownApprovalFields(answer);
  const { approved, by, reason, note = reason, args, revision, skipEditCheck } = answer;
  const path = `/v1/approvals/${encodeURIComponent(id)}/${approved ? "approve" : "reject"}`;
  const body = { ...toAttributedBody({ by, note }), ...(approved && { args, revision, skipEditCheck }) };
  return connection.send({ path, body, schema: approval, key });
}

export function toAttributedBody({ by, ...request }: Attribution): object {
  return { ...request, reportedBy: by };
}

function toQueryString(query: object): string {
  const input = Object.entries(query).filter(([, value]) => value !== undefined);
  const pairs = input.map(([name, value]) => [name, String(value instanceof Date ? value.getTime() : value)]);
  return pairs.length > 0 ? `?${new URLSearchParams(Object.fromEntries(pairs))}` : "";
}
