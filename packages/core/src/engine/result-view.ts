import { isRecord, type Json, type JsonObject, toCanonicalJson } from "../util/json.ts";
import { parseExactJson } from "../util/long-integers.ts";

const TEXT_BLOCK_KEYS = new Set(["type", "text", "annotations", "citations", "cache_control", "_meta"]);
const MCP_RESULT_KEYS = new Set(["content", "structuredContent", "isError", "resultType", "_meta"]);

/** A text that the model reads, and that the result's view does not show as a value of its own. */
export interface SideView {
  value: Json;
  /** The result's view contains the same data, in another shape. */
  isCovered: boolean;
}

function hasOnlyKeys(record: object, keys: Set<string>): boolean {
  return Object.keys(record).every((key) => keys.has(key));
}

function isTextBlock(value: Json | undefined): value is { type: "text"; text: string } {
  return (
    isRecord(value) &&
    value.type === "text" &&
    typeof value.text === "string" &&
    hasOnlyKeys(value, TEXT_BLOCK_KEYS)
  );
}

function isMcpResult(value: Json | undefined): value is JsonObject & { content: Json[] } {
  return isRecord(value) && Array.isArray(value.content) && hasOnlyKeys(value, MCP_RESULT_KEYS);
}

/**
 * Returns a result as rules see it, so that one policy means the same in every framework: JSON text is
 * parsed, text blocks are their text, and an MCP result is its structured content or else its text.
 */
export function toResultView(result: Json | undefined): Json {
  if (result === undefined) return null;
  if (typeof result === "string") return parseIfJson(result);
  if (isTextBlock(result)) return parseIfJson(result.text);
  if (Array.isArray(result)) return joinTextBlocks(result) ?? result;
  if (isMcpResult(result)) return result.structuredContent ?? joinTextBlocks(result.content) ?? result;
  return result;
}

/** MCP servers wrap a tool's text as `{ content }` or `{ result }`. Returns that key, and the text's own view. */
export function unwrapResult(result: Json | undefined): { wrapperKey: string; value: Json } | undefined {
  if (!isMcpResult(result) || !isRecord(result.structuredContent)) return undefined;
  const [member, ...otherMembers] = Object.entries(result.structuredContent);
  const [block, ...otherBlocks] = result.content;
  if (!isTextBlock(block) || block.text !== member?.[1]) return undefined;
  if (otherMembers.length + otherBlocks.length > 0) return undefined;
  return { wrapperKey: member[0], value: parseIfJson(block.text) };
}

/** An `Error` that a handler returned instead of throwing. */
function isSerializedError({ name, message, stack }: JsonObject): boolean {
  return [name, message, stack].every((field) => typeof field === "string");
}

/** The forms of a result whose values can be sources. `view` is the result's own. */
export function listSourceViews(result: Json, view: Json = toResultView(result)): Json[] {
  // Not every framework reports this as a failure.
  if (isRecord(result) && (result.isError === true || isSerializedError(result))) return [];
  // The text `1.50` may be an id, which its view does not keep.
  if (typeof result === "string" && typeof view === "number") return [view, result];
  const unwrapped = unwrapResult(result);
  return unwrapped ? [view, unwrapped.value] : [view];
}

/** Returns each text that is beside structured content, an image or another text. */
export function listSideViews(result: Json | undefined): SideView[] {
  const content = isRecord(result) && Array.isArray(result.content) ? result.content : result;
  const blocks: (Json | undefined)[] = Array.isArray(content) ? content : [content];
  const structured = isMcpResult(result) ? (result.structuredContent ?? undefined) : undefined;
  const isJoined =
    structured === undefined && (content === result || isMcpResult(result)) && blocks.every(isTextBlock);
  if (isJoined && blocks.length === 1) return [];

  let parts: Set<string> | undefined;
  return blocks.flatMap((block: Json | undefined) => {
    const source =
      isRecord(block) && (block.type === "resource" ? block.resource : block.type === "text" && block);
    if (!isRecord(source) || typeof source.text !== "string") return [];
    const value = parseIfJson(source.text);
    parts ??= serializeParts(structured);
    return [
      {
        value,
        isCovered: isJoined || parts.has(toCanonicalJson(value)) || parts.has(toCanonicalJson(source.text)),
      },
    ];
  });
}

/** What servers repeat as text: the structured content, one of its members, or one item of such a member. */
function serializeParts(structured: Json | undefined): Set<string> {
  if (structured === undefined) return new Set();
  const members = isRecord(structured) ? Object.values(structured) : [structured];
  return new Set([structured, ...members, ...members.filter(Array.isArray).flat()].map(toCanonicalJson));
}

function joinTextBlocks(blocks: Json[]): Json | undefined {
  if (blocks.length === 0 || !blocks.every(isTextBlock)) return undefined;
  return parseIfJson(blocks.map(({ text }) => text).join("\n"));
}

function parseIfJson(text: string): Json {
  if (!/^\s*[-\d"[{tfn]/.test(text)) return text;
  try {
    return parseExactJson(text) as Json;
  } catch {
    return text;
  }
}
