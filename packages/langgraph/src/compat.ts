// Every use of LangGraph's private API. `verifyPrivateApi` verifies it at initialization, and `resolveConfig`
// verifies the members that exist only inside a running task, before that task's first call is evaluated.
import { AsyncLocalStorage } from "node:async_hooks";
import { SetupError } from "@checkrein/core";
import { requireCompatible } from "@checkrein/core/adapter";
import { isRecord } from "@checkrein/core/internal";
import type { BaseMessage, ToolCall } from "@langchain/core/messages";
import { AsyncLocalStorageProviderSingleton as ambient } from "@langchain/core/singletons";
import { v5 as createUuidV5 } from "@langchain/core/utils/uuid";
import {
  type BaseCheckpointSaver,
  GraphBubbleUp,
  getCurrentTaskInput,
  interrupt,
  isGraphInterrupt,
  type LangGraphRunnableConfig,
  Send,
} from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";

export type Config = LangGraphRunnableConfig & {
  /** A tool node adds the graph's state, and its own config. */
  state?: unknown;
  config?: object;
};

/** A `ToolNode` with its protected methods exposed. */
export interface ToolRunner extends Pick<ToolNode, "tools" | "handleToolErrors"> {
  run(input: unknown, config: Config): Promise<unknown>;
  runTool(call: ToolCall, config: Config, state: unknown): ReturnType<ToolNode["runTool"]>;
}

/** LangGraph's state for one running task. */
interface Scratchpad {
  currentTaskInput: unknown;
  /** The resume values of the task's interrupts, by index. */
  resume: unknown[];
  /** A resume value that has no interrupt id. */
  nullResume: unknown;
  consumeNullResume(): unknown;
  interruptCounter: number;
  subgraphCounter: number;
  callCounter: number;
}

type Write = [channel: string, value: unknown];

const RESUME_CHANNEL = "__resume__";
/** Each call that shares a task numbers its `task()` calls in a range of this size. */
const MAX_SUBTASK_COUNT = 1_000_000;

const requireMember = (member: string, isCompatible: () => boolean): void =>
  requireCompatible("@langchain/langgraph", member, isCompatible);

const getScratchpad = (config: Config): Scratchpad | undefined => config.configurable?.__pregel_scratchpad;

export function verifyPrivateApi(): void {
  // LangGraph does this at import, except in the build that a bundler selects for an edge runtime.
  ambient.initializeGlobalInstance(new AsyncLocalStorage());
  verifyToolNode();
  verifyInterrupt();
}

/** `run` reaches the tool synchronously, so a probe tool shows what it dispatches to and passes on. */
function verifyToolNode(): void {
  let runtime: Config | undefined;
  const invoke = async (_: unknown, config: Config): Promise<void> => {
    runtime = config;
  };
  const node = new ToolNode([{ name: "probe", invoke } as never]) as unknown as ToolRunner;
  const { run, runTool } = node;
  let isDispatched = false;
  node.runTool = (...args) => {
    isDispatched = true;
    return runTool.apply(node, args);
  };
  requireMember("ToolNode.run", () => typeof run === "function");
  requireMember("ToolNode.runTool", () => typeof runTool === "function");
  node.run({ lg_tool_call: { id: "probe", name: "probe", args: {} } }, {}).catch(() => undefined);
  requireMember("lg_tool_call", () => isDispatched);
  requireMember("ToolRuntime.state", () => isRecord(runtime?.state));
  requireMember("ToolRuntime.config", () => isRecord(runtime?.config));
}

/** Runs `interrupt()` on a stand-in task, and records which members it reads. */
function verifyInterrupt(): void {
  const seen = new Set<unknown>();
  const recordReads = (target: object): object =>
    new Proxy(target, { get: (_, key) => seen.add(key) && Reflect.get(target, key) });
  const scratchpad = { currentTaskInput: 0, interruptCounter: -1, resume: [], nullResume: 0 };
  const configurable = recordReads({
    __pregel_checkpointer: {},
    __pregel_scratchpad: recordReads({ ...scratchpad, consumeNullResume: () => 0 }),
    __pregel_send: ([write]: Write[]) => seen.add(write?.[0]),
  });
  for (const probe of [() => interrupt(null), getCurrentTaskInput]) {
    try {
      ambient.runWithConfig({ configurable }, probe);
    } catch {
      // The first member that was not read is reported below.
    }
  }
  const members = ["__pregel_checkpointer", "__pregel_scratchpad", "currentTaskInput", "interruptCounter"];
  members.push("resume", "nullResume", "consumeNullResume", "__pregel_send", RESUME_CHANNEL);
  for (const member of members) requireMember(member, () => seen.has(member));
}

