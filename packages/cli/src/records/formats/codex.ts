// Codex's rollout files. Calls get the names and arguments that Codex sends to a hook.
import { parseArguments } from "@checkrein/core/adapter";
import { isRecord } from "@checkrein/core/internal/engine";
import { LRUCache } from "lru-cache";
import type { Fields } from "../entry.ts";
import { extractTypedText, removeHookPrefix } from "../host-text.ts";
import { extractText } from "../messages.ts";
import { requireNoCall } from "../skipped.ts";
import type { TranscriptReader } from "../transcript-reader.ts";
import type { FormatContext, FormatReader } from "./format.ts";
import { isResponseItem } from "./responses.ts";

/** These have no call, or only a copy of one that a `response_item` has. */
const METADATA_TYPES = new Set(["session_meta", "turn_context", "event_msg", "compacted"]);
const SHELL_TOOLS = new Set<unknown>(["shell", "shell_command", "exec_command", "container.exec"]);
const DENIAL =
  /^(?:(?:exec command|patch) rejected|(?:Command|Tool call) blocked by PreToolUse hook|exec_command failed for `.*`: CreateProcess \{ message: "Rejected\(|user (?:rejected|cancelled) MCP tool call|unsupported call: |failed to parse function arguments)/s;
const PATCH_FAILURE = /^apply_patch verification failed/;
/** Codex puts these lines before a tool's output for the model. A hook receives the output alone. */
const OUTPUT_HEADER = /^(?:Chunk ID|Exit code|Wall time): .*\n(?:[A-Z].*\n){0,5}?Output:(?:\n|$)/;
const MAX_ID_COUNT = 200_000;

interface Session {
  id: unknown;
  /** The session that it was forked from, through any number of forks, or its own id. */
  rootId: unknown;
  isSubAgent: boolean;
}

export class CodexReader implements FormatReader {
  readonly #context: FormatContext;
  readonly #rootIds = new Map<unknown, unknown>();
  /** The session that each call was first read in. A fork starts with a copy of its parent's calls. */
  #sessionsByCall: LRUCache<string, Session> | undefined;
  #session: Session | undefined;

  constructor(context: FormatContext) {
    this.#context = context;
  }

  read(line: Fields): boolean {
    const { type, payload, timestamp } = line;
    if (typeof type !== "string" || !isRecord(payload)) return false;
    if (type === "response_item") {
      this.#readItem(payload, timestamp);
      return true;
    }
    if (!METADATA_TYPES.has(type)) {
      if (!this.#session) return false;
      requireNoCall(line);
    }
    if (type === "session_meta") this.#readSession(payload);
    this.#context.skipped.add(type);
    return true;
  }

  end(): void {
    this.#session = undefined;
  }

  #readSession({ id, source, forked_from_id: parentId }: Fields): void {
    const rootId = this.#rootIds.get(parentId ?? id) ?? parentId ?? id;
    this.#rootIds.set(id, rootId);
    // A fork's file goes on with the `session_meta` of its ancestors.
    if (this.#session?.rootId === rootId && rootId !== undefined) return;
    const isSubAgent = this.#session?.isSubAgent || (isRecord(source) && "subagent" in source);
    this.#session = { id, rootId, isSubAgent };
  }

  #isCopy({ call_id: callId, type }: Fields): boolean {
    if (!this.#session || !callId || !String(type).endsWith("_call")) return false;
    const key = JSON.stringify([this.#session.rootId, callId]);
    this.#sessionsByCall ??= new LRUCache({ max: MAX_ID_COUNT });
    const firstSession = this.#sessionsByCall.get(key) ?? this.#session;
    this.#sessionsByCall.set(key, firstSession);
    return firstSession !== this.#session;
  }

  #readItem(item: Fields, timestamp: unknown): void {
    const transcript = this.#context.getTranscript({ conversation: this.#session?.id });
    transcript.setTime({ timestamp });
    const { type, role, call_id: callId } = item;
    const command = findShellCommand(item);
    if (role === "user") {
      const text = this.#session?.isSubAgent ? "" : extractTypedText(item.content);
      if (text) transcript.onUserMessage(text, false);
      else transcript.onSkip("generated user message");
    } else if (this.#isCopy(item)) transcript.onSkip("repeated line");
    else if (command !== undefined) transcript.onCall(callId ?? item.id, "Bash", { command });
    else if (type === "custom_tool_call" && item.name === "apply_patch")
      transcript.onCall(callId, item.name, { command: item.input });
    else if (type === "function_call_output" || type === "custom_tool_call_output")
      readOutput(item, transcript);
    else if (role !== undefined || isResponseItem(item)) transcript.add({ ...item, name: getToolName(item) });
    else {
      requireNoCall(item);
      transcript.onSkip(String(type));
    }
  }
}

/** An MCP tool's `namespace` is `mcp__server`. */
function getToolName({ namespace, name }: Fields): unknown {
  const isMcpTool = typeof namespace === "string" && namespace.startsWith("mcp__");
  return isMcpTool ? `${namespace.replace(/__$/, "")}__${name}` : name;
}

function readOutput({ call_id: callId, output }: Fields, transcript: TranscriptReader): void {
  const text = extractText(output);
  if (DENIAL.test(text)) transcript.onDenial(callId, undefined, removeHookPrefix(text));
  else {
    const result = OUTPUT_HEADER.test(text) ? text.replace(OUTPUT_HEADER, "") : output;
    transcript.onResult(callId, undefined, result, PATCH_FAILURE.test(text));
  }
}

function findShellCommand({ type, name, action, arguments: text }: Fields): string | undefined {
  const isShellFunction = type === "function_call" && SHELL_TOOLS.has(name);
  const args = isShellFunction ? parseArguments(text).args : type === "local_shell_call" && action;
  const command = isRecord(args) ? (args.cmd ?? args.command) : undefined;
  if (typeof command === "string") return command;
  if (!Array.isArray(command) || !command.every((word) => typeof word === "string")) return undefined;
  const [program = "", option = "", script] = command;
  const isScript = command.length === 3 && /^(?:(?:\/usr)?\/bin\/)?(?:ba|z)?sh$/.test(program);
  return isScript && /^-l?c$/.test(option) ? script : command.map(quoteWord).join(" ");
}

function quoteWord(word: string): string {
  return /^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
