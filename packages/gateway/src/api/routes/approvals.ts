// The routes that read and answer approvals.
import * as z from "zod";
import * as records from "../records.ts";
import { attributionBody, createLimitSchema, optionalBoolean, optionalName } from "./fields.ts";
import { defineGet, definePost, READERS, REVIEWERS, type Route } from "./route.ts";

export const approvalRoutes = {
  approvals: defineGet(
    "/v1/approvals",
    "List a page of approvals, truncated, oldest first; by default only pending ones",
    {
      access: READERS,
      tenantScope: "admin",
      query: z.strictObject({
        status: z.enum([...records.approvalStatus.options, "all"]).optional(),
        agent: optionalName,
        tenant: optionalName,
        order: z.enum(["age", "id"]).optional().describe("`id` is faster for reading every page."),
        after: optionalName.describe("The previous page's `next`."),
        limit: createLimitSchema(100_000).describe("1,000 if absent."),
      }),
      response: z.object({
        approvals: z.array(records.approval),
        next: z.string().optional().describe("Absent on the last page."),
      }),
    },
  ),
  approval: defineGet(
    "/v1/approvals/:id",
    "Get an approval; an agent key can read only those of its agents",
    {
      access: records.KEY_KINDS,
      tenantScope: "handler",
      query: z.strictObject({
        abridged: optionalBoolean.describe("Truncates long `args` and `input`, for polling."),
      }),
      response: records.approval,
    },
  ),
  approve: definePost(
    "/v1/approvals/:id/approve",
    "Approve a pending call, optionally with edited arguments",
    {
      access: REVIEWERS,
      tenantScope: "admin",
      body: attributionBody.extend({
        args: records.jsonObject
          .optional()
          .describe("The complete edited arguments. If the policy would block them, the status is 400."),
        skipEditCheck: z
          .boolean()
          .optional()
          .describe("Leaves the evaluation of `args` to the call's release."),
        revision: z
          .int()
          .min(0)
          .optional()
          .describe("The revision that the reviewer read. If a later one exists, the status is 409."),
      }),
      maxBodyMebibytes: 5,
      response: records.approval,
    },
  ),
  reject: definePost("/v1/approvals/:id/reject", "Reject a pending call", {
    access: REVIEWERS,
    tenantScope: "admin",
    body: attributionBody,
    response: records.approval,
  }),
  retract: definePost(
    "/v1/approvals/:id/retract",
    "Retract your approval of a call that is not yet released",
    {
      access: REVIEWERS,
      tenantScope: "admin",
      body: attributionBody,
      response: records.approval,
    },
  ),
  eligibility: defineGet("/v1/approvals/:id/eligibility", "Get what you can do with an approval now", {
    access: REVIEWERS,
    tenantScope: "admin",
    response: z.object({
      canApprove: z.boolean().describe("Your approval would bring the call closer to release."),
      reason: z.string().optional().describe("Why it would not."),
      canRetract: z.boolean(),
    }),
  }),
} satisfies Record<string, Route>;
