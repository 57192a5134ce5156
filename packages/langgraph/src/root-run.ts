// A task's config leads neither to its run's input nor, in a subgraph, to the root graph's state.
import { AsyncVariable } from "@checkrein/core/internal";
import type { BaseMessage } from "@langchain/core/messages";
import { Pregel } from "@langchain/langgraph/pregel";
import { type Config, findParentTask, isInSubgraph, readChannel } from "./compat.ts";
import { getMessages } from "./messages.ts";

interface RootRun {
  /** A `Command` or `null` in a resumed run. */
  input: unknown;
  /** In a subgraph: the root graph's task that encloses it. */
  task?: Config;
}

const rootRuns = new AsyncVariable<RootRun>();

// `invoke` and `streamEvents` call `stream`. It is wrapped at import, because an application may create a
// governed sub-agent only after the root graph has started.
const { stream } = Pregel.prototype;
Pregel.prototype.stream = function (this: unknown, input: unknown, options?: Config) {
  const parentTask = findParentTask(options);
  const enclosing = rootRuns.get();
  const run = parentTask ? { input: enclosing?.input, task: enclosing?.task ?? parentTask } : { input };
  return rootRuns.run(run, () => Reflect.apply(stream, this, [input, options]));
} as typeof stream;

export const getRootInput = (): unknown => rootRuns.get()?.input;

/** The root graph's messages in the current step, including those that a `Command` has just added. */
export function readRootMessages(config: Config): BaseMessage[] {
  const task = isInSubgraph(config) ? rootRuns.get()?.task : config;
  return task ? getMessages(readChannel(task, "messages")) : [];
}
