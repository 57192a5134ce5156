// Every use of KaibanJS's and LangChain's private API.
import { requireCompatible } from "@checkrein/core/adapter";
import type { Agent, CrewTool, Task, Team, TeamState } from "./kaiban.ts";

type Method = (...args: unknown[]) => unknown;
type UnknownToolHandler = (task: Task, toolName: string, input: unknown) => Promise<void>;
type ModelResponse = { action?: unknown; actionInput?: unknown };

const HALTED_STATUSES = ["PAUSED", "STOPPING", "STOPPED"];

const originalThinkingMethods = new WeakMap<object, Method>();

const hasMethod = (target: unknown, name: string): boolean => typeof Object(target)[name] === "function";

export function verifyTeam(team: Team): void {
  const store = team.getStore();
  requireCompatible("kaibanjs", "subscribe", () => hasMethod(store, "subscribe"));
  const state = store.getState();
  requireCompatible("kaibanjs", "teamWorkflowStatus", () => typeof state.teamWorkflowStatus === "string");
  for (const member of ["workflowLogs", "agents", "tasks"] as const) {
    requireCompatible("kaibanjs", member, () => Array.isArray(state[member]));
  }
}

export function verifyAgent(agent: Agent): void {
  const { agentInstance, type } = agent;
  // The public getter must expose the array that `setTools` replaces, or the ungoverned tools would run.
  requireCompatible(
    "kaibanjs",
    "agentInstance.tools",
    () => Array.isArray(agentInstance.tools) && agentInstance.tools === Reflect.get(agent, "tools"),
  );
  if (type === "WorkflowDrivenAgent") return;
  for (const method of ["executeThinking", "determineActionType"]) {
    requireCompatible("kaibanjs", method, () => hasMethod(agentInstance, method));
  }
}

/** Without `_call`, a LangChain tool would parse the evaluated arguments again, and run with other values. */
export function verifyTool(tool: CrewTool): void {
  const isLangChainTool = Reflect.get(tool, "lc_namespace")?.[1] === "tools";
  requireCompatible("@langchain/core", "_call", () => !isLangChainTool || hasMethod(tool, "_call"));
}

export const getTools = (agent: Agent): CrewTool[] => agent.agentInstance.tools;

export function setTools(agent: Agent, tools: CrewTool[]): void {
  agent.agentInstance.tools = tools;
}

/** Kaiban's own `block_task` only abandons the task, and blocking it would keep the agent running. */
export function isBlockTaskTool(tool: CrewTool, agent: Agent): boolean {
  return tool.name === "block_task" && Reflect.get(tool, "agent") === agent.agentInstance;
}

/** Kaiban logs the task just before it invokes a tool, so call this before the first `await`. */
export function findCurrentTask(team: Team): Task | undefined {
  const { teamWorkflowStatus, workflowLogs } = team.getStore().getState();
  const task = workflowLogs.findLast(({ agentStatus }) => agentStatus === "USING_TOOL")?.task;
  requireCompatible("kaibanjs", "USING_TOOL", () => task !== undefined || teamWorkflowStatus !== "RUNNING");
  return task;
}

/** An object that identifies the current `team.start()`: the first entry of the log, which each start clears. */
export function getRunKey(team: Team): object {
  return team.getStore().getState().workflowLogs[0] ?? team;
}

/** The signal aborts when the team pauses or stops, after which Kaiban no longer awaits a call. */
export function watchForHalt(team: Team): { signal: AbortSignal; unsubscribe(): void } {
  const store = team.getStore();
  const initialStatus = store.getState().teamWorkflowStatus;
  const controller = new AbortController();
  const checkStatus = ({ teamWorkflowStatus: status }: TeamState): void => {
    if (status !== initialStatus || HALTED_STATUSES.includes(status)) controller.abort();
  };
  checkStatus(store.getState());
  return { signal: controller.signal, unsubscribe: store.subscribe(checkStatus) };
}

/**
 * Calls `handler` before Kaiban responds to a call to an unknown tool. If it rejects, the task ends as
 * `BLOCKED`. It replaces any earlier handler of the agent.
 */
export function interceptUnknownTools(agent: Agent, handler: UnknownToolHandler): void {
  const instance = agent.agentInstance as unknown as Record<
    "executeThinking" | "determineActionType",
    Method
  >;
  const executeThinking = originalThinkingMethods.get(instance) ?? instance.executeThinking;
  originalThinkingMethods.set(instance, executeThinking);
  instance.executeThinking = async (self, task, ...rest) => {
    const output = await executeThinking.call(instance, self, task, ...rest);
    const response = (output as { parsedLLMOutput: ModelResponse }).parsedLLMOutput;
    const isCall = instance.determineActionType(response) === "EXECUTING_ACTION";
    if (isCall && !getTools(agent).some(({ name }) => name === response.action)) {
      await handler(task as Task, String(response.action), response.actionInput);
    }
    return output;
  };
}

/** Invokes `tool` with an input that its schema has already parsed, so that a transform is not applied twice. */
export function invokeParsed(tool: CrewTool, parsedInput: unknown, args: object, rest: unknown[]): unknown {
  const { invoke, _call } = tool as CrewTool & { invoke: Method; _call?: Method };
  if (!_call) return invoke.call(tool, parsedInput, ...rest);
  const toolWithoutSchema = Object.create(tool, {
    schema: { value: {} },
    _call: { value: (_: unknown, ...callArgs: unknown[]) => _call.call(tool, parsedInput, ...callArgs) },
  });
  return invoke.call(toolWithoutSchema, args, ...rest);
}

export function isZod3Schema(schema: object): boolean {
  return "typeName" in Object(Reflect.get(schema, "_def"));
}
