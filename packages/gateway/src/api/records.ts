// Response schemas. Each is typed by core's interface, so a mismatch fails to compile.
import type {
  Approval,
  AuditEvent,
  Budget,
  Checkpoint,
  Json,
  JsonObject,
  KillSwitch,
  Stats,
  StoredPolicy,
  UnsettledCall,
  Verification,
  WorkflowState,
} from "@checkrein/core";
import { RULES } from "@checkrein/core/internal/engine";
import * as z from "zod";

/** For output of `JSON.parse`, which is valid JSON already. Core checks its depth and size. */
export const json = z.unknown() as z.ZodType<Json>;
export const jsonObject = z
  .unknown()
  .refine(
    (value) => typeof value === "object" && value !== null && !Array.isArray(value),
    "expected an object",
  )
  .meta({ type: "object" }) as z.ZodType<JsonObject, Record<string, unknown>>;

const optionalString = z.string().optional();
export const time = z.number().describe("Milliseconds since 1970.");
export const rule = z.enum(RULES);
export const risk = z.enum(["low", "medium", "high"]);
export const executionStatus = z.enum(["succeeded", "failed", "unknown", "paused"]);
export const verdict = z.enum(["allow", "block", "withhold", "ask"]);
export const eventType = z.enum(["before", "after", "observed", "replay", "approval", "admin"]);
export const approvalStatus = z.enum(["pending", "approved", "rejected", "expired", "voided", "used"]);
export const ruleLocation = z.object({ path: z.string(), file: optionalString, line: z.int().optional() });

const decisionValues = jsonObject.describe("What the rule read, redacted, by expression. Not for the model.");
const ruleWarnings = z
  .array(
    z.object({
      rule,
      ruleName: optionalString,
      reason: optionalString,
      place: ruleLocation.optional(),
      detail: optionalString,
      condition: optionalString,
      values: decisionValues.optional(),
    }),
  )
  .describe("Each rule in `warn` mode that would have blocked the call.");
const valueSources = z
  .array(
    z.object({
      path: z.array(z.union([z.string(), z.int()])).describe("The keys and indexes of the value in `args`."),
      from: z.union([
        z.enum(["user", "reviewer"]),
        z.object({ tool: z.string(), field: optionalString }),
        z.object({ context: z.string() }),
        z.null(),
      ]),
    }),
  )
  .describe("The source of each value that `provenance` checked, or `null` if it has none.");
const attributionFields = { by: z.string(), note: optionalString };
const callerFields = {
  agent: z.string(),
  tool: z.string(),
  tenant: optionalString,
  user: optionalString,
  conversation: optionalString,
};
const chainLink = z.object({ chain: z.string(), seq: z.int(), hash: z.string() });

export const quality = z.object({
  passed: z.boolean(),
  score: z.number(),
  checks: z.array(
    z.object({
      name: z.string(),
      passed: z.boolean(),
      score: z.number().optional(),
      weight: z.number().optional(),
      note: optionalString,
    }),
  ),
});

export const event: z.ZodType<AuditEvent> = z
  .looseObject({
    ...z.object(callerFields).partial().shape,
    ...chainLink.shape,
    type: eventType,
    time,
    cursor: optionalString,
    call: optionalString,
    input: optionalString,
    args: json.optional(),
    callArgs: json.optional(),
    policy: optionalString,
    previousPolicy: optionalString,
    verdict: verdict.optional(),
    rule: rule.optional(),
    ruleName: optionalString,
    condition: optionalString,
    values: decisionValues.optional(),
    warnings: ruleWarnings.optional(),
    sources: valueSources.optional(),
    reason: optionalString,
    place: ruleLocation.optional(),
    approval: optionalString,
    outcome: executionStatus.optional(),
    durationMs: z.number().optional(),
    result: json.optional(),
    error: optionalString,
    action: optionalString,
    by: optionalString,
    note: optionalString,
  })
  .meta({ id: "Event" });

