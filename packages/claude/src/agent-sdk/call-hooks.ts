import { isDeepStrictEqual } from "node:util";
import type {
  BaseHookInput,
  PreToolUseHookInput,
  SyncHookJSONOutput,
  UserPromptSubmitHookInput,
} from "@anthropic-ai/claude-agent-sdk";
import type { Outcome } from "@checkrein/core";
import { outcomeText, USER_MOVED_ON } from "@checkrein/core/adapter";
import { isRecord } from "@checkrein/core/internal";
import { isInjectedPrompt } from "../claude-code/prompts.ts";
import { isResumedCall } from "./compat.ts";
import { type AuthorizedCall, getCallKey } from "./guard-chain.ts";
import { blockPrompt, continueCall, deferCall, denyCall } from "./hook-outputs.ts";
import { getRunners, type HandlerRunner, toMcpResult } from "./in-process.ts";
import type { GovernedQuery } from "./query.ts";
import type { CallState } from "./session.ts";
import { getStopReason } from "./stopped-sessions.ts";

const ANOTHER_CALL_PENDING =
  "It needs approval, and another call is waiting for one. Make it again after that one.";
/** The documented prompt for a resume. It is not a message from the user. */
const RESUME_PROMPT = "Go on.";
const STILL_PENDING =
  "The deferred call still needs approval. Resume with another answer, or with none to cancel it.";

/** The hooks that run before a tool: they authorize its call. */
export class CallHooks {
  readonly #query: GovernedQuery;

  constructor(query: GovernedQuery) {
    this.#query = query;
  }

  async handlePrompt(hook: UserPromptSubmitHookInput): Promise<SyncHookJSONOutput> {
    const stopReason = await this.#query.loadStopReason(hook);
    if (stopReason) return blockPrompt(stopReason);
    const session = this.#query.getSession(hook);
    await this.#query.loadHistory(hook);
    const { deferred } = session;
    // This prompt only accompanies an answer that was ineligible, or one of several.
    if (deferred?.wasAnswered) {
      deferred.wasAnswered = false;
      return blockPrompt(STILL_PENDING);
    }
    // On any prompt the SDK drops a call that is still deferred, so its approval could run nothing.
    session.deferred = undefined;
    await deferred?.cancel(USER_MOVED_ON);
    if (session.addPrompt(hook)) await this.#query.guards.cancelApprovals(hook);
    return {};
  }

  handleCompaction(hook: BaseHookInput): SyncHookJSONOutput {
    this.#query.getSession(hook).trackCompaction(hook.agent_id);
    return {};
  }

  async handleCall(hook: PreToolUseHookInput, signal?: AbortSignal): Promise<SyncHookJSONOutput> {
    const key = getCallKey(hook);
    const session = this.#query.getSession(hook);
    const tool = this.#query.tools.get(hook.tool_name);
    const state: CallState = {};
    session.calls.set(key, state);
    if (session.deferred?.key === key) session.deferred = undefined;
    const cancelReason = isResumedCall(hook) ? await this.#checkResume(hook) : getStopReason(hook.session_id);
    const options = { signal, cancelReason, ...session.addCall(hook) };
    const authorization = await this.#query.guards.authorizeCall({ hook, prompts: session.prompts, options });
    if ("outcome" in authorization) return denyWithOutcome(authorization.outcome, state);
    if ("pending" in authorization) {
      const { pending } = authorization;
      // The SDK resumes only the first deferred call of a response.
      if (session.deferred) return denyWithOutcome(await pending.cancel(ANOTHER_CALL_PENDING), state);
      // If an in-process call is deferred again, the SDK discards the user's new prompt without a hook.
      if (tool && isResumedCall(hook) && !pending.wasAnswered)
        return denyWithOutcome(await pending.cancel(USER_MOVED_ON), state);
      session.deferred = { ...pending, key };
      return deferCall();
    }

    const { args } = authorization.authorized;
    state.authorized = authorization.authorized;
    const isChanged = !isDeepStrictEqual(args, hook.tool_input);
    state.matchesInput = (input) => (isChanged ? containsArgs(input, args) : isDeepStrictEqual(input, args));
    if (!tool) return continueCall(isChanged ? args : undefined);
    // An in-process handler receives `args` directly. Sent through the SDK, they would be parsed twice.
    getRunners(tool).set(hook.tool_use_id, createRunner(state, state.authorized));
    return continueCall();
  }

  /** A deferred call resumes before any prompt has been checked. Returns the reason to cancel it, if any. */
  async #checkResume(hook: PreToolUseHookInput): Promise<string | undefined> {
    const stopReason = await this.#query.loadStopReason(hook);
    await this.#query.loadHistory(hook);
    const { resumePrompt, guards } = this.#query;
    const isNewMessage =
      resumePrompt !== undefined &&
      resumePrompt !== RESUME_PROMPT &&
      !isInjectedPrompt({ prompt: resumePrompt });
    return stopReason ?? (isNewMessage && guards.lacksAnswers(hook) ? USER_MOVED_ON : undefined);
  }
}

function denyWithOutcome(outcome: Outcome, state: CallState): SyncHookJSONOutput {
  state.endsTurn = outcome.verdict === "block" && outcome.endsTurn;
  return denyCall(
    outcome.verdict === "block" ? outcome.reason : `It has run before. ${outcomeText(outcome)}`,
  );
}

/** The SDK fills in the defaults that a reviewer's edit omits. */
function containsArgs(input: unknown, args: object): boolean {
  return isRecord(input) && isDeepStrictEqual(input, { ...input, ...args });
}

function createRunner(state: CallState, authorized: AuthorizedCall): HandlerRunner {
  return async (handler, signal) => {
    state.isCheckedInHandler = true;
    state.checked = authorized.complete(async () => {
      try {
        const result = await handler(authorized.args);
        return { result, failed: result?.isError };
      } catch (error) {
        return { error, unknown: signal?.aborted };
      }
    });
    return toMcpResult(await state.checked);
  };
}
