// A telemetry integration is the SDK's only hook that sees a whole run. This one exports nothing.
import { AsyncVariable, emitWarning, getErrorMessage } from "@checkrein/core/internal";
import { registerTelemetry, type Telemetry, type ToolSet } from "ai";
import { LRUCache } from "lru-cache";
import { closeApprovals } from "./approvals/responses.ts";
import type { Messages } from "./history.ts";
import { setInitialMessages } from "./identity.ts";
import { recordInvalidCalls } from "./tools/invalid-calls.ts";

/** Bounds the runs that never end, such as a stream that nobody reads. */
const MAX_ACTIVE_RUN_COUNT = 10_000;

interface Run {
  tools: ToolSet;
  initialMessages: Messages;
}

// With `max`, the cache would clear arrays of that length whenever its last run ends.
const activeRuns = new LRUCache<string, Run>({ maxSize: MAX_ACTIVE_RUN_COUNT, sizeCalculation: () => 1 });
/** The run whose tool is executing. A run that starts inside that tool is a sub-agent. */
const parentRuns = new AsyncVariable<Run | undefined>();
/** The run whose model request is in progress. */
const requestingRuns = new AsyncVariable<Run | undefined>();
let isRegistered = false;

/** For middleware, which receives only a converted copy of its step's messages. */
export function linkPrompt(prompt: object): void {
  linkMessages(prompt, requestingRuns.get());
}

function linkMessages(stepMessages: object | undefined, run: Run | undefined): void {
  if (stepMessages && run) setInitialMessages(stepMessages, run.initialMessages);
}

function deleteRun(event: unknown): void {
  activeRuns.delete(Object(event).callId);
}

// The SDK copies and scans each event that has a callback, with all of its tools, so there are as few as possible.
const listener: Telemetry = {
  async onStart(event) {
    const {
      callId,
      tools = {},
      messages,
    } = event as { callId: string; tools?: ToolSet; messages?: Messages };
    if (!messages?.length) return;
    // A sub-agent's prompt is model-written, so it is neither a user message nor a new turn.
    const parentRun = parentRuns.get();
    const run = { tools, initialMessages: parentRun?.initialMessages ?? [...messages] };
    activeRuns.set(callId, run);
    linkMessages(messages, run);
    // The SDK discards a listener's error.
    await closeApprovals(tools, messages, { isSubAgent: parentRun !== undefined }).catch((error) =>
      emitWarning("A conversation's approvals could not be voided", getErrorMessage(error)),
    );
  },
  executeLanguageModelCall({ callId, messages, execute }) {
    const run = activeRuns.get(callId);
    linkMessages(messages, run);
    return requestingRuns.run(run, execute);
  },
  async onLanguageModelCallEnd({ callId, content }) {
    const run = activeRuns.get(callId);
    if (run) await recordInvalidCalls(run.tools, run.initialMessages, content);
  },
  executeTool: ({ callId, execute }) => parentRuns.run(activeRuns.get(callId), execute),
  onEnd: deleteRun,
  onAbort: deleteRun,
  onError: deleteRun,
};

export function registerListener(): void {
  if (!isRegistered) registerTelemetry(listener);
  isRegistered = true;
}
