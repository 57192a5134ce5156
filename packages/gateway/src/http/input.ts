import { isUtf8 } from "node:buffer";
import { RequestError } from "@checkrein/core";
import { getErrorMessage, isRecord, parseExactJson } from "@checkrein/core/internal/engine";
import type * as z from "zod";

const MAX_MESSAGE_LENGTH = 500;
/** Fields in which `null` is a value, and does not mean absent. */
const DATA_FIELDS = new Set(["args", "result", "extra"]);
/** It removes a byte order mark. */
const decoder = new TextDecoder();

/** Throws a `RequestError` that describes the first validation issue. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0] as z.core.$ZodIssue;
  const description = path.length > 0 ? `${path.join(".")}: ${message}` : message;
  throw new RequestError("invalid", description.slice(0, MAX_MESSAGE_LENGTH));
}

/** Keeps a key named `__proto__`, which rules must evaluate like any other. */
export function parseJson(bytes: Uint8Array): Record<string, unknown> {
  if (bytes.length === 0) return {};
  if (!isUtf8(bytes)) throw new RequestError("invalid", "The body is not UTF-8.");
  let body: unknown;
  try {
    body = parseExactJson(decoder.decode(bytes), convertLongInteger);
  } catch (error) {
    throw new RequestError("invalid", `The body is not JSON: ${getErrorMessage(error)}`);
  }
  if (!isRecord(body)) throw new RequestError("invalid", "The body must be a JSON object.");
  return body;
}

/**
 * A rounded 64-bit id would merge two orders, or let a card number escape redaction, so it becomes a string, as a
 * bigint does in a local guard. The JSON form of a double stays a number, since that is what its sender had.
 */
function convertLongInteger(digits: string): string | number {
  return String(Number(digits)) === digits ? Number(digits) : digits;
}

/** Treats `null` as absent, since many languages serialize an unset field that way. */
export function dropNulls(body: Record<string, unknown>): Record<string, unknown> {
  for (const field in body) {
    if (body[field] === null && !DATA_FIELDS.has(field)) body[field] = undefined;
  }
  return body;
}
