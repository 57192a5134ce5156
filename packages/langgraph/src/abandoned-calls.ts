// When a user writes to a paused thread, LangGraph discards the pending step and leaves its calls without results.
import type { Guard } from "@checkrein/core";
import { cancelConversationApprovals, getCurrentIdentity } from "@checkrein/core/adapter";
import { emitWarning, getErrorMessage } from "@checkrein/core/internal";
import { type BaseMessage, RemoveMessage, type ToolCall, type ToolMessage } from "@langchain/core/messages";
import { type LangGraphRunnableConfig, REMOVE_ALL_MESSAGES } from "@langchain/langgraph";
import { getCheckpointer, resolveConfig } from "./compat.ts";
import { type CallContext, getIdentity } from "./definition.ts";
import { getThreadKey } from "./identity.ts";
import {
  createErrorMessage,
  createOutcomeMessage,
  findLastModelIndex,
  findOpenCalls,
  getMessageKey,
  getToolCalls,
  isUserMessage,
  MOVED_ON,
  promoteMalformedCalls,
} from "./messages.ts";
import { Governance, type GovernOptions } from "./tools/governance.ts";
import { parseCallArguments } from "./tools/schema.ts";
import type { AnyTool } from "./tools/wrap.ts";

/** The tool messages to insert after each model message. */
type MissingResults = Map<BaseMessage, ToolMessage[]>;

/** Returns a node to put before the model. It adds a result for each abandoned call, and voids its approval. */
export function answerAbandonedCalls(
  tools: readonly AnyTool[],
  guard: Guard,
  options: Pick<GovernOptions, "identity" | "acknowledge"> = {},
): (
  state: { messages: BaseMessage[] },
  config?: LangGraphRunnableConfig,
) => Promise<{ messages: BaseMessage[] }> {
  const governance = new Governance(guard, options);
  const governed = governance.governTools(tools);
  return async ({ messages }, config) => {
    const context = await governance.createContext(resolveConfig(config), messages);
    const results = await cancelAbandonedCalls(governance, governed, context);
    return { messages: results.size > 0 ? replaceHistory(insertResults(messages, results)) : [] };
  };
}

/** Call it before each model request. */
export async function cancelAbandonedCalls(
  governance: Governance,
  tools: readonly AnyTool[],
  context: CallContext,
): Promise<MissingResults> {
  const { config, messages } = context;
  const results: MissingResults = new Map();
  for (const [modelIndex, message] of messages.entries()) {
    if (message.type !== "ai") continue;
    const { calls, malformed } = findOpenCalls(messages, modelIndex);
    if (calls.length + malformed.length === 0) continue;
    const earlierTurn = { ...context, userMessage: messages.slice(0, modelIndex).findLast(isUserMessage) };

    const cancelCall = async (call: ToolCall): Promise<ToolMessage> => {
      const layer = governance.findLayer(tools, call.name);
      if (!layer) return createErrorMessage(call, `The call to ${call.name} has no result. ${MOVED_ON}`);
      const { args, invalid } = await parseCallArguments(layer.schema, call.args);
      const resumeKey = getThreadKey(config, messages, modelIndex, getToolCalls(message).indexOf(call));
      // A sibling of the pending call may have run, and then its stored result is returned.
      const outcome = await layer.interceptor.cancelCall(
        args,
        { ...earlierTurn, resumeKey, invalid },
        MOVED_ON,
      );
      return createOutcomeMessage(call, outcome);
    };
    const cancelled = await Promise.all(calls.map(cancelCall));
    results.set(message, [...cancelled, ...(await governance.blockMalformedCalls(malformed, earlierTurn))]);
  }
  await voidEarlierApprovals(governance.guard, context);
  return results;
}

/** A sub-agent's pending call is not in this history, so a new turn voids by conversation. */
async function voidEarlierApprovals(guard: Guard, context: CallContext): Promise<void> {
  const { config, messages, userMessage } = context;
  // A sub-agent's task or a hook's message does not start a turn.
  const isTurnStart =
    userMessage &&
    messages
      .slice(findLastModelIndex(messages) + 1)
      .some((message) => getMessageKey(message) === getMessageKey(userMessage));
  if (!isTurnStart || !getCheckpointer(config)) return;
  try {
    const identity = getIdentity(context);
    const exceptTurn = getCurrentIdentity()?.turn ?? identity.turn;
    await cancelConversationApprovals(guard, identity, { reason: MOVED_ON, exceptTurn });
  } catch (error) {
    // The `identity` option may throw. `isSuperseded` still blocks the call if its checkpoint is resumed.
    emitWarning("The approvals of a conversation's earlier turn could not be voided", getErrorMessage(error));
  }
}

/** Providers require each result directly after its call. */
export function insertResults(messages: BaseMessage[], results: MissingResults): BaseMessage[] {
  const resultsById = new Map([...results].map(([message, missing]) => [message.id ?? message, missing]));
  return messages.flatMap((message) => {
    const missing = resultsById.get(message.id ?? message);
    return missing ? [promoteMalformedCalls(message), ...missing] : message;
  });
}

/** The messages reducer cannot insert, so this update rewrites the whole array. */
export function replaceHistory(messages: BaseMessage[]): BaseMessage[] {
  return [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), ...messages];
}
