import type { Span } from "./detector.ts";
import { findWithoutMatches } from "./stripped-text.ts";

/** ESC, or the escape that a log or a source file has for it. */
const ESCAPE = String.raw`(?:\x1b|\\(?:u001[bB]|x1[bB]|033|e)|\^\[)`;
/** Searching for one character is several times faster than a pattern. */
const ESCAPE_CHARACTERS = ["\x1b", "\\", "^"];
export const TERMINAL_CODE_START = `${ESCAPE}[[(]`;
const TERMINAL_CODE = new RegExp(String.raw`${ESCAPE}(?:\[[\d;:?]{0,48}[A-Za-z]|\(B)`, "g");

/**
 * Calls `find` without the text's terminal codes, and returns spans in the original text. A code may be
 * inside a value or be its only delimiter, so the text is searched with the codes removed and with them masked.
 */
export function findAcrossTerminalCodes(text: string, find: (text: string) => Span[]): Span[] {
  if (!ESCAPE_CHARACTERS.some((character) => text.includes(character)) || text.search(TERMINAL_CODE) < 0)
    return find(text);

  const masked = text.replace(TERMINAL_CODE, (code) => "\0".repeat(code.length));
  return findWithoutMatches(text, TERMINAL_CODE, find).concat(
    find(masked).filter(({ start, end }) => !masked.slice(start, end).includes("\0")),
  );
}
