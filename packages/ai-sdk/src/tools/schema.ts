import type { Schema } from "@checkrein/core";
import { toJsonSchema } from "@checkrein/core/adapter";
import { getErrorMessage } from "@checkrein/core/internal";
import { asSchema, type FlexibleSchema } from "ai";

/** Applications govern their tools on every request, usually with the same schema objects. */
const jsonSchemaCache = new WeakMap<FlexibleSchema, unknown>();

const isStandardSchema = (schema: FlexibleSchema): schema is FlexibleSchema & Schema => "~standard" in schema;

/** Converts any schema that the SDK accepts to a Standard Schema that validates as the SDK does. */
export function toStandardSchema(schema: FlexibleSchema | undefined): Schema {
  if (schema && isStandardSchema(schema)) return schema;
  const validate: Schema["~standard"]["validate"] = async (value) => {
    const parsed = (await asSchema(schema).validate?.(value)) ?? { success: true, value };
    return parsed.success
      ? { value: parsed.value }
      : { issues: [{ message: getErrorMessage(parsed.error) }] };
  };
  return { "~standard": { validate } };
}

/** The JSON Schema of the parsed arguments, which are what rules read. */
export function getArgumentsSchema(schema: FlexibleSchema | undefined): unknown {
  if (!schema) return undefined;
  if (!jsonSchemaCache.has(schema)) {
    jsonSchemaCache.set(
      schema,
      isStandardSchema(schema) ? toJsonSchema(schema, "output") : asSchema(schema).jsonSchema,
    );
  }
  return jsonSchemaCache.get(schema);
}
