import { type ApprovalAnswer, currentIdempotencyKey, type Identity } from "@checkrein/core";
import { readIdentity, selectUserMessages } from "@checkrein/core/adapter";
import { AsyncVariable, inheritIdentity } from "@checkrein/core/internal";
import type { MastraDBMessage } from "@mastra/core/agent";
import type { RequestContext } from "@mastra/core/request-context";

const REMINDER_TAG = /^\s*<system-reminder\b/;

interface ModelMessage {
  role: string;
  content: string | { type: string; text?: string }[];
}

/** What Mastra knows of one call. A call from application code or a workflow has few of these fields. */
export interface ToolCall {
  runId?: string;
  toolCallId?: string;
  threadId?: string;
  resourceId?: string;
  requestContext?: RequestContext;
  abortSignal?: AbortSignal;
  /** The messages that the run started with. */
  messages?: ModelMessage[];
  /** The whole history. Mastra creates this function for each attempt at a call, so it identifies the attempt. */
  getMessages?(): MastraDBMessage[];
  suspend?(payload: unknown, options?: object): Promise<unknown>;
  resumeData?: unknown;
  suspendPayload?: unknown;
  suspendedToolRunId?: string;
  outputWriter?(chunk: unknown): Promise<void>;
  background?: unknown;
}

/** One run of a governed agent. */
export interface Run extends Pick<ToolCall, "runId" | "threadId" | "resourceId" | "messages"> {
  /** What the user had written when the run started, including the messages from memory. */
  userMessages?: string[];
  /** Identifies the current model response. */
  batch?: string;
  /** The reason for the block that ended the turn. */
  endReason?: string;
}

/** What the layers around one tool share during one attempt at a call. */
export interface Attempt {
  run?: Run;
  answer?: Pick<ApprovalAnswer, "approved" | "reason">;
}

const attempts = new WeakMap<object, Attempt>();

export function getAttempt({ getMessages }: ToolCall): Attempt {
  if (!getMessages) return {};
  if (!attempts.has(getMessages)) attempts.set(getMessages, {});
  return attempts.get(getMessages) as Attempt;
}

/** The outermost call that has delegated to the current agent. A model wrote a sub-agent's own prompt. */
const delegations = new AsyncVariable<ToolCall & { isGoverned: boolean }>();

export function runDelegation<Result>(call: ToolCall, callback: () => Result): Result {
  const isGoverned = currentIdempotencyKey() !== undefined;
  return delegations.run(delegations.get() ?? { ...call, isGoverned }, callback);
}

/** The user's next message goes to the supervisor, so under an ungoverned one it would void no approval. */
export const canPauseCall = ({ suspend }: ToolCall): boolean =>
  suspend !== undefined && delegations.get()?.isGoverned !== false;

export function getIdentity(call: ToolCall & Run, overrides: Identity): Identity {
  const {
    tenant,
    user = call.resourceId,
    conversation = call.threadId,
    channel,
  } = readIdentity(call.requestContext);
  const rootCall: ToolCall & Run = delegations.get() ?? call;
  const input = listUserTexts(rootCall).at(-1);
  const history = rootCall.userMessages ?? listUserMessages(rootCall.getMessages?.());
  return {
    ...inheritIdentity(overrides, { conversation, channel, input, turn: call.runId }),
    tenant: overrides.tenant ?? tenant,
    user: overrides.user ?? user,
    userMessages: selectUserMessages(history, overrides),
  };
}

/** Mastra's memory and processors add their reminders in the user's role. */
export function listUserMessages(messages: MastraDBMessage[] = []): string[] {
  return messages
    .filter(({ role }) => role === "user")
    .map(({ content }) => content.parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n"))
    .filter((text) => !REMINDER_TAG.test(text));
}

export function listUserTexts({ messages = [] }: ToolCall): string[] {
  return messages
    .filter(({ role }) => role === "user")
    .map(({ content }) =>
      typeof content === "string" ? content : content.flatMap(({ text }) => text ?? []).join("\n"),
    )
    .filter((text) => !REMINDER_TAG.test(text));
}

export function listToolInvocations(messages: MastraDBMessage[] = []): ToolInvocation[] {
  return messages.flatMap(({ content }) =>
    content.parts.flatMap((part) => (part.type === "tool-invocation" ? [part.toolInvocation] : [])),
  );
}

interface ToolInvocation {
  toolCallId: string;
  toolName: string;
  args?: unknown;
  errorText?: string;
}
