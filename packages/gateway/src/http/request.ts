import type { AuthenticatedPrincipal } from "../access/principal.ts";
import { pathId } from "../api/routes/fields.ts";
import { type Route, type RouteName, routes } from "../api/routes.ts";
import type { ParsedRequest } from "../handlers/services.ts";
import type { Runtime } from "../jobs/runtime.ts";
import { dropNulls, parseJson, validate } from "./input.ts";
import { requireBodyTenant } from "./tenant-scope.ts";

/** A request that has passed its route's access check. It can be sent to a worker. */
export interface RawRequest<Name extends RouteName = RouteName> {
  name: Name;
  /** `null` on a public route. */
  principal: AuthenticatedPrincipal | null;
  id?: string;
  query?: unknown;
  body: Uint8Array;
}

/** Validates `request` against its route, and the body's tenant against the principal's. */
export function parseRequest(request: RawRequest, runtime: Runtime): ParsedRequest<RouteName> {
  const { name, principal, id } = request;
  const route: Route = routes[name];
  const parsed = {
    principal: principal as AuthenticatedPrincipal,
    admin: runtime.getAdmin(principal?.tenants),
    id: id === undefined ? "" : validate(pathId, id),
    query: route.query && validate(route.query, request.query),
    body: route.body && validate(route.body, normalizeBody(name, parseJson(request.body))),
  };
  if (principal) requireBodyTenant(route, principal, parsed.body);
  return parsed;
}

/** A `null` kill switch scope is more likely an error than a request to stop or resume all calls. */
function normalizeBody(name: RouteName, body: Record<string, unknown>): Record<string, unknown> {
  return name === "kill" || name === "resume" ? body : dropNulls(body);
}
