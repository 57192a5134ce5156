import { isRecord, type Json } from "../util/json.ts";
import { matchAt, REDACTED, type Span } from "./detector.ts";
import { type Pairings, pairArrayItems, pairObjectMembers } from "./pairs.ts";
import { applyPairing, createKeyDeduplicator, enterSchema, type Position, type Rules } from "./rules.ts";
import { isSchemaAt } from "./schemas.ts";

const REDACTED_JSON = JSON.stringify(REDACTED);
const MAX_DEPTH = 10_000;

// Python writes NaN and Infinity into its JSON.
const LITERAL = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|NaN|-?Infinity/y;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;
const STICKY_ESCAPE = new RegExp(ESCAPE, "y");
const QUOTE = 34;
const BACKSLASH = 92;

/** `index` is the offset of the string's first character in the JSON text. */
type StringRedactor = (value: string, position: Position, index: number) => string;

interface Container {
  position: Position;
  closer: "}" | "]";
  items: number;
  /** The parsed container, if known. A member's name may follow it, so pairing needs all of them. */
  parsed?: Json | undefined;
  pairings?: Pairings | undefined;
  /** The parsed value of the current member. */
  member?: Json | undefined;
  deduplicateKey?: (key: string) => string;
}

/**
 * Parses JSON that is embedded in a string, and collects the edits that redact it. Nothing else is rewritten,
 * so long integers, duplicate keys and whitespace are preserved. Truncated JSON is parsed up to its end.
 */
export class JsonText {
  readonly edits: Span[] = [];
  /** The offset at which parsing stopped. */
  index = 0;
  readonly #text: string;
  readonly #rules: Rules;
  readonly #redactString: StringRedactor;
  #stringClosed = false;

  constructor(text: string, rules: Rules, redactString: StringRedactor) {
    this.#text = text;
    this.#rules = rules;
    this.#redactString = redactString;
  }

  /** Parses one value and returns whether it is complete. Iterative, because nesting may exceed the stack. */
  read(start: number, root: Position, parsed?: Json): boolean {
    const open: Container[] = [];
    let position: Position | undefined = root;
    let redactedContainer: { start: number; depth: number; edits: number; isField: boolean } | undefined;
    const endRedactedContainer = (end: number): void => {
      if (redactedContainer)
        this.edits.splice(redactedContainer.edits, Infinity, {
          start: redactedContainer.start,
          end,
          replacement: REDACTED_JSON,
        });
      redactedContainer = undefined;
    };
    this.index = start;

    while (position && open.length < MAX_DEPTH) {
      const first = this.#peek();
      const opens = first === "{" || first === "[";
      if (opens) {
        if (position.test && isSchemaAt(this.#text, this.index)) position = enterSchema(position);
        if (!redactedContainer && !this.#rules.showsCommands && this.#rules.isSensitive(position, first)) {
          redactedContainer = {
            start: this.index,
            depth: open.length,
            edits: this.edits.length,
            isField: position.paths.includes(""),
          };
        }
        open.push(this.#openContainer(position, first, open.length === 0 ? parsed : open.at(-1)?.member));
        this.index++;
      } else if (!(first === '"' ? this.#readString(position) : this.#readLiteral(position))) break;

      let container = open.at(-1);
      while (container && this.#consume(container.closer)) {
        open.pop();
        if (redactedContainer?.depth === open.length) endRedactedContainer(this.index);
        container = open.at(-1);
      }
      if (!container) return true;
      if (container.items > 0 && !this.#consume(",")) break;
      position = container.closer === "]" ? this.#enterItem(container) : this.#readKey(container);
      container.items++;
    }
    // The end of a malformed field is unknown, so the rest of the text is redacted. A malformed value of a
    // secret's name is usually source code, so only the scalars read so far are.
    if (redactedContainer?.isField) this.index = this.#text.length;
    if (this.index >= this.#text.length) endRedactedContainer(this.index);
    return false;
  }

  #openContainer(position: Position, opener: "{" | "[", parsed: Json | undefined): Container {
    const { getValueTest } = this.#rules;
    let pairings: Pairings | undefined;
    if (Array.isArray(parsed)) pairings = pairArrayItems(parsed, position.columns, getValueTest);
    else if (isRecord(parsed)) pairings = pairObjectMembers(parsed, Object.keys(parsed), getValueTest);
    const closer = opener === "{" ? "}" : "]";
    return {
      position: this.#rules.enterContainer(position, opener),
      closer,
      items: 0,
      parsed,
      pairings,
      member: undefined,
    };
  }

  #enterItem(container: Container): Position {
    const { position, items, parsed, pairings } = container;
    container.member = Array.isArray(parsed) ? parsed[items] : undefined;
    return applyPairing(this.#rules.enterIndex(position, items), pairings?.get(items));
  }

  #peek(): string | undefined {
    while (this.#text.charCodeAt(this.index) <= 32) this.index++;
    return this.#text[this.index];
  }

  #consume(character: string): boolean {
    if (this.#peek() !== character) return false;
    this.index++;
    return true;
  }

  #readKey(container: Container): Position | undefined {
    if (this.#peek() !== '"') return undefined;
    const start = this.index;
    const key = this.#decodeString();
    const position = this.#rules.enterKey(container.position, key);
    const redacted = position.isCleanKey ? key : this.#redactString(key, this.#rules.root, start + 1);
    if (redacted !== key) {
      container.deduplicateKey ??= createKeyDeduplicator(() => false);
      this.#rewriteString(start, container.deduplicateKey(redacted));
    }
    if (!this.#consume(":")) return undefined;
    const { parsed, pairings } = container;
    container.member = isRecord(parsed) ? parsed[key] : undefined;
    return applyPairing(position, pairings?.get(key));
  }

  #readLiteral(position: Position): boolean {
    const start = this.index;
    const literal = matchAt(LITERAL, this.#text, start)?.[0];
    if (literal === undefined) return false;
    this.index += literal.length;
    if (this.#rules.isSensitiveNumber(position, literal))
      this.edits.push({ start, end: this.index, replacement: REDACTED_JSON });
    return true;
  }

  #readString(position: Position): boolean {
    const start = this.index;
    const value = this.#decodeString();
    const redacted = this.#redactString(value, position, start + 1);
    if (redacted !== value) this.#rewriteString(start, redacted);
    return this.#stringClosed;
  }

  #rewriteString(start: number, value: string): void {
    const replacement = JSON.stringify(value).slice(0, this.#stringClosed ? undefined : -1);
    this.edits.push({ start, end: this.index, replacement });
  }

  #decodeString(): string {
    const text = this.#text;
    const start = this.index + 1;
    let end = start;
    let escaped = false;
    let wellFormed = true;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code === QUOTE) break;
      if (code < 32) wellFormed = false;
      if (code !== BACKSLASH) continue;
      escaped = true;
      STICKY_ESCAPE.lastIndex = end;
      if (STICKY_ESCAPE.test(text)) end++;
      else wellFormed = false;
    }
    this.#stringClosed = end < text.length;
    this.index = this.#stringClosed ? end + 1 : end;
    const body = text.slice(start, end);
    if (!escaped) return body;
    return wellFormed
      ? JSON.parse(`"${body}"`)
      : body.replace(ESCAPE, (sequence) => JSON.parse(`"${sequence}"`));
  }
}
