// The argument that a `shell` or `sql` rule parses.
import * as z from "zod";
import { reportWork } from "../expression/budget.ts";
import type { Expression } from "../expression/expression.ts";
import type { Rule, RuleLocation } from "../model/call.ts";
import { redactForLog } from "../redaction/log-redaction.ts";
import { REDACTED, type Redactor } from "../redaction/redact.ts";
import { isRecord, type Json } from "../util/json.ts";
import type { Bindings } from "./bindings.ts";
import type { EntryCompiler } from "./rules/rule-kind.ts";
import { MissingValueError } from "./violations.ts";

export const argumentPath = z
  .string()
  .regex(
    /^[^.[\]*]+(?:\.[^.[\]*]+)*$/,
    "a path is keys joined by dots, such as input.command, with no index",
  );

export interface StringArgument {
  path: string;
  expression: Expression;
}

/** As a clause of the plan, the argument is known to all code that asks what a tool's rules read. */
export function compileArgument(
  { compileClause }: EntryCompiler<unknown>,
  path: string,
  rule: Rule,
  place: RuleLocation,
): StringArgument {
  const source = `args${path.replace(/\.?([^.]+)/g, (_, key) => `[${JSON.stringify(key)}]`)}`;
  return { path, expression: compileClause(source, rule, place).expression };
}

/** Throws if the argument is absent or is not a string. */
function readArgument({ path, expression }: StringArgument, bindings: Bindings): string {
  const value = expression.evaluate(bindings);
  if (typeof value === "string") return value;
  throw new MissingValueError(`The argument ${JSON.stringify(path)} must be a string.`);
}

const MIN_CACHED_LENGTH = 4096;
/** The most that parsing costs, in the steps of an expression's budget. */
const STEPS_PER_CHARACTER = 128;
/** By a call's `args`, so that an entry lives no longer than its call. */
const analysesByArgs = new WeakMap<object, Map<StringArgument, { text: string; analysis: unknown }>>();

/** Reads the argument and analyzes it. A store may run a decision again, and a long text is not parsed again. */
export function analyzeArgument<Analysis>(
  argument: StringArgument,
  bindings: Bindings,
  analyze: (text: string) => Analysis,
): Analysis {
  const text = readArgument(argument, bindings);
  reportWork(text.length * STEPS_PER_CHARACTER);
  if (text.length < MIN_CACHED_LENGTH) return analyze(text);
  const args = bindings.args as object;
  const analyses = analysesByArgs.get(args) ?? new Map();
  if (analyses.get(argument)?.text !== text)
    analysesByArgs.set(args, analyses.set(argument, { text, analysis: analyze(text) }));
  return analyses.get(argument).analysis;
}

/** Whether a reason may quote `name`, which is from the argument. */
export type QuoteFilter = (name: string) => boolean;

/** A reason is logged, so it may quote only words that the logged copy of the argument still has. */
export function createQuoteFilter(
  argument: StringArgument,
  bindings: Bindings,
  redactor: Redactor | undefined,
): QuoteFilter {
  let filter: QuoteFilter | undefined;
  return (name) => {
    if (!filter) {
      const text = readRedactedArgument(argument, bindings, redactor);
      const words = text === readArgument(argument, bindings) ? undefined : new Set(splitWords(text));
      filter = (each) => !words || splitWords(each).every((word) => words.has(word));
    }
    return filter(name);
  };
}

function readRedactedArgument({ path }: StringArgument, bindings: Bindings, redactor?: Redactor): string {
  const args = bindings.args as Json;
  let value: unknown = redactor?.(args) ?? args;
  for (const key of path.split(".")) value = isRecord(value) ? value[key] : undefined;
  return typeof value === "string" ? (redactForLog(value) as string) : REDACTED;
}

/** SQL folds names to lower case. */
function splitWords(text: string): string[] {
  return (
    text
      .replaceAll(REDACTED, " ")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}
