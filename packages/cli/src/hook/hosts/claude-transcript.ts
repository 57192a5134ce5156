// Reads, and erases a tool's output from, Claude Code's session file, which a resumed or forked session loads.
import { promises as fs } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { formatResult, isRecord } from "@checkrein/core/internal/messages";

const NOTICE =
  "Checkrein withheld this output. To read a failed command's output, redacted, add `|| true` to it.";
/** The host writes its session file shortly after each message. */
const POLL_COUNT = 10;
const POLL_INTERVAL_MS = 100;

/** Returns the text that the model reads of a result. */
export function formatContent(content: unknown): string {
  return [content]
    .flat()
    .map((block) => formatResult(isRecord(block) ? (block.text ?? block) : block))
    .join("\n");
}

/** Whether `text` is what `eraseToolResult` leaves: as much of its notice as fitted. */
export function isErased(text: string): boolean {
  return text !== "" && NOTICE.startsWith(text);
}

/** Returns `undefined` if the file has no result for the call yet. A sub-agent has a file of its own. */
export async function readToolResult(
  path: string,
  callId: string,
  agentId: string | undefined,
): Promise<string | undefined> {
  const file = agentId ? join(path.replace(/\.jsonl$/, ""), "subagents", `agent-${agentId}.jsonl`) : path;
  const bytes = await fs.readFile(file);
  for (const { start, end } of findLines(bytes, callId)) {
    const block = findResultBlock(JSON.parse(bytes.toString("utf8", start, end)), callId);
    if (block) return formatContent(block.content);
  }
  return undefined;
}

/** Returns whether the file had the call's result. */
export async function eraseToolResult(path: string, callId: string): Promise<boolean> {
  return pollUntil(() => eraseInPlace(path, callId));
}

/** Returns the session in which the first response of a fork's file was received, if that was another. */
export async function readParentSessionId(path: string): Promise<string | undefined> {
  let response: { requestSessionId?: string; forkedFrom?: { sessionId?: string } } | undefined;
  await pollUntil(async () => {
    const text = await fs.readFile(path, "utf8").catch(() => "");
    // The last line may be incomplete.
    const lines = text.split("\n").slice(0, -1);
    const line = lines.find((each) => each.includes('"assistant"') && JSON.parse(each).type === "assistant");
    response = line && JSON.parse(line);
    return response !== undefined;
  });
  if (!response)
    throw new Error(`${path} has no response yet, so this fork's parent is unknown. Repeat the call.`);
  return response.requestSessionId ?? response.forkedFrom?.sessionId;
}

async function pollUntil(isDone: () => Promise<boolean>): Promise<boolean> {
  for (let attempt = 0; attempt < POLL_COUNT; attempt++) {
    if (await isDone()) return true;
    await sleep(POLL_INTERVAL_MS);
  }
  return false;
}

/** Lines keep their length, since Claude Code appends meanwhile. */
async function eraseInPlace(path: string, callId: string): Promise<boolean> {
  const file = await fs.open(path, "r+");
  try {
    const bytes = await file.readFile();
    const lines = findLines(bytes, callId);
    // The last line is still being written.
    if (lines.at(-1)?.end === bytes.length) return false;
    let hasResult = false;
    for (const { start, end } of lines) {
      const replacement = eraseFromLine(bytes.subarray(start, end), callId);
      if (!replacement) continue;
      await file.write(replacement, 0, replacement.length, start);
      hasResult = true;
    }
    return hasResult;
  } finally {
    await file.close();
  }
}

/** Returns a line of the same length, or `undefined` if `line` does not have the call's result. */
function eraseFromLine(line: Buffer, callId: string): Buffer | undefined {
  const { toolUseResult: _output, ...entry } = JSON.parse(line.toString());
  const block = findResultBlock(entry, callId);
  if (!block) return undefined;
  block.content = "";
  const spareLength = line.length - Buffer.byteLength(JSON.stringify(entry));
  if (spareLength < 0) throw new RangeError(`The result of ${callId} is too short to be overwritten.`);
  block.content = NOTICE.slice(0, spareLength);
  const replacement = Buffer.alloc(line.length, " ");
  replacement.write(JSON.stringify(entry));
  return replacement;
}

/** Returns the offsets of each line that names the call. */
function findLines(bytes: Buffer, callId: string): { start: number; end: number }[] {
  const marker = `"tool_use_id":${JSON.stringify(callId)}`;
  const lines = [];
  for (let index = bytes.indexOf(marker); index >= 0; ) {
    const newline = bytes.indexOf("\n", index);
    const end = newline < 0 ? bytes.length : newline;
    lines.push({ start: bytes.lastIndexOf("\n", index) + 1, end });
    index = bytes.indexOf(marker, end);
  }
  return lines;
}

function findResultBlock(
  entry: { message?: { content?: unknown } },
  callId: string,
): Record<string, unknown> | undefined {
  return [entry.message?.content]
    .flat()
    .filter(isRecord)
    .find(({ tool_use_id }) => tool_use_id === callId);
}
