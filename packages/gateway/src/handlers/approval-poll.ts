import { pollApprovals } from "@checkrein/core/internal/engine";
import type { Handlers, Services } from "./services.ts";

export function createApprovalPollHandlers({ store, livePolicy }: Services): Pick<Handlers, "pollApprovals"> {
  return {
    pollApprovals: ({ principal: { agents, tenants }, body }) =>
      pollApprovals(store, livePolicy.runtime.transact, {
        ...body,
        agents,
        tenants,
      }),
  };
}