function verifyTask({ configurable = {}, metadata }: Config): void {
  for (const member of [
    "__pregel_task_id",
    "__pregel_call",
    "__pregel_read",
    "checkpoint_ns",
    "checkpoint_map",
  ])
    requireMember(member, () => configurable[member] !== undefined);
  for (const member of ["subgraphCounter", "callCounter"])
    requireMember(member, () => typeof configurable.__pregel_scratchpad[member] === "number");
  requireMember("langgraph_path", () => Array.isArray(metadata?.langgraph_path));
}

/** A tool that is invoked without its node's config still runs inside that node, and inherits it. */
export function resolveConfig(explicit: Config = {}): Config {
  let config = explicit;
  if (!getScratchpad(explicit)) {
    const inherited: Config | undefined = ambient.getRunnableConfig();
    const configurable = { ...inherited?.configurable, ...explicit.configurable };
    config = { ...inherited, ...explicit, configurable };
  }
  if (config.executionInfo) verifyTask(config);
  return config;
}

export const getTaskInput = (config: Config): unknown => getScratchpad(config)?.currentTaskInput;

/** A channel of the task's graph, as of the task's step. It is undefined if the graph has no such channel. */
export function readChannel(config: Config, name: string): unknown {
  try {
    return config.configurable?.__pregel_read?.(name);
  } catch {
    return undefined;
  }
}

/** For a graph that is starting with `options`: the config of the task that runs it as a subgraph. */
export function findParentTask(options: Config | undefined): Config | undefined {
  return [options, ambient.getRunnableConfig()].find((config) => config?.configurable?.__pregel_read);
}

/** Unique to a graph task, and the same on each of its retries and resumes. */
export const getTaskId = (config: Config): string | undefined => config.configurable?.__pregel_task_id;

export const getCheckpointer = (config: Config): BaseCheckpointSaver | undefined =>
  config.configurable?.__pregel_checkpointer || undefined;

export const getRootCheckpointId = (config: Config): string | undefined =>
  config.configurable?.checkpoint_map?.[""];

/** The checkpoint namespace of the task's graph. It is empty for the root graph. */
export function getGraphNamespace(config: Config): string {
  const taskNamespace: string = config.configurable?.checkpoint_ns ?? "";
  return taskNamespace.slice(0, Math.max(taskNamespace.lastIndexOf("|"), 0));
}

/** The checkpoint, in the task's own graph, that its step started from. */
export function getStepAddress(config: Config): {
  thread_id: string;
  checkpoint_ns: string;
  checkpoint_id: string;
} {
  const { thread_id, checkpoint_map } = config.configurable ?? {};
  const checkpoint_ns = getGraphNamespace(config);
  return { thread_id, checkpoint_ns, checkpoint_id: checkpoint_map[checkpoint_ns] };
}

export const isInSubgraph = (config: Config): boolean => getGraphNamespace(config) !== "";

/** The call in a `Send` to a tool node. */
export const getSentCall = (input: unknown): ToolCall | undefined =>
  isRecord(input) ? (input.lg_tool_call as ToolCall | undefined) : undefined;

export const createToolSend = (node: string, state: object, call: ToolCall): Send =>
  new Send(node, { ...state, lg_tool_call: call });

/** The index, within its step, of the `Send` that started this task. */
export function getSendIndex(config: Config): number | undefined {
  const [, index] = (config.metadata?.langgraph_path ?? []) as unknown[];
  return typeof index === "number" ? index : undefined;
}

/** A graph accepts only its own copy's `Send`. No node has an empty name, so the write never takes effect. */
export function requireSameLangGraphCopy(config: Config): void {
  try {
    config.configurable?.__pregel_send?.([["__pregel_tasks", new Send("", {})]]);
  } catch (error) {
    if (!String(error).includes("Invalid packet type")) return;
    throw new SetupError(
      "This graph runs on a second copy of @langchain/langgraph, so governToolEdge cannot route its calls. " +
        "Install one copy, and load it and @checkrein/langgraph the same way: both with import, or both with require.",
    );
  }
}

export function getKeyedResume({ configurable = {} }: Config, interruptId: string): unknown {
  // The map exists only in a resumed run, so a renamed one is recognized by its contents.
  const hasInterruptId = (value: unknown): boolean => isRecord(value) && Object.hasOwn(value, interruptId);
  const resumeMap = configurable.__pregel_resume_map;
  if (!resumeMap)
    requireMember("__pregel_resume_map", () => !Object.values(configurable).some(hasInterruptId));
  return resumeMap?.[interruptId];
}

const scratchpadsWithUnkeyedResume = new WeakSet<Scratchpad>();

export const hasUnkeyedResume = (config: Config): boolean => getScratchpad(config)?.nullResume !== undefined;

export const isResumed = (config: Config): boolean =>
  hasUnkeyedResume(config) ||
  !!config.configurable?.__pregel_resume_map ||
  !!getScratchpad(config)?.resume.length;

export const consumeUnkeyedResume = (config: Config): unknown => getScratchpad(config)?.consumeNullResume();

