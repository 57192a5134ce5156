// An edit in progress: the text of each field, and its conversion to arguments.
import type { Json, JsonObject } from "@checkrein/core";
import { escapeHidden } from "../ui/hidden-characters.ts";

export interface DraftField {
  name: string;
  /** `json` is also used for a string with hidden characters, which a text field would hide or change. */
  kind: "text" | "number" | "json";
  text: string;
}

/** One field for each argument or, to add and remove arguments, one JSON string. */
export type Draft = DraftField[] | string;

export type ParsedDraft = { args: JsonObject; error?: undefined } | { args?: undefined; error: Error };

const MAX_FIELD_COUNT = 50;

export const formatJson = (value: Json): string => escapeHidden(JSON.stringify(value, null, 2));

export function createDraft(args: JsonObject): Draft {
  const fields = Object.entries(args).map(([name, value]): DraftField => {
    if (typeof value === "string" && escapeHidden(value) === value)
      return { name, kind: "text", text: value };
    return { name, kind: typeof value === "number" ? "number" : "json", text: formatJson(value) };
  });
  return fields.length === 0 || fields.length > MAX_FIELD_COUNT ? formatJson(args) : fields;
}

export function parseDraft(draft: Draft): ParsedDraft {
  try {
    if (typeof draft !== "string")
      return { args: Object.fromEntries(draft.map((field) => [field.name, parseField(field)])) };
    const args = parseJson(draft, "The text");
    if (typeof args === "object" && args !== null && !Array.isArray(args)) return { args };
    throw new Error("The arguments must be a JSON object.");
  } catch (error) {
    return { error: error as Error };
  }
}

function parseField({ name, kind, text }: DraftField): Json {
  if (kind === "text") return text;
  if (kind === "json") return parseJson(text, name);
  // "1,500" is rejected as ambiguous: in many locales it means 1.5.
  if (/^\s*-?\d*\.?\d+(e[+-]?\d+)?\s*$/i.test(text) && Number.isFinite(Number(text))) return Number(text);
  throw new Error(`${name} must be a plain number, such as 1500 or 12.5.`);
}

function parseJson(text: string, label: string): Json {
  try {
    return JSON.parse(text, (_, value) => {
      // `JSON.stringify` would convert it to `null`.
      if (value === Infinity || value === -Infinity) throw new Error("A number is too large.");
      return value;
    });
  } catch (error) {
    throw new Error(`${label} is not valid JSON. ${(error as Error).message}`);
  }
}

export function diffArguments(
  before: JsonObject,
  after: JsonObject,
): { name: string; from?: Json; to?: Json }[] {
  const [oldValues, newValues] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return Array.from(new Set([...oldValues.keys(), ...newValues.keys()]), (name) => ({
    name,
    from: oldValues.get(name),
    to: newValues.get(name),
  })).filter(({ from, to }) => JSON.stringify(from) !== JSON.stringify(to));
}
