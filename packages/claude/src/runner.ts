import type { BetaMessageStream } from "@anthropic-ai/sdk/lib/BetaMessageStream";
import type { BetaToolRunner } from "@anthropic-ai/sdk/lib/tools/BetaToolRunner";
import type { BetaMessage } from "@anthropic-ai/sdk/resources/beta";
import { type Guard, type Identity, SetupError } from "@checkrein/core";
import {
  cancelConversationApprovals,
  createInterceptor,
  getCurrentIdentity,
  NO_SUCH_TOOL,
  selectUserMessages,
} from "@checkrein/core/adapter";
import { listUserMessages } from "./history.ts";
import { RunState, runStates } from "./run-state.ts";
import { governedTools } from "./tools/runner-tools.ts";
import { adapter, getPolicyName } from "./tools/tool-use.ts";

type Runner = BetaToolRunner<boolean>;

/**
 * Runs a tool runner as one turn, in place of `runner.runUntilDone()`. It does what a tool cannot: it records
 * calls to unknown tools, ends the run at `calls_per_turn`, and voids the conversation's earlier approvals.
 */
export async function runUntilDone(
  runner: Runner,
  guard: Guard,
  identity: Identity = {},
): Promise<BetaMessage> {
  const isUngoverned = (tool: object): boolean => "run" in tool && !governedTools.find(tool.run, guard);
  if (runner.params.tools?.some(isUngoverned)) {
    throw new SetupError(
      "The runner has a tool that `guard` does not govern. Pass `tools: governTools(tools, guard)`.",
    );
  }
  const state = new RunState();
  for (const { content } of runner.params.messages) {
    if (Array.isArray(content)) for (const block of content) state.addHistoryBlock(block);
  }
  const turn = identity.turn ?? getCurrentIdentity()?.turn;
  const userMessages = selectUserMessages(listUserMessages(runner.params.messages), identity);
  return guard.turn({ ...identity, turn, userMessages }, async () => {
    await cancelConversationApprovals(guard, {}, { exceptTurn: getCurrentIdentity()?.turn });
    await runStates.run(state, async () => {
      for await (const response of runner) {
        const message = await readResponse(response, state);
        if (message.stop_reason === "tool_use") await runCalls(runner, message, guard, state);
        state.endBatch();
      }
    });
    return runner.done();
  });
}

async function readResponse(
  response: BetaMessage | BetaMessageStream,
  state: RunState,
): Promise<BetaMessage> {
  const isStream = "finalMessage" in response;
  // With `runToolsEagerly`, calls start before the stream ends.
  if (isStream) response.on("contentBlock", (block) => state.trackCompaction(block));
  else for (const block of response.content) state.trackCompaction(block);
  const message = isStream ? await response.finalMessage() : response;
  state.trackClearedResults(message);
  return message;
}

async function runCalls(runner: Runner, message: BetaMessage, guard: Guard, state: RunState): Promise<void> {
  // The runner caches this, so each tool still runs once.
  const results = await runner.generateToolResponse();
  for (const block of message.content) {
    if (block.type !== "tool_use" || state.hasCall(block)) continue;
    const interceptor = createInterceptor(guard, adapter, { name: getPolicyName(block) });
    const reason = block.toolset_name ? "The runner did not start this toolset call." : NO_SUCH_TOOL;
    const { endsTurn } = await interceptor.recordInvalidCall(block.input, state.addCall(block), reason);
    state.endsTurn ||= endsTurn;
  }
  if (!state.endsTurn || !results) return;
  // The loop then ends normally, with a result for each call in its history.
  runner.setMessagesParams((params) => ({
    ...params,
    max_iterations: 1,
    messages: [...params.messages, { role: message.role, content: message.content }, results],
  }));
}
