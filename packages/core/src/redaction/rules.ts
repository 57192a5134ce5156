import { LRUCache } from "lru-cache";
import type { Detector, Span, ValueTest } from "./detector.ts";
import type { Pairing } from "./pairs.ts";
import { advancePathsByIndex, advancePathsByKey, joinPaths, NO_PATHS, type Paths } from "./paths.ts";
import { DESCRIPTIVE_KEYWORD, SUBSCHEMA_KEYWORD } from "./schemas.ts";
import { findAcrossTerminalCodes, TERMINAL_CODE_START } from "./terminal-codes.ts";

/** What the path to a value implies about it. Shared by the traversals of parsed data and of JSON text. */
export interface Position extends Pairing {
  readonly paths: Paths;
  /** Derived from the key of the value, or of its enclosing array. */
  readonly test?: ValueTest | undefined;
  /** True inside an object or array that is itself sensitive. */
  readonly isInsideSecret?: boolean;
  /** Inside a JSON Schema of a secret: the test for the keywords that may contain an instance. */
  readonly instanceTest?: ValueTest | undefined;
  /** True if the key that leads here contains nothing to redact. */
  readonly isCleanKey?: boolean;
  /** True for a key in which content blocks store base64 data. */
  readonly mayBeMedia?: boolean;
}

const DEFAULT_POSITION: Position = { paths: NO_PATHS };
const isPresent: ValueTest = (value) => !/^(?:|true|false|null)$/.test(value);
const MEDIA_KEY = /^(?:data|blob|bytes|base64|b64_json|image|audio|file_data)$/;
const DATA_URL = /^data:[\w.+/-]{1,100};base64,/;
const NOT_BASE64 = /[^A-Za-z\d+/=]/;
const MIN_MEDIA_LENGTH = 64;
/** Up to this length a hint saves the cost of starting several searches. Above it, it only adds a pass. */
const MAX_HINTED_LENGTH = 512;
/** Most strings in data are short ids or plain words, for which these tests are much faster than the hint. */
const MAX_ID_LENGTH = 8;
const SHORT_ID = /^[\w-]*$/;
const NOT_PROSE = /[^a-zA-Z ,.]|[A-Z](?<=[^ ].)/;
const MAX_CACHED_KEY_COUNT = 2048;
const MAX_CACHED_KEY_LENGTH = 64;

/** A compiled list of detectors and field paths. */
export class Rules {
  readonly root: Position;
  /** True if redaction must leave visible whatever could run as a command. See commands.ts. */
  readonly showsCommands: boolean;
  readonly #hint: RegExp;
  readonly #prefilters: readonly RegExp[] | undefined;
  readonly #detectors: readonly (Detector & { pattern: RegExp })[];
  readonly #positionsByKey = new LRUCache<string, Position>({ max: MAX_CACHED_KEY_COUNT });

