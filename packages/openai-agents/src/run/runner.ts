// Wraps `Runner.prototype.run`, and adds this adapter's hooks to each run through its public options.
import { copyWith, createId, digestTranscript, runInTurn } from "@checkrein/core/internal";
import {
  type AgentInputItem,
  AgentsError,
  type CallModelInputFilter,
  MaxTurnsExceededError,
  type NonStreamRunOptions,
  type RunConfig,
  RunContext,
  Runner,
  RunResult,
  RunState,
} from "@openai/agents";
import { cancelEarlierApprovals, cancelSupersededCalls } from "../approvals.ts";
import { isUserMessage, listUserMessages } from "../identity.ts";
import { listBindings, listReachableAgents } from "../registry.ts";
import { checkResumedComputerCalls } from "../tools/computer.ts";
import { explainBlockedHandoffs } from "../tools/handoff.ts";
import { HostedResultChecker } from "../tools/hosted.ts";
import type { AnyAgent, AnyState } from "../types.ts";
import { readRunMetadata } from "./metadata.ts";
import { isRealtimeContext, resolveRun } from "./realtime.ts";
import { getCurrentRun, Run } from "./run.ts";
import { trackSessionMessages } from "./session.ts";
import {
  recordUnknownTool,
  recordUnknownToolError,
  trackCompletedCalls,
  trackToolCalls,
} from "./tool-calls.ts";

type Input = string | AgentInputItem[];
type Options = NonStreamRunOptions<unknown, AnyAgent>;
type Result = Pick<RunResult<unknown, AnyAgent>, "state" | "newItems"> & { completed?: Promise<void> };
type RunMethod = (
  this: Runner,
  agent: AnyAgent,
  input: Input | AnyState,
  options?: Options,
) => Promise<Result>;

let isInstalled = false;

/**
 * The SDK tells a tool neither its run, nor the user's message, nor that its call was rejected, and a tool
 * list cannot set run options. A run without governed tools behaves as it would without the wrapper.
 */
export function wrapRunner(): void {
  if (isInstalled) return;
  isInstalled = true;
  const prototype = Runner.prototype as unknown as { run: RunMethod };
  const originalRun = prototype.run;

  prototype.run = async function (agent, input, runOptions) {
    const options = runOptions ?? {};
    // An agent tool in a realtime session is nested in that session, even if the tool is not governed.
    if (!getCurrentRun() && isRealtimeContext(options.context))
      return resolveRun(options.context).enterScope(() => prototype.run.call(this, agent, input, options));
    const agents = listReachableAgents(agent);
    const run = await createRun(input, options);
    run.signal = options.signal;
    run.handoffInputFilter = this.config.handoffInputFilter;
    const hosted = new HostedResultChecker(run, agents);
    const isTopLevelStart = !(input instanceof RunState) && !run.isNested;
    const runnerOptions = isTopLevelStart ? trackSessionMessages(run, options, this.config) : options;
    const hookedOptions = addHooks(run, hosted, runnerOptions, this.config);
    const start = (): Promise<Result> =>
      completeRun(
        run,
        hosted,
        run.enterScope(() => originalRun.call(this, agent, input, hookedOptions)),
      );

    if (input instanceof RunState) {
      // A resumed run keeps its user and turn, even if a reviewer's turn encloses it.
      return runInTurn(run.metadata.pinned, () => prepareResume(run, input, options).then(start));
    }
    await prepareStart(run, input, agents);
    run.agent = agent;
    return start();
  };
}

async function createRun(input: Input | AnyState, options: Options): Promise<Run> {
  const saved = input instanceof RunState ? new RunResult(input) : undefined;
  const context =
    saved?.runContext ??
    (options.context instanceof RunContext ? options.context : new RunContext(options.context));
  const userMessages = listUserMessages(saved?.input ?? (input as Input));
  const known = {
    input: userMessages.at(-1),
    userMessages,
    conversation: options.conversationId ?? (await options.session?.getSessionId()),
  };
  const run = new Run(context, known, saved && readRunMetadata(saved.state));
  if (options.conversationId || options.previousResponseId) run.metadata.hasLocalHistory = false;
  else if (!saved) run.metadata.hasLocalHistory = true;
  trackToolCalls(context);
  return run;
}

