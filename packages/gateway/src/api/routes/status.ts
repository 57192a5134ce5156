// The routes that describe the gateway and its policy.
import * as z from "zod";
import * as records from "../records.ts";
import { optionalName } from "./fields.ts";
import { defineGet, READERS, type Route } from "./route.ts";

export const statusRoutes = {
  health: defineGet("/health", "Check that the gateway can reach its store", {
    access: "public",
    response: z.object({ status: z.literal("ok"), policy: z.enum(["current", "stale"]) }),
  }),
  metrics: defineGet("/metrics", "Get Prometheus metrics", { access: READERS, response: ["text/plain"] }),
  openapi: defineGet("/v1/openapi.json", "Get this document", {
    access: "public",
    response: z.looseObject({}),
  }),

  agents: defineGet("/v1/agents", "List the policy's agents, with their tools, keys and kill switches", {
    access: READERS,
    response: z.object({ agents: z.array(records.agentInfo) }),
  }),
  policy: defineGet("/v1/policy", "Get the active policy", {
    access: READERS,
    query: z.strictObject({
      path: optionalName.describe("A `place.path`. The response has its `line`, if it is in `text`."),
    }),
    response: records.policyInfo.extend({ line: z.int().optional() }),
  }),
  storedPolicy: defineGet("/v1/policies/:id", "Get the active or an earlier policy by its digest", {
    access: READERS,
    query: z.strictObject({ path: optionalName.describe("A `place.path`, to find in the text.") }),
    response: records.storedPolicy,
  }),
} satisfies Record<string, Route>;
