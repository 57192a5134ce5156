import type { Attribution } from "./approval.ts";

/** At most one field besides `tenant`. With none, everything. */
export interface KillScope {
  /** Limits the switch to this tenant's calls. */
  tenant?: string;
  agent?: string;
  user?: string;
  tool?: string;
}

export interface KillSwitch extends KillScope, Attribution {
  time: number;
  /** From an admin that has the policy: neither it nor the log has the switch's agent or tool. */
  warning?: string;
}

/** A call that has reserved charges, a transition or a key, and whose outcome is not known. */
export interface UnsettledCall {
  id: string;
  /** `running` is a call in flight, or one whose process died: `startedAt` distinguishes them. */
  status: "running" | "failed" | "unknown" | "paused";
  agent: string;
  tool: string;
  tenant?: string;
  user?: string;
  conversation?: string;
  startedAt: number;
  charges: { limit: string; by?: string; amount: string }[];
  moves: { workflow: string; key: string; from: string; to: string }[];
}

export interface WorkflowMove {
  from?: string;
  to: string;
  time: number;
  /** The user that the agent acted for, or the operator who set the state. */
  by?: string;
  agent?: string;
  tool?: string;
  tenant?: string;
  call?: string;
  /** The user's request, or the operator's note. */
  request?: string;
}
