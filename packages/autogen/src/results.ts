import type { Guard, Identity, Outcome } from "@checkrein/core";
import {
  type AdapterDefinition,
  type CallOptions,
  createInterceptor,
  formatResult,
  parseArguments,
} from "@checkrein/core/adapter";
import { getErrorMessage } from "@checkrein/core/internal";
import type { ToolCall, ToolResult } from "./messages.ts";
import { listRedactedValues } from "./model-text.ts";
import { pythonToJson } from "./python.ts";

export interface CheckedResult {
  raw: ToolResult;
  /** The fields that replace those of `raw`, if it may not pass unchanged. */
  replacement?: { content: string; is_error?: true };
  /** What the check removed: these values, or content that cannot be recognized in other text. */
  removed: string[] | "content";
}

interface CallContext extends Pick<CallOptions, "batch" | "invalid"> {
  identity: Identity;
}

const REQUEST_MISSING = "Its request was not relayed, so its arguments are not known.";
const RESULT_RULES = new Set<unknown>(["withhold_if", "result_check"]);

const adapter: AdapterDefinition<CallContext, Outcome> = {
  getIdentity: ({ identity }) => identity,
  getResumeKey: () => undefined,
  getCallOptions: ({ batch, invalid }) => ({ batch, invalid }),
  formatOutcome: (outcome) => outcome,
};

/** Guidance is omitted: it is for a model, and these messages go to a person. */
export async function checkResult(
  guard: Guard,
  call: ToolCall | undefined,
  raw: ToolResult,
  context: CallContext,
): Promise<CheckedResult> {
  const { args, invalid } = call ? parseArguments(call.arguments) : { args: {}, invalid: REQUEST_MISSING };
  const text = raw.is_error ? formatResult(raw.content) : pythonToJson(formatResult(raw.content));
  const name = String(call?.name || raw.name || "(unnamed)");
  const completion = raw.is_error ? { error: new Error(text) } : { result: text };
  const interceptor = createInterceptor(guard, adapter, { name });
  const outcome = await interceptor.observeCall(args, { ...context, invalid }, completion);

  if (outcome.verdict !== "allow") {
    // The error of a misspelled call discloses nothing, and a repeat's result has been checked before.
    const isSensitive = raw.is_error ? RESULT_RULES.has(outcome.rule) : outcome.rule !== "repeats";
    const replacement = { content: outcome.reason, is_error: true } as const;
    return { raw, replacement, removed: isSensitive ? "content" : [] };
  }
  const content = raw.is_error ? getErrorMessage(outcome.error) : formatResult(outcome.result);
  if (content === text) return { raw, removed: [] };
  return { raw, replacement: { content }, removed: listRedactedValues(text, content) ?? "content" };
}

/** The entries of `step` for `results`, if it has one for each. */
export function findCheckedResults(
  step: CheckedResult[],
  results: ToolResult[],
): CheckedResult[] | undefined {
  const unmatched = [...step];
  const found = results.flatMap((result) => {
    const index = unmatched.findIndex(
      ({ raw }) => raw.call_id === result.call_id && raw.content === result.content,
    );
    return index < 0 ? [] : unmatched.splice(index, 1);
  });
  return found.length === results.length ? found : undefined;
}

export function toToolResults(step: CheckedResult[]): ToolResult[] {
  return step.map(({ raw, replacement }) => ({ ...raw, ...replacement }));
}
