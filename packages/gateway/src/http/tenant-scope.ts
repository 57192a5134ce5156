// Enforces a principal's `tenants` on every route, according to the route's `tenantScope`.
import type { Principal } from "../api/records.ts";
import type { Route } from "../api/routes.ts";
import { HttpError } from "./errors.ts";

/** A route that declares no `tenantScope` is denied to a principal that has `tenants`. */
export function requireScopedRoute({ method, path, tenantScope }: Route, { tenants }: Principal): void {
  if (tenants === undefined || tenantScope !== undefined) return;
  throw new HttpError(
    "forbidden",
    `${method} ${path} is not available to a key or session that lists tenants.`,
  );
}

export function requireBodyTenant({ tenantScope }: Route, { tenants }: Principal, body: unknown): void {
  if (tenants === undefined || tenantScope !== "body") return;
  const { tenant } = body as { tenant?: string | number };
  if (tenant !== undefined && tenants.includes(String(tenant))) return;
  throw new HttpError("forbidden", `This key requires \`tenant\` to be one of: ${tenants.join(", ")}.`);
}

/** True if `key` has no access beyond the tenants of `principal`. */
export function isWithinTenants({ tenants }: Principal, key: Pick<Principal, "tenants">): boolean {
  return tenants === undefined || (key.tenants?.every((tenant) => tenants.includes(tenant)) ?? false);
}
