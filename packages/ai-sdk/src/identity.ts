// The SDK passes a tool only its step's messages, and one tool set may serve many concurrent runs.
import type { Identity } from "@checkrein/core";
import { deriveKey, getCurrentIdentity, selectUserMessages } from "@checkrein/core/adapter";
import { createId, digestTranscript, inheritIdentity } from "@checkrein/core/internal";
import { LRUCache } from "lru-cache";
import { getLastUserText, isUserMessage, listUserTexts, type Messages } from "./history.ts";

const MAX_TURN_COUNT = 10_000;

export interface Turn {
  id: string;
  /** Identifies the conversation when it has no id. */
  transcript: string;
  /** The length of the history when the turn started. */
  messageCount: number;
  /** For each read-only call, by the digest of its tool and arguments: the digest of its last model output. */
  outputDigests: Map<string, string>;
}

const initialMessagesByStep = new WeakMap<object, Messages>();
const reportedMessages = new WeakMap<object, Messages>();
const batchIdsByStep = new WeakMap<Messages, string>();
/** Keyed by a run's messages, and by its user message, which the steps of a run share. */
const turnsByMessages = new WeakMap<object, Turn>();
/** For a user message that was copied, as when the history of a paused run returns from a browser. */
const turnsByInput = new LRUCache<string, Turn>({ max: MAX_TURN_COUNT });

/** Records the messages that a step's run started with, before `prepareStep` summarized or pruned them. */
export function setInitialMessages(stepMessages: object, initialMessages: Messages): void {
  initialMessagesByStep.set(stepMessages, initialMessages);
}

/** For a run that the listener cannot observe. Its steps are recognized by the messages that they share with it. */
export function setReportedMessages(messages: Messages): void {
  const initialMessages = [...messages];
  for (const message of messages.filter(isUserMessage)) reportedMessages.set(message, initialMessages);
}

/** Undefined if the run was neither observed nor reported, or if its step shows no sign of either. */
export function getInitialMessages(stepMessages: readonly { role: string }[]): Messages | undefined {
  const reported = (): Messages | undefined =>
    reportedMessages.get(Object(stepMessages.findLast((message) => reportedMessages.has(message))));
  return initialMessagesByStep.get(stepMessages) ?? reported();
}

/** A turn starts with the run that responds to a user message, and includes the runs that resume it. */
export function resolveTurn(stepMessages: Messages, identity: Identity): Turn {
  const messages = getInitialMessages(stepMessages) ?? stepMessages;
  const userMessage = messages.findLast(isUserMessage);
  const startsTurn = messages.at(-1) === userMessage;
  const knownTurn =
    turnsByMessages.get(messages) ?? (startsTurn ? undefined : turnsByMessages.get(Object(userMessage)));
  if (knownTurn) return knownTurn;

  const inputKey = getInputKey(messages, identity);
  const turn = (startsTurn ? undefined : turnsByInput.get(inputKey)) ?? {
    id: createId(),
    transcript: digestUserMessages(messages),
    messageCount: messages.length,
    outputDigests: new Map(),
  };
  turnsByMessages.set(messages, turn);
  if (userMessage) turnsByMessages.set(userMessage, turn);
  turnsByInput.set(inputKey, turn);
  return turn;
}

/** What the user wrote. A step of an unobserved run may start from a summary or a sub-agent's task. */
export function getUserIdentity(stepMessages: Messages, stated: Identity): Identity {
  const initialMessages = getInitialMessages(stepMessages);
  return inheritIdentity(stated, {
    input: getLastUserText(initialMessages ?? stepMessages),
    inputFromModel: initialMessages ? undefined : true,
    userMessages: selectUserMessages(listUserTexts(initialMessages ?? []), stated),
  });
}

/** If `messages` repeats an earlier request, as a client's retry does, returns the id of that request's turn. */
export function findRetriedTurnId(messages: Messages, identity: Identity): string | undefined {
  const turn = turnsByInput.get(getInputKey(messages, identity));
  return turn?.messageCount === messages.length ? turn.id : undefined;
}

export function digestUserMessages(messages: Messages): string {
  return digestTranscript(listUserTexts(messages));
}

function getInputKey(messages: Messages, identity: Identity): string {
  const { tenant, user, conversation } = getCaller(identity);
  return deriveKey(tenant, user, conversation, getLastUserText(messages));
}

/** An enclosing turn takes precedence over `identity`. */
export function getCaller(identity: Identity): Pick<Identity, "tenant" | "user" | "conversation"> {
  const {
    tenant = identity.tenant,
    user = identity.user,
    conversation = identity.conversation,
  } = getCurrentIdentity() ?? {};
  return { tenant, user, conversation };
}

/** The SDK creates one message array for each model response, and passes it to all of that response's calls. */
export function getBatchId(stepMessages: Messages): string {
  const batchId = batchIdsByStep.get(stepMessages) ?? createId();
  batchIdsByStep.set(stepMessages, batchId);
  return batchId;
}
