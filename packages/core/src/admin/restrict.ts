// The one place where an operator's access is limited to some tenants.

import { toLoggedId } from "../audit/logged-id.ts";
import { RequestError } from "../model/errors.ts";
import { omitConditions } from "../policy/disclosure.ts";
import { readApprovalSummary } from "../state/approvals/record.ts";
import { IN_FLIGHT_PREFIX, type InFlightCall } from "../state/in-flight-calls.ts";
import { createTenantMatcher, type TenantRecord } from "../state/ownership.ts";
import type { WorkflowRecord } from "../state/workflows.ts";
import type { Transaction } from "../store/store.ts";
import type { Admin, WorkflowKey } from "./admin.ts";
import type { AdminContext } from "./context.ts";
import { parseWorkflowKey } from "./requests.ts";
import { rejectSharedOperation, selectTenants } from "./tenant-view.ts";

/**
 * Returns an admin to which only the records of `tenants` exist. Each method is listed, with no spread, so that a
 * new one does not compile until its restriction is chosen.
 */
export function restrictAdmin(
  context: AdminContext,
  tenants: readonly string[],
  createMethods: (context: AdminContext) => Admin,
): Admin {
  const admin = createMethods({ ...selectTenants(context, tenants), isRestricted: true });
  const isVisible = createTenantMatcher(tenants);
  // As a filter, it also narrows a lookup in the search index.
  const soleTenant = tenants.length === 1 ? tenants[0] : undefined;

  /** Another tenant's record and an absent one get the same error. */
  async function requireRecord(
    description: string,
    readRecord: (tx: Transaction) => TenantRecord | undefined,
  ): Promise<void> {
    if (!isVisible(await context.transact(readRecord)))
      throw new RequestError("not_found", `There is no ${description}.`);
  }

  function restrictToApproval<Rest extends unknown[], Result>(
    method: (id: string, ...rest: Rest) => Promise<Result>,
  ): typeof method {
    return async (id, ...rest) => {
      await requireRecord(`approval ${id}`, (tx) => readApprovalSummary(tx, id));
      return method(id, ...rest);
    };
  }

  function restrictToWorkflowKey<Rest extends unknown[], Result>(
    method: (workflow: string, key: WorkflowKey, ...rest: Rest) => Promise<Result>,
  ): typeof method {
    return async (workflow, key, ...rest) => {
      const entry = parseWorkflowKey(workflow, key);
      await requireRecord(`state of ${workflow} with that key`, (tx) => tx.get<WorkflowRecord>(entry));
      return method(workflow, key, ...rest);
    };
  }

  function restrictToKillScope(method: Admin["kill"]): Admin["kill"] {
    return async (request) => {
      const { tenant } = request;
      if (typeof tenant === "string" && isVisible({ tenant: toLoggedId(tenant) })) return method(request);
      throw new RequestError("forbidden", `\`tenant\` must be one of your tenants: ${tenants.join(", ")}.`);
    };
  }

  return {
    // These read only through the store's view.
    events: async (query = {}) =>
      (await admin.events({ ...query, tenant: query.tenant ?? soleTenant })).map(omitConditions),
    stats: admin.stats,
    killSwitches: admin.killSwitches,
    unsettled: admin.unsettled,
    budgets: admin.budgets,

    verify: rejectSharedOperation,
    prune: rejectSharedOperation,
    policy: rejectSharedOperation,

    async approvals(query = {}) {
      const { after, order } = query;
      if (typeof after === "string" && order !== "id")
        await requireRecord(`approval ${after}`, (tx) => readApprovalSummary(tx, after));
      return admin.approvals(query);
    },
    async approval(id) {
      const approval = await admin.approval(id);
      return isVisible(approval) ? approval : undefined;
    },
    approve: restrictToApproval(admin.approve),
    reject: restrictToApproval(admin.reject),
    retract: restrictToApproval(admin.retract),
    eligibility: restrictToApproval(admin.eligibility),
    kill: restrictToKillScope(admin.kill),
    resume: restrictToKillScope(admin.resume),
    async settle(id, request) {
      await requireRecord(`unsettled call ${id}`, (tx) => tx.get<InFlightCall>(IN_FLIGHT_PREFIX + id));
      return admin.settle(id, request);
    },
    workflow: restrictToWorkflowKey(admin.workflow),
    setWorkflow: restrictToWorkflowKey(admin.setWorkflow),
  };
}
