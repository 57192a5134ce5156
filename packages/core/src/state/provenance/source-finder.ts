import type { CheckedCall } from "../../model/call.ts";
import type { Source } from "../../model/provenance.ts";
import { MessageSearch } from "../../policy/provenance/message-search.ts";
import { collectValues, type Scalar } from "../../policy/provenance/selection.ts";
import { TextQuery } from "../../policy/provenance/tokens.ts";
import type { CompiledSource } from "../../policy/rules/provenance.ts";
import type { Transaction } from "../../store/store.ts";
import type { SourceKeys } from "./keys.ts";
import { hasResultValue } from "./result-values.ts";
import { OmittedMessagesError, UserText } from "./user-text.ts";

/** Finds the sources of one call's values. */
export class SourceFinder {
  readonly #tx: Transaction;
  readonly #call: CheckedCall;
  readonly #keys: SourceKeys | undefined;
  #contextValues: Map<CompiledSource, Set<string>> | undefined;
  #messages: MessageSearch | undefined;

  constructor(tx: Transaction, call: CheckedCall, keys: SourceKeys | undefined) {
    this.#tx = tx;
    this.#call = call;
    this.#keys = keys;
  }

  findSource(value: Scalar, sources: readonly CompiledSource[]): Source | undefined {
    const tx = this.#tx;
    const keys = this.#keys;
    let query: TextQuery | undefined;
    for (const candidate of sources) {
      let hasValue: boolean;
      if (candidate.kind === "user") {
        query = new TextQuery(value);
        hasValue = keys !== undefined && new UserText(tx, keys).contains(query);
      } else if (candidate.kind === "tool") {
        hasValue = keys !== undefined && hasResultValue(tx, keys, candidate, String(value));
      } else hasValue = this.#getContextValues(candidate).has(String(value));
      if (hasValue) return candidate.source;
    }
    if (!query || tx.willRerun?.()) return undefined;
    // The index may lack a message that the call carries, after pruning or while it catches up.
    this.#messages ??= new MessageSearch(this.#call);
    if (this.#messages.contains(query)) return "user";
    if (this.#call.omittedMessageCount) throw new OmittedMessagesError();
    return undefined;
  }

  #getContextValues(source: CompiledSource & { kind: "context" }): Set<string> {
    this.#contextValues ??= new Map();
    const values = this.#contextValues.get(source) ?? collectValues(this.#call.context, source.selector);
    this.#contextValues.set(source, values);
    return values;
  }
}
