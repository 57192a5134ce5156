// Claude Code's session files, and the Claude Agent SDK's messages.
import { isRecord } from "@checkrein/core/internal/engine";
import { LRUCache } from "lru-cache";
import { findDenial } from "../../hook/hosts/claude-denials.ts";
import type { Fields } from "../entry.ts";
import { extractTypedText, removeHookPrefix } from "../host-text.ts";
import { extractText, isMessage, isModelAuthored } from "../messages.ts";
import { requireNoCall } from "../skipped.ts";
import type { FormatContext, FormatReader } from "./format.ts";

/** These have no call, or only a copy of one that an `assistant` line has. */
const METADATA_TYPE =
  /^(?:summary|file-history-[\w-]+|queue-operation|attachment|call-started|progress|api-request[\w-]*)$/;
const SDK_METADATA_TYPE = /^(?:system|result|stream_event|tool_progress)$/;
const MAX_UUID_COUNT = 200_000;

export class ClaudeCodeReader implements FormatReader {
  readonly #context: FormatContext;
  /** Kept across files, because a resumed session starts with a copy of the earlier one. */
  #seenLines: LRUCache<string, true> | undefined;
  #fileIndex = 0;

  constructor(context: FormatContext) {
    this.#context = context;
  }

  read(line: Fields): boolean {
    const { type, message, uuid } = line;
    if (typeof type !== "string") return false;
    const sessionId = line.sessionId ?? line.session_id;
    const hasSession = typeof sessionId === "string";
    if ((type === "user" || type === "assistant") && isRecord(message) && (hasSession || uuid)) {
      if (this.#isRepeated(line, message)) this.#context.skipped.add("repeated line");
      else this.#readMessage(line, message);
      return true;
    }
    if (!METADATA_TYPE.test(type) && !(hasSession && SDK_METADATA_TYPE.test(type))) {
      if (!hasSession || isMessage(line)) return false;
      requireNoCall(line);
    }
    this.#context.skipped.add(type);
    return true;
  }

  end(): void {
    this.#fileIndex++;
  }

  #isRepeated({ type, uuid, sessionId }: Fields, { content }: Fields): boolean {
    if (typeof uuid !== "string") return false;
    // The user's text is a source in each session that has a copy of it.
    const isUserText = type === "user" && listResults(content).length === 0;
    const key = isUserText ? JSON.stringify([this.#fileIndex, sessionId, uuid]) : uuid;
    this.#seenLines ??= new LRUCache({ max: MAX_UUID_COUNT });
    const isRepeated = this.#seenLines.has(key);
    this.#seenLines.set(key, true);
    return isRepeated;
  }

  #readMessage(line: Fields, message: Fields): void {
    const transcript = this.#context.getTranscript(line);
    if (line.type === "assistant") {
      transcript.add({ role: "assistant", content: message.content, timestamp: line.timestamp });
      return;
    }
    transcript.setTime(line);
    const results = listResults(message.content);
    for (const { tool_use_id: id, content, is_error: isError } of results) {
      const error = isError === true ? extractText(content) : undefined;
      if (error !== undefined && (isRejected(line) || findDenial(error)))
        transcript.onDenial(id, undefined, removeHookPrefix(error));
      else transcript.onResult(id, undefined, content, isError === true);
    }
    const isHuman =
      !isModelAuthored(line, message) && (!isRecord(line.origin) || line.origin.kind === "human");
    const text = isHuman ? extractTypedText(message.content) : "";
    if (text) transcript.onUserMessage(text, false);
    else if (results.length === 0) transcript.onSkip("generated user message");
  }
}

/** Older versions record a denial only as text. */
function isRejected({ toolDenialKind, permissionDecision }: Fields): boolean {
  return isRecord(permissionDecision) ? permissionDecision.decision === "reject" : Boolean(toolDenialKind);
}

function listResults(content: unknown): Fields[] {
  return [content].flat().filter((block): block is Fields => isRecord(block) && block.type === "tool_result");
}
