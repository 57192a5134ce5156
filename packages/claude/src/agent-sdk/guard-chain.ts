import type { BaseHookInput, PreToolUseHookInput } from "@anthropic-ai/claude-agent-sdk";
import type {
  ApprovalAnswer,
  Args,
  Completion,
  Guard,
  Identity,
  Outcome,
  ResultOutcome,
} from "@checkrein/core";
import {
  type AdapterDefinition,
  type CallOptions,
  cancelConversationApprovals,
  createInterceptor,
  type Execution,
  selectUserMessages,
} from "@checkrein/core/adapter";
import { pickIdentity } from "@checkrein/core/internal";
import { toArgumentsSchema } from "./compat.ts";
import { getToolPrefix, type InProcessTool } from "./in-process.ts";

export interface GovernOptions extends Identity {
  /** Guards for subagents, by type, such as `{ researcher: guard.forAgent("researcher") }`. */
  subagents?: Record<string, Guard>;
  /** For a resume: the answers to a deferred call, by its id. */
  answers?: Record<string, ApprovalAnswer | ApprovalAnswer[]>;
  /** The policy names in-process MCP tools as the SDK does: `mcp__shop__refund` instead of `refund`. */
  prefixed?: boolean;
  /** A result whose check takes longer is withheld. Two minutes by default. */
  resultTimeoutMs?: number;
  /** What may go unchecked: `settings_hooks` or `transcript`. */
  acknowledge?: readonly string[];
}

/** The arguments of one `governOptions` call. */
export interface Layer {
  guard: Guard;
  settings: GovernOptions;
}

export type ToolHookInput = BaseHookInput &
  Pick<PreToolUseHookInput, "tool_name" | "tool_input" | "tool_use_id" | "mcp_server">;

export interface HookCall {
  hook: ToolHookInput;
  /** The user's prompts, oldest first. */
  prompts: readonly string[];
  options?: CallOptions;
}

export interface AuthorizedCall {
  args: Args;
  checksResult: boolean;
  /** Runs `getCompletion` in the call's scope, and checks its value. */
  complete(getCompletion: () => Promise<Completion>): Promise<ResultOutcome>;
}

export interface PendingCall {
  /** The resume brought an answer, and the call needs another. */
  wasAnswered: boolean;
  cancel(reason: string): Promise<Outcome>;
}

export type ChainAuthorization =
  { authorized: AuthorizedCall } | { pending: PendingCall } | { outcome: Outcome };

type CallContext = HookCall & { settings: GovernOptions };

const adapter: AdapterDefinition<CallContext, Outcome> = {
  getIdentity: ({ hook, prompts, settings }) => getIdentity(hook, settings, prompts),
  getResumeKey: ({ hook }) => getCallKey(hook),
  getCallOptions: ({ hook, options, settings }) => ({
    ...options,
    answers: findAnswers(hook, settings),
    // The SDK drops a call that is deferred in a subagent.
    canPause: hook.agent_id === undefined,
  }),
  mapCompletion: (completion) => (completion.result as Completion | undefined) ?? completion,
  formatOutcome: (outcome) => outcome,
};

/**
 * Applies a query's guards to its calls. The SDK runs hooks in parallel and keeps the last replacement, so
 * several guards share one set of hooks, and each is nested in the previous one.
 */
export class GuardChain {
  readonly #layers: readonly [Layer, ...Layer[]];
  readonly #tools: Map<string, InProcessTool>;

  constructor(layers: readonly [Layer, ...Layer[]], tools: Map<string, InProcessTool>) {
    this.#layers = layers;
    this.#tools = tools;
    for (const layer of layers) {
      for (const [tool_name, { registration }] of tools) {
        const tool = {
          name: this.#getPolicyName({ tool_name }, layer),
          schema: toArgumentsSchema(registration),
        };
        for (const guard of listGuards(layer)) guard.describe(tool);
      }
    }
  }

  async authorizeCall(call: HookCall, args = call.hook.tool_input, index = 0): Promise<ChainAuthorization> {
    const layer = this.#layers[index] as Layer;
    const interceptor = this.#createInterceptor(call.hook, layer, index > 0);
    const context = { settings: layer.settings, ...call };
    const authorization = await interceptor.authorizeCall(args, context);
    if (authorization.status === "finished") return { outcome: authorization.outcome };
    if (authorization.status === "pending") {
      const wasAnswered = findAnswers(call.hook, layer.settings) !== undefined;
      return { pending: { wasAnswered, cancel: (reason) => interceptor.cancelCall(args, context, reason) } };
    }
    const { execution } = authorization;
    // No hook reports that the SDK's process was killed.
    execution.markAbandonable();
    if (index === this.#layers.length - 1) {
      const { args, checksResult } = execution;
      return {
        authorized: { args, checksResult, complete: (getCompletion) => execution.runHandler(getCompletion) },
      };
    }
    const inner = await execution.runInScope(() => this.authorizeCall(call, execution.args, index + 1));
    if ("authorized" in inner) return { authorized: nestCall(execution, inner.authorized) };
    const notStarted = { error: new Error("Another guard did not allow it."), notStarted: true };
    await execution.completeCall("pending" in inner ? { paused: true, notStarted: true } : notStarted);
    return inner;
  }

