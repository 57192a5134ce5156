// What the adapter keeps for one run of one graph, because summarizing and context editing remove it from the state.
import { deriveKey } from "@checkrein/core/adapter";
import type { BaseMessage, ToolCall, ToolMessage } from "@langchain/core/messages";
import { type Config, getGraphNamespace } from "./compat.ts";
import { getToolCalls, getToolMessagesAfter, getVerdictMetadata, isSummary } from "./messages.ts";

export interface Candidate {
  message: BaseMessage;
  /** A model may have written it, so it is the user's only if the run's input contains its text. */
  needsProof: boolean;
}

interface RunState {
  userMessage?: BaseMessage;
  /** By key, oldest first: each message in the user's role that the run has seen. */
  candidates: Map<unknown, Candidate>;
  savedInput?: Promise<unknown>;
  savedInputs?: Promise<unknown[]>;
  /** The messages of the last model request, where middleware has seen it. */
  requestMessages?: BaseMessage[];
  /** For each read's tool and arguments, the batch that last contained it. */
  readBatches: Map<string, string>;
}

const statesByRun = new WeakMap<object, Map<string, RunState>>();

/** LangGraph creates `writer` once for each run, whereas an application may share one `control` between runs. */
export function getRunState(config: Config): RunState {
  const states = (config.writer && statesByRun.get(config.writer)) ?? new Map<string, RunState>();
  if (config.writer) statesByRun.set(config.writer, states);
  const namespace = getGraphNamespace(config);
  const state = states.get(namespace) ?? { candidates: new Map(), readBatches: new Map() };
  states.set(namespace, state);
  return state;
}

const isCleared = (message: BaseMessage): boolean =>
  (message?.response_metadata as { context_editing?: { cleared?: boolean } })?.context_editing?.cleared ===
  true;

/** Records a read. Returns true if it may have run before, and the model no longer sees that result. */
export function trackRead(config: Config, messages: BaseMessage[], call: ToolCall, batch: string): boolean {
  const { readBatches, requestMessages = messages } = getRunState(config);
  const key = deriveKey(call.name, call.args);
  const previousBatch = readBatches.get(key);
  readBatches.set(key, batch);
  // A duplicate in one batch, or a retry, is a repeat.
  if (previousBatch === batch) return false;
  // After a pause, the earlier read belongs to another run.
  const mayHaveRun = previousBatch ?? requestMessages.some((each) => isSummary(each) || isCleared(each));
  if (!mayHaveRun) return false;

  const isResult = (message: ToolMessage): boolean =>
    !isCleared(message) && getVerdictMetadata(message).rule !== "repeats";
  return !requestMessages.some((message, index) =>
    getToolCalls(message).some(
      ({ id, name, args }) =>
        name === call.name &&
        getToolMessagesAfter(requestMessages, index).some(
          (each) => each.tool_call_id === id && isResult(each),
        ) &&
        deriveKey(name, args) === key,
    ),
  );
}
