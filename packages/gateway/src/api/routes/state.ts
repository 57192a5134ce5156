// The routes of kill switches, unsettled calls, budgets and workflows.
import * as z from "zod";
import * as records from "../records.ts";
import { attributionBody, createLimitSchema, emptyResponse, optionalName } from "./fields.ts";
import { ADMINS, defineGet, definePost, READERS, REVIEWERS, type Route } from "./route.ts";

const killScope = attributionBody.extend({
  tenant: optionalName,
  agent: optionalName,
  user: optionalName,
  tool: optionalName,
});
const keyPart = z.union([z.string(), z.int()]);

export const stateRoutes = {
  killSwitches: defineGet("/v1/kill-switches", "List the kill switches that are on", {
    access: READERS,
    tenantScope: "admin",
    response: z.object({ killSwitches: z.array(records.killSwitch) }),
  }),
  kill: definePost("/v1/kill", "Stop an agent, a user, a tool or all calls, optionally in one tenant", {
    access: REVIEWERS,
    tenantScope: "admin",
    body: killScope,
    response: emptyResponse,
  }),
  resume: definePost("/v1/resume", "Lift a kill switch", {
    access: ADMINS,
    tenantScope: "admin",
    body: killScope,
    response: emptyResponse,
  }),

  unsettled: defineGet("/v1/unsettled", "Read a page of unsettled calls, ordered by id", {
    access: READERS,
    tenantScope: "admin",
    query: z.strictObject({
      tenant: optionalName,
      after: optionalName.describe("A call's `id`; exclusive."),
      limit: createLimitSchema(1000).describe("Default: 100."),
    }),
    response: z.object({ calls: z.array(records.unsettledCall) }),
  }),
  settle: definePost("/v1/unsettled/:id/settle", "Settle a call as done or not done", {
    access: ADMINS,
    tenantScope: "admin",
    body: attributionBody.extend({ done: z.boolean() }),
    response: emptyResponse,
  }),
  budgets: defineGet("/v1/budgets", "List the budgets in use, fullest first", {
    access: READERS,
    tenantScope: "admin",
    query: z.strictObject({
      agent: optionalName,
      tenant: optionalName,
      by: optionalName.describe("The value of a limit's `by`, or one element of it."),
      limit: createLimitSchema(100_000),
    }),
    response: z.object({ budgets: z.array(records.budget) }),
  }),
  workflow: definePost("/v1/workflows/:id/read", "Read a workflow key's state and history", {
    access: READERS,
    tenantScope: "admin",
    body: z.strictObject({
      key: z.union([keyPart, z.array(keyPart)]),
      after: z.int().min(0).optional().describe("The previous page's `next`."),
      limit: z.int().min(0).max(1000).optional().describe("1,000 if absent."),
    }),
    response: records.workflowState,
  }),
  setWorkflow: definePost("/v1/workflows/:id/set", "Set a workflow key's state", {
    access: ADMINS,
    tenantScope: "admin",
    body: attributionBody.extend({ key: z.union([keyPart, z.array(keyPart)]), state: z.string() }),
    response: emptyResponse,
  }),
} satisfies Record<string, Route>;
