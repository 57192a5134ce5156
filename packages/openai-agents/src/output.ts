// Formats outcomes in the shapes that the SDK expects from each kind of tool.
import type { Outcome } from "@checkrein/core";
import { appendGuidance, formatGuidance, outcomeText } from "@checkrein/core/adapter";
import type { protocol, ShellOutputResult } from "@openai/agents";
import { toSmartString } from "@openai/agents/utils";
import type { AnyContext, AnyFunctionTool, CallDetails } from "./types.ts";

const CONTENT_TYPES = new Set<unknown>(["text", "image", "file"]);

/** Images and files keep their type. A program that calls a tool receives the result without guidance. */
export function addGuidance(result: unknown, guidance: string | undefined, details: CallDetails): unknown {
  if (!guidance || details?.toolCall?.caller?.type === "program") return result;
  const parts = [result].flat() as (Partial<protocol.ToolOutputText> | undefined)[];
  const isContent = parts.length > 0 && parts.every((part) => CONTENT_TYPES.has(part?.type));
  if (isContent) return [...parts, { type: "text", text: formatGuidance(guidance) }];
  return appendGuidance(toSmartString(result), guidance);
}

/** For a blocked call or a withheld result. A tool with an output schema formats it with `errorFunction`. */
export function formatReason(
  { outputSchema, errorFunction }: AnyFunctionTool,
  outcome: Outcome,
  context: AnyContext,
  details: CallDetails,
): unknown {
  const reason = outcomeText(outcome);
  return outputSchema && errorFunction ? errorFunction(context, new Error(reason), details) : reason;
}

export function createShellNotice(stderr: string): ShellOutputResult {
  return { stdout: "", stderr, outcome: { type: "exit", exitCode: null } };
}