  constructor(detectors: readonly Detector[], fields: Paths, showsCommands: boolean) {
    this.showsCommands = showsCommands;
    this.root = { paths: fields };
    this.#detectors = detectors.map((detector) => ({ ...detector, pattern: new RegExp(detector.hint, "i") }));
    // Hints do not decode `\u` escapes, and a run of backslashes may be text that exceeds the encoding depth.
    const hints = [
      ...detectors.map(({ hint }) => hint),
      TERMINAL_CODE_START,
      String.raw`\\u[\da-f]{4}|\\{8}`,
    ];
    this.#hint = new RegExp([...hints, ...(fields.length > 0 ? [String.raw`\{`] : [])].join("|"), "i");
    if (fields.length === 0 && detectors.every(({ prefilters }) => prefilters)) {
      this.#prefilters = [
        ...detectors.flatMap(({ prefilters = [] }) => prefilters),
        new RegExp(String.raw`\\[u\\]|${TERMINAL_CODE_START}`),
      ];
    }
  }

  /** False only for text, JSON-encoded or not, that contains nothing to redact. */
  mayMatch(text: string): boolean {
    if (text.length <= MAX_ID_LENGTH && SHORT_ID.test(text)) return false;
    if (this.#matchesHint(text)) return true;
    const spans: Span[] = [];
    for (const detector of this.#detectors) detector.findUnhinted?.(text, spans);
    return spans.length > 0;
  }

  #matchesHint(text: string): boolean {
    if (!NOT_PROSE.test(text)) return this.#detectors.some(({ proseHint }) => proseHint?.test(text));
    const isFiltered = text.length > 16 && this.#prefilters?.some((pattern) => pattern.test(text)) === false;
    return !isFiltered && this.#hint.test(text);
  }

  find(text: string): Span[] {
    return findAcrossTerminalCodes(text, this.#findInPlainText);
  }

  readonly #findInPlainText = (text: string): Span[] => {
    const spans: Span[] = [];
    for (const detector of this.#detectors) {
      if (text.length > MAX_HINTED_LENGTH || detector.pattern.test(text)) detector.find(text, spans);
      else detector.findUnhinted?.(text, spans);
    }
    return spans;
  };

  readonly getValueTest = (name: string): ValueTest | undefined => this.enterKey(DEFAULT_POSITION, name).test;

  /** Every scalar inside a sensitive container is sensitive, whatever its own key. */
  enterContainer(position: Position, opener: "{" | "["): Position {
    return position.test?.(opener)
      ? { paths: position.paths, test: isPresent, isInsideSecret: true }
      : position;
  }

  enterKey(parent: Position, key: string): Position {
    const { paths } = parent;
    if (parent.isInsideSecret) return { ...parent, paths: advancePathsByKey(paths, key) };
    const { instanceTest } = parent;
    if (instanceTest && !DESCRIPTIVE_KEYWORD.test(key)) {
      const next = advancePathsByKey(paths, key);
      return SUBSCHEMA_KEYWORD.test(key)
        ? { paths: next, instanceTest }
        : { paths: next, test: instanceTest };
    }
    // `peek` skips the recency update, which would be a large part of the cost of each member.
    const position = this.#positionsByKey.peek(key) ?? this.#classifyKey(key);
    if (paths.length === 0) return position;
    const next = advancePathsByKey(paths, key);
    return next.length === 0 ? position : { ...position, paths: joinPaths(position.paths, next) };
  }

  enterIndex(position: Position, index: number): Position {
    const paths = advancePathsByIndex(position.paths, index);
    return paths === position.paths && !position.columns
      ? position
      : { ...position, paths, columns: undefined };
  }

  /** In JSON text, paths continue from the enclosing string, and also restart at the root. */
  enterText({ paths }: Position): Position {
    return paths.length === 0 ? this.root : { paths: joinPaths(paths, this.root.paths) };
  }

  /** Returns whether the position alone makes the whole value sensitive. See `ValueTest` for `value`. */
  isSensitive({ paths, test }: Position, value: string): boolean {
    return (paths.length > 0 && paths.includes("")) || (test?.(value) ?? false);
  }

  isSensitiveNumber(position: Position, literal: string): boolean {
    return this.isSensitive(position, literal) || (literal.length >= 13 && this.find(literal).length > 0);
  }

  /** Base64 data sometimes matches a token format by chance, and redacting it would corrupt the file. */
  isMedia({ mayBeMedia }: Position, text: string): boolean {
    if (text.length < MIN_MEDIA_LENGTH) return false;
    const header = DATA_URL.exec(text)?.[0];
    return (header !== undefined || mayBeMedia === true) && !NOT_BASE64.test(text.slice(header?.length));
  }

  #classifyKey(key: string): Position {
    const tests = this.#detectors.flatMap((detector) => detector.getValueTest?.(key) ?? []);
    let position = DEFAULT_POSITION;
    if (tests.length > 0) position = { paths: NO_PATHS, test: (value) => tests.some((test) => test(value)) };
    else if (MEDIA_KEY.test(key)) position = { paths: NO_PATHS, mayBeMedia: true };
    else if (key === "structuredContent") position = this.root;
    if (!this.mayMatch(key)) position = { ...position, isCleanKey: true };
    if (key.length <= MAX_CACHED_KEY_LENGTH) this.#positionsByKey.set(key, position);
    return position;
  }
}

/** Returns the position of an object that describes the secret which its key names. */
export function enterSchema(position: Position): Position {
  return position.isInsideSecret ? position : { paths: position.paths, instanceTest: position.test };
}

/** Adds what a member's siblings imply to its position. */
export function applyPairing(position: Position, pairing: Pairing | undefined): Position {
  return pairing ? { ...position, test: position.test ?? pairing.test, columns: pairing.columns } : position;
}

/** Returns a function that makes the redacted keys of one object unique, so that no member is overwritten. */
export function createKeyDeduplicator(isTaken: (key: string) => boolean): (key: string) => string {
  const counts = new Map<string, number>();
  return (key) => {
    for (let count = (counts.get(key) ?? 0) + 1; ; count++) {
      const name = count === 1 ? key : `${key} (${count})`;
      if (isTaken(name)) continue;
      counts.set(key, count);
      return name;
    }
  };
}
