import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { formatResult } from "@checkrein/core/internal/messages";
import { removeBuffering } from "./codex-buffering.ts";
import {
  createEventOutput,
  formatContinuation,
  formatReplacementText,
  type Host,
  readCall,
  readString,
  readToolResponse,
} from "./host.ts";

/** Codex wraps its own messages in a tag, such as `<subagent_notification>`. */
const GENERATED_PROMPT = /^\s*<[a-z]+_\w+[\s>]/;

/** Codex runs the tool if a response has a field that it does not support, such as `continue` or `ask`. */
export const codex: Host = {
  title: "Codex",
  settingsSyntax: {},
  events: { UserPromptSubmit: "prompt", PreToolUse: "call", PostToolUse: "result" },

  readEvent(kind, input) {
    if (kind === "call") return { kind, call: readCall(input) };
    if (kind === "result")
      return {
        kind,
        call: removeBuffering(readCall(input)),
        completion: { result: readToolResponse(input) },
      };
    const text = readString(input, "prompt");
    return { kind: "prompt", text, isFromUser: input.agent_id == null && !GENERATED_PROMPT.test(text) };
  },

  formatResponse(response, input) {
    switch (response.action) {
      case "continue":
        return formatContinuation(input, response.guidance);
      case "edit":
        return createEventOutput(input, { permissionDecision: "allow", updatedInput: response.args });
      case "ask":
      case "block":
        return createEventOutput(input, {
          permissionDecision: "deny",
          permissionDecisionReason: response.reason,
        });
      case "replace":
        return {
          decision: "block",
          reason: formatReplacementText(formatResult(response.result), response.guidance),
        };
      case "withhold":
      case "stop":
        return { decision: "block", reason: response.reason };
    }
  },

  canEdit: () => true,
  getSettingsPath(scope, projectDirectory) {
    const userDirectory = process.env.CODEX_HOME || join(homedir(), ".codex");
    return resolve(scope === "user" ? userDirectory : join(projectDirectory, ".codex"), "hooks.json");
  },
  createHookSettings: (timeoutMs) => ({ timeout: Math.ceil(timeoutMs / 1000), onFailure: "block" }),
};
