import type { Principal } from "@checkrein/gateway/api";
import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { queries } from "./queries.ts";
import { ApiError } from "./request.ts";

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: handleUnauthenticated }),
  // Also after an error, whose usual cause is stale data on the page.
  mutationCache: new MutationCache({ onSettled: () => void queryClient.invalidateQueries() }),
  defaultOptions: {
    queries: {
      networkMode: "always",
      retry: false,
      refetchInterval: 5000,
      // The library's structural sharing assigns keys, which would drop an argument named `__proto__`.
      structuralSharing: (previous, next) =>
        JSON.stringify(previous) === JSON.stringify(next) ? previous : next,
    },
    // An answer submitted offline must fail, instead of being sent when the network returns.
    mutations: { networkMode: "always", gcTime: 0 },
  },
});

/** Also removes the previous principal's cached queries. */
export function setSession(principal: Principal | undefined): void {
  const { queryKey } = queries.session;
  queryClient.setQueryData(queryKey, (session) => ({ ...session, who: principal }));
  queryClient.removeQueries({ predicate: (query) => query.queryKey[0] !== queryKey[0] });
}

function handleUnauthenticated(error: Error): void {
  if (error instanceof ApiError && error.code === "unauthenticated") setSession(undefined);
}
