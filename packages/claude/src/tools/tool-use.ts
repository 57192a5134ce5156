import { ToolError } from "@anthropic-ai/sdk/lib/tools/ToolError";
import type { Args, Call, CheckOptions, Guard, Outcome } from "@checkrein/core";
import {
  type AdapterDefinition,
  type CallOptions,
  createInterceptor,
  isErrorOutcome,
} from "@checkrein/core/adapter";
import { getErrorMessage, requireKnownOptions } from "@checkrein/core/internal";
import { type Content, toContent } from "../output.ts";

/** A `tool_use` block, of the Messages API or its beta. */
export interface ToolUse {
  id: string;
  name: string;
  input: unknown;
  toolset_name?: string | null;
}

export interface ToolResult {
  type: "tool_result";
  tool_use_id: string;
  toolset_name?: string;
  content: Content;
  is_error?: true;
}

export type ToolUseOptions = Pick<CheckOptions, "schema" | "needsApproval" | "signal"> &
  Pick<Call, "idempotencyKey" | "risk" | "batch" | "reread">;

const OPTION_NAMES = ["schema", "needsApproval", "signal", "idempotencyKey", "risk", "batch", "reread"];

/** The Messages API passes a tool no identity, so it comes from `guard.turn`. */
export const adapter: AdapterDefinition<CallOptions, Outcome & { endsTurn: boolean }> = {
  getIdentity: () => ({}),
  getResumeKey: () => undefined,
  getCallOptions: (options) => options,
  formatOutcome: (outcome) => outcome,
  // The model reads a `ToolError`'s content instead of its message, so that is checked too.
  mapCompletion: (completion) =>
    completion.error instanceof ToolError ? { ...completion, extra: completion.error.content } : completion,
};

/**
 * For a hand-written loop: checks a call, runs `handler` if it is allowed, and returns the block to send back.
 * It never throws. `handler` may return a string, content blocks, or data to be sent as JSON.
 */
export async function runToolUse<A = Args>(
  toolUse: ToolUse,
  guard: Guard,
  handler: (args: A) => unknown,
  options: ToolUseOptions = {},
): Promise<ToolResult> {
  const { schema, risk, ...callOptions } = options;
  const interceptor = createInterceptor(guard, adapter, { name: getPolicyName(toolUse), schema, risk });
  const optionsError = findOptionsError(options);
  const outcome = await (optionsError
    ? interceptor.recordInvalidCall(toolUse.input, {}, optionsError)
    : interceptor.executeCall(toolUse.input, callOptions, (args) => handler(args as A)));
  return {
    type: "tool_result",
    tool_use_id: toolUse.id,
    ...(toolUse.toolset_name && { toolset_name: toolUse.toolset_name }),
    content: toContent(outcome),
    ...(isErrorOutcome(outcome) && { is_error: true }),
  };
}

/** A toolset's member may have the same unqualified name as another tool. */
export function getPolicyName({ name, toolset_name }: Pick<ToolUse, "name" | "toolset_name">): string {
  return toolset_name ? `${toolset_name}.${name}` : name;
}

function findOptionsError(options: ToolUseOptions): string | undefined {
  try {
    requireKnownOptions("runToolUse", options, OPTION_NAMES as (keyof ToolUseOptions)[]);
    return undefined;
  } catch (error) {
    return getErrorMessage(error);
  }
}
