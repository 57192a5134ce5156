import type { Identity } from "../../model/call.ts";
import { type TextQuery, TokenizedText } from "./tokens.ts";

/** Searches the texts that a call itself carries, without an index. */
export class MessageSearch {
  readonly #identity: Identity;
  readonly #tokenizedTexts = new Map<string, TokenizedText>();

  constructor(identity: Identity) {
    this.#identity = identity;
  }

  contains(query: TextQuery): boolean {
    const { input, inputFromModel, userMessages = [] } = this.#identity;
    const containsQuery = (text: string): boolean =>
      query.mayOccurIn(text) && query.occursIn(this.#tokenize(text));
    if (input !== undefined && !inputFromModel && containsQuery(input)) return true;
    return userMessages.findLastIndex(containsQuery) >= 0;
  }

  #tokenize(text: string): TokenizedText {
    const tokenized = this.#tokenizedTexts.get(text) ?? new TokenizedText(text);
    this.#tokenizedTexts.set(text, tokenized);
    return tokenized;
  }
}
