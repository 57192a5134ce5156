import type { StandardJSONSchemaV1 } from "@standard-schema/spec";
import type { Schema } from "../guard/schema.ts";

/** zod 3 implements Standard Schema without its JSON Schema extension. */
interface Zod3Schema {
  _def?: { typeName?: string; unknownKeys?: string; catchall?: Zod3Schema };
  shape?: object;
}

/**
 * Converts a Standard Schema to JSON Schema, if it supports that: `input` is what a model writes, and
 * `output` is what rules see. For a zod 3 object it returns only the property names, which is enough
 * for `guard.describe`.
 */
export function toJsonSchema(schema: Schema, side: "input" | "output"): unknown {
  const { _def: zod3, shape = {} } = schema as Zod3Schema;
  if (zod3?.typeName === "ZodObject") {
    const isOpen = zod3.unknownKeys === "passthrough" || zod3.catchall?._def?.typeName !== "ZodNever";
    const properties = Object.fromEntries(Object.keys(shape).map((name) => [name, {}]));
    return { type: "object", properties, additionalProperties: isOpen };
  }
  try {
    const { jsonSchema } = schema["~standard"] as Partial<StandardJSONSchemaV1.Props>;
    return jsonSchema?.[side]({ target: "draft-07", libraryOptions: { unrepresentable: "any" } });
  } catch {
    return undefined;
  }
}
