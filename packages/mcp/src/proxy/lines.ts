import type { Readable } from "node:stream";
import type { Id } from "../protocol/messages.ts";
import { parseJson } from "./json.ts";

/** Twice the largest result, which a server often sends both as text and as structured content. */
const MAX_LINE_LENGTH = 64 * 2 ** 20;
/** How much of each end of an invalid line is searched for its id. */
const EXCERPT_LENGTH = 200;

export interface LineListener {
  onMessage(value: unknown): void;
  /** `head` and `tail` are the two ends of the line. They are unredacted, so they must not be shown. */
  onInvalidLine(problem: string, head: string, tail: string): void;
}

/** Reads one JSON message per line. Unlike `readline`, it splits only on "\n" and bounds the line's length. */
export function readLines(input: Readable, { onMessage, onInvalidLine }: LineListener): void {
  let buffer = "";
  /** The head of an oversized line, while the rest of it is skipped. */
  let oversizedHead: string | undefined;

  function handleLine(line: string): void {
    const head = oversizedHead ?? (line.length > MAX_LINE_LENGTH ? line.slice(0, EXCERPT_LENGTH) : undefined);
    oversizedHead = undefined;
    // Trimming also removes a byte order mark.
    const text = line.trim();
    const tail = text.slice(-EXCERPT_LENGTH);
    const value = head === undefined ? parseJson(text) : undefined;
    if (value !== undefined) onMessage(value);
    else if (head !== undefined) onInvalidLine("is over the limit of 64 MiB", head, tail);
    else if (text !== "") onInvalidLine("is not JSON", text.slice(0, EXCERPT_LENGTH), tail);
  }

  input.setEncoding("utf8");
  input.on("data", (chunk: string) => {
    let start = 0;
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", start)) {
      const line = buffer + chunk.slice(start, end);
      buffer = "";
      start = end + 1;
      handleLine(line);
    }
    buffer += chunk.slice(start);
    if (buffer.length <= MAX_LINE_LENGTH) return;
    oversizedHead ??= buffer.slice(0, EXCERPT_LENGTH);
    buffer = buffer.slice(-EXCERPT_LENGTH);
  });
  input.on("end", () => handleLine(buffer));
}

/** Finds the id of an invalid line, so that its request can be ended. The SDKs write the id first or last. */
export function findMessageId(head: string, tail: string): Id | undefined {
  const id = String.raw`"id":\s*(\d{1,15}|"[\w.:-]*")`;
  const match =
    new RegExp(String.raw`^\{(?:\s*"\w+":\s*"[^"\\]*",)*\s*${id}`).exec(head) ??
    new RegExp(String.raw`${id}\s*(?:,\s*"jsonrpc":\s*"2.0"\s*)?\}\s*$`).exec(tail);
  return match ? (parseJson(match[1] as string) as Id | undefined) : undefined;
}
