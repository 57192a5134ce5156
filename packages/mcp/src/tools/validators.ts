import { isRecord } from "@checkrein/core/internal";
import { Ajv, type ErrorObject } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { LRUCache } from "lru-cache";
import { mapBigints } from "../protocol/bigints.ts";
import type { Fields } from "../protocol/messages.ts";

/** Returns the first error, or `undefined` for a valid value. */
export type Validator = (value: unknown) => ErrorObject | undefined;
type Direction = "input" | "output";

const acceptAnyValue: Validator = () => undefined;

/** Keyed by the schema's text, because a stateless server lists the same schemas to a new router per request. */
const cache = new LRUCache<string, Validator, { schema: Fields; direction: Direction }>({
  max: 1000,
  memoMethod: (key, _, { context }) => compileValidator(context.schema, context.direction, key),
});

/** A schema that does not compile accepts every value, which leaves validation to the other side. */
export function getValidator(input: unknown, direction: Direction): Validator {
  // Ajv has no bigints. Rounding affects validation only: rules and the server get the exact value.
  const schema = mapBigints(input, Number);
  if (!isRecord(schema)) return acceptAnyValue;
  return cache.memo(direction + JSON.stringify(schema), { context: { schema, direction } });
}

/** Gets the validator on first use, because a list may have thousands of tools that are never called. */
export function createLazyValidator(schema: unknown, direction: Direction): Validator {
  let validator: Validator | undefined;
  return (value) => {
    validator ??= getValidator(schema, direction);
    return validator(value);
  };
}

function compileValidator(schema: Fields, direction: Direction, schemaText: string): Validator {
  const { $schema, $async: _, ...keywords } = schema;
  const Dialect = /draft-0/.test(String($schema)) ? Ajv : Ajv2020;
  const ajv = new Dialect({
    strict: false,
    meta: false,
    validateSchema: false,
    logger: false,
    ownProperties: true,
    // Without it, 19.99 is not a multiple of 0.01.
    multipleOfPrecision: direction === "input" ? 6 : undefined,
  });
  if (direction === "output") formats.default(ajv);
  else for (const keyword of listSkippedKeywords(schemaText)) ajv.removeKeyword(keyword);
  try {
    const validate = ajv.compile(keywords);
    return (value) => (validate(mapBigints(value, Number)) ? undefined : validate.errors?.[0]);
  } catch {
    return acceptAnyValue;
  }
}

/**
 * Regular expressions differ between languages, and they and `uniqueItems` have unbounded cost. A schema without
 * them accepts more values, so the keywords that reject a value for matching a subschema are skipped too.
 */
function listSkippedKeywords(schemaText: string): string[] {
  const isLoosened = /"(?:pattern|format|uniqueItems)":/.test(schemaText);
  return isLoosened ? ["pattern", "uniqueItems", "oneOf", "not", "if", "maxContains"] : [];
}
