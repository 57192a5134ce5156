import type { SyncHookJSONOutput, UserPromptSubmitHookInput } from "@anthropic-ai/claude-agent-sdk";
import { currentIdempotencyKey, type ResultOutcome } from "@checkrein/core";
import { type CallOptions, deriveKey, parseArguments } from "@checkrein/core/adapter";
import { createId } from "@checkrein/core/internal";
import { isInjectedPrompt, isScheduledPrompt, readScheduledPrompt } from "../claude-code/prompts.ts";
import { readUserText } from "../history.ts";
import { isPromptEntry, readLines, type TranscriptEntry } from "./compat.ts";
import type { AuthorizedCall, PendingCall, ToolHookInput } from "./guard-chain.ts";

/** A call, from its `PreToolUse` hook to the end of its batch. */
export interface CallState {
  /** Absent if the call was blocked or deferred. */
  authorized?: AuthorizedCall;
  /** Whether the SDK ran the call with the arguments that were evaluated. */
  matchesInput?: (input: unknown) => boolean;
  endsTurn?: boolean;
  /** The result check, once it has started. */
  checked?: Promise<ResultOutcome>;
  /** The result was checked inside the handler's wrapper, so the SDK has nothing unchecked. */
  isCheckedInHandler?: boolean;
  hookOutput?: Promise<SyncHookJSONOutput>;
  /** Whether a tool result still contains what the check removed. Absent until the check has finished. */
  isLeak?: (toolResult: unknown) => boolean;
}

export class Session {
  /** The user's prompts, oldest first. */
  prompts: readonly string[] = [];
  /** Settles when the transcript of a resumed session has been read. */
  history: Promise<void> | undefined;
  deferred: (PendingCall & { key: string }) | undefined;
  readonly calls = new Map<string, CallState>();
  /** By agent id, which is undefined for the main agent. */
  readonly #batchIds = new Map<string | undefined, string>();
  /** By digest, for each call of this turn: the agents that still have its result in their context. */
  readonly #readers = new Map<string, Set<string | undefined>>();
  readonly #scheduledPrompts = new Set<string>();

  /** Returns whether the user wrote the prompt. If so, it becomes `input`. */
  addPrompt(hook: Pick<UserPromptSubmitHookInput, "source" | "prompt">): boolean {
    this.#readers.clear();
    const isScheduled = isScheduledPrompt(hook.prompt, this.#scheduledPrompts);
    // Inside a governed handler the query is a sub-agent, and a model wrote its prompt.
    if (isScheduled || isInjectedPrompt(hook) || currentIdempotencyKey() !== undefined) return false;
    this.prompts = [...this.prompts, hook.prompt];
    return true;
  }

  /** Replaces `prompts` with those of a transcript. */
  async loadTranscript(path: string): Promise<void> {
    this.prompts = [];
    for await (const line of readLines(path)) {
      const entry: TranscriptEntry = Object(parseArguments(line).args);
      const { message } = entry;
      const prompt = message && isPromptEntry(entry) ? readUserText(message) : undefined;
      if (prompt) this.addPrompt({ prompt });
      if (Array.isArray(message?.content))
        for (const { name = "", input } of message.content) this.#trackScheduledPrompt(name, input);
    }
  }

  #trackScheduledPrompt(toolName: string, input: unknown): void {
    const scheduled = readScheduledPrompt(toolName, input);
    if (scheduled) this.#scheduledPrompts.add(scheduled);
  }

  addCall({ agent_id, tool_name, tool_input }: ToolHookInput): Pick<CallOptions, "batch" | "reread"> {
    this.#trackScheduledPrompt(tool_name, tool_input);
    const batch = this.#batchIds.get(agent_id) ?? createId();
    this.#batchIds.set(agent_id, batch);
    const digest = deriveKey(tool_name, tool_input);
    const readers = this.#readers.get(digest);
    const reread = readers !== undefined && !readers.has(agent_id);
    this.#readers.set(digest, (readers ?? new Set()).add(agent_id));
    return { batch, reread };
  }

  endBatch(agentId: string | undefined): void {
    this.#batchIds.delete(agentId);
  }

  trackCompaction(agentId: string | undefined): void {
    for (const readers of this.#readers.values()) readers.delete(agentId);
  }
}
