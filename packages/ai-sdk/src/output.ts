import { BlockedError, type Outcome } from "@checkrein/core";
import { addGuidanceToError, appendGuidance, formatGuidance, formatResult } from "@checkrein/core/adapter";
import type { Tool, ToolResultPart } from "ai";

type ModelOutput = ToolResultPart["output"];

interface OutputHooks {
  guidance?: string;
  onModelOutput?(output: ModelOutput): void;
}

/** Keyed by the call's input, the only object that the SDK passes to both `execute` and `toModelOutput`. */
const hooksByInput = new WeakMap<object, OutputHooks>();
const turnEndingErrors = new WeakSet<object>();

export function setOutputHooks(input: unknown, hooks: OutputHooks): void {
  hooksByInput.set(Object(input), { ...hooksByInput.get(Object(input)), ...hooks });
}

/**
 * Returns the tool's own result, and throws for any other outcome. The SDK sends an error's message to the
 * model and continues, so an output always has its tool's type and `toModelOutput` receives no placeholder.
 */
export function unwrapOutcome(tool: string, input: unknown, outcome: Outcome): unknown {
  const { guidance } = outcome;
  if (outcome.verdict !== "allow") {
    const reason = appendGuidance(outcome.reason, guidance);
    const error = new BlockedError({ tool, rule: outcome.rule, reason, ran: outcome.verdict === "withhold" });
    if (outcome.verdict === "block" && outcome.endsTurn) markTurnEnding(error);
    throw error;
  }
  if ("error" in outcome) throw addGuidanceToError(outcome.error, guidance);
  setOutputHooks(input, { guidance });
  return outcome.result;
}

/** Adds guidance to the output that the model reads, and not to the one that application code reads. */
export function wrapToModelOutput(tool: Tool): Tool["toModelOutput"] {
  // A provider requires the output of its own tools in their exact shape.
  if (tool.type === "provider") return tool.toModelOutput;
  return async (result) => {
    const { guidance, onModelOutput } = hooksByInput.get(Object(result.input)) ?? {};
    const ownOutput = tool.toModelOutput ? await tool.toModelOutput(result) : toDefaultOutput(result.output);
    const output = guidance ? addGuidance(ownOutput, guidance) : ownOutput;
    onModelOutput?.(output);
    return output;
  };
}

function toDefaultOutput(output: unknown): ModelOutput {
  if (typeof output === "string") return { type: "text", value: output };
  return { type: "json", value: JSON.parse(formatResult(output) || "null") };
}

function addGuidance(output: ModelOutput, guidance: string): ModelOutput {
  if (output.type === "execution-denied") return output;
  if (output.type === "content") {
    return { ...output, value: [...output.value, { type: "text", text: formatGuidance(guidance) }] };
  }
  const type = output.type.startsWith("error") ? "error-text" : "text";
  return { ...output, type, value: appendGuidance(formatResult(output.value), guidance) };
}

/** Makes `turnUsedUp` stop the run whose last step contains `error`. */
export function markTurnEnding(error: unknown): void {
  turnEndingErrors.add(Object(error));
}

/** For `stopWhen`: ends a run that has exceeded `calls_per_turn`, since every further call would be blocked. */
export function turnUsedUp(run: {
  steps: readonly { content: readonly { type: string; error?: unknown }[] }[];
}): boolean {
  return (run.steps.at(-1)?.content ?? []).some(({ error }) => turnEndingErrors.has(Object(error)));
}
