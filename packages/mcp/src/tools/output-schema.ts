// Clients throw on structured content that violates `outputSchema`, so the listed schema must admit a placeholder.
import { isRecord } from "@checkrein/core/internal";
import type { Fields } from "../protocol/messages.ts";

const PLACEHOLDER_PATTERN = String.raw`\[redacted\]`;
const REDACTED_STRING = { type: "string", pattern: PLACEHOLDER_PATTERN };

const SCHEMA_KEYWORDS = new Set([
  "items",
  "prefixItems",
  "additionalItems",
  "additionalProperties",
  "allOf",
  "anyOf",
]);
const SCHEMA_MAP_KEYWORDS = new Set(["properties", "patternProperties", "$defs", "definitions"]);
/** A schema with one of these stays at its location, where a `$ref` may point into it. */
const STRUCTURAL_KEYWORDS = [...SCHEMA_KEYWORDS, ...SCHEMA_MAP_KEYWORDS, "oneOf", "$ref"];
/** A value can stop meeting these when a part of it, or a key, is replaced. */
const DROPPED_KEYWORDS = new Set([
  ...["const", "enum", "format", "pattern", "minLength", "maxLength", "uniqueItems", "propertyNames"],
  ...["not", "if", "then", "else", "contains", "minContains", "maxContains"],
  ...["dependencies", "dependentSchemas", "unevaluatedProperties", "unevaluatedItems"],
]);

/** Returns a schema that accepts every redacted form of what `schema` accepts. The root keeps its type. */
export function admitPlaceholders(schema: unknown): unknown {
  return isRecord(schema) ? relaxKeywords(schema) : schema;
}

function relaxSubschema(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(relaxSubschema);
  if (!isRecord(schema)) return schema;
  if (!STRUCTURAL_KEYWORDS.some((keyword) => keyword in schema)) return { anyOf: [schema, REDACTED_STRING] };
  // A `field` rule replaces a whole object or array with a string.
  const type = schema.type !== undefined && { type: [...new Set([schema.type, "string"].flat())] };
  return { ...relaxKeywords(schema), ...type };
}

function relaxKeywords({ oneOf, ...schema }: Fields): Fields {
  const keywords = Object.entries(schema).filter(([keyword]) => !DROPPED_KEYWORDS.has(keyword));
  const relaxed: Fields = Object.fromEntries(
    keywords.map(([keyword, value]) => [keyword, relaxValue(keyword, value)]),
  );
  // A placeholder may match several alternatives.
  if (oneOf) relaxed.anyOf ??= relaxSubschema(oneOf);
  if (isRecord(relaxed.patternProperties)) relaxed.patternProperties[PLACEHOLDER_PATTERN] = {};
  return relaxed;
}

function relaxValue(keyword: string, value: unknown): unknown {
  if (SCHEMA_KEYWORDS.has(keyword)) return relaxSubschema(value);
  if (!SCHEMA_MAP_KEYWORDS.has(keyword) || !isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, schema]) => [name, relaxSubschema(schema)]));
}
