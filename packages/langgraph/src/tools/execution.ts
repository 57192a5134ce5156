// Runs a call at its tool's `_call`: only there are the arguments parsed and the result not yet published.
import type { Schema } from "@checkrein/core";
import {
  checkPausePayload,
  type Execution,
  type Handler,
  type ToolInterceptor,
} from "@checkrein/core/adapter";
import { copyWith, createLazy, isRecord, toArguments } from "@checkrein/core/internal";
import type { CallbackManagerForToolRun } from "@langchain/core/callbacks/manager";
import { AsyncLocalStorageProviderSingleton as ambient } from "@langchain/core/singletons";
import type { StructuredTool } from "@langchain/core/tools";
import { GraphInterrupt, type Interrupt, isGraphInterrupt } from "@langchain/langgraph";
import { approvalRequests } from "../approvals.ts";
import { isSuperseded, readSavedTaskIds } from "../checkpoints.ts";
import { type Config, getCheckpointer, isolateCall, isResumed } from "../compat.ts";
import { type CallContext, hasArtifact } from "../definition.ts";
import { MOVED_ON } from "../messages.ts";
import { splitOutput } from "../output.ts";
import { trackRead } from "../run-state.ts";
import { allowOriginalTools, claimPreauthorization } from "./bypass.ts";
import type { ToolFunction } from "./wrap.ts";

const BLOCKED_BY_OUTER_GUARD = "Another guard did not allow it.";

/** One guard's governance of one tool. */
export interface ToolLayer {
  /** The ungoverned tool. */
  tool: StructuredTool;
  schema: Schema;
  interceptor: ToolInterceptor<CallContext, unknown>;
  options: { identity?: CallContext["getCustomIdentity"]; needsApproval?: unknown; acknowledge?: true };
  /** The layer of another guard that already governed the tool. */
  inner?: ToolLayer;
}

/** What a handler publishes through while it runs. */
export interface Channels {
  config: Config;
  /** `config` differs from the ambient one, which `getWriter()` and nested runnables read. */
  isConfigReplaced?: boolean;
  runManager: CallbackManagerForToolRun | undefined;
  /** Publishes one chunk of a generator's output. */
  emitChunk(chunk: unknown): Promise<void>;
}

/** Completes a call's context. `pendingLayers` are the inner guards that have requested an approval for it. */
export async function prepareCall(
  layer: ToolLayer,
  args: unknown,
  callContext: CallContext,
): Promise<{ context: CallContext; pendingLayers: ToolLayer[] }> {
  const { tool, interceptor, options, inner } = layer;
  const { call, config, messages, batch } = callContext;
  const { pauses, enforced, readOnly } = interceptor.describeTool();
  const context: CallContext = copyWith(callContext, { tool });
  if (call && batch && readOnly) context.reread ??= trackRead(config, messages, call, batch);
  // In `warn` and `off` modes, only a resumed run can have an approval that is out of date.
  const mayHaveApproval =
    pauses ||
    options.needsApproval ||
    inner ||
    (!enforced && (config.metadata?.checkpoint_id || isResumed(config)));
  if (call && mayHaveApproval && (await isSuperseded(config, call, messages)))
    context.cancelReason = MOVED_ON;

  // As in the other adapters, the run pauses before any guard reserves anything, and each evaluates an edit.
  return { context, pendingLayers: inner ? await requestInnerApprovals(inner, args, context) : [] };
}

/** Returns or throws what `_call` should. */
export async function executeCall(
  layer: ToolLayer,
  parsed: unknown,
  callContext: CallContext,
  channels: Channels,
): Promise<unknown> {
  const { tool, interceptor, options, inner } = layer;
  const callArgs = toArguments(parsed);
  const claimed = await claimPreauthorization(layer, callArgs, callContext);
  const { context, pendingLayers } = claimed
    ? { context: { ...callContext, tool }, pendingLayers: [] }
    : await prepareCall(layer, callArgs, callContext);
  const handler: Handler = async (args, execution) => {
    pendingLayers.length = 0;
    const input = isRecord(parsed) ? args : args.input;
    const checked = checkChannels(channels, execution, options.acknowledge);
    const innerContext = { ...callContext, reread: context.reread };
    const running = inner
      ? executeCall(inner, input, innerContext, checked)
      : allowOriginalTools(() => runHandler(tool, input, context.siblingIndex, checked));
    await running.then(checked.flush, () => checked.flush());
    const output = await running.catch((error) => checkInterrupts(error, execution));
    if (!execution.checksResult) context.unchecked = { output };
    return splitOutput(output, context, hasArtifact(tool));
  };
  const authorization = claimed ?? (await interceptor.authorizeCall(callArgs, context));
  const result = interceptor.formatOutcome(
    authorization.status === "authorized" ? await authorization.execution.runHandler(handler) : authorization,
    context,
  );
  for (const pending of pendingLayers)
    await pending.interceptor.cancelCall(callArgs, context, BLOCKED_BY_OUTER_GUARD);
  return result;
}

