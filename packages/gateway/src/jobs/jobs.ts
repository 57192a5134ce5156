// The work whose cost depends on a caller's data. The same code runs on the main thread and in a worker.
import type { Admin, Approval } from "@checkrein/core";
import { persistKilledApprovals, readRedactedSummary } from "@checkrein/core/internal/engine";
import { routes } from "../api/routes.ts";
import { createCheckHandlers } from "../handlers/checks.ts";
import { createOperationHandlers } from "../handlers/operations.ts";
import type { JobHandlers, JobServices } from "../handlers/services.ts";
import { parseRequest, type RawRequest } from "../http/request.ts";

export type JobRouteName = keyof ReturnType<typeof createJobHandlers>;

/** Each input and result can be sent to a worker. */
export interface Jobs {
  /** Returns the response's JSON. */
  handleRequest(request: RawRequest<JobRouteName>): Promise<string | Uint8Array>;
  persistKilledApprovals(input: { by: string; tenants: string[] | undefined }): Promise<void>;
  prune: Admin["prune"];
  /** A notification outlives its approval, so the tool's `redact` rules apply to it, as they do to the log. */
  readNotification(approval: Pick<Approval, "id" | "agent" | "tool">): Promise<Approval | undefined>;
}

export type JobInput<Name extends keyof Jobs> = Parameters<Jobs[Name]>[0];
export type JobResult<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

function createJobHandlers(
  services: JobServices,
): ReturnType<typeof createCheckHandlers> & ReturnType<typeof createOperationHandlers> {
  return { ...createCheckHandlers(services), ...createOperationHandlers(services) };
}

export function createJobs(services: JobServices): Jobs {
  const { runtime, checkResponseSize } = services;
  const handlers = createJobHandlers(services);
  return {
    async handleRequest(request) {
      const handle = handlers[request.name] as JobHandlers[JobRouteName];
      const response = await handle(parseRequest(request, runtime) as never);
      if (routes[request.name].method === "GET") checkResponseSize?.(response);
      return JSON.stringify(response);
    },
    persistKilledApprovals: ({ by, tenants }) => persistKilledApprovals(runtime.getAdminContext(tenants), by),
    prune: (request) => runtime.getAdmin().prune(request),
    async readNotification({ id, agent, tool }) {
      const { redactions } = runtime.policy.getPlan(agent, tool);
      return runtime.transact((tx) => readRedactedSummary(tx, id, redactions));
    },
  };
}

export function runJob<Name extends keyof Jobs>(
  jobs: Jobs,
  name: Name,
  input: JobInput<Name>,
): Promise<JobResult<Name>> {
  return jobs[name](input as never) as Promise<JobResult<Name>>;
}
