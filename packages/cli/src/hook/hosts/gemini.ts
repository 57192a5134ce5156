import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Completion } from "@checkrein/core";
import { formatResult, isRecord } from "@checkrein/core/internal/messages";
import {
  createEventOutput,
  formatContinuation,
  formatReplacementText,
  type HookInput,
  type Host,
  type HostCall,
  readCall,
  readString,
  readToolResponse,
} from "./host.ts";

const SHELL_TOOL = "run_shell_command";
const COMMON_NAMES = new Map([
  [SHELL_TOOL, "Bash"],
  ["read_file", "Read"],
  ["write_file", "Write"],
  ["replace", "Edit"],
  ["glob", "Glob"],
  ["grep_search", "Grep"],
  ["web_fetch", "WebFetch"],
  ["google_web_search", "WebSearch"],
]);
/** Gemini appends the contents of each `@file` to the prompt, after this line. */
const REFERENCED_FILES = "--- Content from referenced files ---";
const GENERATED_PROMPT = /^\s*System: /;
const UNTRUSTED_CONTEXT = /^<untrusted_context>\n(.*)\n<\/untrusted_context>$/s;
const EXIT_CODE = /^Exit Code: [1-9]/m;

export const gemini: Host = {
  title: "Gemini CLI",
  settingsSyntax: { allowsComments: true },
  events: { BeforeAgent: "prompt", BeforeTool: "call", AfterTool: "result" },

  readEvent(kind, input) {
    if (kind === "call") return { kind, call: readNamedCall(input) };
    if (kind === "result") return { kind, call: readNamedCall(input), completion: readCompletion(input) };
    const [text = ""] = readString(input, "prompt").split(REFERENCED_FILES, 1);
    return { kind: "prompt", text, isFromUser: !GENERATED_PROMPT.test(text) };
  },

  formatResponse(response, input) {
    switch (response.action) {
      case "continue":
        return formatContinuation(input, response.guidance);
      case "edit":
        return createEventOutput(input, { tool_input: response.args });
      case "block": {
        const { reason, endsTurn } = response;
        return { decision: "deny", reason, ...(endsTurn && { continue: false, stopReason: reason }) };
      }
      case "replace": {
        const output = `<untrusted_context>\n${formatResult(response.result)}\n</untrusted_context>`;
        return { decision: "deny", reason: formatReplacementText(output, response.guidance) };
      }
      default:
        return { decision: "deny", reason: response.reason };
    }
  },

  // Gemini merges an edit over the arguments, so it cannot remove one.
  canEdit: ({ args }, edited) => Object.keys(args).every((name) => Object.hasOwn(edited, name)),
  getSettingsPath(scope, projectDirectory) {
    const directory = scope === "user" ? process.env.GEMINI_CLI_HOME || homedir() : projectDirectory;
    return resolve(directory, ".gemini", "settings.json");
  },
  createHookSettings: (timeout) => ({ name: "checkrein", timeout }),
};

function readNamedCall(input: HookInput): HostCall {
  const call = readCall(input);
  const { mcp_context: mcp } = input;
  const commonName = isRecord(mcp)
    ? `mcp__${readString(mcp, "server_name")}__${readString(mcp, "tool_name")}`
    : COMMON_NAMES.get(call.tool);
  return { ...call, commonName };
}

/** Rules see what the model would read. `returnDisplay` is only for the user. */
function readCompletion(input: HookInput): Completion {
  const response = readToolResponse(input);
  if (!isRecord(response) || response.llmContent === undefined) return { result: response };
  if (isRecord(response.error)) return { error: new Error(readString(response.error, "message")) };
  const result = unwrapContent(response.llmContent);
  return { result, failed: input.tool_name === SHELL_TOOL && EXIT_CODE.test(formatResult(result)) };
}

/** Returns content that has only text as one string, so that rules can parse it as JSON. */
function unwrapContent(content: unknown): unknown {
  const texts = [content].flat().map((part) => (isRecord(part) ? part.text : part));
  if (!texts.every((text) => typeof text === "string")) return content;
  return texts.map((text) => UNTRUSTED_CONTEXT.exec(text)?.[1] ?? text).join("\n");
}
