import { isDeepStrictEqual } from "node:util";
import type { Schema } from "@checkrein/core";
import { toJsonSchema as toLenientJsonSchema } from "@checkrein/core/adapter";
import {
  describeIssues,
  detectNestedCall,
  getErrorMessage,
  isRecord,
  toArguments,
} from "@checkrein/core/internal";
import type { StructuredToolInterface } from "@langchain/core/tools";
import { toJsonSchema, Validator } from "@langchain/core/utils/json_schema";
import { isInteropZodObject, isInteropZodSchema } from "@langchain/core/utils/types";

type ToolSchema = StructuredToolInterface["schema"];

/** LangChain parses with a zod schema, and only validates with a JSON Schema. */
export function toStandardSchema(schema: ToolSchema): Schema {
  if (isInteropZodSchema(schema)) return schema as unknown as Schema;
  let validator: Validator | undefined;
  const validate: Schema["~standard"]["validate"] = (value) => {
    validator ??= new Validator(schema as ConstructorParameters<typeof Validator>[0]);
    const { valid, errors } = validator.validate(value);
    return valid ? { value } : { issues: errors.map(({ error }) => ({ message: error })) };
  };
  return { "~standard": { validate } };
}

/** The JSON Schema of the arguments that rules read. It is unknown if a transform applies to the whole object. */
export function getArgumentSchema(schema: ToolSchema): unknown {
  if (!isInteropZodSchema(schema)) return schema;
  if (!isInteropZodObject(schema)) return undefined;
  const { catchall } = (schema as { def?: { catchall?: { type: string } } }).def ?? {};
  try {
    // LangChain closes every object for the model, though a loose one accepts other keys.
    return {
      ...toJsonSchema(schema),
      ...(catchall && catchall.type !== "never" && { additionalProperties: true }),
    };
  } catch {
    // LangChain throws for a type that JSON Schema cannot represent, such as a date.
    return toLenientJsonSchema(schema as unknown as Schema, "output");
  }
}

export const describeParseError = (error: unknown): string =>
  `${getErrorMessage(error)}\nCorrect the arguments and call it again.`;

/** The arguments that the handler would receive, for a call that is evaluated without invoking its tool. */
export async function parseCallArguments(
  schema: Schema,
  raw: unknown,
): Promise<{ args: unknown; invalid?: string }> {
  const nestedCallError = detectNestedCall(raw);
  if (nestedCallError) return { args: raw, invalid: nestedCallError };
  try {
    const parsed = await schema["~standard"].validate(raw);
    if (!parsed.issues) return { args: toArguments(parsed.value) };
    return { args: raw, invalid: describeIssues(parsed.issues) };
  } catch (error) {
    return { args: raw, invalid: describeParseError(error) };
  }
}

/**
 * Returns raw arguments that parse to `parsed` again, or `undefined` if there are none. Defaults are written
 * into them where possible, because a computed default, such as a timestamp, differs on each parse.
 */
export async function findStableArguments(schema: Schema, raw: unknown, parsed: unknown): Promise<unknown> {
  for (const candidate of [fillDefaults(raw, parsed), raw]) {
    const { args, invalid } = await parseCallArguments(schema, candidate);
    if (!invalid && isDeepStrictEqual(args, parsed)) return candidate;
  }
  return undefined;
}

function fillDefaults(raw: unknown, parsed: unknown): unknown {
  if (raw === undefined) return parsed;
  if (Array.isArray(raw) && Array.isArray(parsed))
    return raw.map((item, index) => fillDefaults(item, parsed[index]));
  if (!isRecord(raw) || !isRecord(parsed)) return raw;
  const filled = Object.entries(parsed).map(([key, value]) => [key, fillDefaults(raw[key], value)]);
  return { ...raw, ...Object.fromEntries(filled) };
}
