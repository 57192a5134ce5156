import type { Schema } from "@checkrein/core";
import type { Handler } from "@checkrein/core/adapter";
import { isRecord, toArguments } from "@checkrein/core/internal";
import { invokeParsed } from "./compat.ts";
import type { CrewTool } from "./kaiban.ts";

export const isStandardSchema = (schema: unknown): schema is Schema => "~standard" in Object(schema);

/** For one call: the schema that parses `input`, and a handler that passes the tool the evaluated arguments. */
export function createHandler(
  tool: CrewTool,
  input: unknown,
  rest: unknown[],
): { schema?: Schema; handler: Handler } {
  const { schema } = tool;
  // Rules read an input that is not an object as `args.input`.
  let isScalarInput = !isRecord(input);
  if (!isStandardSchema(schema)) {
    return {
      handler: (args) => Reflect.apply(tool.invoke, tool, [isScalarInput ? args.input : args, ...rest]),
    };
  }
  const validate: Schema["~standard"]["validate"] = async (value) => {
    const parsed = await schema["~standard"].validate(value);
    if (parsed.issues) return parsed;
    isScalarInput = !isRecord(parsed.value);
    return { value: toArguments(parsed.value) };
  };
  return {
    schema: { "~standard": { validate } },
    handler: (args) => invokeParsed(tool, isScalarInput ? args.input : args, args, rest),
  };
}
