import { printList } from "../operations/list-output.ts";
import { createPolicyOption, loadOptionalPolicy } from "../operations/optional-policy.ts";
import { agentFilter, parseInteger, tenantFilter } from "../operations/options.ts";
import { formatDuration } from "../operations/time.ts";
import { defineCommand } from "../runtime/command.ts";
import { formatCount, printNote } from "../runtime/output.ts";
import { readTarget, targetOptions, withAdmin } from "../runtime/target.ts";

export default defineCommand({
  description: "List the totals that limits have counted, fullest first.",
  options: {
    agent: agentFilter,
    tenant: tenantFilter,
    for: { value: "KEY", help: "only the totals of this user, or other value of a limit's `by`" },
    policy: createPolicyOption("with a store: the policy, for the current maximums"),
    limit: { value: "N", parse: parseInteger, default: "1000", help: "only the N fullest" },
    ...targetOptions,
  },
  examples: ["checkrein budgets --agent support-assistant", "checkrein budgets --for customer-17"],
  async run({ agent, tenant, for: by, limit, policy: policyFile, json, ...target }) {
    const hasStore = readTarget(target).store !== undefined;
    const policy = hasStore
      ? await loadOptionalPolicy(policyFile, "the maximums may be out of date")
      : undefined;
    const budgets = await withAdmin(target, { access: "read", policy }, (admin) =>
      admin.budgets({ agent, tenant, by, limit }),
    );
    printList(budgets, {
      json,
      target,
      emptyMessage: "No budget is in use",
      optionalColumns: ["TENANT"],
      columns: {
        AGENT: (budget) => budget.agent ?? budget.sharedBy?.join(", "),
        LIMIT: (budget) => budget.limit,
        TENANT: (budget) => budget.tenant,
        FOR: (budget) => budget.by,
        USED: (budget) => budget.used,
        MAX: (budget) => (budget.maxFromLastCall ? `${budget.max} at the last call` : budget.max),
        PER: (budget) => (budget.per === undefined ? "ever" : formatDuration(budget.per)),
      },
    });
    if (hasStore && !policy && !json && budgets.length > 0)
      printNote("Each maximum is that of the total's last call. For the current ones, specify --policy.");
    if (budgets.length === limit)
      printNote(`Stopped at ${formatCount(limit, "total")}. For more, raise --limit.`);
  },
});
