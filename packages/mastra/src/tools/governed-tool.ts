import type { Guard } from "@checkrein/core";
import {
  type AdapterDefinition,
  checkPausePayload,
  createInterceptor,
  deriveKey,
  type Execution,
  GovernedRegistry,
  requireAcknowledged,
  type ToolDefinition,
  type ToolInterceptor,
  UNNAMED_APPROVER,
} from "@checkrein/core/adapter";
import { digestTranscript } from "@checkrein/core/internal";
import { RequestContext } from "@mastra/core/request-context";
import { isValidationError } from "@mastra/core/tools";
import {
  isResumedByModel,
  MODEL_RESUME_DATA,
  readAnswer,
  recordModelInput,
  suspendForApproval,
} from "../approvals.ts";
import type { ConvertedTool } from "../compat.ts";
import type { GovernOptions } from "../options.ts";
import { type ToModelOutput, unwrapOutcome, wrapToModelOutput } from "../output.ts";
import {
  type Attempt,
  canPauseCall,
  getAttempt,
  getIdentity,
  listToolInvocations,
  listUserTexts,
  type ToolCall,
} from "./call.ts";

/** The members that a tool has both before and after Mastra converts it. */
export interface ToolHooks {
  requireApproval?: unknown;
  needsApprovalFn?: unknown;
  beforeApproval?: unknown;
  toModelOutput?: ToModelOutput;
  onInputAvailable?(event: { input: unknown }): unknown;
}

export interface GovernedTool extends Pick<ToolDefinition, "name" | "jsonSchema"> {
  hooks: ToolHooks;
  parseInput: NonNullable<ConvertedTool["validateInput"]>;
}

export interface CallContext extends ToolCall, Attempt {
  args: unknown;
}

/** Runs the tool's own `execute`. `overrides` replace fields of the call. */
type Handler = (execution: Execution, overrides: ToolCall) => Promise<unknown>;

/** Keyed by `execute`, and by `onInputAvailable`, which keeps its identity when Mastra converts the tool. */
export const governedTools = new GovernedRegistry<GovernOptions>();

type Interceptor = ToolInterceptor<CallContext, unknown>;

/** The interceptors of a governed tool, outermost first, keyed by its `onInputAvailable`. */
const interceptorsByHook = new WeakMap<object, Interceptor[]>();

const SUSPENDED = Symbol("suspended");

export function requireExternalToolAcknowledged(name: string, { acknowledge }: GovernOptions): void {
  const problem = `${name} has no \`execute\`: a provider or a client runs it, so its calls cannot be checked.`;
  requireAcknowledged(name, problem, acknowledge);
}

export function defineAdapter(
  tool: GovernedTool,
  options: GovernOptions,
): AdapterDefinition<CallContext, unknown> {
  return {
    getIdentity: (call) => getIdentity({ ...call, ...call.run }, options),
    // A handler may pass its context to other tools, and some providers reuse call ids.
    getResumeKey: ({ runId, toolCallId, args }) =>
      runId && toolCallId && deriveKey(runId, toolCallId, tool.name, args),
    getCallOptions(call) {
      const { answer, run, requestContext = new RequestContext() } = call;
      return {
        signal: call.abortSignal,
        batch: run?.batch,
        reread: call.getMessages && !isInHistory(tool, call),
        transcript: digestTranscript(listUserTexts({ ...call, ...run })),
        canPause: canPauseCall(call),
        answers: answer && [{ ...answer, by: UNNAMED_APPROVER, ...options.reviewer?.(requestContext) }],
        frameworkNeedsApproval: call.suspend && getOwnApprovalRule(tool.hooks, requestContext),
      };
    },
    isInterrupt: (error) => error === SUSPENDED,
    mapCompletion: (completion) =>
      isValidationError(completion.result) || Object(completion.result).isError === true
        ? { ...completion, failed: true }
        : completion,
    formatOutcome(outcome, { run, toolCallId }) {
      if (outcome.endsTurn && run) run.endReason = outcome.reason;
      // Guidance is for a model, so application code receives the result unchanged.
      const delivered = toolCallId ? outcome : { ...outcome, guidance: undefined };
      return unwrapOutcome(tool.name, delivered, tool.hooks.toModelOutput !== undefined);
    },
  };
}

interface Executor {
  /** Takes a call from its parsed arguments to its checked result. */
  executeCall(
    input: ReturnType<GovernedTool["parseInput"]>,
    call: ToolCall,
    handler: Handler,
  ): Promise<unknown>;
  /** If so, the tool needs a suspend schema: Mastra fails to resume one of several calls that paused concurrently. */
  canPause(): boolean;
  /** The hooks of the governed copy. */
  hooks: ReturnType<typeof wrapHooks>;
}

