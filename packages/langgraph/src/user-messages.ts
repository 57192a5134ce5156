// Decides which messages in the user's role the user wrote. Sub-agents, handoffs and hooks use that role too.
import { isRecord } from "@checkrein/core/internal";
import {
  type BaseMessage,
  type BaseMessageLike,
  coerceMessageLikeToMessage,
  type ToolMessage,
} from "@langchain/core/messages";
import { isCommand } from "@langchain/langgraph";
import { findSavedUserMessage, listSavedInputs, readSavedInput } from "./checkpoints.ts";
import { type Config, getTaskId, isInSubgraph } from "./compat.ts";
import { getMessageKey, getVerdictMetadata, isSummary, isUserMessage } from "./messages.ts";
import { getRootInput, readRootMessages } from "./root-run.ts";
import { type Candidate, getRunState } from "./run-state.ts";

export interface UserHistory {
  /** The message that started the current turn, even if a summarizer has since removed it. */
  userMessage: BaseMessage | undefined;
  userMessages: string[];
}

const MAX_INPUT_DEPTH = 6;
const NON_USER_ROLES = new Set<unknown>(["ai", "assistant", "tool", "system"]);

export const getMessageText = (message: BaseMessage): string =>
  typeof message.content === "string" ? message.content : message.text;

export async function readUserHistory(config: Config, messages: BaseMessage[]): Promise<UserHistory> {
  const run = getRunState(config);
  const input = getRootInput();
  // A resumed turn has its user message already. Any later one comes from the graph.
  const isResumedTurn = run.userMessage !== undefined && (input === null || isCommand(input));
  const rootMessages = readRootMessages(config);
  addCandidates(run.candidates, rootMessages, isResumedTurn);
  // A sub-agent may receive copies of the root's messages.
  const knownTexts = new Set([...run.candidates.values()].map(({ message }) => getMessageText(message)));
  const isCopy = (message: BaseMessage): boolean =>
    isUserMessage(message) && knownTexts.has(getMessageText(message));
  if (isInSubgraph(config))
    addCandidates(
      run.candidates,
      messages.filter((message) => !isCopy(message)),
      true,
    );
  else if (rootMessages.length === 0) addCandidates(run.candidates, messages, isResumedTurn);
  const candidates = [...run.candidates.values()];

  const request = findRequest(input);
  const requestIndex = request
    ? candidates.findLastIndex(({ message }) => isSameMessage(message, request))
    : -1;
  if (requestIndex >= 0) candidates.length = requestIndex + 1;
  const userMessage =
    candidates[requestIndex]?.message ?? (await findCurrentMessage(config, candidates, request));
  run.userMessage = userMessage;

  const earlier = candidates
    .filter(({ message, needsProof }) => !needsProof || (message.name && message.name === userMessage?.name))
    .map(({ message }) => message)
    .filter((message) => message !== userMessage);
  return {
    userMessage,
    userMessages: (userMessage ? [...earlier, userMessage] : earlier).map(getMessageText),
  };
}

export const hasSummary = (config: Config, messages: BaseMessage[]): boolean =>
  messages.some(isSummary) || readRootMessages(config).some(isSummary);

/** Adds the requests of earlier runs that a summary has replaced, since no call may have carried them. */
export async function restoreSummarizedMessages(config: Config, history: UserHistory): Promise<UserHistory> {
  const run = getRunState(config);
  run.savedInputs ??= listSavedInputs(config);
  const knownTexts = new Set(history.userMessages);
  const restored = (await run.savedInputs)
    .map(findRequest)
    .flatMap((request) => (request && !request.name ? getMessageText(request) : []))
    .filter((text) => !knownTexts.has(text));
  return { ...history, userMessages: [...restored, ...history.userMessages] };
}

function addCandidates(
  candidates: Map<unknown, Candidate>,
  history: BaseMessage[],
  isUnverified: boolean,
): void {
  for (const [index, message] of history.entries()) {
    if (!isUserMessage(message)) continue;
    const key = getMessageKey(message);
    // A supervisor's workers report under their names, and a handoff tool adds its task after its result.
    const needsProof =
      candidates.get(key)?.needsProof ??
      (isUnverified || !!message.name || isHandlerResult(history[index - 1]));
    candidates.set(key, { message, needsProof });
  }
}

const isHandlerResult = (message: BaseMessage | undefined): boolean =>
  message?.type === "tool" && getVerdictMetadata(message as ToolMessage).rule === undefined;

const isSameMessage = (left: BaseMessage, right: BaseMessage): boolean =>
  (left.id !== undefined && left.id === right.id) || getMessageText(left) === getMessageText(right);

/** The user's message that a run's input ends with. */
function findRequest(input: unknown): BaseMessage | undefined {
  const last = isRecord(input) ? [input.messages ?? []].flat().at(-1) : undefined;
  try {
    const message = last === undefined ? undefined : coerceMessageLikeToMessage(last as BaseMessageLike);
    return isUserMessage(message) ? message : undefined;
  } catch {
    // The graph's `messages` are of another type.
    return undefined;
  }
}

/** For a run that was resumed, or whose nodes have built, rewritten or removed the user's message. */
async function findCurrentMessage(
  config: Config,
  candidates: Candidate[],
  request: BaseMessage | undefined,
): Promise<BaseMessage | undefined> {
  for (const { message, needsProof } of candidates.toReversed()) {
    if (!needsProof || (await isRunInput(config, getMessageText(message)))) return message;
  }
  const run = getRunState(config);
  const isFromUser = (message: BaseMessage): boolean =>
    isUserMessage(message) && !message.name && !run.candidates.has(getMessageKey(message));
  return run.userMessage ?? (await findSavedUserMessage(config, isFromUser)) ?? request;
}

/** Outside a graph, the application passes the messages itself. */
async function isRunInput(config: Config, text: string): Promise<boolean> {
  const input = getRootInput();
  if (getTaskId(config) === undefined || containsUserText(input, text, 0)) return true;
  if (input != null && !isCommand(input)) return false;
  const run = getRunState(config);
  run.savedInput ??= readSavedInput(config);
  return containsUserText(await run.savedInput, text, 0);
}

function containsUserText(value: unknown, text: string, depth: number): boolean {
  if (typeof value !== "object" || value === null) return value === text;
  if (depth > MAX_INPUT_DEPTH) return false;
  if (isRecord(value) && NON_USER_ROLES.has(value.role ?? value.type)) return false;
  if (isUserMessage(value as BaseMessage) && getMessageText(value as BaseMessage) === text) return true;
  return Object.values(value).some((member) => containsUserText(member, text, depth + 1));
}