  /** Whether a guard may have an approval for this deferred call, and the resume does not mention it in `answers`. */
  lacksAnswers(hook: ToolHookInput): boolean {
    return (
      this.#layers.every(({ settings }) => findAnswers(hook, settings) === undefined) &&
      this.#layers.some((layer) => this.#createInterceptor(hook, layer).describeTool().mayAsk)
    );
  }

  recordInvalidCall(call: HookCall, reason: string): Promise<Outcome> {
    const [layer] = this.#layers;
    const context = { settings: layer.settings, ...call };
    return this.#createInterceptor(call.hook, layer).recordInvalidCall(call.hook.tool_input, context, reason);
  }

  /** Evaluates a call that ran without its authorization. It has no key, since the authorized call used that. */
  async observeCall({ hook, prompts }: HookCall, completion: Completion): Promise<ResultOutcome> {
    let checked: ResultOutcome | undefined;
    for (const layer of this.#layers) {
      const call = { tool: this.#getPolicyName(hook, layer), args: hook.tool_input };
      const options = { identity: getIdentity(hook, layer.settings, prompts) };
      checked = await selectGuard(hook, layer).observe(
        call,
        checked ? toCompletion(checked) : completion,
        options,
      );
      if (checked.verdict === "withhold") break;
    }
    return checked as ResultOutcome;
  }

  async cancelApprovals(hook: BaseHookInput): Promise<void> {
    for (const layer of this.#layers) {
      const identity = getIdentity(hook, layer.settings);
      for (const guard of listGuards(layer)) await cancelConversationApprovals(guard, identity);
    }
  }

  #createInterceptor(hook: ToolHookInput, layer: Layer, parsed = false) {
    const schema = this.#tools.get(hook.tool_name)?.registration.inputSchema;
    return createInterceptor(selectGuard(hook, layer), adapter, {
      name: this.#getPolicyName(hook, layer),
      schema,
      parsed,
    });
  }

  /** Only the application can register an in-process server, so only its tools lose their prefix. */
  #getPolicyName(
    { tool_name, mcp_server }: Pick<ToolHookInput, "tool_name" | "mcp_server">,
    layer: Layer,
  ): string {
    if (layer.settings.prefixed) return tool_name;
    const prefix = mcp_server?.source === "sdk" ? getToolPrefix(mcp_server.name) : "";
    return (
      this.#tools.get(tool_name)?.name ?? tool_name.slice(tool_name.startsWith(prefix) ? prefix.length : 0)
    );
  }
}

export function listGuards({ guard, settings }: Layer): Guard[] {
  return [guard, ...Object.values(settings.subagents ?? {})];
}

/** Stored as the call's resume key, so its format is fixed. */
export function getCallKey({ session_id, agent_id = "", tool_use_id }: ToolHookInput): string {
  return `${session_id}:${agent_id}:${tool_use_id}`;
}

function selectGuard(
  { agent_id, agent_type = "" }: BaseHookInput,
  { guard, settings: { subagents = {} } }: Layer,
): Guard {
  return (agent_id && Object.hasOwn(subagents, agent_type) && subagents[agent_type]) || guard;
}

function getIdentity(
  { session_id, prompt_id }: BaseHookInput,
  settings: GovernOptions,
  prompts: readonly string[] = [],
): Identity {
  const { conversation = session_id, turn = prompt_id, input = prompts.at(-1) } = settings;
  const userMessages = selectUserMessages(prompts, settings);
  return { ...pickIdentity(settings), conversation, turn, input, userMessages };
}

function findAnswers(
  { tool_use_id }: ToolHookInput,
  { answers = {} }: GovernOptions,
): ApprovalAnswer[] | undefined {
  return Object.hasOwn(answers, tool_use_id) ? [answers[tool_use_id] ?? []].flat() : undefined;
}

/** `outer` checks what `inner` leaves of the result. */
function nestCall(outer: Execution, inner: AuthorizedCall): AuthorizedCall {
  return {
    args: inner.args,
    checksResult: outer.checksResult || inner.checksResult,
    async complete(getCompletion) {
      let status: Completion = {};
      const innerChecked = await inner.complete(async () => {
        const completion = await getCompletion();
        status = { unknown: completion.unknown, notStarted: completion.notStarted };
        return completion;
      });
      const checked = await outer.completeCall({ ...status, ...toCompletion(innerChecked) });
      if (innerChecked.verdict === "withhold") return innerChecked;
      return { ...checked, guidance: checked.guidance ?? innerChecked.guidance };
    },
  };
}

/** A withheld call ran, so it keeps its charges. */
function toCompletion(checked: ResultOutcome): Completion {
  if (checked.verdict === "withhold") return { error: new Error(checked.reason), unknown: true };
  return "error" in checked ? { error: checked.error } : { result: checked.result, failed: checked.failed };
}
