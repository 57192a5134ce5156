import { ToolError } from "@anthropic-ai/sdk/lib/tools/ToolError";
import type { ToolResultBlockParam } from "@anthropic-ai/sdk/resources/messages";
import type { Outcome } from "@checkrein/core";
import { formatGuidance, isErrorOutcome, outcomeText } from "@checkrein/core/adapter";
import { isRecord } from "@checkrein/core/internal";

export type Content = NonNullable<ToolResultBlockParam["content"]>;

const BLOCK_TYPES = new Set<unknown>([
  "text",
  "image",
  "document",
  "search_result",
  "tool_reference",
  "browser_state",
]);

/** The `content` of an outcome's `tool_result`. Content blocks stay blocks, and other data becomes JSON. */
export function toContent(outcome: Outcome): Content {
  if (outcome.verdict !== "allow") return outcomeText(outcome);
  const { error, extra, guidance } = outcome;
  const result = extra ?? (error instanceof ToolError ? error.content : outcome.result);
  if (!isBlockArray(result))
    return outcomeText(result === undefined ? outcome : { verdict: "allow", result, guidance });
  return guidance ? [...result, { type: "text", text: formatGuidance(guidance) }] : result;
}

/** The runner sets `is_error` only for a tool that throws. */
export function toContentOrThrow(outcome: Outcome): Content {
  if (outcome.verdict === "allow" && "error" in outcome && !outcome.extra && !outcome.guidance) {
    // Some toolset errors end the run, and the runner recognizes them by class.
    throw outcome.error;
  }
  if (isErrorOutcome(outcome)) throw new ToolError(toContent(outcome));
  return toContent(outcome);
}

function isBlockArray(value: unknown): value is Exclude<Content, string> {
  return (
    Array.isArray(value) &&
    value.length > 0 &&
    value.every((block) => isRecord(block) && BLOCK_TYPES.has(block.type))
  );
}
