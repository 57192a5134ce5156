// Reads the root graph's checkpoints, for what a task's own state does not show.
import { isDeepStrictEqual } from "node:util";
import type { BaseMessage } from "@langchain/core/messages";
import { type CheckpointTuple, INTERRUPT, type Interrupt, START } from "@langchain/langgraph";
import { type Config, getCheckpointer, getRootCheckpointId, getStepAddress, isResumed } from "./compat.ts";
import {
  type CallReference,
  findLastModelIndex,
  findOpenCalls,
  getMessageKey,
  getMessages,
  getToolCalls,
  isUserMessage,
} from "./messages.ts";
import { readRootMessages } from "./root-run.ts";

type Saved = CheckpointTuple | undefined;

const MAX_SAVED_INPUT_COUNT = 100;

const getSavedMessages = (saved: Saved): BaseMessage[] => getMessages(saved?.checkpoint.channel_values);

const createRootAddress = ({ configurable }: Config, checkpoint_id?: string): Config => ({
  configurable: { thread_id: configurable?.thread_id, checkpoint_ns: "", checkpoint_id },
});

/** By default, the checkpoint that the current step started from. It may not have been saved yet. */
export async function readCheckpoint(config: Config, id = getRootCheckpointId(config)): Promise<Saved> {
  return id === undefined ? undefined : getCheckpointer(config)?.getTuple(createRootAddress(config, id));
}

async function readParent(config: Config, { parentConfig }: CheckpointTuple): Promise<Saved> {
  return parentConfig && readCheckpoint(config, parentConfig.configurable?.checkpoint_id);
}

/** A run from an earlier checkpoint first saves a copy of it, whose source is `fork`. That one is skipped. */
async function readLatest(config: Config, filter?: { source: string }): Promise<Saved> {
  const checkpoints = getCheckpointer(config)?.list(createRootAddress(config), { filter, limit: 2 }) ?? [];
  for await (const saved of checkpoints) if (saved.metadata?.source !== "fork") return saved;
  return undefined;
}

/** In a resumed task: the ids of the tasks and subtasks that saved a write in its step. */
export async function readSavedTaskIds(config: Config): Promise<Set<string>> {
  const saved = isResumed(config)
    ? await getCheckpointer(config)?.getTuple({ configurable: getStepAddress(config) })
    : undefined;
  return new Set(saved?.pendingWrites?.map(([taskId]) => taskId));
}

export function getInterrupts(saved: Saved): Interrupt[] {
  const writes = saved?.pendingWrites?.filter(([, channel]) => channel === INTERRUPT) ?? [];
  return writes.flatMap(([, , interrupts]) => interrupts as Interrupt[]);
}

/** The root graph's last user message, even if a later step of the same turn has removed it from the state. */
export async function findSavedUserMessage(
  config: Config,
  isFromUser: (message: BaseMessage) => boolean,
): Promise<BaseMessage | undefined> {
  let saved = await readCheckpoint(config);
  // An `input` checkpoint, or a gap in the steps, leads to the messages of an earlier turn.
  while (saved?.metadata && saved.metadata.source !== "input") {
    const messages = getSavedMessages(saved);
    const userMessage = messages.findLast(isFromUser);
    if (userMessage || messages.length === 0) return userMessage;
    const parent = await readParent(config, saved);
    saved = parent?.metadata?.step === saved.metadata.step - 1 ? parent : undefined;
  }
  return undefined;
}

/** The input of the thread's latest run, for a run that resumes it. */
export async function readSavedInput(config: Config): Promise<unknown> {
  return (await readLatest(config, { source: "input" }))?.checkpoint.channel_values[START];
}

/** The inputs of the thread's latest runs, oldest first. */
export async function listSavedInputs(config: Config): Promise<unknown[]> {
  const options = { filter: { source: "input" }, limit: MAX_SAVED_INPUT_COUNT };
  const inputs: unknown[] = [];
  for await (const saved of getCheckpointer(config)?.list(createRootAddress(config), options) ?? [])
    inputs.unshift(saved.checkpoint.channel_values[START]);
  return inputs;
}

/** True if the user has written to the thread since it paused for `call`. */
export async function isSuperseded(
  config: Config,
  call: CallReference,
  messages: BaseMessage[],
): Promise<boolean> {
  if (await hasMessageSincePause(config)) return true;
  const latest = await readLatest(config);
  if (!latest || latest.checkpoint.id === getRootCheckpointId(config)) return false;
  if (isAbandoned(call, messages, getSavedMessages(latest))) return true;

  // The root's messages do not show a sub-agent's call, or one that has been summarized.
  let paused = await readCheckpoint(config);
  if (paused?.metadata?.source === "fork") paused = await readParent(config, paused);
  if (!paused || getInterrupts(paused).length === 0) return false;
  const latestInput = await readLatest(config, { source: "input" });
  // Checkpoint ids increase with time.
  return latestInput !== undefined && latestInput.checkpoint.id > paused.checkpoint.id;
}

/** A `Command` with an `update`, or `updateState`, adds a message without discarding the pending step. */
async function hasMessageSincePause(config: Config): Promise<boolean> {
  const messages = readRootMessages(config);
  const userMessage = messages.slice(findLastModelIndex(messages) + 1).findLast(isUserMessage);
  if (!userMessage) return false;
  let paused = await readCheckpoint(config);
  while (paused && getInterrupts(paused).length === 0) {
    const source = paused.metadata?.source;
    paused = source === "fork" || source === "update" ? await readParent(config, paused) : undefined;
  }
  if (!paused) return false;
  const savedMessages = getSavedMessages(paused);
  // A checkpoint omits a channel that is stored as deltas.
  if (savedMessages.length === 0) return getToolCalls(messages[findLastModelIndex(messages)]).length > 0;
  const key = getMessageKey(userMessage);
  return !savedMessages.some((message) => isDeepStrictEqual(getMessageKey(message), key));
}

/** True if, in `latestMessages`, the call has no result and a user message follows it. */
function isAbandoned(call: CallReference, messages: BaseMessage[], latestMessages: BaseMessage[]): boolean {
  const modelId = messages[findLastModelIndex(messages)]?.id;
  const modelIndex = modelId ? latestMessages.findIndex((message) => message?.id === modelId) : -1;
  const userIndex = latestMessages.findLastIndex(isUserMessage);
  if (modelIndex < 0 || userIndex < modelIndex) return false;
  // A node may add a user message between the model and the tools.
  if (messages.some((message) => message?.id === latestMessages[userIndex]?.id)) return false;
  return findOpenCalls(latestMessages, modelIndex).calls.some(
    ({ id, name }) => id === call.id && name === call.name,
  );
}
