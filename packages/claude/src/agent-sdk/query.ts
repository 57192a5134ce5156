import type { BaseHookInput, Options, SpawnedProcess, SpawnOptions } from "@anthropic-ai/claude-agent-sdk";
import { LRUCache } from "lru-cache";
import { listTranscripts } from "./compat.ts";
import { GuardChain, getCallKey, type Layer, type ToolHookInput } from "./guard-chain.ts";
import { findInProcessTools, type InProcessTool } from "./in-process.ts";
import { spawnObservedProcess } from "./resumed-process.ts";
import { type CallState, Session } from "./session.ts";
import { loadStopReason } from "./stopped-sessions.ts";
import { requiresAcknowledgement } from "./unchecked-paths.ts";

/** The state that the hooks of one `governOptions` result share. */
export class GovernedQuery {
  readonly tools: Map<string, InProcessTool>;
  readonly guards: GuardChain;
  /** In a resumed query: the first prompt that was sent to its latest process. */
  resumePrompt: string | undefined;
  readonly #options: Options;
  readonly #requiresTranscript: boolean;
  /** Options may be reused for any number of sessions. `max` would preallocate its entries. */
  readonly #sessions = new LRUCache<string, Session>({
    maxSize: 10_000,
    sizeCalculation: () => 1,
    memoMethod: () => new Session(),
  });

  constructor(options: Options, layers: readonly [Layer, ...Layer[]]) {
    this.tools = findInProcessTools(options.mcpServers);
    this.guards = new GuardChain(layers, this.tools);
    this.#options = options;
    this.#requiresTranscript = layers.some((layer) => requiresAcknowledgement(layer, "transcript"));
  }

  getSession({ session_id }: BaseHookInput): Session {
    return this.#sessions.memo(session_id);
  }

  getCallState(hook: ToolHookInput): CallState {
    const { calls } = this.getSession(hook);
    const state = calls.get(getCallKey(hook)) ?? {};
    calls.set(getCallKey(hook), state);
    return state;
  }

  /** Reads a resumed session's earlier prompts once. Without its transcript, the session has none. */
  async loadHistory(hook: BaseHookInput): Promise<void> {
    const { resume, continue: isContinued } = this.#options;
    if (!resume && !isContinued) return;
    const session = this.getSession(hook);
    session.history ??= listTranscripts(hook.transcript_path, resume)
      .then(([path = ""]) => session.loadTranscript(path))
      .catch(() => undefined);
    await session.history;
  }

  spawnProcess(spawnOptions: SpawnOptions): SpawnedProcess {
    this.resumePrompt = undefined;
    return spawnObservedProcess(this.#options, spawnOptions, {
      onPrompt: (prompt) => {
        this.resumePrompt = prompt;
      },
      willRunLate: (name) => this.resumePrompt !== undefined && this.tools.has(name),
    });
  }

  loadStopReason(hook: BaseHookInput): Promise<string | undefined> {
    return loadStopReason(hook, this.#options, this.#requiresTranscript);
  }
}
