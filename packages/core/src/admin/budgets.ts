import { compileExpression } from "../expression/expression.ts";
import { getConstantNumber } from "../policy/amount-bounds.ts";
import { parseDuration } from "../policy/duration.ts";
import type { Policy } from "../policy/policy.ts";
import { formatKeyForDisplay, formatPolicyKey } from "../state/keys.ts";
import {
  applyWindow,
  decodeTotal,
  getUsedAmount,
  LIMIT_PREFIX,
  reconcileTotal,
  type StoredTotal,
  type Total,
} from "../state/totals.ts";
import { type Decimal, toDecimal } from "../util/decimal.ts";
import type { Admin, Budget } from "./admin.ts";
import type { AdminContext } from "./context.ts";
import { iterateEntryPages } from "./pages.ts";
import { validateBudgetQuery } from "./requests.ts";

const DEFAULT_BUDGET_COUNT = 1000;
/** A gateway truncates a larger page of totals, and reads its remainder again. */
const PAGE_SIZE = 500;

/** What the admin's policy specifies for a limit. Several tools may define it, each with its own `max`. */
interface CurrentLimit {
  window: number | undefined;
  /** In ascending order. Absent if one of them is not a constant. */
  maxima: Decimal[] | undefined;
}

interface RankedBudget {
  budget: Budget;
  usedFraction: number;
}

/** By agent, which is `undefined` for `scope: policy`, and then by name. */
type CurrentLimits = Map<string | undefined, Map<string, CurrentLimit>>;

export function createBudgetMethods({ store, transact, policy }: AdminContext): Pick<Admin, "budgets"> {
  return {
    async budgets(query = {}) {
      validateBudgetQuery(query);
      const { agent, by, limit = DEFAULT_BUDGET_COUNT } = query;
      const now = await transact((tx) => tx.now);
      const currentLimits = policy && indexLimits(policy);
      const hasKey = by === undefined ? () => true : createKeyMatcher(by);
      const fullest: RankedBudget[] = [];
      // The store orders totals by hashed key, so each page may have the fullest.
      for await (const page of iterateEntryPages<StoredTotal>(store, LIMIT_PREFIX, { pageSize: PAGE_SIZE })) {
        const minFraction = fullest[limit - 1]?.usedFraction ?? 0;
        for (const stored of page) {
          if (!appliesToAgent(stored, agent) || !hasKey(stored.by)) continue;
          const total = decodeTotal(stored);
          const budget = currentLimits
            ? toCurrentBudget(total, currentLimits.get(total.agent)?.get(total.limit), now)
            : toBudget(total, now);
          const usedFraction = Number(budget.used) / Math.max(Number(budget.max), 0);
          if (budget.used !== "0" && usedFraction >= minFraction) fullest.push({ budget, usedFraction });
        }
        fullest.sort(compareBudgets).splice(limit);
      }
      return fullest.map(({ budget }) => budget);
    },
  };
}

function appliesToAgent({ agent, sharedBy = [] }: StoredTotal, name: string | undefined): boolean {
  return name === undefined || name === agent || sharedBy.includes(name);
}

function indexLimits({ definition, variables }: Policy): CurrentLimits {
  const index: CurrentLimits = new Map();
  for (const [agent, { declared_tools, every_tool = {} }] of Object.entries(definition.agents)) {
    const limits = [every_tool, ...Object.values(declared_tools)].flatMap((tool) => tool.limits ?? []);
    for (const { name, scope, per, max } of limits) {
      const owner = scope === "policy" ? undefined : agent;
      const byName = index.get(owner) ?? new Map<string, CurrentLimit>();
      const current = byName.get(name) ?? {
        window: per === undefined ? per : parseDuration(per),
        maxima: [],
      };
      const constant = typeof max === "string" ? getConstantNumber(compileExpression(max, variables)) : max;
      current.maxima =
        typeof constant === "number" && current.maxima
          ? [...new Set(current.maxima).add(toDecimal(constant))].sort((a, b) => Number(a) - Number(b))
          : undefined;
      index.set(owner, byName.set(name, current));
    }
  }
  return index;
}

/** Matches a key that is `value`, or that is an array with `value` as one element. */
function createKeyMatcher(value: string): (key: string | undefined) => boolean {
  const forms = [value, formatKeyForDisplay(formatPolicyKey(value))];
  const isElement = (form: string, key: string | undefined): boolean =>
    key?.[0] === "[" && `,${key.slice(1, -1)},`.includes(`,${JSON.stringify(form)},`);
  return (key) => forms.some((form) => form === key || isElement(form, key));
}

function toBudget(total: Total, now: number): Budget {
  const { agent, sharedBy, limit, by, max, per } = total;
  const used = getUsedAmount(reconcileTotal(total, now), now);
  return { agent, sharedBy, limit, by, tenant: total.tenant ?? undefined, used, max, per };
}

/** Applies the policy's window and maximum, which may have changed since the total's last call. */
function toCurrentBudget(total: Total, current: CurrentLimit | undefined, now: number): Budget {
  const budget = toBudget(current ? applyWindow(total, current.window) : total, now);
  if (!current?.maxima) budget.maxFromLastCall = true;
  else if (!current.maxima.includes(total.max)) budget.max = current.maxima[0] as Decimal;
  return budget;
}

const getSortName = ({ agent = "", limit, by = "" }: Budget): string => `${agent}\0${limit}\0${by}`;

/** The largest fraction used comes first. */
function compareBudgets(a: RankedBudget, b: RankedBudget): number {
  return b.usedFraction - a.usedFraction || (getSortName(a.budget) < getSortName(b.budget) ? -1 : 1);
}