export function createExecutor(tool: GovernedTool, guard: Guard, options: GovernOptions): Executor {
  const validate = (input: unknown): { value: unknown } | { issues: { message: string }[] } => {
    const { data, error } = tool.parseInput(input);
    return error ? { issues: [error] } : { value: data };
  };
  const interceptor = createInterceptor(guard, defineAdapter(tool, options), {
    name: tool.name,
    jsonSchema: tool.jsonSchema,
    schema: { "~standard": { validate } },
    parsed: true,
  });

  const hooks = wrapHooks(tool.hooks);
  const innerInterceptors = interceptorsByHook.get(Object(tool.hooks.onInputAvailable)) ?? [];
  interceptorsByHook.set(hooks.onInputAvailable, [interceptor, ...innerInterceptors]);

  const executeCall: Executor["executeCall"] = async ({ data: args, error }, call, handler) => {
    const attempt = getAttempt(call);
    const invalid = isResumedByModel(call) ? MODEL_RESUME_DATA : error?.message;
    if (invalid) return interceptor.recordInvalidCall(args, { ...call, run: attempt.run, args }, invalid);
    const ownAnswer = readAnswer(call);
    attempt.answer ??= ownAnswer;
    const context = { ...call, ...attempt, args };
    // In `warn` and `off` modes, only this applies the tool's own `requireApproval`.
    const appliesOwnRule = call.resumeData == null && hasOwnApprovalRule(tool.hooks);
    if (appliesOwnRule && !attempt.answer && (await interceptor.requiresApproval(args, context)))
      return suspendForApproval(call);

    // Inner guards request approval first, so that this guard shares the record and evaluates any edit.
    const pendingInner =
      call.suspend && !attempt.answer ? await requestApprovals(innerInterceptors, context) : [];
    const authorization = await interceptor.authorizeCall(args, context);
    if (authorization.status === "finished") {
      for (const inner of pendingInner)
        await inner.cancelCall(args, context, "Another policy blocked the call.");
    }
    if (authorization.status === "pending" && call.suspend) return suspendForApproval(call);
    if (authorization.status !== "authorized") return interceptor.formatOutcome(authorization, context);

    const { execution } = authorization;
    let suspension: [payload: unknown, options?: object] | undefined;
    const overrides: ToolCall = {
      // A background task's adopted result, and written chunks, would bypass the result checks.
      background: undefined,
      ...(execution.checksResult && { outputWriter: async () => {} }),
      ...(ownAnswer && { resumeData: undefined, suspendedToolRunId: undefined }),
      // Deferred until the pause is recorded. `readAnswer` recognizes the tool's own pause by its payload.
      ...(call.suspend && {
        async suspend(payload, options) {
          suspension = [payload ?? null, options];
        },
      }),
    };
    try {
      const outcome = await execution.runHandler(async () => {
        const result = await handler(execution, overrides);
        if (!suspension) return result;
        suspension[0] = await checkPausePayload(execution, suspension[0]);
        throw SUSPENDED;
      });
      return interceptor.formatOutcome(outcome, context);
    } catch (error) {
      if (error !== SUSPENDED || !suspension) throw error;
      return call.suspend?.(...suspension);
    }
  };
  return {
    executeCall,
    hooks,
    canPause: () => interceptor.describeTool().pauses || hasOwnApprovalRule(tool.hooks),
  };
}

/** Returns the interceptors that now have a pending approval for the call. */
async function requestApprovals(interceptors: Interceptor[], context: CallContext): Promise<Interceptor[]> {
  const pending: Interceptor[] = [];
  for (const interceptor of interceptors) {
    if (interceptor.describeTool().pauses && (await interceptor.requiresApproval(context.args, context)))
      pending.push(interceptor);
  }
  return pending;
}

/** The tool's own approval rule moves behind the policy, so nobody approves a blocked call. */
function wrapHooks(hooks: ToolHooks): Required<Pick<ToolHooks, "onInputAvailable">> & ToolHooks {
  return {
    ...(hasOwnApprovalRule(hooks) && { requireApproval: false, needsApprovalFn: undefined }),
    toModelOutput: hooks.toModelOutput && wrapToModelOutput(hooks.toModelOutput),
    onInputAvailable(event) {
      recordModelInput(event.input);
      return hooks.onInputAvailable?.(event);
    },
  };
}

/** Mastra calls `beforeApproval` only from its own approval step, so a tool with that hook keeps the step. */
function hasOwnApprovalRule({ requireApproval, needsApprovalFn, beforeApproval }: ToolHooks): boolean {
  return Boolean(needsApprovalFn ?? requireApproval) && !beforeApproval;
}

function getOwnApprovalRule(
  hooks: ToolHooks,
  requestContext: RequestContext,
): ToolDefinition["needsApproval"] {
  const rule = hooks.needsApprovalFn ?? hooks.requireApproval;
  if (!hasOwnApprovalRule(hooks) || typeof rule !== "function") return hasOwnApprovalRule(hooks);
  return async (args) => {
    try {
      return Boolean(
        await rule(args, { args, requestContext: Object.fromEntries(requestContext.entries()) }),
      );
    } catch {
      return true; // As in Mastra.
    }
  };
}

/** Whether the model can still read an earlier call with the same arguments. */
function isInHistory({ name, parseInput }: GovernedTool, call: CallContext): boolean {
  const digest = deriveKey(call.args);
  return listToolInvocations(call.getMessages?.()).some(
    ({ toolName, toolCallId, args }) =>
      toolName === name && toolCallId !== call.toolCallId && deriveKey(parseInput(args).data) === digest,
  );
}
