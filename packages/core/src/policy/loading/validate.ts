import type * as z from "zod";
import { isRecord } from "../../util/json.ts";
import {
  findNearest,
  formatAlternatives,
  formatSuggestion,
  PLAIN_NUMBER,
  quoteName,
} from "../../util/wording.ts";
import type { Locate, Path, Problem } from "./policy-error.ts";

type Issue = z.core.$ZodIssue;
/** For an issue's list of unknown keys, the keys that its object accepts. */
type KnownKeys = Map<readonly string[], string[]>;

const TYPE_DESCRIPTIONS: Record<string, string> = {
  string: "a string",
  number: "a number",
  int: "an integer",
  boolean: "true or false",
  array: "a list",
  object: "a map",
  record: "a map",
};

/** Returns every violation of `schema` in `value`, worded for the author of the file. */
export function validateSchema(schema: z.ZodType, value: unknown, locate?: Locate): Problem[] {
  const knownKeys: KnownKeys = new Map();
  const { error } = schema.safeParse(value, {
    reportInput: true,
    // A file is validated once, so generating code for each schema costs more than it saves.
    jitless: true,
    error(issue) {
      if (issue.code === "unrecognized_keys")
        knownKeys.set(issue.keys, Object.keys((issue.inst as z.ZodObject).shape));
      return undefined;
    },
  });
  const problems = error?.issues.flatMap((issue) => explainIssue(issue, [], knownKeys)) ?? [];
  return problems.map((problem) => ({ ...problem, ...locate?.(problem.path) }));
}

function explainIssue(issue: Issue, base: Path, knownKeys: KnownKeys): Problem[] {
  const path = [...base, ...(issue.path as Path)];
  const { input } = issue;
  const report = (text: string, fix?: string): Problem[] => [
    { path, message: `${describePath(path)} ${text}.`, fix },
  ];
  switch (issue.code) {
    case "unrecognized_keys":
      return issue.keys.map((key) => explainUnknownKey(key, input, path, knownKeys.get(issue.keys) ?? []));
    case "invalid_type":
      return [explainWrongType([issue.expected], input, path)];
    case "invalid_value": {
      const values = issue.values.map(String);
      if (input === undefined)
        return report("is missing", `Add \`${path.at(-1)}: ${formatAlternatives(values)}\`.`);
      const suggestion = typeof input === "string" ? findNearest(input, values) : undefined;
      const fix =
        suggestion === input ? "Remove the quotes." : suggestion && `Did you mean ${quoteName(suggestion)}?`;
      return report(`must be ${formatAlternatives(values)}, not ${describeValue(input)}`, fix);
    }
    case "invalid_union": {
      const typeMismatches = issue.errors.map((issues) =>
        issues.find((inner) => isTypeMismatch(inner, input)),
      );
      const closestIssues = issue.errors
        .filter((_, index) => !typeMismatches[index])
        .sort((a, b) => a.length - b.length)[0];
      if (closestIssues) return closestIssues.flatMap((inner) => explainIssue(inner, path, knownKeys));
      const types = typeMismatches.map((mismatch) =>
        mismatch?.code === "invalid_type" ? mismatch.expected : "string",
      );
      return types.length > 0
        ? [explainWrongType(types, input, path)]
        : report(`is not valid: ${issue.message}`);
    }
    case "too_small":
      if (typeof input !== "number") return report(issue.minimum === 1 ? "is empty" : "is too short");
      return report(`must be ${issue.inclusive ? "at least" : "over"} ${issue.minimum}, not ${input}`);
    case "invalid_key": {
      const fix = issue.issues.find(({ code }) => code === "invalid_format")?.message;
      return [{ path, message: `${quoteName(String(path.at(-1)))} cannot be a name here.`, fix }];
    }
    default:
      return report(`cannot be ${describeValue(input)}: ${issue.message.replace(/\.$/, "")}`);
  }
}

/** True if `issue` means that a member of a union expects another type than that of `input`. */
function isTypeMismatch(issue: Issue, input: unknown): boolean {
  if (issue.path.length > 0) return false;
  if (issue.code === "invalid_value") return issue.values.every((value) => typeof value !== typeof input);
  return issue.code === "invalid_type";
}

function explainUnknownKey(key: string, parent: unknown, path: Path, knownKeys: readonly string[]): Problem {
  const isSplitValue = isRecord(parent) && parent[key] === null && findNearest(key, knownKeys) === undefined;
  const fix = isSplitValue
    ? "If it is the rest of a value with a comma, put that value in quotes."
    : formatSuggestion(key, knownKeys);
  return { path: [...path, key], message: `Unknown key ${quoteName(key)}.`, fix };
}

function explainWrongType(expected: readonly string[], input: unknown, path: Path): Problem {
  const expectedText = formatAlternatives([
    ...new Set(expected.map((type) => TYPE_DESCRIPTIONS[type] ?? type)),
  ]);
  if (input === undefined)
    return { path, message: `${describePath(path)} is missing.`, fix: `Add it, as ${expectedText}.` };
  if (input === null)
    return { path, message: `${describePath(path)} has no value.`, fix: `Set it to ${expectedText}.` };
  const expectsType = (type: string): boolean => expected.includes(type);
  let fix: string | undefined;
  if (typeof input === "string" && (expectsType("number") || expectsType("int"))) fix = PLAIN_NUMBER;
  else if (typeof input === "string" && expectsType("boolean")) fix = "Write true or false, without quotes.";
  else if (expectsType("array")) fix = "Put it in [brackets], or start each item with a dash.";
  else if (expectsType("string") && (typeof input !== "number" || Number.isFinite(input)))
    fix = "If it is a string, quote it.";
  return {
    path,
    message: `${describePath(path)} must be ${expectedText}, not ${describeValue(input)}.`,
    fix,
  };
}

function describePath(path: Path): string {
  const last = path.at(-1);
  if (last === undefined) return "The document";
  return typeof last === "number"
    ? `Item ${last + 1} of ${quoteName(String(path.at(-2) ?? "the list"))}`
    : quoteName(last);
}

function describeValue(value: unknown): string {
  if (typeof value === "string") return `the string ${quoteName(value)}`;
  if (Array.isArray(value)) return "a list";
  return isRecord(value) ? "a map" : String(value);
}
