import type {
  PostToolBatchHookInput,
  PostToolUseFailureHookInput,
  PostToolUseHookInput,
  SyncHookJSONOutput,
} from "@anthropic-ai/claude-agent-sdk";
import type { Completion, ResultOutcome } from "@checkrein/core";
import { formatGuidance } from "@checkrein/core/adapter";
import { copyWith, getErrorMessage } from "@checkrein/core/internal";
import {
  createLeakDetector,
  createPlaceholder,
  dropUnseenOutput,
  TRUNCATED,
  toReplacement,
} from "../claude-code/output.ts";
import { eraseSavedOutput } from "../claude-code/saved-output.ts";
import { isResumedCall } from "./compat.ts";
import { getCallKey, type ToolHookInput } from "./guard-chain.ts";
import { stopRun } from "./hook-outputs.ts";
import { getRunners } from "./in-process.ts";
import { acceptsUserAnswers } from "./other-hooks.ts";
import type { GovernedQuery } from "./query.ts";
import type { CallState } from "./session.ts";
import { getStopReason, stopSession } from "./stopped-sessions.ts";

const REJECTED_BY_SDK = "The SDK refused it: there is no such tool, or its arguments do not fit the tool.";

/** The hooks that run after a tool: they check its result, and what the model will read. */
export class ResultHooks {
  readonly #query: GovernedQuery;

  constructor(query: GovernedQuery) {
    this.#query = query;
  }

  /** The application's own hooks call this too, and share one check. */
  handleResult(hook: PostToolUseHookInput): Promise<SyncHookJSONOutput> {
    const state = this.#query.getCallState(hook);
    state.hookOutput ??= this.#checkOutput(hook, state);
    return state.hookOutput;
  }

  withholdResult(hook: PostToolUseHookInput, notice: string, guidance?: string): SyncHookJSONOutput {
    return this.#replaceOutput(hook, createPlaceholder(hook, notice), guidance, notice);
  }

  /** The SDK cannot replace an error, so one that a check changes stops the run when its batch ends. */
  async handleFailure(hook: PostToolUseFailureHookInput): Promise<SyncHookJSONOutput> {
    const state = this.#query.getCallState(hook);
    const checked = await this.#completeCall(hook, state, {
      error: new Error(hook.error),
      unknown: hook.is_interrupt,
    });
    const isSafe = state.isCheckedInHandler || isErrorUnchanged(checked, hook.error, state);
    state.isLeak = () => false;
    // A batch with a deferred call never ends, so the stop notice goes into the transcript here.
    const additionalContext = isSafe
      ? checked.guidance && formatGuidance(checked.guidance)
      : stopSession(hook.session_id, hook.tool_name);
    return { hookSpecificOutput: { hookEventName: "PostToolUseFailure", additionalContext } };
  }

  /** The last check of what the model will read, and the only report of calls that the SDK itself rejected. */
  async handleBatch(hook: PostToolBatchHookInput): Promise<SyncHookJSONOutput> {
    const statuses = await Promise.all(
      hook.tool_calls.map((call) => this.#endCall(copyWith(hook, call), call.tool_response)),
    );
    this.#query.getSession(hook).endBatch(hook.agent_id);
    const leakingCall = hook.tool_calls[statuses.indexOf("leak")];
    const stopReason = leakingCall
      ? stopSession(hook.session_id, leakingCall.tool_name)
      : getStopReason(hook.session_id);
    if (stopReason) return stopRun(stopReason);
    return statuses.includes("end_turn") ? stopRun("The turn has used up its calls.") : {};
  }

  async #checkOutput(hook: PostToolUseHookInput, state: CallState): Promise<SyncHookJSONOutput> {
    if (state.isCheckedInHandler)
      return this.#replaceOutput(hook, undefined, (await state.checked)?.guidance);
    const { result, isTruncated } =
      state.authorized?.checksResult === false ? { result: hook.tool_response } : dropUnseenOutput(hook);
    const checked = await this.#completeCall(hook, state, { result });
    if (isTruncated) await eraseSavedOutput(hook);
    if (checked.verdict === "withhold") return this.withholdResult(hook, checked.reason, checked.guidance);
    if (isTruncated && checked.result === "") return this.withholdResult(hook, TRUNCATED, checked.guidance);
    const guidance = [isTruncated && TRUNCATED, checked.guidance].filter(Boolean).join("\n") || undefined;
    const output = toReplacement(hook, checked.result, { detectsLeak: !isResumedCall(hook) });
    return this.#replaceOutput(hook, output, guidance);
  }

  #replaceOutput(
    hook: PostToolUseHookInput,
    output: unknown,
    guidance?: string,
    notice?: string,
  ): SyncHookJSONOutput {
    // A check that finishes after its timeout must not replace the detector of the timeout's placeholder.
    this.#query.getCallState(hook).isLeak ??=
      output === undefined ? () => false : createLeakDetector(hook.tool_response, output, notice);
    const additionalContext = guidance && formatGuidance(guidance);
    return {
      hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput: output, additionalContext },
    };
  }

  #completeCall(hook: ToolHookInput, state: CallState, completion: Completion): Promise<ResultOutcome> {
    const { authorized, matchesInput } = state;
    const ranAsEvaluated = acceptsUserAnswers(hook.tool_name) || matchesInput?.(hook.tool_input);
    state.checked ??=
      authorized && ranAsEvaluated
        ? authorized.complete(async () => completion)
        : this.#observeCall(hook, state, completion);
    return state.checked;
  }

  /** A hook from a settings file or a plugin can change a call after its check. What ran is evaluated afterwards. */
  async #observeCall(
    hook: ToolHookInput,
    { authorized }: CallState,
    completion: Completion,
  ): Promise<ResultOutcome> {
    await authorized?.complete(async () => ({
      error: new Error("Its arguments were changed after they were checked."),
    }));
    return this.#query.guards.observeCall(
      { hook, prompts: this.#query.getSession(hook).prompts },
      completion,
    );
  }

  async #endCall(hook: ToolHookInput, toolResult: unknown): Promise<"leak" | "end_turn" | undefined> {
    const { calls, prompts } = this.#query.getSession(hook);
    const state = calls.get(getCallKey(hook));
    calls.delete(getCallKey(hook));
    const tool = this.#query.tools.get(hook.tool_name);
    if (tool) getRunners(tool).delete(hook.tool_use_id);

    if (!state) {
      const blocked = await this.#query.guards.recordInvalidCall({ hook, prompts }, REJECTED_BY_SDK);
      return blocked.verdict === "block" && blocked.endsTurn ? "end_turn" : undefined;
    }
    if (state.isLeak) return state.isLeak(toolResult) ? "leak" : undefined;
    // Its check started, and then failed or timed out.
    if (state.checked) return state.isCheckedInHandler ? undefined : "leak";
    // If the policy allowed it, the SDK's permission rules or another hook did not.
    await state.authorized?.complete(async () => ({
      error: new Error("The application did not let it run."),
    }));
    return state.endsTurn ? "end_turn" : undefined;
  }
}

/** With no rule on results, only a store failure withholds, and the error need not be hidden for that. */
function isErrorUnchanged(checked: ResultOutcome, error: string, { authorized }: CallState): boolean {
  if (checked.verdict === "allow") return getErrorMessage(checked.error) === error;
  return checked.rule === "unavailable" && authorized?.checksResult === false;
}
