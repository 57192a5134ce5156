// The team's models read raw results, so what they write afterwards may repeat what a check removed.
import { parseArguments } from "@checkrein/core/adapter";
import { isRecord } from "@checkrein/core/internal";
import { isContainer, listScalars } from "./messages.ts";

export const REPETITION_NOTICE = "This is withheld, because it may repeat a result that was withheld.";

const MARKER = "[redacted]";
/** A shorter value occurs in unrelated text. */
const MIN_VALUE_LENGTH = 4;
/** Past either bound, text is withheld instead of searched. */
const MAX_VALUE_COUNT = 1000;
const MAX_VALUE_LENGTH = 2000;

/** Removes the values that were redacted from results from any later text. */
export class ValueRedactor {
  readonly #values = new Set<string>();
  #pattern: RegExp | undefined;

  get isEmpty(): boolean {
    return this.#values.size === 0;
  }

  /** Returns false if `values` exceed the bounds. */
  addValues(values: string[]): boolean {
    const added = new Set(
      values.filter((value) => value.length >= MIN_VALUE_LENGTH && !this.#values.has(value)),
    );
    if (added.size === 0) return true;
    const isTooLong = [...added].some((value) => value.length > MAX_VALUE_LENGTH);
    if (isTooLong || this.#values.size + added.size > MAX_VALUE_COUNT) return false;
    for (const value of added) this.#values.add(value);
    const alternatives = [...this.#values]
      .sort((left, right) => right.length - left.length)
      .map((value) => value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    this.#pattern = new RegExp(alternatives.join("|"), "gi");
    return true;
  }

  redact<Value>(value: Value): Value {
    if (!this.#pattern) return value;
    if (typeof value === "string") return value.replace(this.#pattern, MARKER) as Value;
    if (!isContainer(value)) return value;
    if (Array.isArray(value)) return value.map((item) => this.redact(item)) as Value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.redact(item)])) as Value;
  }
}

/** The values that redaction removed from `raw`. Undefined if `checked` differs in any other way. */
export function listRedactedValues(raw: unknown, checked: unknown): string[] | undefined {
  if (raw === checked) return [];
  if (checked === MARKER) return listScalars(raw);
  if (typeof raw === "string" && typeof checked === "string") {
    const [rawData, checkedData] = [parseArguments(raw), parseArguments(checked)];
    if (rawData.invalid || checkedData.invalid) return listRedactedSubstrings(raw, checked);
    return listRedactedValues(rawData.args, checkedData.args);
  }
  if (!isContainer(raw) || !(isRecord(checked) || Array.isArray(checked))) return undefined;
  const lists = Object.entries(raw).map(([key, item]) => listRedactedValues(item, Reflect.get(checked, key)));
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

function listRedactedSubstrings(raw: string, checked: string): string[] | undefined {
  const [prefix = "", ...literals] = checked.split(MARKER);
  if (literals.length === 0 || !raw.startsWith(prefix)) return undefined;
  const values: string[] = [];
  let offset = prefix.length;
  for (const [index, literal] of literals.entries()) {
    const end =
      index === literals.length - 1 ? raw.length - literal.length : raw.indexOf(literal, offset + 1);
    if (end <= offset || !raw.startsWith(literal, end)) return undefined;
    const value = raw.slice(offset, end);
    // The boundary between two adjacent values is ambiguous, so each identifier in them counts too.
    values.push(value, ...value.split(/\s+/).filter((word) => /[\d@]/.test(word)));
    offset = end + literal.length;
  }
  return values;
}
