// Identifies the caller, the turn, and a call's position in the model's message.
import type { Identity } from "@checkrein/core";
import { readIdentity } from "@checkrein/core/adapter";
import { createId, toIdString } from "@checkrein/core/internal";
import type { BaseMessage, ToolCall } from "@langchain/core/messages";
import { type Config, getSendIndex, getSentCall, getTaskId, getTaskInput } from "./compat.ts";
import { findLastModelIndex, getToolCalls } from "./messages.ts";
import { getMessageText } from "./user-messages.ts";

const objectIds = new WeakMap<object, string>();

function getObjectId(object: object): string {
  const id = objectIds.get(object) ?? createId();
  objectIds.set(object, id);
  return id;
}

/** LangGraph's `context` often contains clients and keys, so it is not passed to rules. */
export function getDefaultIdentity(config: Config, userMessage: BaseMessage | undefined): Identity {
  const { context, configurable, serverInfo } = config;
  const { tenant, user } = readIdentity(context, configurable);
  return {
    tenant: readIdentity(serverInfo?.user).tenant ?? tenant,
    user: toIdString(serverInfo?.user?.identity) ?? user,
    conversation: toIdString(configurable?.thread_id),
    channel: readIdentity(context).channel,
    input: userMessage && getMessageText(userMessage),
    turn: getTurnId(config, userMessage),
  };
}

/** In a thread, a turn is one user message, across resumes. Without a thread, it is one run. */
function getTurnId({ configurable, control }: Config, message: BaseMessage | undefined): string | undefined {
  if (configurable?.thread_id !== undefined && message?.id) return message.id;
  const messageId = message && (message.id ?? getObjectId(message));
  return control ? `${getObjectId(control)}/${messageId ?? ""}` : messageId;
}

export interface CallPosition {
  /** Absent if no key is certain to identify this call alone. */
  resumeKey?: string;
  /** Identifies the model message that contains the call. */
  batch?: string;
  /** The call's index in that message, if it shares a graph task with other calls. */
  siblingIndex?: number;
}

/** Locates a running call in the model's last message. */
export function locateCall(config: Config, messages: BaseMessage[], call: ToolCall): CallPosition {
  const input = getTaskInput(config);
  const taskId = getTaskId(config);
  // The functional API runs each call in its own task, with the call among the task's arguments.
  if (Array.isArray(input) && input.includes(call)) return { resumeKey: `${taskId}/${input.indexOf(call)}` };

  const modelIndex = findLastModelIndex(messages);
  const modelMessage = messages[modelIndex];
  const calls = getToolCalls(modelMessage);
  const isMatch = ({ id, name }: ToolCall): boolean => id === call.id && name === call.name;
  const isSent = getSentCall(input) !== undefined;
  let index = calls.findIndex(isMatch);
  if (index !== calls.findLastIndex(isMatch)) {
    index = (isSent ? getSendIndex(config) : calls.findIndex(({ args }) => args === call.args)) ?? -1;
  }
  if (!modelMessage || index < 0) return {};
  return {
    resumeKey: getThreadKey(config, messages, modelIndex, index) ?? (taskId && `${taskId}/${index}`),
    batch: `${modelMessage.id ?? getObjectId(modelMessage)}/${modelIndex}`,
    siblingIndex: taskId && !isSent && calls.length > 1 ? index : undefined,
  };
}

/** A resume key that outlives its task, so it survives a checkpoint replay and a state update. Stores contain it. */
export function getThreadKey(
  config: Config,
  messages: BaseMessage[],
  modelIndex: number,
  callIndex: number,
): string | undefined {
  const threadId = config.configurable?.thread_id;
  const messageId = messages[modelIndex]?.id;
  const isUnique = messageId && messages.findIndex(({ id }) => id === messageId) === modelIndex;
  if (threadId === undefined || !isUnique) return undefined;
  return JSON.stringify([threadId, messageId, callIndex, getToolCalls(messages[modelIndex])[callIndex]?.id]);
}
