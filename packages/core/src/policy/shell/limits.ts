// Bounds the work that one script can cause. Each limit throws a `RangeError` that the model may read.
const MAX_SCRIPT_BYTES = 1024 * 1024;
const MAX_DEPTH = 64;
const MAX_HERE_DOCUMENT_COUNT = 4096;
/** The start of a `${…}` whose first `}` may be quoted or nested, which hides its depth from `checkBraceDepth`. */
const COMPLEX_EXPANSION = /\$\{[^$}'"`\\[]*[$'"`\\[]/g;
const MAX_COMPLEX_SCRIPT_LENGTH = 64 * 1024;

export class ScriptLimits {
  /** Wrappers and nested expansions read their text again. It counts UTF-16 code units. */
  #remainingLength = 2 * MAX_SCRIPT_BYTES;

  /** Rejects, before parsing, the input on which the parser is slowest. */
  checkSource(source: string, depth: number): void {
    if (Buffer.byteLength(source) > MAX_SCRIPT_BYTES) throw new RangeError("The script is larger than 1 MiB");
    this.enterLevel(depth, source.length);
    checkBraceDepth(source, /\$\{|\}/g);
    if (
      source.length > MAX_COMPLEX_SCRIPT_LENGTH &&
      (source.match(COMPLEX_EXPANSION)?.length ?? 0) > MAX_DEPTH
    )
      throw new RangeError(
        `The script is over 64 KiB, with more than ${MAX_DEPTH} complex parameter expansions`,
      );
    if (source.split("<<", MAX_HERE_DOCUMENT_COUNT + 2).length > MAX_HERE_DOCUMENT_COUNT + 1)
      throw new RangeError(`The script has more than ${MAX_HERE_DOCUMENT_COUNT} \`<<\` operators`);
  }

  enterLevel(depth: number, length: number): void {
    checkDepth(depth);
    this.#remainingLength -= length;
    if (this.#remainingLength < 0) throw new RangeError("The script has too much nested text");
  }
}

function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new RangeError(`The script is nested more than ${MAX_DEPTH} levels deep`);
}

/** `delimiters` matches both the opening delimiter and `}`. */
export function checkBraceDepth(text: string, delimiters: RegExp): void {
  let depth = 0;
  for (const [delimiter] of text.matchAll(delimiters)) {
    depth = delimiter === "}" ? Math.max(0, depth - 1) : depth + 1;
    checkDepth(depth);
  }
}
