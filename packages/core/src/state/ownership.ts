// Which tenant a stored record belongs to. A total or a workflow state has one only by its use, since a
// policy's expression gives its key.
import { toLoggedId } from "../audit/logged-id.ts";
import type { Clause } from "../policy/rules/rule-kind.ts";

/** A tenant's logged id, or `null` once the entry has been used both by that tenant and by another caller. */
export type Owner = string | null | undefined;

/** Returns the logged id of `tenant` if the expression of `key` reads it. */
export function findKeyTenant(key: Clause | undefined, tenant: string | undefined): string | undefined {
  return tenant !== undefined && key?.expression.variables.has("tenant") ? toLoggedId(tenant) : undefined;
}

export function resolveOwner(storedOwner: Owner, keyTenant: string | undefined): Owner {
  return storedOwner === undefined || storedOwner === keyTenant ? keyTenant : null;
}

export interface TenantRecord {
  tenant?: Owner;
}

type TenantMatcher = (record: TenantRecord | undefined) => boolean;

/** Matches the records of `tenants`, and none without a tenant. If `tenants` is absent, it matches all. */
export function createTenantMatcher(tenants: readonly string[] | undefined): TenantMatcher {
  if (tenants === undefined) return () => true;
  const loggedIds = new Set(tenants.map(toLoggedId));
  return (record) => typeof record?.tenant === "string" && loggedIds.has(record.tenant);
}
