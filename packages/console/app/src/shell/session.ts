import type { Principal } from "@checkrein/gateway/api";
import { type UseQueryOptions, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { createContext, use } from "react";

export const Session = createContext<Principal | undefined>(undefined);

/** The flags only hide controls. The gateway authorizes every request. */
export function useSession(): Principal & { isReviewer: boolean; isAdmin: boolean } {
  const principal = use(Session) as Principal;
  const isAdmin = principal.kind === "admin";
  return { ...principal, isAdmin, isReviewer: isAdmin || principal.kind === "reviewer" };
}

/** For a route that is denied to a session with tenants. In such a session, it sends nothing and has no data. */
export function useUnrestrictedQuery<Result>(options: UseQueryOptions<Result>): UseQueryResult<Result> {
  return useQuery({ ...options, enabled: useSession().tenants === undefined && options.enabled });
}
