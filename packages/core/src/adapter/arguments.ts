import { isRecord, sha256, toCanonicalJson } from "../util/json.ts";
import { formatResult } from "./outcomes.ts";

/** Two reasons for `recordInvalidCall`. */
export const NO_SUCH_TOOL = "There is no such tool. Use one of those that you were given.";
export const NOT_JSON = "Its arguments are not valid JSON. Correct them and call it again.";

/** A model's arguments, from JSON text. An empty string means no arguments. Pass `invalid` on to the guard. */
export function parseArguments(json: unknown): { args: unknown; invalid?: string } {
  if (typeof json !== "string") return { args: json ?? {} };
  try {
    return { args: json.trim() === "" ? {} : JSON.parse(json) };
  } catch {
    return { args: {}, invalid: NOT_JSON };
  }
}

/** A tool that takes one string is evaluated on `args.input`, as a model calls it. */
export const toArguments = (parsed: unknown): unknown => (isRecord(parsed) ? parsed : { input: parsed });

/** A LangChain tool would treat these arguments as a call, and run the nested one. */
export function detectNestedCall(args: unknown): string | undefined {
  if (!isRecord(args) || args.type !== "tool_call") return undefined;
  return 'Its arguments hold another call (type: "tool_call"). Give the arguments alone.';
}

/** A key for a call that its framework gives no stable id. Equal values give equal keys, in any key order. */
export function deriveKey(...values: unknown[]): string {
  return sha256(toCanonicalJson(JSON.parse(formatResult(values))));
}
