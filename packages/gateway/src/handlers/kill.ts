import { APPROVAL_PREFIX, WAITING_PREFIX } from "@checkrein/core/internal/engine";
import { InlineLimitError } from "../jobs/inline-store.ts";
import { createAttribution } from "./attribution.ts";
import type { Handlers, Services } from "./services.ts";

/** Not a job: the switch must never wait for a worker, and must not be set a second time by one. */
export function createKillHandler({ jobs }: Services): Handlers["kill"] {
  return async ({ principal, body: { note, reportedBy, ...scope } }) => {
    const { id, tenants } = principal;
    const attribution = createAttribution(principal, { note, reportedBy });
    try {
      await jobs.inlineRuntime.getAdmin(tenants).kill({ ...scope, ...attribution });
    } catch (error) {
      if (!isLargeApprovalRead(error)) throw error;
      await jobs.run("persistKilledApprovals", { by: attribution.by, tenants }, { caller: id, bytes: 0 });
    }
    return {};
  };
}

/** A kill reads approvals only after it has committed its switch. */
function isLargeApprovalRead(error: unknown): boolean {
  return (
    error instanceof InlineLimitError &&
    [APPROVAL_PREFIX, WAITING_PREFIX].some((prefix) => error.key.startsWith(prefix))
  );
}
