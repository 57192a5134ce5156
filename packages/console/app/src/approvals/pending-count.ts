import { useQuery } from "@tanstack/react-query";
import { queries } from "../api/queries.ts";

/** The number of pending approvals, as in `3` or `200+`. It is `undefined` until the queue has loaded. */
export function usePendingCount(): string | undefined {
  const { data } = useQuery(queries.pendingApprovals);
  return data && `${data.approvals.length}${data.next ? "+" : ""}`;
}
