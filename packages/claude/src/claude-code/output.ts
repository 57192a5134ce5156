import { isDeepStrictEqual } from "node:util";
import { formatResult, isRecord } from "@checkrein/core/internal/messages";

// Claude Code ignores a replacement that lacks the shape of the tool's own output, and sends the original.

interface Output {
  tool_name: string;
  tool_response: unknown;
}

export const TRUNCATED =
  "The output was too long to be checked, so the rest of it is left out. Ask for less at a time.";

/** The keys that distinguish the variants of an output. */
const DISCRIMINATOR_KEYS = new Set(["type", "status", "mode"]);
const SAVED_MCP_RESULT = /^Error: result \([^)]*\) exceeds maximum allowed tokens/;
const MIN_LEAK_LENGTH = 4;
const MAX_LEAK_LINE_COUNT = 200;

/** An output in the tool's own shape that contains only `text`. */
export function createPlaceholder({ tool_name, tool_response }: Output, text: string): unknown {
  if (tool_name === "Bash") return { stdout: text, stderr: "", interrupted: false };
  if (tool_name === "Read") {
    return { type: "text", file: { filePath: "", content: text, numLines: 1, startLine: 1, totalLines: 1 } };
  }
  return tool_name.startsWith("mcp__") ? [{ type: "text", text }] : replaceValues(tool_response, text);
}

function replaceValues(value: unknown, text: string): unknown {
  if (typeof value === "string") return text;
  if (typeof value === "number") return Math.min(value, 1);
  if (Array.isArray(value)) return value.slice(0, 1).map((item) => replaceValues(item, text));
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [
    key,
    DISCRIMINATOR_KEYS.has(key) ? item : replaceValues(item, text),
  ]);
  return Object.fromEntries(entries);
}

/**
 * A checked result in the tool's shape, or undefined if it equals the original. With `detectsLeak`, the caller
 * finds a rejected replacement in `PostToolBatch`, so the shape may differ in its details.
 */
export function toReplacement(output: Output, result: unknown, { detectsLeak = false } = {}): unknown {
  const original = output.tool_response;
  if (isDeepStrictEqual(result, original)) return undefined;
  const hasSameType = isRecord(result) === isRecord(original) && typeof result === typeof original;
  const isAccepted = detectsLeak ? hasSameType : hasSameShape(original, result);
  return isAccepted ? result : createPlaceholder(output, formatResult(result));
}

function hasSameShape(original: unknown, replacement: unknown): boolean {
  if (typeof original !== "object" || original === null) return typeof original === typeof replacement;
  if (typeof replacement !== "object" || replacement === null) return false;
  return Object.entries(original).every(([key, item]) => {
    const replacedItem: unknown = Reflect.get(replacement, key);
    return DISCRIMINATOR_KEYS.has(key)
      ? isDeepStrictEqual(item, replacedItem)
      : hasSameShape(item, replacedItem);
  });
}

/** Claude Code saves a long output to a file, and passes a hook only its start or the file's path. */
export function dropUnseenOutput(output: Output): { result: unknown; isTruncated: boolean } {
  const { tool_name, tool_response: result } = output;
  if (tool_name.startsWith("mcp__") && typeof result === "string" && SAVED_MCP_RESULT.test(result))
    return { result: "", isTruncated: true };
  if (!isRecord(result) || !result.persistedOutputPath) return { result, isTruncated: false };
  const { persistedOutputPath: _path, persistedOutputSize: _size, ...visible } = result;
  // A truncated secret would not be detected, so the last word is dropped.
  const stdout = String(visible.stdout ?? "");
  const end = Math.max(stdout.lastIndexOf("\n"), stdout.lastIndexOf(" "), 0);
  return { result: { ...visible, stdout: stdout.slice(0, end) }, isTruncated: true };
}

/** Returns a predicate: does the model's tool result still contain what `replacement` removed from `original`? */
export function createLeakDetector(
  original: unknown,
  replacement: unknown,
  notice?: string,
): (toolResult: unknown) => boolean {
  return (toolResult) => {
    const text = listStrings(toolResult).join("\n");
    if (notice && text.includes(notice)) return false;
    const retainedLines = new Set(listLines(replacement));
    return listLines(original)
      .filter((line) => (notice || line.length >= MIN_LEAK_LENGTH) && line !== "" && !retainedLines.has(line))
      .slice(0, MAX_LEAK_LINE_COUNT)
      .some((line) => text.includes(line) || text.includes(JSON.stringify(line).slice(1, -1)));
  };
}

function listLines(value: unknown): string[] {
  return listStrings(value).flatMap((text) => text.split("\n").map((line) => line.trim()));
}

function listStrings(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (typeof value === "number") return String(value).length >= MIN_LEAK_LENGTH ? [String(value)] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    DISCRIMINATOR_KEYS.has(key) ? [] : listStrings(item),
  );
}
