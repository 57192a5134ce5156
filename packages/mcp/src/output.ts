// Converts a server's response to a completion, and the checked outcome to the client's response.
import { isUtf8 } from "node:buffer";
import type { Completion, Outcome, ToolSummary } from "@checkrein/core";
import { appendGuidance, type Execution, formatGuidance, formatResult } from "@checkrein/core/adapter";
import { getErrorMessage, isRecord } from "@checkrein/core/internal";
import { mapMembers } from "./protocol/members.ts";
import {
  createErrorBody,
  type Fields,
  INTERNAL_ERROR,
  pickFields,
  type ResponseBody,
} from "./protocol/messages.ts";
import type { Reply } from "./protocol/replies.ts";
import type { Tool } from "./tools/catalog.ts";

/** The key in `_meta` under which a program finds the verdict of a blocked or withheld call. */
const VERDICT_KEY = "checkrein/verdict";
const MAX_BLOB_DEPTH = 8;

/** An authorized call that is forwarded to the server. */
export interface RunningCall {
  tool: Tool;
  summary: ToolSummary;
  execution: Execution;
  /** Revision 2026-07-28 or later. */
  isModern: boolean;
}

/** Checks the server's final reply to a call, and returns what the client may receive. */
export async function completeCall(
  { tool, summary, execution, isModern }: RunningCall,
  reply: Reply,
  { notStarted }: Pick<Completion, "notStarted"> = {},
): Promise<ResponseBody> {
  const completion = toCompletion(reply, summary);
  completion.notStarted = notStarted;
  const original = reply.result?.structuredContent;
  // Clients throw on structured content that violates `outputSchema`, as a custom check's replacement may.
  const mayViolateSchema = execution.checksResult && original !== undefined;
  const fitsSchema = (checked: unknown): boolean => {
    const findError = tool.findOutputError;
    return !findError(isRecord(checked) ? checked.structuredContent : undefined) || !!findError(original);
  };
  if (mayViolateSchema && tool.outputSchema && !completion.failed) completion.fits = fitsSchema;

  const outcome = await execution.completeCall(completion);
  const response = formatOutcome(outcome, isModern, reply.error?.code);
  // An error result needs no structured content, so content that violates the schema is dropped.
  if (mayViolateSchema && response.result?.isError && !fitsSchema(response.result))
    delete response.result.structuredContent;
  // The guard returns the transport's own error only if no check changed it.
  if (reply.cause && "error" in outcome && outcome.error === reply.cause) response.cause = reply.cause;
  return response;
}

/** Rules see the fields that a model reads. The other fields are redacted with them, as `extra`. */
function toCompletion({ result, error, cause, failure }: Reply, { redact }: ToolSummary): Completion {
  if (!result)
    return { error: cause ?? new Error(error?.message), extra: error?.data, unknown: failure === "lost" };
  const fields = redact ? (redactBlobs(result, redact) as Fields) : result;
  const { content = [], structuredContent, isError, resultType: _, ...others } = fields;
  return {
    result: pickFields({ content, structuredContent, isError }),
    failed: Boolean(isError),
    extra: Object.keys(others).length > 0 ? others : undefined,
  };
}

/** A text file can arrive as base64, for example from the filesystem server's `read_media_file`. */
export function redactBlobs(value: unknown, redact: (text: string) => unknown, depth = 0): unknown {
  if (typeof value !== "object" || value === null || depth > MAX_BLOB_DEPTH) return value;
  const isBinaryContent = "mimeType" in value || "uri" in value;
  return mapMembers(value, (member, key) =>
    isBinaryContent && typeof member === "string" && (key === "blob" || key === "data")
      ? redactBase64(member, redact)
      : redactBlobs(member, redact, depth + 1),
  );
}

function redactBase64(encoded: string, redact: (text: string) => unknown): string {
  const bytes = Buffer.from(encoded, "base64");
  if (!isUtf8(bytes)) return encoded;
  const text = bytes.toString();
  const redacted = String(redact(text));
  return redacted === text ? encoded : Buffer.from(redacted).toString("base64");
}

export function formatOutcome(outcome: Outcome, isModern: boolean, errorCode = INTERNAL_ERROR): ResponseBody {
  const { guidance } = outcome;
  const resultType = isModern && { resultType: "complete" };
  if (outcome.verdict !== "allow") {
    // An error without structured content is the only result that a client accepts for any `outputSchema`.
    const { verdict, rule, reason } = outcome;
    const content = [createTextBlock(appendGuidance(reason, guidance))];
    return { result: { content, isError: true, _meta: { [VERDICT_KEY]: { verdict, rule } }, ...resultType } };
  }
  const { extra } = outcome;
  if ("error" in outcome)
    return createErrorBody(errorCode, appendGuidance(getErrorMessage(outcome.error), guidance), extra);
  const result = toToolResult(outcome.result);
  const content = guidance ? [...result.content, createTextBlock(formatGuidance(guidance))] : result.content;
  return { result: Object.assign(isRecord(extra) ? { ...extra } : {}, result, { content }, resultType) };
}

/** A custom check may replace a result with any value, and a `field` rule may replace its whole `content`. */
function toToolResult(value: unknown): Fields & { content: unknown[] } {
  if (isRecord(value) && Array.isArray(value.content)) return value as Fields & { content: unknown[] };
  if (isRecord(value) && typeof value.content === "string")
    return { ...value, content: [createTextBlock(value.content)] };
  return { content: [createTextBlock(formatResult(value))] };
}

function createTextBlock(text: string): Fields {
  return { type: "text", text };
}
