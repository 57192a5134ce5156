import { GraphInterrupt, isGraphInterrupt } from "@langchain/langgraph";
import type { Config } from "../compat.ts";

/** The calls that one run of a tool node has started, by the state that it passes to each of them. */
const batches = new WeakMap<object, Promise<unknown>[]>();

/**
 * A tool node rejects at the first call that throws, while the others keep running. So a call that throws
 * waits for its siblings: their results are then stored for a resume, and their interrupts are merged.
 */
export function joinBatch(config: Config | undefined, execution: Promise<unknown>): Promise<unknown> {
  // A config with `toolCall` was forwarded by a handler, and waiting for that handler would deadlock.
  if (!config?.config || "toolCall" in config) return execution;
  const state: object = Object(config.state);
  const batch = batches.get(state) ?? [];
  batches.set(state, batch);
  const callCount = batch.push(execution);
  // A retry of the node passes the same state, and must start a new batch.
  void Promise.allSettled(batch).then(() => batch.length === callCount && batches.delete(state));
  return execution.catch(async (error) => {
    throw mergeInterrupts(error, await Promise.allSettled(batch));
  });
}

/** If `error` is an interrupt, returns one with the interrupts of all of `results`. */
export function mergeInterrupts(error: unknown, results: PromiseSettledResult<unknown>[]): unknown {
  if (!error || !isGraphInterrupt(error)) return error;
  const errors = results.flatMap((result) => (result.status === "rejected" && result.reason) || []);
  const interrupts = errors.filter(isGraphInterrupt).flatMap((each) => each.interrupts);
  const interruptsById = new Map(interrupts.map((each) => [each.id ?? each, each]));
  return interruptsById.size > error.interrupts.length
    ? new GraphInterrupt([...interruptsById.values()])
    : error;
}
