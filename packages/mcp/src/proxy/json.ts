// Reads and writes JSON without rounding integers outside the safe range.
import { randomUUID } from "node:crypto";
import { parseExactJson } from "@checkrein/core/internal";
import { stringify } from "lossless-json";
import { mapBigints } from "../protocol/bigints.ts";

export const TOO_DEEP = "The message is nested too deeply to forward.";

/** The SDK's transports call `JSON.stringify`, so a bigint passes through them as a string with this prefix. */
const BIGINT_MARKER = `integer-${randomUUID()}:`;
const MARKED_BIGINT = new RegExp(String.raw`"${BIGINT_MARKER}(-?\d+)"`, "g");

/** Returns `undefined` for invalid JSON. */
export function parseJson(text: string): unknown {
  try {
    return parseExactJson(text, BigInt);
  } catch {
    return undefined;
  }
}

/** Returns `undefined` if the message is too deep: JSON can be parsed at any depth, but not serialized. */
export function serializeJson(message: unknown): string | undefined {
  try {
    return stringifyExactly(message);
  } catch {
    return undefined;
  }
}

/** The native serializer is about three times faster, and throws a `TypeError` only for the rare bigint. */
function stringifyExactly(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch (error) {
    if (error instanceof TypeError) return stringify(value);
    throw error;
  }
}

export function markBigints<Value>(value: Value): Value {
  return mapBigints(value, (integer) => BIGINT_MARKER + integer) as Value;
}

export function unmarkBigints(json: string): string {
  return json.replace(MARKED_BIGINT, "$1");
}

/** Each chunk that the SDK writes to a response is a whole message. */
export function unmarkResponse(response: Response): Response {
  const unmarker = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, output) => output.enqueue(Buffer.from(unmarkBigints(Buffer.from(chunk).toString()))),
  });
  return response.body ? new Response(response.body.pipeThrough(unmarker), response) : response;
}
