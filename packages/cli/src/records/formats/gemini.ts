// Gemini CLI's session files. Calls, results and prompts are converted as its hook converts them.
import { isRecord } from "@checkrein/core/internal/engine";
import { gemini } from "../../hook/hosts/gemini.ts";
import type { PromptEvent, ResultEvent } from "../../hook/hosts/host.ts";
import { type Fields, RecordError } from "../entry.ts";
import { extractTypedText, removeHookPrefix } from "../host-text.ts";
import { requireNoCall } from "../skipped.ts";
import type { TranscriptReader } from "../transcript-reader.ts";
import type { FormatContext, FormatReader } from "./format.ts";

const FINAL_STATUSES = new Set<unknown>(["success", "error", "cancelled"]);
const DENIAL =
  /^(?:Tool execution (?:blocked|denied|for )|Tool ".*" not found|\[Operation Cancelled\] Reason: User (?:denied|did not allow))/;
const MCP_DISPLAY_NAME = /^(\S+) \((.+) MCP Server\)$/;

/** The first line of a session, or the whole of one in the older format. */
export function isGeminiSession({ sessionId, projectHash }: Fields): boolean {
  return typeof sessionId === "string" && typeof projectHash === "string";
}

/** A message is written again each time that it changes. */
export class GeminiReader implements FormatReader {
  readonly #context: FormatContext;
  #session: Fields | undefined;
  readonly #promptIds = new Set<unknown>();
  readonly #isFinishedByCall = new Map<string, boolean>();

  constructor(context: FormatContext) {
    this.#context = context;
  }

  read(line: Fields): boolean {
    if (isGeminiSession(line)) this.#session = { sessionId: line.sessionId, kind: line.kind };
    if (!this.#session) return false;
    const { messages } = isRecord(line.$set) ? line.$set : line;
    const transcript = this.#context.getTranscript(this.#session);
    for (const record of Array.isArray(messages) ? messages : [line]) {
      if (!isRecord(record)) throw new RecordError("An item of its `messages` is not an object.");
      this.#readRecord(record, transcript);
    }
    return true;
  }

  end(): void {
    this.#session = undefined;
    this.#promptIds.clear();
    this.#isFinishedByCall.clear();
  }

  #readRecord(record: Fields, transcript: TranscriptReader): void {
    const { id, type, toolCalls = [] } = record;
    if (type === "user") this.#readPrompt(record, transcript);
    else if (type !== "gemini") {
      // A patch only rewrites the text of calls that have been read.
      if (!record.$patch) requireNoCall(record);
      transcript.onSkip(String(type ?? "metadata"));
    } else if (Array.isArray(toolCalls) && toolCalls.every(isRecord)) {
      transcript.setTime(record);
      const calls = toolCalls.map((call, index) => ({ call, key: JSON.stringify([id, call.id ?? index]) }));
      // The calls of one message are parallel.
      for (const { call, key } of calls) this.#readCall(call, key, transcript);
      for (const { call, key } of calls) this.#readResult(call, key, transcript);
    } else throw new RecordError("Its toolCalls is not an array of objects.");
  }

  #readPrompt({ id, content, timestamp }: Fields, transcript: TranscriptReader): void {
    const prompt = extractTypedText(content);
    const { text, isFromUser } = gemini.readEvent("prompt", { prompt }) as PromptEvent;
    if (!text || !isFromUser || this.#session?.kind === "subagent")
      transcript.onSkip("generated user message");
    else if (this.#promptIds.has(id)) transcript.onSkip("repeated line");
    else {
      this.#promptIds.add(id ?? Symbol());
      transcript.setTime({ timestamp });
      transcript.onUserMessage(text, false);
    }
  }

  #readCall(call: Fields, key: string, transcript: TranscriptReader): void {
    if (this.#isFinishedByCall.has(key)) return;
    this.#isFinishedByCall.set(key, false);
    const { commonName, tool } = toResultEvent(call, {}).call;
    transcript.onCall(key, commonName ?? tool, call.args);
  }

  #readResult(call: Fields, key: string, transcript: TranscriptReader): void {
    if (!FINAL_STATUSES.has(call.status) || this.#isFinishedByCall.get(key)) return;
    this.#isFinishedByCall.set(key, true);
    const { output, error } = findResponse(call);
    if (DENIAL.test(String(error))) transcript.onDenial(key, undefined, removeHookPrefix(String(error)));
    else if (call.status !== "success") transcript.onResult(key, undefined, error, true);
    else {
      const { result, failed } = toResultEvent(call, { llmContent: output ?? "" }).completion as Fields;
      transcript.onResult(key, undefined, result, failed === true);
    }
  }
}

function toResultEvent({ name, displayName }: Fields, response: Fields): ResultEvent {
  if (typeof name !== "string") throw new RecordError("An item of its `toolCalls` has no `name`.");
  const [, tool, server] = MCP_DISPLAY_NAME.exec(String(displayName)) ?? [];
  const mcp = server && { server_name: server, tool_name: tool };
  const input = { tool_name: name, tool_input: {}, tool_response: response, mcp_context: mcp };
  return gemini.readEvent("result", input) as ResultEvent;
}

function findResponse({ result }: Fields): Fields {
  const [part] = [result].flat();
  const response = isRecord(part) && isRecord(part.functionResponse) && part.functionResponse.response;
  return isRecord(response) ? response : {};
}