/** Call it before any tool of the task can consume the value. */
export function trackUnkeyedResume(config: Config): void {
  if (hasUnkeyedResume(config)) scratchpadsWithUnkeyedResume.add(getScratchpad(config) as Scratchpad);
}

/** An unkeyed resume value stays in the checkpoint, so after one, or in a subgraph, another may be stale. */
export const requiresKeyedResume = (config: Config): boolean =>
  isInSubgraph(config) || scratchpadsWithUnkeyedResume.has(getScratchpad(config) as Scratchpad);

/** The resume value of a handler's own interrupt, tagged with its call's index. Checkpoints store it. */
interface TaggedResume {
  checkreinCall: number;
  answer: unknown;
}

/**
 * Returns a config with separate interrupts, subgraphs and `task()` calls, for one of the calls that share a
 * task. LangGraph matches all three by index, so a replayed call would otherwise pass its own to a sibling.
 */
export function isolateCall(config: Config, callIndex: number, savedTaskIds: ReadonlySet<string>): Config {
  const shared = getScratchpad(config) as Scratchpad;
  const { checkpoint_ns, __pregel_send: send, __pregel_call: startSubtask } = config.configurable ?? {};
  const isOwn = (entry: unknown): entry is TaggedResume =>
    (entry as TaggedResume | null)?.checkreinCall === callIndex;
  const resume = shared.resume.filter(isOwn).map(({ answer }) => answer);

  function tagWrite([channel, values]: Write): Write {
    if (channel !== RESUME_CHANNEL) return [channel, values];
    const tagged = (values as unknown[]).map((answer) => ({ checkreinCall: callIndex, answer }));
    shared.resume = [...shared.resume.filter((entry) => !isOwn(entry)), ...tagged];
    return [channel, shared.resume];
  }

  let subtaskIndex = (callIndex + 1) * MAX_SUBTASK_COUNT;
  function startOwnSubtask(func: unknown, name: string, ...args: unknown[]): unknown {
    const { callCounter } = shared;
    shared.callCounter = claimLegacySubtask(config, name, savedTaskIds) ?? subtaskIndex;
    subtaskIndex++;
    const subtask = startSubtask(func, name, ...args);
    shared.callCounter = callCounter;
    return subtask;
  }

  const configurable = {
    ...config.configurable,
    // LangGraph numbers a task's later subgraphs from 1, and ignores trailing numbers in a namespace.
    checkpoint_ns: `${checkpoint_ns}|0|${callIndex}`,
    __pregel_scratchpad: { __proto__: shared, resume, interruptCounter: -1, subgraphCounter: 0 },
    __pregel_send: (writes: Write[]) => send(writes.map(tagWrite)),
    __pregel_call: startOwnSubtask,
  };
  if (config.configurable?.__pregel_resume_map) {
    const value = getKeyedResume(config, getNextInterruptId(configurable, resume));
    if (value !== undefined) resume.push(value);
  }
  return { ...config, configurable };
}

const claimedLegacyIndexes = new WeakMap<Scratchpad, Set<number>>();

/** Version 0.1.0 numbered all of a task's subtasks from 0. Returns the first unclaimed index that it saved for `name`. */
function claimLegacySubtask(
  config: Config,
  name: string,
  savedTaskIds: ReadonlySet<string>,
): number | undefined {
  const scratchpad = getScratchpad(config) as Scratchpad;
  const claimed = claimedLegacyIndexes.get(scratchpad) ?? new Set();
  claimedLegacyIndexes.set(scratchpad, claimed);
  const { langgraph_step: step, langgraph_path: path } = config.metadata ?? {};
  const idParts = [
    `${config.configurable?.checkpoint_ns}|${name}`,
    String(step),
    name,
    "__pregel_push",
    path,
  ];
  for (let index = 0; index < savedTaskIds.size; index++) {
    const id = createUuidV5(JSON.stringify([...idParts, index]), getStepAddress(config).checkpoint_id);
    if (claimed.has(index) || !savedTaskIds.has(id)) continue;
    claimed.add(index);
    return index;
  }
  return undefined;
}

/** LangGraph does not export how it derives an interrupt's id, so this throws one and reads it. */
function getNextInterruptId(configurable: object, resume: unknown[]): string {
  const __pregel_scratchpad = { resume, interruptCounter: resume.length - 1 };
  try {
    ambient.runWithConfig({ configurable: { ...configurable, __pregel_scratchpad } }, () => interrupt(null));
  } catch (error) {
    if (isGraphInterrupt(error)) return error.interrupts[0]?.id ?? "";
  }
  return "";
}

/**
 * Saves a node's messages and exits without following its edges; `Command({ goto: END })` only adds to them.
 * A subgraph has no such exit, so there `subgraphError` is thrown.
 */
export function endRun(config: Config, messages: BaseMessage[], subgraphError: Error): never {
  if (isInSubgraph(config)) throw subgraphError;
  config.configurable?.__pregel_send([["messages", messages]]);
  throw new GraphBubbleUp(subgraphError.message);
}
