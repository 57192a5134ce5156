// The routes that correspond to the methods of `Admin`.
import { type Admin, RequestError, type Timestamp } from "@checkrein/core";
import { createTenantMatcher } from "@checkrein/core/internal/engine";
import { createAttribution, createReviewer } from "./attribution.ts";
import type { JobHandlers, JobServices } from "./services.ts";

const DEFAULT_PAGE_SIZE = 100;
const LARGE_PAGE_SIZE = 1000;

export function createOperationHandlers({ runtime, verifier }: JobServices): Pick<JobHandlers, Operation> {
  return {
    async approvals({ admin, query: { limit = LARGE_PAGE_SIZE, ...query } }) {
      const approvals = await admin.approvals({ ...query, limit: limit + 1, abridged: true });
      const hasMore = approvals.splice(limit).length > 0;
      return { approvals, next: hasMore ? approvals.at(-1)?.id : undefined };
    },
    async approval({ admin, principal, id, query }) {
      const approval = await (query.abridged ? runtime.engine.getApproval(id) : admin.approval(id));
      const isVisible = createTenantMatcher(principal.tenants)(approval);
      if (approval && isVisible && (principal.kind !== "agent" || principal.agents.includes(approval.agent)))
        return approval;
      throw new RequestError("not_found", `There is no approval ${id}.`);
    },
    approve: ({ admin, principal, id, body }) =>
      admin.approve(id, {
        ...createAttribution(principal, body),
        ...createReviewer(principal),
        args: body.args,
        revision: body.revision,
        skipEditCheck: body.skipEditCheck,
        reportedBy: body.reportedBy,
      }),
    reject: ({ admin, principal, id, body }) =>
      admin.reject(id, { ...createAttribution(principal, body), ...createReviewer(principal) }),
    retract: ({ admin, principal, id, body }) =>
      admin.retract(id, { ...createAttribution(principal, body), ...createReviewer(principal) }),
    eligibility: ({ admin, principal, id }) => admin.eligibility(id, createReviewer(principal)),

    events: async ({ admin, query }) => ({
      events: await admin.events({
        ...parseTimeRange(query),
        limit: query.limit ?? DEFAULT_PAGE_SIZE,
      }),
    }),
    stats: ({ admin, query }) => admin.stats(parseTimeRange(query)),
    verify: ({ body }) => verifier.verifyLog(body.checkpoint),
    lastVerification: async () => ({
      running: verifier.isRunning,
      last: await verifier.readLastVerification(),
    }),
    prune: ({ admin, principal, body }) =>
      admin.prune({ ...createAttribution(principal, body), before: body.before }),

    killSwitches: async ({ admin }) => ({ killSwitches: await admin.killSwitches() }),
    resume: ({ admin, principal, body: { note, reportedBy, ...scope } }) =>
      toEmptyResponse(admin.resume({ ...scope, ...createAttribution(principal, { note, reportedBy }) })),

    unsettled: async ({ admin, query: { limit = DEFAULT_PAGE_SIZE, ...query } }) => ({
      calls: await admin.unsettled({ ...query, limit }),
    }),
    settle: ({ admin, principal, id, body }) =>
      toEmptyResponse(admin.settle(id, { ...createAttribution(principal, body), done: body.done })),
    budgets: async ({ admin, query }) => ({ budgets: await admin.budgets(query) }),
    workflow: ({ admin, id, body: { key, after, limit = LARGE_PAGE_SIZE } }) =>
      admin.workflow(id, key, { after, limit }),
    setWorkflow: ({ admin, principal, id, body }) =>
      toEmptyResponse(
        admin.setWorkflow(id, body.key, {
          ...createAttribution(principal, body),
          state: body.state,
        }),
      ),
  };
}

type Operation = Exclude<keyof Admin, "policy" | "kill"> | "lastVerification";

async function toEmptyResponse(operation: Promise<void>): Promise<Record<string, never>> {
  await operation;
  return {};
}

/** Converts `since` and `until` from strings of digits, as a query string has them, to numbers. */
export function parseTimeRange<Query extends { since?: Timestamp; until?: Timestamp }>(query: Query): Query {
  const parseTimestamp = (timestamp?: Timestamp): Timestamp | undefined =>
    /^\d+$/.test(String(timestamp)) ? Number(timestamp) : timestamp;
  return { ...query, since: parseTimestamp(query.since), until: parseTimestamp(query.until) };
}
