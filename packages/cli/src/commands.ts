import type { Command } from "./runtime/command.ts";

interface CommandEntry {
  summary: string;
  load(): Promise<{ default: Command }>;
}

/** Commands load lazily, so none imports another's drivers. This is the order of the help. */
export const COMMANDS: Record<string, Record<string, CommandEntry>> = {
  "Write a policy": {
    init: { summary: "Write a starter policy", load: () => import("./commands/init.ts") },
    check: { summary: "Report a policy's errors", load: () => import("./commands/check.ts") },
    test: { summary: "Run case files against a policy", load: () => import("./commands/test.ts") },
    replay: { summary: "Evaluate recorded calls under a policy", load: () => import("./commands/replay.ts") },
    learn: { summary: "Draft a policy from recorded calls", load: () => import("./commands/learn.ts") },
  },
  "Guard agents": {
    serve: { summary: "Run the gateway and its console", load: () => import("./commands/serve.ts") },
    keys: { summary: "Create, list and revoke a gateway's keys", load: () => import("./commands/keys.ts") },
    hook: {
      summary: "Check the tool calls of Claude Code, Codex or Gemini CLI",
      load: () => import("./commands/hook.ts"),
    },
    mcp: {
      summary: "Run a governed proxy in front of an MCP server",
      load: () => import("./commands/mcp.ts"),
    },
  },
  Operate: {
    events: { summary: "Print or follow the audit log", load: () => import("./commands/events.ts") },
    policy: {
      summary: "Print an earlier policy, or the line that decided a call",
      load: () => import("./commands/policy.ts"),
    },
    stats: { summary: "Count calls and blocks", load: () => import("./commands/stats.ts") },
    approvals: {
      summary: "Read and answer pending approvals",
      load: () => import("./commands/approvals.ts"),
    },
    kill: {
      summary: "Stop an agent, a user, a tool, a tenant or everything",
      load: () => import("./commands/kill.ts"),
    },
    resume: { summary: "Turn off a kill switch", load: () => import("./commands/resume.ts") },
    budgets: {
      summary: "List the totals that limits have counted",
      load: () => import("./commands/budgets.ts"),
    },
    workflow: { summary: "Read or set a workflow key's state", load: () => import("./commands/workflow.ts") },
    settle: {
      summary: "List or settle calls whose outcome is unknown",
      load: () => import("./commands/settle.ts"),
    },
    verify: { summary: "Verify the audit log's integrity", load: () => import("./commands/verify.ts") },
    prune: { summary: "Delete old events and expired state", load: () => import("./commands/prune.ts") },
  },
};
