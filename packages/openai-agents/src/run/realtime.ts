// A realtime session calls tools without a `Runner`.
import { getCurrentIdentity, requireAcknowledged, USER_MOVED_ON } from "@checkrein/core/adapter";
import { RunContext, realtime } from "@openai/agents";
import { isUserMessage, listUserMessages } from "../identity.ts";
import { recordRejection } from "../interceptor.ts";
import { listToolBindings } from "../registry.ts";
import type { AnyAgent, AnyContext } from "../types.ts";
import { getCurrentRun, Run } from "./run.ts";

const sessions = new WeakMap<AnyContext, { run: Run; messageId: unknown }>();

export const describeRealtimeHostedTool = ({ name }: AnyAgent): string =>
  `${name} has a hosted tool, and a realtime session does not let Checkrein check it.`;

let isAgentWrapped = false;

/** `governTools` cannot tell where its list is used, so a session fails when it loads a governed hosted tool. */
export function wrapRealtimeAgent(): void {
  if (isAgentWrapped) return;
  isAgentWrapped = true;
  const { prototype } = realtime.RealtimeAgent;
  const { getAllTools } = prototype;
  prototype.getAllTools = async function (...args) {
    const tools = await getAllTools.apply(this, args);
    for (const { acknowledge } of tools
      .filter(({ type }) => type === "hosted_tool")
      .flatMap(listToolBindings))
      requireAcknowledged(this.name, describeRealtimeHostedTool(this), acknowledge);
    return tools;
  };
}

/** A session keeps its items, which have an `itemId`, in its context's `history`. */
export function isRealtimeContext(context: unknown): context is AnyContext {
  const history: unknown = context instanceof RunContext && context.context?.history;
  return Array.isArray(history) && history.some((item) => item?.itemId !== undefined);
}

/** The run that a tool is called in. In a realtime session, each user message starts a new turn. */
export function resolveRun(context: AnyContext | undefined): Run {
  const current = getCurrentRun();
  if (current) return current;
  const history: unknown = context?.context?.history;
  if (!context || !Array.isArray(history)) return new Run(context);

  const messageId = history.findLast(isUserMessage)?.itemId ?? "";
  const session = sessions.get(context) ?? { run: createSessionRun(context), messageId };
  const { id, pinned, known, held, answers } = session.run.metadata;
  if (session.messageId !== messageId) for (const callKey in held) answers[callKey] = USER_MOVED_ON;
  sessions.set(context, { run: session.run, messageId });
  known.userMessages = listUserMessages(history);
  known.input = known.userMessages.at(-1);
  if (!getCurrentIdentity()) pinned.turn = `${id}/${messageId}`;
  return session.run;
}

/** `session.reject` does not reach the tool, so the rejection is recorded from the session's context. */
function createSessionRun(context: AnyContext): Run {
  const run = new Run(context);
  const { rejectTool } = context;
  context.rejectTool = (item, options) => {
    rejectTool.call(context, item, options);
    if (item.rawItem.type !== "function_call") return;
    void recordRejection(run, item.agent, item.name ?? "", item.rawItem, options?.message);
  };
  return run;
}
