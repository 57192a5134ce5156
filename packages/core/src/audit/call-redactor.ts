import type { Expression } from "../expression/expression.ts";
import { compileRedaction, REDACTED, type Redactor, type RedactRule } from "../redaction/redact.ts";
import { cached } from "../util/cache.ts";
import { isRecord, type Json, type JsonObject } from "../util/json.ts";

/** A shorter value occurs in unrelated text too often to be replaced there. */
const MIN_SUBSTRING_LENGTH = 4;

interface CallData {
  args: JsonObject;
  context?: JsonObject;
  /** What the rules removed from the arguments before an edit. The request or a note may still quote it. */
  supersededValues?: readonly string[];
}

/** Applies a tool's `redact` rules to the stored and logged copies of one call. */
export class CallRedactor {
  /** For arguments and context. The path of a `field` rule starts at the root of each. */
  readonly redactData: Redactor;
  readonly #call: CallData;
  #removedValues: Set<string> | undefined;

  constructor(redactor: Redactor, call: CallData) {
    this.redactData = redactor;
    this.#call = call;
  }

  /** For text that may quote the call, such as a reason or a key, where a `field` rule has no path to match. */
  redactText(text: string): string {
    const removedValues = this.#getRemovedValues();
    if (removedValues.has(text)) return REDACTED;
    let redacted = this.redactData(text) as string;
    for (const value of removedValues)
      if (value.length >= MIN_SUBSTRING_LENGTH) redacted = redacted.replaceAll(value, REDACTED);
    return redacted;
  }

  /** Applies `redactText` to each string in `value`. */
  redactStrings(value: Json): Json {
    return mapScalars(value, (scalar) => (typeof scalar === "string" ? this.redactText(scalar) : scalar));
  }

  /** For data that an expression built from the call, in which a number may be sensitive too. */
  redactScalars(value: Json): Json {
    return mapScalars(this.redactStrings(value), (scalar) =>
      typeof scalar === "number" && this.#getRemovedValues().has(String(scalar)) ? REDACTED : scalar,
    );
  }

  listRemovedValues(): string[] {
    return [...this.#getRemovedValues()];
  }

  #getRemovedValues(): Set<string> {
    if (this.#removedValues) return this.#removedValues;
    const { args, context = {}, supersededValues = [] } = this.#call;
    const values = [args, context]
      .flatMap((value) => listRemovedValues(value, this.redactData(value)))
      .concat(supersededValues);
    // Longest first, so that replacing a prefix does not leave the rest of a longer value.
    this.#removedValues = new Set(values.sort((a, b) => b.length - a.length));
    return this.#removedValues;
  }
}

function listRemovedValues(original: Json, redacted: Json | undefined): string[] {
  if (original === redacted || original === null || typeof original === "boolean") return [];
  if (typeof original !== "object") return redacted === REDACTED && original !== "" ? [String(original)] : [];
  return Object.entries(original).flatMap(([key, member]) =>
    listRemovedValues(member, redacted === REDACTED ? REDACTED : (redacted as JsonObject | undefined)?.[key]),
  );
}

const compileSerializedRules = cached(1000, (rules: string) => compileRedaction(JSON.parse(rules)));

/** For a stored record that carries its tool's rules, since an admin has no policy. */
export function createCallRedactor(
  rules: RedactRule[] | undefined,
  call: CallData,
): CallRedactor | undefined {
  return rules && new CallRedactor(compileSerializedRules(JSON.stringify(rules)), call);
}

/** Replaces each scalar in `value`. Returns the same reference if `replace` changes none. */
function mapScalars(value: Json, replace: (scalar: Json) => Json): Json {
  if (!Array.isArray(value) && !isRecord(value)) return replace(value);
  const entries = Object.entries(value).map(([key, member]) => [key, mapScalars(member, replace)] as const);
  if (entries.every(([key, member]) => member === (value as JsonObject)[key])) return value;
  return Array.isArray(value) ? entries.map(([, member]) => member) : Object.fromEntries(entries);
}

/** Whether the value of `expression` can come from the fields that a `CallRedactor` covers. */
export function readsCallData({ variables }: Expression): boolean {
  return variables.has("args") || variables.has("context") || variables.has("input");
}
