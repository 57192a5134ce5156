// Request and response schemas of the routes that agents call.
import { MAX_POLL_ID_COUNT } from "@checkrein/core/internal/engine";
import * as z from "zod";
import { approval, executionStatus, json, jsonObject, quality, risk, rule, ruleLocation } from "./records.ts";

const optionalString = z.string().optional();
const stringOrInteger = z.union([z.string(), z.int()], "expected a string or an integer");
const optionalId = stringOrInteger.optional();
const optionalBoolean = z.boolean().optional();
const id = z.string().regex(/^[\w-]{1,128}$/, "expected 1 to 128 letters, digits, dashes or underscores");
const violation = z
  .object({ rule, reason: z.string(), place: ruleLocation.optional(), detail: optionalString })
  .optional();

const callFields = {
  tool: z.string(),
  args: z.unknown().optional().describe("An object. Anything else is blocked as `invalid_call`."),
  agent: optionalString.describe("Required if the key lists more than one agent."),
  tenant: optionalId.describe("Required if the key lists tenants."),
  user: optionalId,
  input: optionalString.describe("The user's request."),
  inputFromModel: optionalBoolean.describe("A model wrote `input`, so it is no source for `provenance`."),
  userMessages: z
    .array(z.string())
    .optional()
    .describe("What the user has written in this conversation, oldest first. A source for `provenance`."),
  omittedMessageCount: z
    .int()
    .min(0)
    .optional()
    .describe(
      "How many earlier messages `userMessages` omits. The verdict is `resolve` if a rule needs them.",
    ),
  conversation: optionalId,
  turn: optionalId.describe("Calls with the same turn id share their loop counts."),
  channel: optionalString,
  context: jsonObject.optional(),
  risk: risk
    .optional()
    .describe("The risk that the tool was registered with. The policy's `risk` takes precedence."),
  idempotencyKey: optionalId.describe("A call with a key is allowed at most once."),
  resumeKey: optionalString.describe("A framework's id for the call, identical on every retry and resume."),
  batch: optionalString.describe(
    "Shared by the calls of one model response. Their failures count as one in a streak.",
  ),
  reread: optionalBoolean.describe(
    "The model can no longer see this call's earlier result, so a read is not a repeat.",
  ),
  outerCalls: z
    .array(id)
    .min(1)
    .max(16)
    .optional()
    .describe(
      "When several guards govern one tool: the outer guards' ids for this call. Another key's ids are ignored.",
    ),
  transcript: z
    .string()
    .min(1)
    .max(512)
    .optional()
    .describe("Without `conversation`: the value to send as `conversation` to cancel this call's approval."),
  loops: optionalBoolean.describe("`false` disables the loop guardrails."),
  resolvedPaths: z
    .record(z.string(), z.string().nullable())
    .optional()
    .describe("For `within()`: each path after its symbolic links are followed, or `null`. Start with `{}`."),
};

const needsApproval = optionalBoolean.describe("Requires approval even if the policy does not.");

export const preCheckBody = z.strictObject({
  ...callFields,
  id: id
    .optional()
    .describe("Unique to this attempt. A request that is retried with the same id is charged once."),
  approval: id.optional().describe("The id of the call's approval."),
  revision: z.int().min(0).optional().describe("Accepts the reviewer's edit with this revision number."),
  withdraw: optionalString.describe(
    "The reason for cancelling the call. The approval is voided and the call is blocked.",
  ),
  needsApproval,
  defer: z
    .enum(["return", "wait", "cancel"])
    .optional()
    .describe(
      "The approval outlives this request, and identical calls join it. `return` also stores the call for a worker.",
    ),
  baseContext: jsonObject.optional().describe("If `context` has looked-up values: the context without them."),
  argTypes: json.optional().describe("With `defer`: stored, and returned to the worker."),
  hasSchema: optionalBoolean.describe("With `defer`: the tool has a schema, which must validate an edit."),
  cannotAsk: optionalBoolean.describe("Blocks the call if it requires approval."),
  resultUnseen: optionalBoolean.describe("No post-check will follow."),
  holdOnly: optionalBoolean.describe(
    "Records nothing, and returns `unheld`, unless the call requires approval.",
  ),
  quality: z
    .union([quality, z.literal("pending")])
    .optional()
    .describe("The caller's quality report. With `pending`, the verdict is `grade` if a report is required."),
  fault: violation.describe(
    "A violation that the caller detected. It is recorded as the reason for the block.",
  ),
});

const completionFields = {
  ending: executionStatus.optional().describe("`failed` if there is an `error`, and otherwise `succeeded`."),
  result: json.optional(),
  error: optionalString.describe("The message of the error that the handler threw."),
  extra: json
    .optional()
    .describe("Other data that is returned with the result. It is redacted, and rules do not read it."),
  unreadable: optionalString.describe("The reason that the result cannot be serialized as JSON."),
  notStarted: optionalBoolean.describe(
    "The handler certainly did not start. Releases the call's charges, transition and idempotency key.",
  ),
  redacted: optionalBoolean.describe(
    "The caller has put `[redacted]` in this output, so the `placeholder` rule applies.",
  ),
  durationMs: z.number().min(0).optional(),
  fault: violation.describe("A violation that the caller detected in the result, which is withheld."),
};

