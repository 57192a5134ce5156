import type { ApprovalAnswer, BlockedOutcome, Guard, Identity, Outcome } from "@checkrein/core";
import {
  type AdapterDefinition,
  type Authorization,
  type CallOptions,
  createInterceptor,
  deriveKey,
  GovernedRegistry,
  type ToolInterceptor,
  UNNAMED_APPROVER,
  USER_MOVED_ON,
} from "@checkrein/core/adapter";
import { emitWarning } from "@checkrein/core/internal";
import type { Tool, ToolCallPart, ToolExecutionOptions } from "ai";
import { isToolSearch } from "../compat.ts";
import { type ApprovalResponse, countCallsWithId, listApprovalResponses, type Messages } from "../history.ts";
import { getBatchId, getCaller, getInitialMessages, getUserIdentity, resolveTurn } from "../identity.ts";
import { detectReread } from "./rereads.ts";
import { getArgumentsSchema, toStandardSchema } from "./schema.ts";

const MAX_NOTE_LENGTH = 1000;
const UNOBSERVED_RUN =
  "The run's `telemetry` hides it from Checkrein. Call `await recordRejections(tools, messages)` before each such run.";
const UNVERIFIED_APPROVAL = "The user may have written again since its approval was requested.";

/** The identity of the calls. An enclosing `guard.turn` takes precedence. */
export interface GovernOptions extends Identity {
  /** The authenticated sender of this request's approvals and rejections. */
  reviewer?: Pick<ApprovalAnswer, "by" | "roles">;
  /** Names of tools that you accept cannot be fully checked. Any other such tool is a `SetupError`. */
  acknowledge?: readonly string[];
}

export type ExecutionOptions = ToolExecutionOptions<unknown>;
type ToolCall = Pick<ToolCallPart, "toolName" | "toolCallId" | "input">;
type TurnOutcome = Outcome & { endsTurn: boolean };

interface CallContext extends CallOptions {
  messages: Messages;
  resumeKey?: string;
}

/** Inputs for which the application's `toolApproval` requires approval. `execute` receives the same object. */
const inputsRequiringApproval = new WeakSet<object>();
/** What an outer guard established about a call, keyed by the options that it passed to its handler. */
const outerCalls = new WeakMap<object, { name: string; isHistoryVerified: boolean; reread: boolean }>();

/** Keyed by each governed copy, and by its `execute`, which a further shallow copy shares. */
export const governedTools = new GovernedRegistry<GovernedTool>();

/** One entry for each guard that governs `tool`, outermost first. */
export function listToolLayers(tool: Tool | undefined): GovernedTool[] {
  return governedTools.listLayers(governedTools.find(tool) ? tool : tool?.execute).map(({ value }) => value);
}

