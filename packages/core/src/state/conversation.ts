import { createLazyTable } from "../expression/expression.ts";
import { HashedValue } from "../expression/hashed-value.ts";
import { UnknownValueError } from "../expression/unknown-value.ts";
import type { Identity } from "../model/call.ts";
import { requireIdentityField, type StateProvider } from "../policy/bindings.ts";
import type { Pinned, Transaction } from "../store/store.ts";
import { encodeKeySegment, encodeTenantSegment, formatPolicyKey } from "./keys.ts";
import { LostStateError } from "./lost-state.ts";
import {
  type Fact,
  findEntryValue,
  readFactKey,
  readFactValue,
  type StoredFact,
  toStoredFact,
} from "./stored-facts.ts";

const FACT_PREFIX = "fact:";
/** A marker outlives its fact, so a pruned or evicted fact is distinguishable from one that never existed. */
export const MARKER_PREFIX = "fact-marker:";
export const LABEL_RETENTION: Pinned = { pinnedUntil: 0 };
export const LABEL_PREFIX = "labels:";
const UNFETCHED_FACT = new UnknownValueError("The store has not fetched this fact.");

/** A conversation's facts and labels. Facts are read individually, so a lookup's cost is constant. */
export class Conversation implements StateProvider {
  readonly #tx: Transaction;
  readonly #identity: Identity;
  readonly #encodeSegment: typeof encodeKeySegment;

  /** `encodeSegment` is for a caller that has the identity's logged ids and not the original ones. */
  constructor(tx: Transaction, identity: Identity, encodeSegment = encodeKeySegment) {
    this.#tx = tx;
    this.#identity = identity;
    this.#encodeSegment = encodeSegment;
  }

  now(): number {
    return this.#tx.now;
  }

  willRerun(): boolean {
    return this.#tx.willRerun?.() ?? false;
  }

  facts(): unknown {
    return createLazyTable(
      (name) =>
        createLazyTable(
          (key) => this.#getFact(String(name), key),
          () => this.#listFacts(String(name)),
        ),
      () => {
        throw new Error("Name the facts that a rule reads, as in facts.orders.");
      },
    );
  }

  /** Stores `redacted`, which is the logged form of `fact`, with digests of what it lacks. */
  remember(name: string, fact: Fact, redacted: Fact): void {
    const table = this.#getTablePath(name);
    if (!table) return;
    const path = table + encodeKeySegment(fact.key);
    this.#tx.set(FACT_PREFIX + path, toStoredFact(fact, redacted), "until-pruned");
    this.#tx.set(MARKER_PREFIX + path, 1, "while-room");
  }

  labels(): readonly string[] {
    const labels = this.#readLabels();
    if (labels) return labels;
    throw new LostStateError(
      "This conversation's labels are no longer on record. Tell the user to start a new one.",
    );
  }

  addLabels(labels: readonly string[]): void {
    const existing = this.#readLabels();
    // A new entry would make evicted labels look complete again.
    if (!existing) return;
    const added = labels.filter((label) => !existing.includes(label));
    if (added.length > 0) this.#tx.set(this.#getLabelsKey(), [...existing, ...added], LABEL_RETENTION);
  }

  /** Returns `undefined` if the labels were evicted. */
  #readLabels(): readonly string[] | undefined {
    const key = this.#getLabelsKey();
    return this.#tx.get<string[]>(key) ?? (this.#tx.wasEvicted(key, LABEL_RETENTION) ? undefined : []);
  }

  #getFact(name: string, key: unknown): unknown {
    if (key instanceof HashedValue) return findEntryValue(this.#listFacts(name), key);
    const table = this.#getTablePath(name);
    if (!table) return undefined;
    const path = table + encodeKeySegment(formatPolicyKey(key));
    const fact = this.#tx.get<StoredFact>(FACT_PREFIX + path);
    if (fact) return readFactValue(fact);
    const markerKey = MARKER_PREFIX + path;
    if (this.#tx.get(markerKey) || this.#tx.wasEvicted(markerKey, "while-room"))
      throw createLostFactError(name);
    // Reporting it as absent would end a loop such as `all`, which would then cost a round trip for each fact.
    if (this.#tx.isFetched?.(FACT_PREFIX + path) === false) throw UNFETCHED_FACT;
    return undefined;
  }

  /** Sorted by key, so that a rule has the same result on every store. */
  #listFacts(name: string): [key: unknown, value: unknown][] {
    const table = this.#getTablePath(name);
    if (!table) return [];
    // Markers are listed first: a fact that commits between the two lists must not appear lost.
    const markers = this.#tx.list(MARKER_PREFIX + table);
    const facts = new Map(this.#tx.list<StoredFact>(FACT_PREFIX + table));
    const isComplete =
      markers.every(([key]) => facts.has(key.replace(MARKER_PREFIX, FACT_PREFIX))) &&
      !this.#tx.wasEvicted(MARKER_PREFIX + table, "while-room");
    if (!isComplete) throw createLostFactError(name);
    return [...facts]
      .sort(([pathA, [a]], [pathB, [b]]) => ((a === b ? pathA < pathB : a < b) ? -1 : 1))
      .map(([, fact]) => [readFactKey(fact), readFactValue(fact)]);
  }

  /** Returns `undefined` for a call with neither a conversation nor a turn, which has no facts. */
  #getTablePath(name: string): string | undefined {
    const { user, conversation, turn } = this.#identity;
    if (!conversation && !turn) return undefined;
    return `${this.#encodeWithTenant(user, conversation, conversation ? undefined : turn, name)}/`;
  }

  #getLabelsKey(): string {
    return (
      LABEL_PREFIX + this.#encodeWithTenant(requireIdentityField(this.#identity.conversation, "conversation"))
    );
  }

  #encodeWithTenant(...values: (string | undefined)[]): string {
    return encodeTenantSegment(this.#identity.tenant, this.#encodeSegment) + this.#encodeSegment(...values);
  }
}

function createLostFactError(name: string): LostStateError {
  return new LostStateError(
    `An earlier result that a rule needs (${name}) is no longer on record. Look it up again, or tell the user.`,
  );
}
