import type { Approval } from "../../model/approval.ts";
import type { Json, JsonObject } from "../../util/json.ts";
import { truncateString } from "../../util/wording.ts";

const MAX_FIELD_LENGTH = 2000;
const MAX_ARGUMENT_COUNT = 20;
const MAX_ARGUMENT_LENGTH = 200;

/** Bounds the size of an approval, for listing and polling. */
export function truncateApproval(approval: Approval): Approval {
  const { args, originalArgs, history, input = "" } = approval;
  const fits = (value: unknown): boolean => JSON.stringify(value ?? null).length <= MAX_FIELD_LENGTH;
  if ([args, originalArgs, history].every(fits) && input.length <= MAX_FIELD_LENGTH) return approval;
  return {
    ...approval,
    args: fits(args) ? args : truncateArguments(args),
    originalArgs: fits(originalArgs) ? originalArgs : undefined,
    history: fits(history) ? history : undefined,
    input: approval.input && truncateString(input, MAX_FIELD_LENGTH),
    abridged: true,
  };
}

function truncateArguments(args: JsonObject): JsonObject {
  const truncateArgument = (name: string): [string, Json] => {
    const value = args[name] as Json;
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return [
      truncateString(name, MAX_ARGUMENT_LENGTH),
      text.length > MAX_ARGUMENT_LENGTH ? truncateString(text, MAX_ARGUMENT_LENGTH) : value,
    ];
  };
  return Object.fromEntries(Object.keys(args).slice(0, MAX_ARGUMENT_COUNT).map(truncateArgument));
}
