// What the user has written in a conversation, stored as digests.
import type { CheckedCall } from "../../model/call.ts";
import {
  addTerms,
  encodeSegments,
  type Segments,
  splitSegments,
  type TextQuery,
} from "../../policy/provenance/tokens.ts";
import type { Transaction } from "../../store/store.ts";
import { DigestIndex } from "./digest-index.ts";
import type { SourceKeys } from "./keys.ts";

/** Bounds the time for which one call holds a store's lock. Later calls index the remaining messages. */
const MAX_INDEXED_LENGTH = 2 ** 17;
/** More of a phrase's terms would cost reads, and seldom find a rarer one. */
const MAX_PROBED_TERM_COUNT = 16;
/** A letter cannot be in a separator, so no phrase spans two messages. */
const MESSAGE_SEPARATOR = "M";

/** Rolls back a decision that may depend on messages which the caller has yet to send. */
export class OmittedMessagesError extends Error {
  constructor() {
    super("The call's userMessages is incomplete.");
  }
}

type UserTexts = Pick<CheckedCall, "input" | "inputFromModel" | "userMessages" | "omittedMessageCount">;

/** How far the conversation is indexed, so that a call that repeats its history adds no work. */
interface Cursor {
  messageCount: number;
  /** The digest of the last two of those messages. */
  messages?: string;
  /** The digest of the last `input` that was not also the last message. */
  input?: string;
}

/**
 * The index maps each term to the pages that have it. A page is the messages that one call added, with a
 * digest for each token. It is read only to verify a phrase that is longer than a term.
 */
export class UserText {
  readonly #tx: Transaction;
  readonly #keys: SourceKeys;
  readonly #index: DigestIndex;

  constructor(tx: Transaction, keys: SourceKeys) {
    this.#tx = tx;
    this.#keys = keys;
    this.#index = new DigestIndex(tx, keys.terms, { hasPointers: true });
  }

  contains({ sufficientTerms, requiredTerms, segments }: TextQuery): boolean {
    if (requiredTerms.length === 0)
      return sufficientTerms.some((term) => this.#index.has(this.#keys.digest(term)));
    const stride = Math.ceil(requiredTerms.length / MAX_PROBED_TERM_COUNT);
    const rarestTermPages = requiredTerms
      .filter((_, index) => index % stride === 0)
      .map((term) => this.#index.listPointers(this.#keys.digest(term)))
      .reduce((a, b) => (b.length < a.length ? b : a));
    if (rarestTermPages.length === 0) return false;
    const phrase = this.#encode([segments]);
    return rarestTermPages.some((id) => this.#tx.get<string>(this.#keys.getPageKey(id))?.includes(phrase));
  }

  /** Indexes the texts of a call that earlier calls have not. */
  record({ input, inputFromModel, userMessages = [], omittedMessageCount }: UserTexts): void {
    const stored = this.#tx.get<Cursor>(this.#keys.cursor);
    if (!stored && this.#tx.willRerun?.()) {
      this.#index.prefetch();
      return;
    }
    const cursor: Cursor = {
      messageCount: stored?.messageCount ?? 0,
      messages: stored?.messages,
      input: stored?.input,
    };
    const texts: string[] = [];
    const start = this.#findFirstNewMessage(userMessages, cursor);
    // The index would have a gap, which a reviewer's edit could not be checked against.
    if (start === 0 && omittedMessageCount) throw new OmittedMessagesError();
    let end = start;
    for (let length = 0; end < userMessages.length && length < MAX_INDEXED_LENGTH; end++) {
      texts.push(userMessages[end] as string);
      length += (userMessages[end] as string).length;
    }
    if (end > start) {
      cursor.messageCount = end;
      cursor.messages = this.#digestMessages(userMessages, end);
    }
    if (input !== undefined && !inputFromModel && input !== userMessages.at(-1)) {
      cursor.input = this.#keys.digestRepeatedTexts("", input);
      if (cursor.input !== stored?.input) texts.push(input);
    }
    if (texts.length === 0) return;
    this.#tx.set(this.#keys.cursor, cursor, "until-pruned");
    this.#addPage(texts);
  }

  #findFirstNewMessage(messages: readonly string[], { messageCount, messages: digest }: Cursor): number {
    if (digest === undefined) return 0;
    if (messageCount <= messages.length && this.#digestMessages(messages, messageCount) === digest)
      return messageCount;
    // The caller has dropped or replaced earlier messages.
    let count = messages.length;
    while (count > 0 && this.#digestMessages(messages, count) !== digest) count--;
    return count;
  }

  #digestMessages(messages: readonly string[], count: number): string {
    return this.#keys.digestRepeatedTexts(messages[count - 2] ?? "", messages[count - 1] ?? "");
  }

  #addPage(texts: readonly string[]): void {
    const messages = texts.map(splitLeadingSegments);
    const page = this.#encode(messages);
    const id = this.#keys.digest(`\0${page}`);
    this.#tx.set(this.#keys.getPageKey(id), page, "until-pruned");
    const terms = messages.reduce(addTerms, new Set<string>());
    this.#index.add(Array.from(terms, (term) => this.#keys.digest(term) + id));
  }

  #encode(messages: readonly Segments[]): string {
    const encodeToken = (token: string): string => this.#keys.digest(token);
    return messages.map((segments) => encodeSegments(segments, encodeToken)).join(MESSAGE_SEPARATOR);
  }
}

/** Truncates a long text at a space, since part of a token would be another token. */
function splitLeadingSegments(text: string): Segments {
  if (text.length <= MAX_INDEXED_LENGTH) return splitSegments(text);
  const end = Math.max(0, ...[" ", "\n"].map((space) => text.lastIndexOf(space, MAX_INDEXED_LENGTH)));
  return splitSegments(text.slice(0, end));
}