export const approval: z.ZodType<Approval> = z
  .object({
    id: z.string(),
    status: approvalStatus,
    ...callerFields,
    channel: optionalString,
    input: optionalString,
    args: jsonObject,
    originalArgs: jsonObject.optional().describe("After an edit: the arguments as they were requested."),
    abridged: z.literal(true).optional().describe("Arguments, `input` or `history` are truncated."),
    revision: z.int(),
    reason: z.string(),
    place: ruleLocation.optional(),
    ruleName: optionalString,
    values: decisionValues.optional(),
    warnings: ruleWarnings.optional(),
    sources: valueSources.optional(),
    needed: z.int(),
    stages: z
      .array(
        z.object({
          name: optionalString,
          count: z.int(),
          that: z.array(z.string()),
          approvedBy: z.array(z.string()),
        }),
      )
      .optional()
      .describe("The stages that apply, if the policy has a list of them."),
    answers: z.array(
      z.object({
        ...attributionFields,
        subject: optionalString,
        approved: z.boolean(),
        roles: z.array(z.string()),
        time,
      }),
    ),
    history: z
      .array(
        z.object({
          ...attributionFields,
          action: z.enum(["approved", "edited", "rejected", "retracted", "revoked"]),
          time,
        }),
      )
      .optional(),
    deferred: z.literal(true).optional().describe("It outlives its request, and identical calls join it."),
    voided: optionalString,
    createdAt: time,
    expiresAt: time,
  })
  .meta({ id: "Approval" });

const counts = z.object({ calls: z.int(), refused: z.int(), warned: z.int(), withheld: z.int() });

export const statistic = counts.keyof();

export const stats: z.ZodType<Stats> = counts.extend({
  refusedShare: z.number(),
  byRule: z.array(z.object({ rule: z.string(), refused: z.int(), share: z.number() })),
  byRuleName: z.array(
    z.object({ agent: z.string(), tool: z.string(), ruleName: z.string(), refused: z.int() }),
  ),
  byWarning: z
    .array(
      z.object({
        agent: z.string(),
        tool: z.string(),
        warning: z.string(),
        calls: z.int(),
        allowed: z.int(),
      }),
    )
    .describe(
      "For each rule in `warn` mode, the calls that it would have blocked, and how many of them ran.",
    ),
  byTool: z.array(counts.extend({ tool: z.string() })),
  byAgent: z.array(counts.extend({ agent: z.string() })),
  byHour: z.array(counts.extend({ hour: time })),
});

export const checkpoint = z.object({
  version: z.literal(1),
  heads: z.array(chainLink),
}) satisfies z.ZodType<Checkpoint>;

export const verification: z.ZodType<Verification> = z
  .object({
    ok: z.boolean(),
    events: z.int(),
    problem: chainLink
      .omit({ hash: true })
      .extend({
        kind: z.enum(["edited", "removed", "reordered", "cut"]),
        message: z.string(),
        cursor: optionalString,
      })
      .optional(),
    checkpoint,
  })
  .meta({ id: "Verification" });

export const killSwitch: z.ZodType<KillSwitch> = z.object({
  agent: optionalString,
  tenant: optionalString,
  user: optionalString,
  tool: optionalString,
  ...attributionFields,
  time,
  warning: optionalString.describe("Present if neither the policy nor the log has its agent or tool."),
});

export const unsettledCall: z.ZodType<UnsettledCall> = z.object({
  id: z.string(),
  status: z.enum(["running", "failed", "unknown", "paused"]),
  ...callerFields,
  startedAt: time,
  charges: z.array(z.object({ limit: z.string(), by: optionalString, amount: z.string() })),
  moves: z.array(z.object({ workflow: z.string(), key: z.string(), from: z.string(), to: z.string() })),
});

export const budget: z.ZodType<Budget> = z.object({
  agent: optionalString.describe("Absent for a limit with `scope: policy`."),
  sharedBy: z.array(z.string()).optional().describe("The agents that share a limit with `scope: policy`."),
  limit: z.string(),
  by: optionalString,
  tenant: optionalString,
  used: z.string(),
  max: z.string(),
  maxFromLastCall: z.literal(true).optional().describe("The policy has no constant `max` for this limit."),
  per: z.number().optional(),
});

