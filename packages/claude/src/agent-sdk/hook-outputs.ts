import type { SyncHookJSONOutput } from "@anthropic-ai/claude-agent-sdk";

export function denyCall(reason: string): SyncHookJSONOutput {
  return {
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: reason,
    },
  };
}

/** Ends the run as `tool_deferred`. A resume fires `PreToolUse` for the same call again. */
export function deferCall(): SyncHookJSONOutput {
  return { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "defer" } };
}

/** It has no decision, because an explicit `allow` would skip the application's own permission rules. */
export function continueCall(updatedInput?: Record<string, unknown>): SyncHookJSONOutput {
  return updatedInput ? { hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput } } : {};
}

/** Ends the run as `hook_stopped`, before the next model request. */
export function stopRun(stopReason: string): SyncHookJSONOutput {
  return { continue: false, stopReason };
}

export function blockPrompt(reason: string): SyncHookJSONOutput {
  return { decision: "block", reason };
}