/** Translates one tool's calls for one guard. */
export class GovernedTool {
  readonly guard: Guard;
  readonly name: string;
  readonly tool: Tool;
  readonly options: GovernOptions;
  readonly kind: "local" | "client" | "search" | "provider";
  readonly interceptor: ToolInterceptor<CallContext, TurnOutcome>;
  /** True when `governApproval` has this tool, and can turn a block into a denial. */
  canDeny = false;
  /** True once the application has passed this tool to `recordRejections`. */
  isHistoryReported = false;
  /** The members that the governed copy overrides. */
  hooks: Pick<Tool, "needsApproval" | "onInputAvailable" | "execute" | "toModelOutput"> = {};
  readonly #externalCalls = new WeakMap<object, Promise<Authorization>>();
  readonly #adapter: AdapterDefinition<CallContext, TurnOutcome> = {
    getIdentity: ({ messages }) => ({
      ...getUserIdentity(messages, this.options),
      turn: this.options.turn ?? resolveTurn(messages, this.options).id,
    }),
    getResumeKey: ({ resumeKey }) => resumeKey,
    getCallOptions: (context) => ({
      batch: getBatchId(context.messages),
      transcript: resolveTurn(context.messages, this.options).transcript,
      ...context,
    }),
    formatOutcome: (outcome) => outcome,
  };

  constructor(guard: Guard, name: string, tool: Tool, options: GovernOptions) {
    this.guard = guard;
    this.name = name;
    this.tool = tool;
    this.options = options;
    if (tool.isProviderExecuted) this.kind = "provider";
    else if (isToolSearch(tool)) this.kind = "search";
    else this.kind = tool.execute ? "local" : "client";
    this.interceptor = createInterceptor(guard, this.#adapter, {
      name,
      schema: toStandardSchema(tool.inputSchema),
      jsonSchema: getArgumentsSchema(tool.inputSchema),
      parsed: true,
    });
  }

  /** Whether the run must pause for this call. If the policy is enforced, the approval is then in the store. */
  async requiresApproval(
    input: unknown,
    options: ExecutionOptions,
    ruleRequiresApproval = false,
  ): Promise<boolean> {
    if (this.#findApproval(input, options)) return true;
    if (ruleRequiresApproval) inputsRequiringApproval.add(Object(input));
    else if (!this.tool.needsApproval && !this.interceptor.describeTool().pauses) return false;
    // The call goes on to `execute`, which blocks it if it requires approval.
    if (!this.#canPause(options.messages)) return false;
    const resumeKey = this.#deriveResumeKey({ input, toolCallId: options.toolCallId }, options.messages, 1);
    return this.interceptor.requiresApproval(input, { ...this.#createContext(input, options), resumeKey });
  }

  /** Returns the authorization, and the options to pass to the tool's own `execute`. */
  async authorizeCall(input: unknown, options: ExecutionOptions): Promise<[Authorization, ExecutionOptions]> {
    const { name } = this;
    const { messages, toolCallId } = options;
    const { enforced, readOnly } = this.interceptor.describeTool();
    const outerCall = outerCalls.get(options)?.name === name ? outerCalls.get(options) : undefined;
    const reread = outerCall?.reread || (readOnly && detectReread(name, input, messages, this.options));
    const context: CallContext = { reread: reread || undefined, ...this.#createContext(input, options) };

    const approval = this.#findApproval(input, options);
    if (approval) {
      context.resumeKey = this.#deriveResumeKey({ input, toolCallId }, messages, 0);
      context.answers = [this.#createAnswer({ approved: true })];
      if (approval.isSuperseded) context.cancelReason = USER_MOVED_ON;
      else if (!this.#canPause(messages)) context.cancelReason = UNVERIFIED_APPROVAL;
      // The history can be forged, so the call runs only if a store has the approval request.
      context.needsApproval = enforced && !outerCall?.isHistoryVerified;
    }
    const handlerOptions = { ...options };
    outerCalls.set(handlerOptions, {
      name,
      isHistoryVerified: enforced || outerCall?.isHistoryVerified === true,
      reread,
    });
    return [await this.interceptor.authorizeCall(input, context), handlerOptions];
  }

  /**
   * Evaluates a call whose handler cannot be wrapped, once, in whichever hook runs first. It cannot pause, and
   * its result is not seen. A call from the history was evaluated when the model made it.
   */
  async checkExternalCall(input: unknown, options: ExecutionOptions): Promise<BlockedOutcome | undefined> {
    if (this.#findApproval(input, options)) return undefined;
    const context = { messages: options.messages, signal: options.abortSignal, resultUnseen: true };
    const evaluation =
      this.#externalCalls.get(Object(input)) ?? this.interceptor.authorizeCall(input, context);
    this.#externalCalls.set(Object(input), evaluation);
    const authorization = await evaluation;
    const outcome =
      authorization.status === "authorized"
        ? undefined
        : this.interceptor.formatOutcome(authorization, context);
    return outcome?.verdict === "block" ? outcome : undefined;
  }

  async rejectCall(call: ToolCall, messages: Messages, reason: string | undefined): Promise<void> {
    if (this.kind !== "local") return;
    const answers = [this.#createAnswer({ approved: false, note: reason?.slice(0, MAX_NOTE_LENGTH) })];
    const resumeKey = this.#deriveResumeKey(call, messages, 0);
    await this.interceptor.authorizeCall(call.input, { messages, resumeKey, answers });
  }

  /** Voids the approval of a superseded call. `messages` excludes the user messages that superseded it. */
  async cancelCall(call: ToolCall, messages: Messages): Promise<void> {
    if (this.kind !== "local") return;
    const resumeKey = this.#deriveResumeKey(call, messages, 0);
    await this.interceptor.cancelCall(call.input, { messages, resumeKey }, USER_MOVED_ON);
  }

  /** `call` may name another tool, which then shares this tool's guard and identity. */
  recordInvalidCall({ toolName, input }: ToolCall, messages: Messages, reason: string): Promise<TurnOutcome> {
    const interceptor = createInterceptor(this.guard, this.#adapter, { name: toolName });
    return interceptor.recordInvalidCall(input, { messages }, reason);
  }

  /** Evaluates the tool's own `needsApproval`. */
  async evaluateOwnRule(
    input: unknown,
    { toolCallId, messages, context }: ExecutionOptions,
  ): Promise<boolean> {
    const { needsApproval } = this.tool;
    if (typeof needsApproval !== "function") return Boolean(needsApproval);
    return Boolean(await needsApproval.call(this.tool, input, { toolCallId, messages, context }));
  }

  /** A pause, or its resume, is safe only if rejections and user messages are seen. */
  #canPause(messages: Messages): boolean {
    if (this.isHistoryReported || getInitialMessages(messages) || !this.interceptor.describeTool().enforced)
      return true;
    emitWarning(`A call to ${this.name} cannot pause for approval`, UNOBSERVED_RUN);
    return false;
  }

  #createContext(input: unknown, options: ExecutionOptions): CallContext {
    const ownRule = this.tool.needsApproval ? () => this.evaluateOwnRule(input, options) : false;
    const frameworkNeedsApproval = inputsRequiringApproval.has(Object(input)) || ownRule;
    return { messages: options.messages, signal: options.abortSignal, frameworkNeedsApproval };
  }

  /** Present when the SDK resumed this call from the history. A sandbox's nested calls share only its id. */
  #findApproval(input: unknown, { messages, toolCallId }: ExecutionOptions): ApprovalResponse | undefined {
    return listApprovalResponses(messages).find(
      ({ approved, call }) =>
        approved && call.toolCallId === toolCallId && (call.toolName === this.name || call.input === input),
    );
  }

  /**
   * The key is the same at the pause and at the resume, so an altered history finds no approval. Its parts
   * are a stored format. `unlistedCount` is 1 while the call is not yet in `messages`.
   */
  #deriveResumeKey(
    { input, toolCallId }: Omit<ToolCall, "toolName">,
    messages: Messages,
    unlistedCount: 0 | 1,
  ): string {
    const { tenant, user, conversation } = getCaller(this.options);
    const occurrence = countCallsWithId(messages, toolCallId) + unlistedCount;
    return deriveKey(
      user,
      conversation,
      this.name,
      input,
      toolCallId,
      occurrence,
      ...(tenant ? [tenant] : []),
    );
  }

  #createAnswer(answer: Omit<ApprovalAnswer, "by">): ApprovalAnswer {
    const { by = UNNAMED_APPROVER, roles } = this.options.reviewer ?? {};
    return { ...answer, by, roles };
  }
}
