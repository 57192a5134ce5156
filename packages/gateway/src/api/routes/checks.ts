// The routes that agents call.
import * as z from "zod";
import {
  approvalPollBody,
  approvalPollResponse,
  approvedCallsBody,
  approvedCallsResponse,
  cancelApprovalBody,
  cancelApprovalsBody,
  observeBody,
  postCheckBody,
  preCheckBody,
  preCheckResponse,
  resultCheckResponse,
} from "../checks.ts";
import * as records from "../records.ts";
import { AGENTS, defineGet, definePost, type Route } from "./route.ts";

export const checkRoutes = {
  preCheck: definePost("/v1/pre-check", "Decide whether a call may run", {
    access: AGENTS,
    tenantScope: "body",
    body: preCheckBody,
    maxBodyMebibytes: 12,
    response: preCheckResponse,
  }),
  postCheck: definePost("/v1/post-check", "Check and record an allowed call's result", {
    access: AGENTS,
    tenantScope: "body",
    body: postCheckBody,
    maxBodyMebibytes: 48,
    response: resultCheckResponse,
  }),
  preChecks: definePost("/v1/pre-checks", "Send several pre-checks, one on each line", {
    access: AGENTS,
    tenantScope: "body",
    body: preCheckBody,
    batchOf: "preCheck",
    response: ["application/jsonl"],
  }),
  postChecks: definePost("/v1/post-checks", "Send several post-checks, one on each line", {
    access: AGENTS,
    tenantScope: "body",
    body: postCheckBody,
    batchOf: "postCheck",
    response: ["application/jsonl"],
  }),
  observe: definePost("/v1/observe", "Evaluate a call that has already run", {
    access: AGENTS,
    tenantScope: "body",
    body: observeBody,
    maxBodyMebibytes: 48,
    response: resultCheckResponse,
  }),
  cancelApprovals: definePost(
    "/v1/cancel-approvals",
    "Void a conversation's open approvals that belong to the key's agents",
    {
      access: AGENTS,
      tenantScope: "body",
      body: cancelApprovalsBody,
      response: z.object({ ids: z.array(z.string()) }),
    },
  ),
  cancelApproval: definePost("/v1/approvals/:id/cancel", "Void one open approval of the key's agents", {
    access: AGENTS,
    tenantScope: "handler",
    body: cancelApprovalBody,
    response: records.approval,
  }),
  pollApprovals: definePost("/v1/poll-approvals", "Find which of many approvals are still pending", {
    access: AGENTS,
    tenantScope: "handler",
    body: approvalPollBody,
    response: approvalPollResponse,
  }),
  approvedCalls: definePost(
    "/v1/approved-calls",
    "List the deferred calls that are approved and have not started",
    {
      access: AGENTS,
      tenantScope: "handler",
      body: approvedCallsBody,
      response: approvedCallsResponse,
    },
  ),
  setup: defineGet("/v1/setup", "Get the policy of the key's agents, without grants", {
    access: AGENTS,
    tenantScope: "handler",
    response: z.object({ agents: z.array(z.string()), policy: z.looseObject({}) }),
  }),
} satisfies Record<string, Route>;
