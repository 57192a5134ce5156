import { homedir } from "node:os";
import { join, resolve } from "node:path";
import {
  createPlaceholder,
  dropUnseenOutput,
  eraseSavedOutput,
  isInjectedPrompt,
  TRUNCATED,
  toReplacement,
} from "@checkrein/claude/internal";
import { isRecord } from "@checkrein/core/internal/messages";
import { ASK_PREFIX, findDenial } from "./claude-denials.ts";
import { formatContent } from "./claude-transcript.ts";
import {
  type BatchEvent,
  createEventOutput,
  formatContinuation,
  type HookInput,
  type Host,
  type ResultEvent,
  readCall,
  readOptionalString,
  readString,
  readToolResponse,
} from "./host.ts";

/** In the other modes, some versions answer a hook's `ask` without a person. */
const PROMPTING_MODES = new Set<unknown>([undefined, "default", "acceptEdits", "plan"]);
/** The tools whose output a background task's notification has in each tag. */
const OUTPUT_TAGS = { "<event>": ["Monitor"], "<result>": ["Agent", "Workflow"] };

export const claude: Host = {
  title: "Claude Code",
  settingsSyntax: { allowsBom: true },
  events: {
    UserPromptSubmit: "prompt",
    PreToolUse: "call",
    PostToolUse: "result",
    PostToolUseFailure: "result",
    PostToolBatch: "batch",
    PreCompact: "compaction",
    SessionStart: "start",
  },

  readEvent(kind, input) {
    if (kind === "call")
      return { kind, call: readCall(input), canAsk: PROMPTING_MODES.has(input.permission_mode) };
    if (kind === "result") return readResult(input);
    if (kind === "batch") return readBatch(input);
    if (kind === "compaction") return { kind };
    if (kind === "start") return { kind, source: readOptionalString(input, "source") };
    const text = readString(input, "prompt");
    const source = readOptionalString(input, "source");
    return {
      kind,
      text,
      isFromUser: !isInjectedPrompt({ source, prompt: text }),
      outputOf: listNotifyingTools(text),
    };
  },

  formatResponse(response, input) {
    const output = { tool_name: String(input.tool_name), tool_response: input.tool_response };
    switch (response.action) {
      case "continue":
        return formatContinuation(input, response.guidance);
      case "edit":
        return createEventOutput(input, { updatedInput: response.args });
      case "ask":
        return createDecision(input, "ask", `${ASK_PREFIX} ${response.reason}`);
      case "block": {
        const { reason, endsTurn } = response;
        return { ...createDecision(input, "deny", reason), ...(endsTurn && stopRun(reason)) };
      }
      case "replace": {
        const updatedToolOutput = toReplacement(output, response.result);
        return createEventOutput(input, { updatedToolOutput, additionalContext: response.guidance });
      }
      case "withhold":
        if (input.hook_event_name !== "PostToolUse") return stopRun(response.reason);
        return createEventOutput(input, {
          updatedToolOutput: createPlaceholder(output, response.reason) ?? response.reason,
        });
      case "stop":
        return input.hook_event_name === "UserPromptSubmit" || input.hook_event_name === "PreCompact"
          ? { decision: "block", reason: response.reason }
          : stopRun(response.reason);
    }
  },

  canEdit: () => true,
  getSettingsPath(scope, projectDirectory) {
    const userDirectory = process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
    return resolve(scope === "user" ? userDirectory : join(projectDirectory, ".claude"), "settings.json");
  },
  createHookSettings: (timeoutMs) => ({ timeout: Math.ceil(timeoutMs / 1000), onFailure: "block" }),
  getProcessId: () => process.env.CLAUDE_PID || undefined,
};

/** A background command's notification has only the path of its output, which the model reads with a tool. */
function listNotifyingTools(prompt: string): string[] {
  if (!prompt.trimStart().startsWith("<task-notification>")) return [];
  return Object.entries(OUTPUT_TAGS).flatMap(([tag, tools]) => (prompt.includes(tag) ? tools : []));
}

function createDecision(input: HookInput, permissionDecision: string, reason: string): object {
  return createEventOutput(input, { permissionDecision, permissionDecisionReason: reason });
}

function stopRun(stopReason: string): object {
  return { continue: false, stopReason };
}

function readResult(input: HookInput): ResultEvent {
  const call = readCall(input);
  if (input.hook_event_name === "PostToolUseFailure") {
    const completion = { error: new Error(readString(input, "error")), unknown: input.is_interrupt === true };
    return { kind: "result", call, completion, isFinal: true };
  }
  const output = { tool_name: call.tool, tool_response: readToolResponse(input) };
  const event = { kind: "result", call, completion: { result: output.tool_response } } as const;
  const { result, isTruncated } = dropUnseenOutput(output);
  if (!isTruncated) return event;
  const erase = (): Promise<void> =>
    eraseSavedOutput({ ...output, transcript_path: readString(input, "transcript_path") });
  return { ...event, truncation: { result, notice: TRUNCATED, eraseSavedOutput: erase } };
}

function readBatch(input: HookInput): BatchEvent {
  const { tool_calls: entries } = input;
  if (!Array.isArray(entries) || !entries.every(isRecord))
    throw new TypeError("The hook's input must have an array of objects `tool_calls`.");
  const calls = entries.map((entry) => {
    // A call that the host rejected may have any arguments.
    const call = readCall({ ...entry, tool_input: isRecord(entry.tool_input) ? entry.tool_input : {} });
    // The other events have the absolute path.
    if (typeof call.args.file_path === "string" && !call.tool.startsWith("mcp__"))
      call.args = { ...call.args, file_path: resolve(String(input.cwd), call.args.file_path) };
    const text = formatContent(entry.tool_response);
    return { call, text, denial: findDenial(text) };
  });
  return { kind: "batch", calls };
}
