// The AI SDK's UI messages, in which one part has both a call and its result.
import { isRecord } from "@checkrein/core/internal/engine";
import { type Fields, RecordError } from "../entry.ts";
import type { MessageListener } from "../messages.ts";
import { createUnknownTypeError } from "../skipped.ts";

const CONTENT_TYPE = /^(?:text|reasoning(?:-file)?|file|custom|source(?:-.+)?|data-.+)$/;
const UNSTARTED_STATES = new Set<unknown>(["input-streaming", "approval-requested", "output-denied"]);

export function readAssistantParts(parts: readonly Fields[], listener: MessageListener): void {
  const steps: Fields[][] = [[]];
  for (const part of parts) {
    if (part.type === "step-start") steps.push([]);
    else if (CONTENT_TYPE.test(String(part.type))) continue;
    else if (part.providerExecuted === true) listener.onSkip("provider tool call");
    else steps.at(-1)?.push(toToolPart(part));
  }
  for (const step of steps) readStep(step, listener);
}

function toToolPart(part: Fields): Fields {
  const { type, toolInvocation } = part;
  if (isRecord(toolInvocation)) {
    // AI SDK 4.
    const { args, result, state } = toolInvocation;
    return {
      ...toolInvocation,
      input: args,
      output: result,
      state: state === "result" ? "output-available" : state,
    };
  }
  if (typeof type !== "string" || !(type === "dynamic-tool" || type.startsWith("tool-")))
    throw createUnknownTypeError(type);
  if (typeof part.state !== "string") throw new RecordError("A tool call in its `parts` has no `state`.");
  return type === "dynamic-tool" ? part : { ...part, toolName: type.slice("tool-".length) };
}

/** The calls of one step are parallel. */
function readStep(parts: readonly Fields[], listener: MessageListener): void {
  listener.onAssistantMessage();
  for (const { toolCallId, toolName, input, rawInput, state, approval } of parts) {
    listener.onCall(toolCallId, toolName, input ?? rawInput);
    const { approved, reason } = isRecord(approval) ? approval : ({} as Fields);
    const hasInvalidInput = state === "output-error" && input === undefined;
    if (UNSTARTED_STATES.has(state) || approved === false || hasInvalidInput)
      listener.onDenial(toolCallId, toolName, reason);
  }
  for (const { toolCallId, toolName, state, output, errorText } of parts) {
    if (state === "output-available") listener.onResult(toolCallId, toolName, output, false);
    else if (state === "output-error") listener.onResult(toolCallId, toolName, errorText, true);
  }
}
