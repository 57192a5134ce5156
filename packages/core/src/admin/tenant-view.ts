import { toLoggedId } from "../audit/logged-id.ts";
import { RequestError } from "../model/errors.ts";
import { createTenantMatcher, type TenantRecord } from "../state/ownership.ts";
import { SEARCH_PREFIX } from "../store/search/keys.ts";
import type { Store, Tally } from "../store/store.ts";
import type { AdminContext } from "./context.ts";

/**
 * Returns a context whose store lists only the entries, events and tallies of `tenants`, so that every query
 * that is built on it is filtered before it is sorted, counted or limited. Its transactions are not filtered.
 */
export function selectTenants(context: AdminContext, tenants: readonly string[]): AdminContext {
  const { store } = context;
  const isVisible = createTenantMatcher(tenants);
  const loggedIds = [...new Set(tenants.map(toLoggedId))];
  const selectIds = (tenant: string | undefined): string[] => loggedIds.filter((id) => id === (tenant ?? id));

  // The results are checked too, since a custom store may not implement the filters.
  const view: Store = {
    async list<Value>(prefix: string, { after, limit }: { after?: string; limit: number }) {
      // The search index yields only cursors, whose events are then read through this view.
      if (prefix.startsWith(SEARCH_PREFIX)) return store.list<Value>(prefix, { after, limit });
      const entries: [string, Value][] = [];
      while (entries.length < limit) {
        const page = await store.list<Value>(prefix, { after, limit });
        entries.push(...page.filter(([, value]) => isVisible(value as TenantRecord)));
        if (page.length < limit) break;
        after = page.at(-1)?.[0];
      }
      return entries.slice(0, limit);
    },
    async events(query) {
      const ids = selectIds(query.tenant);
      const filter = ids.length === 1 ? { tenant: ids[0] } : { tenants: ids };
      return (await store.events({ ...query, ...filter, isTextOnly: false })).filter(isVisible);
    },
    async tally(query) {
      const tallies: Tally[][] = [];
      for (const tenant of selectIds(query.tenant)) tallies.push(await store.tally({ ...query, tenant }));
      return tallies.flat().filter(isVisible);
    },
    searchIndexer: store.searchIndexer,
    transact: (decide, now) => store.transact(decide, now),
    anchors: rejectSharedOperation,
    prune: rejectSharedOperation,
    close: rejectSharedOperation,
  };
  return { ...context, store: view };
}

export async function rejectSharedOperation(): Promise<never> {
  throw new RequestError(
    "forbidden",
    "This operation covers every tenant, and your access is limited to some.",
  );
}