export const postCheckBody = z.strictObject({
  ...callFields,
  ...completionFields,
  id: id.describe("The `id` in the pre-check's response."),
  partial: optionalBoolean.describe(
    "One chunk of a streamed result. It is checked, and the call stays in flight.",
  ),
});

export const observeBody = z.strictObject({
  ...callFields,
  ...completionFields,
  needsApproval,
  quality: quality.optional(),
  callFault: violation.describe("The same as `fault` in a pre-check."),
});

export const cancelApprovalsBody = z.strictObject({
  tenant: optionalId.describe("As in the pre-check."),
  user: optionalId.describe("As in the pre-check."),
  conversation: stringOrInteger.describe(
    "The pre-check's `conversation` or, if it had none, its `transcript`.",
  ),
  reason: z.string().min(1).describe("Shown to reviewers, and to the model if the call is resumed."),
  exceptTurn: optionalId.describe("Approvals that were requested in this turn stay open."),
});

export const cancelApprovalBody = z.strictObject({
  reason: z.string().min(1).describe("Shown to reviewers, and to the model if the call is retried."),
  agent: optionalString.describe("The approval must be this agent's."),
});

export const approvalPollBody = z.strictObject({
  ids: z.array(id).max(MAX_POLL_ID_COUNT),
  changes: z
    .strictObject({ after: optionalString.describe("The previous response's `cursor`.") })
    .optional()
    .describe("Also lists the approvals of the key's agents that have changed."),
});

export const approvalPollResponse = z.object({
  pending: z
    .array(z.object({ id: z.string(), revision: z.int() }))
    .describe("Those of `ids` that are pending."),
  changes: z.object({ ids: z.array(z.string()), cursor: optionalString, hasMore: z.boolean() }).optional(),
});

export const approvedCallsBody = z.strictObject({
  tools: z.array(z.string()).describe("The tools that the worker can run."),
  agent: optionalString.describe("All of the key's agents if absent."),
  after: id.optional().describe("From the previous page."),
});

export const approvedCallsResponse = z.object({
  calls: z.array(
    z.object({
      id: z.string().describe("Send it as `approval`, with `call`, in a pre-check."),
      call: z.looseObject({ agent: z.string(), tool: z.string(), args: jsonObject }),
      argTypes: json.optional(),
      hooks: z
        .array(z.enum(["enrich", "grader", "schema"]))
        .describe("What the requester applied to the call."),
      isEdited: z.boolean(),
      hasChangedTypes: z.boolean().describe("An edit added or removed an argument, or changed its type."),
    }),
  ),
  after: optionalString.describe("Absent on the last page."),
});

const violationFields = { rule, reason: z.string().describe("Written for the model.") };

const postCheckResponse = z
  .discriminatedUnion("verdict", [
    z.object({
      verdict: z.literal("allow"),
      ending: executionStatus,
      result: json.optional().describe("The redacted result. Use it instead of the handler's return value."),
      error: optionalString,
      extra: json.optional(),
      guidance: optionalString,
    }),
    z.object({ verdict: z.literal("withhold"), ...violationFields, guidance: optionalString }),
  ])
  .meta({ id: "PostCheckAnswer" });

const resolveResponse = z
  .object({
    verdict: z.literal("resolve"),
    paths: z.array(z.string()),
    needsUserMessages: z.literal(true).optional(),
  })
  .describe(
    "Only with `resolvedPaths` or `omittedMessageCount`. Add these paths or messages, and send the request again.",
  );

export const resultCheckResponse = z.discriminatedUnion("verdict", [
  ...postCheckResponse.options,
  resolveResponse,
]);

export const preCheckResponse = z.discriminatedUnion("verdict", [
  z.object({
    verdict: z.literal("allow"),
    id: z.string().describe("Identifies the call in its post-check."),
    args: jsonObject
      .optional()
      .describe("The accepted edit by a reviewer. Run the handler with these arguments."),
    idempotencyKey: z.string().describe("For the handler to pass to its upstream API."),
    rule: rule.optional().describe("In `warn` mode, the rule that would have blocked the call."),
    reason: optionalString,
    withholds: z.boolean().describe("The policy may withhold this result."),
    redacts: z.boolean().describe("The policy may redact this result."),
    off: z.literal(true).optional().describe("The policy is in `off` mode, and nothing was stored."),
  }),
  z.object({
    verdict: z.literal("block"),
    ...violationFields,
    endsTurn: z.literal(true).optional().describe("The turn has used its `calls_per_turn`. Stop the loop."),
    replay: postCheckResponse
      .optional()
      .describe("The keyed call was allowed earlier. This is its recorded response."),
  }),
  z.object({
    verdict: z.literal("ask"),
    ...violationFields,
    approval: approval.optional(),
    timeLeftMs: z.number().optional(),
    edit: z
      .object({ args: jsonObject, revision: z.int() })
      .optional()
      .describe(
        "Instead of `approval`: a reviewer edited the arguments. Send the call again with `revision`.",
      ),
  }),
  z
    .object({ verdict: z.enum(["grade", "unheld", "running"]) })
    .describe("Only with `quality: pending`, `holdOnly` or `defer: wait`."),
  resolveResponse,
]);
