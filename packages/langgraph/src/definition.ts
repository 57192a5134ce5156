// What LangGraph supplies to core's interceptor.
import { BlockedError, type Identity, type Outcome } from "@checkrein/core";
import {
  type AdapterDefinition,
  addGuidanceToError,
  type CallOptions,
  selectUserMessages,
} from "@checkrein/core/adapter";
import type { BaseMessage, ToolCall } from "@langchain/core/messages";
import type { StructuredTool } from "@langchain/core/tools";
import { isGraphDrained, isGraphInterrupt, type LangGraphRunnableConfig } from "@langchain/langgraph";
import { requestApproval } from "./approvals.ts";
import { type Config, getCheckpointer } from "./compat.ts";
import { type CallPosition, getDefaultIdentity } from "./identity.ts";
import { createOutcomeMessage } from "./messages.ts";
import { rebuildOutput } from "./output.ts";
import type { UserHistory } from "./user-messages.ts";

export interface CallContext
  extends CallPosition,
    UserHistory,
    Pick<CallOptions, "invalid" | "reread" | "cancelReason" | "resultUnseen"> {
  config: Config;
  messages: BaseMessage[];
  getCustomIdentity?(config: LangGraphRunnableConfig): Identity;
  /** Absent when application code invokes the tool with its own arguments. */
  call?: ToolCall;
  /** With a tool, the outcome is formatted as the return value of its `_call`; otherwise as a tool message. */
  tool?: StructuredTool;
  /** The interrupt whose resume value has been submitted. */
  resumedInterruptId?: string;
  /** What the handler returned, if no check can change it. */
  unchecked?: { output: unknown };
}

export const hasArtifact = (tool: StructuredTool): boolean => tool.responseFormat === "content_and_artifact";

export function getIdentity({ config, userMessage, userMessages, getCustomIdentity }: CallContext): Identity {
  const custom = getCustomIdentity ? getCustomIdentity(config) : {};
  if (custom instanceof Promise) throw new TypeError("The `identity` option must be synchronous.");
  return {
    userMessages: selectUserMessages(userMessages, custom),
    ...getDefaultIdentity(config, userMessage),
    ...Object.fromEntries(Object.entries(custom).filter(([, value]) => value !== undefined)),
  };
}

function formatOutcome(outcome: Outcome, context: CallContext): unknown {
  const { call, tool, unchecked } = context;
  if (!tool) return createOutcomeMessage(call ?? {}, outcome);
  if (outcome.verdict === "allow") {
    if (unchecked && !outcome.guidance && !outcome.failed) return unchecked.output;
    if (!("error" in outcome)) return rebuildOutput(outcome, context, hasArtifact(tool));
    if (!call) throw outcome.error;
    // A replayed failure goes to the model. If it were thrown, every resume would fail on it.
    if (!outcome.replayed) throw addGuidanceToError(outcome.error, outcome.guidance);
  } else if (!call) {
    throw new BlockedError({ ...outcome, tool: tool.name, ran: outcome.verdict === "withhold" });
  }
  // `createReactAgent` ends the run at any message that has the name of a `returnDirect` tool.
  const message = createOutcomeMessage(
    { id: call.id, name: tool.returnDirect ? undefined : tool.name },
    outcome,
  );
  return hasArtifact(tool) ? [message, undefined] : message;
}

export const LANGGRAPH_ADAPTER: AdapterDefinition<CallContext, unknown> = {
  getIdentity,
  getResumeKey: ({ resumeKey }) => resumeKey,
  getCallOptions: ({ config, resumeKey, batch, reread, invalid, cancelReason, resultUnseen }) => ({
    signal: config.signal,
    canPause: resumeKey !== undefined && getCheckpointer(config) !== undefined,
    batch,
    reread,
    invalid,
    cancelReason,
    resultUnseen,
  }),
  requestApproval,
  isInterrupt: (error) => error !== null && (isGraphInterrupt(error) || isGraphDrained(error)),
  // The handler returns a completion from `splitOutput`.
  mapCompletion: (completion) => ("error" in completion ? completion : (completion.result as object)),
  formatOutcome,
};