export const workflowState: z.ZodType<WorkflowState> = z.object({
  state: optionalString,
  held: z.object({ call: z.string(), to: z.string() }).optional(),
  history: z.array(
    z.object({
      from: optionalString,
      to: z.string(),
      time,
      by: optionalString,
      agent: optionalString,
      tool: optionalString,
      tenant: optionalString,
      call: optionalString,
      request: optionalString,
    }),
  ),
  next: z.int().optional().describe("Absent on the last page of `history`."),
});

export const KEY_KINDS = ["agent", "viewer", "reviewer", "admin"] as const;
export type KeyKind = (typeof KEY_KINDS)[number];

export const principalInfo = z
  .object({
    id: z.string().describe("The key's id, or `link` or `oidc` for a session without a key."),
    name: z.string().describe("The display name, which is recorded as `by`."),
    subject: optionalString.describe("The person's stable id. A policy reads it as `approver.id`."),
    kind: z.enum(KEY_KINDS),
    agents: z.array(z.string()).describe("The agents that an agent key may act as."),
    roles: z.array(z.string()).describe("A policy reads these as `approver.roles`."),
    tenants: z.array(z.string()).optional().describe("The only tenants that it may access. If absent, all."),
    expiresAt: time.optional(),
  })
  .meta({ id: "Principal" });
export type Principal = z.infer<typeof principalInfo>;

export const keyInfo = principalInfo
  .extend({
    hint: z.string().describe("The key's last four characters."),
    createdAt: time,
    createdBy: z.string(),
    revokedAt: time.optional(),
  })
  .meta({ id: "Key" });
export type KeyInfo = z.infer<typeof keyInfo>;

export const agentInfo = z.object({
  name: z.string(),
  mode: z.enum(["block", "warn"]).optional().describe("The agent's own `mode`."),
  tools: z.array(
    z.object({
      name: z.string().describe("As declared; `*` is a wildcard."),
      risk,
      rules: jsonObject.describe("The tool's entry in the policy: `max_amount`, `limits` and the rest."),
      place: ruleLocation,
      deniedBy: rule.optional().describe("The rule that blocks every call, although the tool is declared."),
    }),
  ),
  everyTool: jsonObject.optional(),
  deniedTools: z.array(z.string()).describe("The policy's `deny_tools`."),
  keys: z.array(keyInfo).describe("The agent's keys, except revoked and expired ones."),
  killSwitch: killSwitch.optional().describe("The agent's own kill switch, or else the global one."),
});

const policyFiles = z
  .array(z.object({ file: optionalString, text: z.string() }))
  .describe("The root file, then those that it includes.");

export const storedPolicy: z.ZodType<StoredPolicy> = z.object({
  digest: z.string(),
  files: policyFiles,
  place: ruleLocation.optional().describe("The position of `path` in `files`, if they have it."),
});

export const policyInfo = z.object({
  digest: z.string(),
  mode: z.enum(["block", "warn", "off"]),
  text: z.string().describe("The file's content when it was loaded, or JSON for a policy defined in code."),
  file: optionalString,
  files: policyFiles,
  loadedAt: time,
  error: z
    .object({ message: z.string(), time })
    .optional()
    .describe("The error that prevents the file's current content from loading."),
});
export type PolicyInfo = z.infer<typeof policyInfo>;

export const HTTP_STATUS_BY_CODE = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  overloaded: 429,
  unavailable: 503,
} as const;
export type ErrorCode = keyof typeof HTTP_STATUS_BY_CODE;

export const errorResponse = z
  .object({
    error: z.object({ code: z.enum(Object.keys(HTTP_STATUS_BY_CODE) as ErrorCode[]), message: z.string() }),
  })
  .meta({ id: "Failure" });