async function prepareStart(run: Run, input: Input, agents: AnyAgent[]): Promise<void> {
  if (run.isNested) return;
  const userMessages = listUserMessages(input);
  run.metadata.transcript = digestTranscript(userMessages);
  if (!startsWithNewMessage(input)) return;
  await Promise.all(
    listBindings(agents).map((binding) => cancelEarlierApprovals(run, binding, userMessages)),
  );
}

/** Instructions and a prefill may follow a new message. A call after it shows that its turn has started. */
function startsWithNewMessage(input: Input): boolean {
  if (typeof input === "string") return true;
  return isUserMessage(input.findLast((item) => isUserMessage(item) || !("role" in item)));
}

async function prepareResume(run: Run, state: AnyState, { session }: Options): Promise<void> {
  run.agent = state.currentAgent;
  run.batch = createId();
  run.setState(state);
  const addedMessages = listUserMessages(state.pendingInput);
  if (addedMessages.length > 0 && !run.isNested) {
    const { known } = run.metadata;
    known.input = addedMessages.at(-1);
    known.userMessages = [...(known.userMessages ?? []), ...addedMessages];
    run.metadata.transcript = digestTranscript([...listUserMessages(state.history), ...addedMessages]);
  }
  trackCompletedCalls(run, state);
  await cancelSupersededCalls(run, state, session);
  await checkResumedComputerCalls(run, state);
}

function addHooks(run: Run, hosted: HostedResultChecker, options: Options, config: RunConfig): Options {
  const { errorHandlers, toolErrorFormatter = config.toolErrorFormatter } = options;
  const { callModelInputFilter: ownFilter = config.callModelInputFilter } = options;
  const filter: CallModelInputFilter = async (request) => {
    await run.flushWrites();
    if (run.endReason !== undefined) throw new MaxTurnsExceededError(run.endReason);
    run.onFirstRequest?.(request.modelData.input);
    run.onFirstRequest = undefined;
    run.agent = request.agent;
    run.batch = createId();
    run.toolCalls.clear();
    run.completedCallIds.clear();
    const input = explainBlockedHandoffs(run, await hosted.checkModelInput(request.modelData.input));
    run.rereads.saveOutputs(input);
    const checked = { ...request.modelData, input };
    const modelData = ownFilter ? await ownFilter({ ...request, modelData: checked }) : checked;
    if (run.metadata.hasLocalHistory && Array.isArray(modelData?.input))
      run.rereads.updateVisibility(modelData.input);
    return modelData;
  };
  filter.preserveInputIdentity = ownFilter ? ownFilter.preserveInputIdentity : true;

  const hooks: Options = {
    context: run.context,
    callModelInputFilter: filter,
    async toolErrorFormatter(error) {
      const reason =
        error.kind === "tool_not_found"
          ? await recordUnknownTool(run, error.toolName, error.callId)
          : undefined;
      return (await toolErrorFormatter?.(error)) ?? reason;
    },
    errorHandlers: {
      ...errorHandlers,
      maxTurns(failure) {
        // The filter above has no state to construct its error with.
        failure.error.state ??= failure.runData.state;
        if (failure.runData.state) run.setState(failure.runData.state);
        return (errorHandlers?.maxTurns ?? errorHandlers?.default)?.(failure);
      },
    },
  };
  return copyWith(options, hooks);
}

async function completeRun(run: Run, hosted: HostedResultChecker, started: Promise<Result>): Promise<Result> {
  const onError = async (error: unknown): Promise<never> => {
    if (error instanceof AgentsError && error.state) run.setState(error.state);
    await Promise.all([recordUnknownToolError(run, error), run.flushWrites()]);
    throw error;
  };
  const result = await started.catch(onError);
  run.setState(result.state);
  const finish = (): Promise<unknown> =>
    Promise.all([run.flushWrites(), hosted.checkFinalItems(result.newItems)]);
  // A stream reports its error to its own reader.
  if (result.completed) result.completed.then(finish, onError).catch(() => {});
  else await finish();
  return result;
}
