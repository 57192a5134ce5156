import { isUtf8 } from "node:buffer";
import { RecordError } from "./entry.ts";

export interface ValueReader {
  /** Called for each top-level value, and each item of a top-level array. */
  onValue(value: unknown, text: string): void;
  /** Called when a top-level array closes. */
  onArrayEnd(): void;
}

const MAX_VALUE_BYTES = 256 * 2 ** 20;
const [NEWLINE, SPACE, QUOTE, HASH, COMMA, SLASH, STAR] = [10, 32, 34, 35, 44, 47, 42];
const [OPEN_ARRAY, BACKSLASH, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [91, 92, 93, 123, 125];
const BYTE_ORDER_MARK = Buffer.from("\uFEFF");
const INCOMPLETE = -1;
const UNCLOSED_VALUE = "This is not valid JSON: a bracket or a comma is missing.";

/**
 * Finds value boundaries in JSON Lines, a top-level array of any size, or concatenated values, and parses
 * each with `JSON.parse`. Streaming parsers build values in JavaScript, so they are several times slower,
 * and they do not count lines.
 */
export class JsonSplitter {
  /** The line on which the current value starts, or the line of the error. */
  line = 1;
  readonly #reader: ValueReader;
  #chunks: Buffer[] = [];
  #size = 0;
  /** An incomplete value is scanned again only when the buffer has doubled. */
  #rescanSize = 0;
  /** The line of the open top-level array, if there is one. */
  #arrayStartLine: number | undefined;
  #linesInValue = 0;

  constructor(reader: ValueReader) {
    this.#reader = reader;
  }

  write(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    if (this.#size >= this.#rescanSize) this.#splitBuffered(false);
  }

  end(): void {
    this.#splitBuffered(true);
    if (this.#arrayStartLine === undefined) return;
    throw new RecordError(
      `The file ends before the array that opens on line ${this.#arrayStartLine} closes.`,
    );
  }

  #splitBuffered(isFinal: boolean): void {
    const bytes = this.#chunks.length === 1 ? (this.#chunks[0] as Buffer) : Buffer.concat(this.#chunks);
    let offset = 0;
    while (offset < bytes.length) {
      const next = this.#readToken(bytes, offset, isFinal);
      if (next === INCOMPLETE) break;
      offset = next;
    }
    this.#chunks = offset < bytes.length ? [bytes.subarray(offset)] : [];
    this.#size = bytes.length - offset;
    this.#rescanSize = Math.min(this.#size * 2, MAX_VALUE_BYTES + 1);
    if (isFinal && this.#size > 0) throw new RecordError(UNCLOSED_VALUE);
    if (this.#size > MAX_VALUE_BYTES) throw new RecordError("This record is over the limit of 256 MiB.");
  }

  /** Reads the token or value at `offset`, and returns its end offset. */
  #readToken(bytes: Buffer, offset: number, isFinal: boolean): number {
    const byte = bytes[offset] as number;
    if (byte === 0 || byte >= 0xfe) throw new RecordError("The file is not UTF-8 text. Save it as UTF-8.");
    if (byte === NEWLINE) this.line++;
    if (byte <= SPACE || byte === COMMA) return offset + 1;
    if (byte === OPEN_ARRAY && this.#arrayStartLine === undefined) {
      this.#arrayStartLine = this.line;
      return offset + 1;
    }
    if (byte === CLOSE_ARRAY && this.#arrayStartLine !== undefined) {
      this.#arrayStartLine = undefined;
      this.#reader.onArrayEnd();
      return offset + 1;
    }
    if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) return this.#readValue(bytes, offset, isFinal);
    if (bytes.length - offset < BYTE_ORDER_MARK.length && !isFinal) return INCOMPLETE;
    if (BYTE_ORDER_MARK.equals(bytes.subarray(offset, offset + 3))) return offset + 3;
    if (isCommentStart(bytes, offset)) return blankComment(bytes, offset, isFinal) ? offset : INCOMPLETE;
    throw new RecordError(
      "This is not a JSON object. A file must contain transcripts or events, as JSON or JSON Lines.",
    );
  }

  #readValue(bytes: Buffer, start: number, isFinal: boolean): number {
    let end = this.#arrayStartLine === undefined ? bytes.indexOf(NEWLINE, start) : INCOMPLETE;
    // In JSON Lines, which needs no scan, the value is the rest of the line.
    let text = end === INCOMPLETE ? "" : bytes.toString("utf8", start, end);
    const value = end === INCOMPLETE ? undefined : tryParseValue(text);
    this.#linesInValue = 0;
    if (value === undefined) {
      end = this.#findValueEnd(bytes, start, isFinal);
      if (end === INCOMPLETE) return INCOMPLETE;
      text = bytes.toString("utf8", start, end);
    }
    if (!isUtf8(bytes.subarray(start, end)))
      throw new RecordError("This is not UTF-8 text. Save the file as UTF-8.");
    try {
      this.#reader.onValue(value ?? parseValue(text), text);
    } catch (error) {
      if (error instanceof RecordError) this.line += text.slice(0, error.offset).split("\n").length - 1;
      throw error;
    }
    this.line += this.#linesInValue;
    return end;
  }

  #findValueEnd(bytes: Buffer, start: number, isFinal: boolean): number {
    const { length } = bytes;
    let depth = 0;
    for (let offset = start; offset < length; offset++) {
      const byte = bytes[offset];
      if (byte === QUOTE) {
        offset = findStringEnd(bytes, offset);
        if (bytes[offset] !== NEWLINE) continue;
        this.line += this.#linesInValue;
        throw new RecordError("This is not valid JSON: the line ends inside a string.");
      }
      if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) depth++;
      else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) {
        if (--depth === 0) return offset + 1;
      } else if (byte === NEWLINE) {
        // Otherwise a line with a missing bracket would consume the rest of the file.
        if (
          this.#arrayStartLine === undefined &&
          bytes[offset + 1] === OPEN_OBJECT &&
          isAfterValue(bytes, offset)
        )
          throw new RecordError(UNCLOSED_VALUE);
        this.#linesInValue++;
      } else if (isCommentStart(bytes, offset)) {
        if (!blankComment(bytes, offset, isFinal)) return INCOMPLETE;
      }
    }
    return INCOMPLETE;
  }
}

function parseValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const position = Number(/at position (\d+)/.exec(message)?.[1] ?? 0);
    // The parser quotes the text, which may be long or private.
    const cause = message.replace(/(, \.*".*| in JSON.*)$/s, "");
    throw new RecordError(`This is not valid JSON: ${cause}.`, position);
  }
}

function tryParseValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Returns the offset of the closing quote, or of the end of the line or buffer. */
function findStringEnd(bytes: Buffer, start: number): number {
  const { length } = bytes;
  for (let offset = start + 1; offset < length; offset++) {
    const byte = bytes[offset];
    if (byte === BACKSLASH) offset++;
    else if (byte === QUOTE || byte === NEWLINE) return offset;
  }
  return length;
}

/** True when a complete value precedes `end`, so that another one requires a comma. */
function isAfterValue(bytes: Buffer, end: number): boolean {
  let offset = end;
  while ((bytes[offset] as number) <= SPACE) offset--;
  return !",:[".includes(String.fromCharCode(bytes[offset] as number));
}

function isCommentStart(bytes: Buffer, offset: number): boolean {
  const byte = bytes[offset];
  return byte === HASH || (byte === SLASH && (bytes[offset + 1] === SLASH || bytes[offset + 1] === STAR));
}

/** Overwrites a comment with spaces. Returns false if its end has not been read yet. */
function blankComment(bytes: Buffer, start: number, isFinal: boolean): boolean {
  const isBlock = bytes[start] === SLASH && bytes[start + 1] === STAR;
  const found = isBlock ? bytes.indexOf("*/", start + 2) : bytes.indexOf(NEWLINE, start);
  if (found < 0 && (isBlock || !isFinal)) return false;
  const end = found < 0 ? bytes.length : found + (isBlock ? 2 : 0);
  for (let offset = start; offset < end; offset++) if (bytes[offset] !== NEWLINE) bytes[offset] = SPACE;
  return true;
}
