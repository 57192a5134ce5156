// For `learn`: where a value has occurred in a conversation, by the criteria of the `provenance` rule.
import type { Json, JsonObject, ValueSource } from "@checkrein/core";
import {
  createEchoTest,
  listSourceViews,
  MessageSearch,
  REDACTED,
  type Scalar,
  TextQuery,
  visitSelection,
} from "@checkrein/core/internal/authoring";
import type { CheckedCall } from "@checkrein/core/internal/engine";

/** The `field` of a map key, which only a source without a field covers. */
export const WHOLE_RESULT = "";

export interface Occurrences {
  isFromUser: boolean;
  contextPaths: string[];
  /** By tool name. */
  fields: Record<string, string[]>;
}

interface ToolResult {
  tool: string;
  args: JsonObject;
  result: Json;
}

/** A key that a policy's path cannot spell becomes `*`, and so does one that `isVariable` selects. */
export function toSelectorText(path: Readonly<ValueSource["path"]>, isVariable?: RegExp): string {
  return path
    .filter((step) => typeof step === "string")
    .map((key) => (/^[^.[\]*]+$/.test(key) && !isVariable?.test(key) ? key : "*"))
    .join(".");
}

/** A key with several digits is probably an id. */
const ID_KEY = /\d\d/;

export class ConversationValues {
  /** The approximate size of what it holds. */
  characterCount = 1;
  readonly #userTexts = new Set<string>();
  /** Results are indexed only when a value is looked up, which most records stop needing early. */
  #unindexedResults: ToolResult[] = [];
  readonly #fieldsByValue = new Map<string, Map<string, Set<string>>>();

  addUserTexts({ input, inputFromModel, userMessages = [] }: CheckedCall): void {
    for (const text of input === undefined || inputFromModel ? userMessages : [...userMessages, input]) {
      if (!this.#userTexts.has(text)) this.characterCount += text.length;
      this.#userTexts.add(text);
    }
  }

  addResult({ tool, args }: CheckedCall, result: Json): void {
    this.#unindexedResults.push({ tool, args, result });
    this.characterCount += 200 + (typeof result === "string" ? result : JSON.stringify(result)).length;
  }

  findOccurrences(value: Scalar, context: JsonObject | undefined): Occurrences {
    for (const result of this.#unindexedResults) this.#indexResult(result);
    this.#unindexedResults = [];
    const contextPaths = new Set<string>();
    visitSelection(context, [], {
      onScalar(scalar, path) {
        if (String(scalar) === String(value)) contextPaths.add(toSelectorText(path, ID_KEY));
      },
    });
    const fields = [...(this.#fieldsByValue.get(String(value)) ?? [])];
    return {
      isFromUser: new MessageSearch({ userMessages: [...this.#userTexts] }).contains(new TextQuery(value)),
      contextPaths: [...contextPaths],
      fields: Object.fromEntries(fields.map(([tool, paths]) => [tool, [...paths]])),
    };
  }

  #indexResult({ tool, args, result }: ToolResult): void {
    const isEcho = createEchoTest(args);
    const addValue = (value: string, field: string): void => {
      if (value.includes(REDACTED) || isEcho(value)) return;
      const fields = this.#fieldsByValue.get(value) ?? new Map<string, Set<string>>();
      fields.set(tool, (fields.get(tool) ?? new Set<string>()).add(field));
      this.#fieldsByValue.set(value, fields);
    };
    visitSelection(listSourceViews(result), [], {
      onScalar: (value, path) => addValue(String(value), toSelectorText(path, ID_KEY)),
      onKey: (key) => addValue(key, WHOLE_RESULT),
    });
  }
}
