// The routes that read, verify and prune the audit log.
import * as z from "zod";
import * as records from "../records.ts";
import { attributionBody, createLimitSchema, optionalBoolean, optionalName } from "./fields.ts";
import { ADMINS, defineGet, definePost, READERS, type Route } from "./route.ts";

const timestamp = z.union([z.number(), z.string().min(1)]).describe("ISO 8601, or milliseconds since 1970.");
const timeRange = { since: timestamp.optional(), until: timestamp.optional() };

const eventFilter = z.strictObject({
  agent: optionalName,
  verdict: records.verdict.optional(),
  tool: optionalName,
  tenant: optionalName,
  user: optionalName,
  conversation: optionalName,
  call: optionalName,
  type: records.eventType.optional(),
  rule: records.rule.optional(),
  search: optionalName.describe("Words that must each occur in the arguments' values or the user's request."),
  ruleName: optionalName.describe("The `name` of the rule that decided."),
  warning: optionalName.describe(
    "A rule in `warn` mode that would have blocked: its name, or else its kind.",
  ),
  statistic: records.statistic
    .optional()
    .describe("Selects the events that this number of the statistics counts."),
  ...timeRange,
  after: optionalName.describe("An event's `cursor`; exclusive."),
  before: optionalName,
});

export const eventRoutes = {
  events: defineGet("/v1/events", "Read a page of events, oldest first", {
    access: READERS,
    tenantScope: "admin",
    query: eventFilter.extend({
      limit: createLimitSchema(1000).describe("Default: 100."),
      cursor: optionalName.describe("Selects the one event that has this `cursor`."),
      newest: optionalBoolean.describe("Returns the last matches instead of the first."),
    }),
    response: z.object({ events: z.array(records.event) }),
  }),
  exportEvents: defineGet("/v1/events/export", "Download every matching event", {
    access: READERS,
    tenantScope: "admin",
    query: eventFilter.extend({ format: z.enum(["jsonl", "csv"]).optional() }),
    response: ["application/jsonl", "text/csv"],
  }),
  stats: defineGet("/v1/stats", "Count calls, blocked calls and withheld results", {
    access: READERS,
    tenantScope: "admin",
    query: z.strictObject({ ...timeRange, agent: optionalName, tenant: optionalName }),
    response: records.stats,
  }),
  verify: definePost("/v1/verify", "Verify the whole log", {
    access: READERS,
    body: z.strictObject({ checkpoint: records.checkpoint.optional() }),
    maxBodyMebibytes: 12,
    response: records.verification,
  }),
  lastVerification: defineGet("/v1/verify", "Get the latest verification without a checkpoint", {
    access: READERS,
    response: z.object({
      running: z.boolean(),
      last: z.object({ time: records.time, verification: records.verification }).optional(),
    }),
  }),
  prune: definePost("/v1/prune", "Remove old events and expired state", {
    access: ADMINS,
    body: attributionBody.extend({ before: timestamp }),
    response: z.object({ events: z.int(), entries: z.int() }),
  }),
} satisfies Record<string, Route>;