/** Rethrows `error`. The value of a handler's own interrupt is checked first. */
async function checkInterrupts(error: unknown, execution: Execution): Promise<never> {
  if (!execution.checksResult || !error || !isGraphInterrupt(error)) throw error;
  const interrupts: Interrupt[] = [];
  for (const { value, ...fields } of error.interrupts) {
    const isApprovalRequest = approvalRequests.has(value);
    interrupts.push({
      ...fields,
      value: isApprovalRequest ? value : await checkPausePayload(execution, value),
    });
  }
  throw new GraphInterrupt(interrupts);
}

/** Returns the layers, from `layer` inwards, that now have a pending approval for the call. */
async function requestInnerApprovals(
  layer: ToolLayer,
  args: unknown,
  context: CallContext,
): Promise<ToolLayer[]> {
  if (!context.resumeKey || context.cancelReason || !getCheckpointer(context.config)) return [];
  const { interceptor, options, inner } = layer;
  const mayPause = interceptor.describeTool().pauses || options.needsApproval;
  const isPending = mayPause && (await interceptor.requiresApproval(args, context));
  return [...(isPending ? [layer] : []), ...(inner ? await requestInnerApprovals(inner, args, context) : [])];
}

/** If a check applies to the result, the handler's `writer` is checked too, and its runnables lose the run's callbacks. */
function checkChannels(
  channels: Channels,
  execution: Execution,
  isAcknowledged = false,
): Channels & { flush(result?: unknown): Promise<unknown> } {
  const flushes: ((result: unknown) => Promise<void>)[] = [];
  function checkPublisher(publish: (chunk: unknown) => unknown): (chunk: unknown) => Promise<void> {
    let pending = Promise.resolve();
    const enqueue = (takeChunks: () => Promise<unknown[]>): Promise<void> => {
      const published = pending.then(async () => {
        for (const chunk of await takeChunks()) await publish(chunk);
      });
      // A writer throws only if the run's stream has closed.
      pending = published.catch(() => undefined);
      return published;
    };
    // Most handlers publish nothing, and need no stream.
    const getStream = createLazy(() => {
      const stream = execution.createChunkStream();
      flushes.push((result) => enqueue(() => stream.flush(result)));
      return stream;
    });
    return (chunk) => {
      const stream = getStream();
      return enqueue(() => stream.push(chunk));
    };
  }
  const checked = copyWith(channels, {
    emitChunk: checkPublisher(channels.emitChunk),
    flush: (result?: unknown) => Promise.allSettled(flushes.map((flush) => flush(result))),
  });
  if (!execution.checksResult || isAcknowledged) return checked;

  const { configurable } = channels.config;
  const rawWriter = channels.config.writer ?? configurable?.writer;
  const writer = rawWriter && checkPublisher(rawWriter);
  const config: Config = {
    ...channels.config,
    callbacks: [],
    writer,
    configurable: { ...configurable, writer },
  };
  if (config.config) config.config = { ...config.config, callbacks: [], writer: config.writer };
  return { ...checked, config, isConfigReplaced: true, runManager: undefined };
}

async function runHandler(
  tool: StructuredTool,
  input: unknown,
  siblingIndex: number | undefined,
  { config: taskConfig, isConfigReplaced, runManager, emitChunk }: Channels,
): Promise<unknown> {
  const isIsolated = siblingIndex !== undefined && getCheckpointer(taskConfig) !== undefined;
  const config = isIsolated
    ? isolateCall(taskConfig, siblingIndex, await readSavedTaskIds(taskConfig))
    : taskConfig;
  const invokeHandler = async (): Promise<unknown> => {
    const output = await (tool as unknown as { _call: ToolFunction })._call(input, runManager, config);
    if (!isGenerator(output)) return output;
    let step = await output.next();
    for (; !step.done; step = await output.next()) await emitChunk(step.value);
    return step.value;
  };
  return isIsolated || isConfigReplaced ? ambient.runWithConfig(config, invokeHandler) : invokeHandler();
}

/** The same test as LangChain's, so that it receives no generator to consume unchecked. */
function isGenerator(value: unknown): value is AsyncGenerator<unknown, unknown> {
  return typeof (value as Partial<AsyncGenerator> | null | undefined)?.next === "function";
}
