// An ignored misspelling would silently drop a check, widen a filter or lose an edit.
import { formatSuggestion, quoteName } from "../util/wording.ts";
import { RequestError, SetupError } from "./errors.ts";

type Keys<Input> = readonly (keyof Input & string)[];

export function requireKnownOptions<Options extends object>(
  functionName: string,
  options: Options | undefined,
  knownKeys: Keys<Options>,
): void {
  const problem = describeUnknownKey(options, knownKeys);
  if (problem) throw new SetupError(`${functionName} has no option ${problem}`);
}

export function requireKnownFields<Request extends object>(
  requestName: string,
  request: Request,
  knownKeys: Keys<Request>,
): void {
  const problem = describeUnknownKey(request, knownKeys);
  if (problem) throw new RequestError("invalid", `${requestName} has no field ${problem}`);
}

/** Names the first unknown key that has a value, with a suggested spelling. */
export function describeUnknownKey(input: unknown, knownKeys: readonly string[]): string | undefined {
  if (typeof input !== "object") return undefined;
  for (const key in input) {
    if (knownKeys.includes(key) || Reflect.get(input, key) === undefined) continue;
    return `${quoteName(key)}. ${formatSuggestion(key, knownKeys) ?? ""}`.trimEnd();
  }
  return undefined;
}
