import { createTransactor, type StoreOptions } from "../engine/transactor.ts";
import { isNonBlank } from "../model/call.ts";
import { SetupError } from "../model/errors.ts";
import { requireKnownOptions } from "../model/known-keys.ts";
import type { Policy } from "../policy/policy.ts";
import type { Admin } from "./admin.ts";
import { createApprovalMethods } from "./approvals.ts";
import { createBudgetMethods } from "./budgets.ts";
import type { AdminContext } from "./context.ts";
import { createKillSwitchMethods } from "./kill-switches.ts";
import { createLogMethods } from "./log.ts";
import { createPolicyMethods } from "./policies.ts";
import { parseName } from "./requests.ts";
import { restrictAdmin } from "./restrict.ts";
import { createSettlementMethods } from "./settlement.ts";
import { selectTenants } from "./tenant-view.ts";
import { createWorkflowMethods } from "./workflows.ts";

export interface AdminOptions extends StoreOptions {
  /** Lets the admin report initial states and current maximums, and check the names of states, agents and tools. */
  policy?: Policy;
  /** Limits the admin to these tenants. To it, the records of other tenants and of none do not exist. */
  tenants?: readonly string[];
}

export function createAdmin(options: AdminOptions): Admin {
  if (typeof options?.store?.transact !== "function") {
    throw new SetupError("createAdmin requires `store`: pass the store that the guard uses.");
  }
  requireKnownOptions("createAdmin", options, ["store", "policy", "tenants", "onEvent", "now"]);
  const context = { store: options.store, policy: options.policy, transact: createTransactor(options) };
  if (!("tenants" in options)) return createFilteredMethods(context);
  // An application's failed lookup of a user's tenants must not give that user every tenant.
  const { tenants } = options;
  if (!Array.isArray(tenants) || !tenants.every(isNonBlank))
    throw new SetupError(
      "`tenants` must be an array of non-blank strings. For all tenants, omit the option.",
    );
  return restrictAdmin(context, [...tenants], createFilteredMethods);
}

/** Adds the `tenant` filter to the queries that do not pass it to the store. */
function createFilteredMethods(context: AdminContext): Admin {
  const admin = createMethods(context);
  const selectAdmin = (tenant: string | undefined): Admin =>
    tenant === undefined ? admin : createMethods(selectTenants(context, [parseName(tenant, "tenant")]));
  return {
    ...admin,
    stats: async ({ tenant, ...query } = {}) => selectAdmin(tenant).stats(query),
    approvals: async ({ tenant, ...query } = {}) => selectAdmin(tenant).approvals(query),
    unsettled: async ({ tenant, ...query } = {}) => selectAdmin(tenant).unsettled(query),
    budgets: async ({ tenant, ...query } = {}) => selectAdmin(tenant).budgets(query),
  };
}

function createMethods(context: AdminContext): Admin {
  return {
    ...createLogMethods(context),
    ...createApprovalMethods(context),
    ...createKillSwitchMethods(context),
    ...createSettlementMethods(context),
    ...createBudgetMethods(context),
    ...createPolicyMethods(context),
    ...createWorkflowMethods(context),
  };
}
