// Schemas of gateway responses. Every field that a decision depends on is validated; a newer gateway may add more.
import type { Approval, Json, JsonObject, PolicyDefinition, Rule } from "@checkrein/core";
import {
  type ApprovedCall,
  type AuthorizeResponse,
  isRecord,
  type ResultResponse,
} from "@checkrein/core/internal/engine";
import * as z from "zod";

/** Validates `fields` and passes an object's other properties through. */
export function createPartialSchema<Shape>(fields: { [Field in keyof Shape]?: z.ZodType }): z.ZodType<Shape> {
  return z.looseObject(fields as z.ZodRawShape) as z.ZodType<unknown> as z.ZodType<Shape>;
}

const json = z.custom<Json>().optional();
const object = z.custom<JsonObject>(isRecord);
const optionalString = z.string().optional();
const rule = z.string().min(1) as z.ZodType<Rule>;

export const approval = createPartialSchema<Approval>({
  id: z.string(),
  status: z.enum(["pending", "approved", "rejected", "expired", "voided", "used"]),
  args: object,
  revision: z.int(),
  answers: z.array(z.looseObject({})),
});

export const approvalPage = z.object({ approvals: z.array(approval), next: optionalString });

const resultResponse: z.ZodType<ResultResponse> = z.discriminatedUnion("verdict", [
  z.object({
    verdict: z.literal("allow"),
    ending: z.enum(["succeeded", "failed", "unknown", "paused"]),
    result: json,
    error: optionalString,
    extra: json,
    guidance: optionalString,
  }),
  z.object({ verdict: z.literal("withhold"), rule, reason: z.string(), guidance: optionalString }),
]);

const edit = z.object({ args: object, revision: z.int() });

const authorizeResponse: z.ZodType<AuthorizeResponse> = z
  .discriminatedUnion("verdict", [
    z.object({
      verdict: z.literal("allow"),
      id: z.string(),
      args: object.optional(),
      idempotencyKey: z.string(),
      rule: rule.optional(),
      reason: optionalString,
      withholds: z.boolean(),
      redacts: z.boolean(),
      off: z.literal(true).optional(),
    }),
    z.object({
      verdict: z.literal("block"),
      rule,
      reason: z.string(),
      endsTurn: z.literal(true).optional(),
      replay: resultResponse.optional(),
    }),
    z
      .object({ verdict: z.literal("ask"), approval, timeLeftMs: z.number(), edit })
      .partial({ approval: true, timeLeftMs: true, edit: true })
      .refine((response) => response.edit ?? (response.approval && response.timeLeftMs !== undefined)),
    z.object({ verdict: z.enum(["grade", "unheld", "running"]) }),
  ])
  .transform((response) => {
    if (response.verdict === "allow" && response.rule) {
      const { rule, reason = "", ...fields } = response;
      return { ...fields, warning: { rule, reason } };
    }
    if (response.verdict === "block" && response.replay)
      return { verdict: "replay", response: response.replay };
    if (response.verdict === "ask" && response.edit) return { verdict: "edited", ...response.edit };
    return response as AuthorizeResponse;
  });

const resolveResponse = z.object({
  verdict: z.literal("resolve"),
  paths: z.array(z.string()),
  needsUserMessages: z.literal(true).optional(),
});

export const preCheckResponse = authorizeResponse.or(resolveResponse);
export const resultCheckResponse = resultResponse.or(resolveResponse);

export const cancelledApprovals = z.object({ ids: z.array(z.string()) });

export const approvalPoll = z.object({
  pending: z.array(z.object({ id: z.string(), revision: z.int() })),
  changes: z.object({ ids: z.array(z.string()), cursor: optionalString, hasMore: z.boolean() }).optional(),
});

export const approvedCalls = z.object({
  calls: z.array(
    createPartialSchema<ApprovedCall>({
      id: z.string(),
      call: z.looseObject({ tool: z.string(), args: object }),
      hooks: z.array(z.string()),
      isEdited: z.boolean(),
    }),
  ),
  after: optionalString,
});

export const setup = z.object({
  agents: z.array(z.string()),
  policy: createPartialSchema<PolicyDefinition>({
    version: z.literal(1),
    agents: z.record(z.string(), z.looseObject({ declared_tools: object })),
  }),
});
