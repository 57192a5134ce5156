// Under a secret's name, a JSON Schema describes the secret and does not contain it, except in a keyword such as `default`.
import type { JsonObject } from "../util/json.ts";
import { matchAt } from "./detector.ts";

const TYPE = "(?:string|number|integer|boolean|object|array|null|apiKey|http|oauth2)";
const IS_TYPE = new RegExp(`^${TYPE}$`);
const REFERENCE_KEYWORDS = ["$ref", "anyOf", "oneOf", "allOf"];
const STRING = String.raw`"(?:[^"\\]|\\.){0,512}"`;
const SCHEMA_START = new RegExp(
  String.raw`\{(?:${STRING}|[^"{}]){0,256}?"(?:type"\s{0,8}:[\s[]{0,40}"${TYPE}"|(?:\$ref|anyOf|oneOf|allOf)"\s{0,8}:)`,
  "y",
);

/** The keywords that contain other schemas for the same value. */
export const SUBSCHEMA_KEYWORD: RegExp = /^(?:anyOf|oneOf|allOf|not|items|additionalProperties)$/;
/** The keywords that never contain an instance. */
export const DESCRIPTIVE_KEYWORD: RegExp =
  /^(?:\$[a-z]+|type|title|description|format|pattern|properties|required|(?:min|max|exclusive)[A-Za-z]+|content(?:Encoding|MediaType)|in|name|scheme|bearerFormat|flows)$/;

export function isSchema(object: JsonObject): boolean {
  const [type] = [object.type].flat();
  return (typeof type === "string" && IS_TYPE.test(type)) || REFERENCE_KEYWORDS.some((key) => key in object);
}

/** The equivalent of `isSchema` for the object that starts at `index` of a JSON text. */
export function isSchemaAt(text: string, index: number): boolean {
  return matchAt(SCHEMA_START, text, index) !== null;
}
