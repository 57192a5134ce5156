import type { Completion } from "@checkrein/core";
import { type Execution, isErrorOutcome } from "@checkrein/core/adapter";
import { invokeFunctionTool } from "@openai/agents";
import {
  DEFAULT_ERROR_TEXT,
  hasApprovalFunction,
  isAgentTool,
  observeFailure,
  type ParsedInput,
  setParsedInput,
  verifySdk,
} from "../compat.ts";
import { type CallContext, CallInterceptor } from "../interceptor.ts";
import { addGuidance, formatReason } from "../output.ts";
import { type Binding, getSourceTool, getToolName } from "../registry.ts";
import { resolveRun } from "../run/realtime.ts";
import type { Run } from "../run/run.ts";
import type { AnyContext, AnyFunctionTool, AnyState, CallDetails } from "../types.ts";
import { ToolParameters } from "./arguments.ts";

/** By the arguments or details that a running tool received: marks its call as failed. */
const failureListeners = new WeakMap<object, () => void>();

/** For a call that failed although its tool returns normally. */
export function reportFailure(argsOrDetails: object): void {
  failureListeners.get(argsOrDetails)?.();
}

interface FunctionOptions extends Pick<CallContext, "recipient"> {
  /** Formats an error for the model after it has been checked. Without it, the error is rethrown. */
  errorFunction?: AnyFunctionTool["errorFunction"];
}

/**
 * Returns a copy of `inner` that is checked inside `invoke`. A guardrail could not pass the evaluated
 * arguments to the handler, run it in the call's scope, or see it throw.
 */
export function governFunction(
  inner: AnyFunctionTool,
  binding: Binding,
  { recipient, errorFunction }: FunctionOptions = {},
): AnyFunctionTool {
  const source = getSourceTool(inner);
  const parameters = new ToolParameters(source);
  const name = getToolName(inner);
  const definition = { name, schema: parameters, parsed: true, jsonSchema: inner.parameters };
  const ownInterceptor = new CallInterceptor(binding, definition);
  const { pauses } = binding.guard.describe({ name });
  let hasOwnApprovalRule = true;

  /** `toolNamespace` copies a tool under another name. */
  function getInterceptor(tool: AnyFunctionTool | undefined): CallInterceptor {
    const calledName = (tool && getToolName(tool)) ?? name;
    return calledName === name
      ? ownInterceptor
      : new CallInterceptor(binding, { ...definition, name: calledName });
  }

  function createContext(runContext: AnyContext, input: string, callId: string | undefined): CallContext {
    return {
      run: resolveRun(runContext),
      runContext,
      callId,
      recipient,
      rawArguments: input,
      frameworkNeedsApproval:
        hasOwnApprovalRule && ((args) => source.needsApproval(runContext, args, callId)),
    };
  }

  const governed: AnyFunctionTool = {
    ...inner,
    // `invokeTool` applies the timeout, so that it excludes the wait for a verdict.
    timeoutMs: undefined,
    async needsApproval(runContext, modelArgs, callId) {
      const input = JSON.stringify(modelArgs);
      const { args, invalid } = parameters.parse(input);
      const context = { invalid, ...createContext(runContext, input, callId) };
      const isPending = await getInterceptor(this).requiresApproval(args, context);
      return (
        (inner !== source && (await inner.needsApproval.call(this, runContext, modelArgs, callId))) ||
        isPending
      );
    },
    async invoke(runContext, input, details) {
      await verifySdk();
      const { args, invalid, parsed } = parameters.parse(input);
      const context = {
        invalid,
        signal: details?.signal,
        ...createContext(runContext, input, details?.toolCall?.callId),
      };
      const outcome = await getInterceptor(this).executeCall(args, context, (_args, execution) =>
        invokeTool(inner, context.run, runContext, execution, inner === source ? parsed : undefined, details),
      );
      // An outer guard sees only the text that is returned below.
      if (details && isErrorOutcome(outcome)) reportFailure(details);
      if (outcome.verdict !== "allow") return formatReason(inner, outcome, runContext, details);
      if (!("error" in outcome)) return addGuidance(outcome.result, outcome.guidance, details);
      if (!errorFunction || details?.signal?.aborted) throw outcome.error;
      return addGuidance(await errorFunction(runContext, outcome.error, details), outcome.guidance, details);
    },
  };

  // The SDK does extra work for a `needsApproval` function, so a tool that can never pause keeps its constant.
  if (!hasApprovalFunction(source)) {
    void source.needsApproval(undefined as never, undefined).then((isRequired) => {
      hasOwnApprovalRule = isRequired;
      if (!isRequired && !pauses) governed.needsApproval = inner.needsApproval;
    });
  }
  return governed;
}

/** With `parsed`, the tool receives the evaluated `args` object itself. Otherwise it receives their JSON. */
async function invokeTool(
  tool: AnyFunctionTool,
  run: Run,
  runContext: AnyContext,
  { args, checksResult }: Execution,
  parsed: ParsedInput | undefined,
  details: CallDetails,
): Promise<Completion> {
  const input = parsed?.input ?? JSON.stringify(args);
  let hasFailed = false;
  let hasReturned = false;
  let nestedState = undefined as AnyState | undefined;
  const markFailed = (): void => {
    hasFailed = true;
  };

  const invoke: AnyFunctionTool["invoke"] = async (_context, _input, invocationDetails) => {
    const observedDetails = observeFailure(invocationDetails, markFailed, checksResult);
    failureListeners.set(args, markFailed);
    if (parsed) setParsedInput(observedDetails, parsed, args);
    else failureListeners.set(observedDetails, markFailed);
    try {
      return await tool.invoke(runContext, input, observedDetails);
    } finally {
      // A handler that returns because its timeout aborted it has not completed.
      hasReturned = !invocationDetails?.signal?.aborted;
    }
  };
  const start = (): Promise<unknown> =>
    tool.timeoutMs === undefined
      ? invoke(runContext, input, details)
      : invokeFunctionTool({ tool: { ...tool, invoke }, runContext, input, details });

  try {
    const result = await (isAgentTool(tool)
      ? run.enterScope(start, (state) => (nestedState ??= state))
      : start());
    if (nestedState?.getInterruptions().length) return { result: "", paused: true };
    const failed = hasFailed || result === DEFAULT_ERROR_TEXT;
    return { result, failed, unknown: !hasReturned && (tool.timeoutMs !== undefined || failed) };
  } catch (error) {
    return { error, unknown: !hasReturned };
  }
}
