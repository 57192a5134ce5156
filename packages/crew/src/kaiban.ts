// The KaibanJS types that this package uses. Kaiban bundles its own LangChain, so nothing is imported or tested with `instanceof`.

export interface CrewTool {
  name: string;
  description: string;
  /** A Standard Schema, such as zod's, or JSON Schema. */
  schema?: unknown;
  invoke(input: never, ...rest: never[]): unknown;
}

export interface Agent {
  role: string;
  name: string;
  type: string;
  agentInstance: { tools: CrewTool[] };
}

export interface Task {
  id: string;
  description: string;
  inputs?: Record<string, unknown>;
  feedbackHistory?: readonly { content: string }[];
}

export interface LogEntry {
  logType: string;
  agentStatus?: string;
  task?: Task;
}

export interface TeamState {
  teamWorkflowStatus: string;
  agents: readonly Agent[];
  tasks: readonly (Task & { agent: Agent })[];
  workflowLogs: readonly LogEntry[];
}

export interface Team {
  getStore(): {
    getState(): TeamState;
    subscribe(listener: (state: TeamState) => void): () => void;
  };
}
