// Revision 2026-07-28 mirrors parts of a request's body in HTTP headers, for intermediaries to route on.
import { isRecord } from "@checkrein/core/internal";
import { createErrorBody, type Fields, HEADER_MISMATCH, type Request, type RpcError } from "./messages.ts";

type MirroredValue = [header: string, value: unknown];

/** The parameter that `Mcp-Name` mirrors, by method. */
const NAME_PARAMETERS = new Map([
  ["tools/call", "name"],
  ["prompts/get", "name"],
  ["resources/read", "uri"],
  ...["get", "update", "cancel"].map((verb) => [`tasks/${verb}`, "taskId"] as const),
]);
const BASE64_VALUE = /^=\?base64\?(.*)\?=$/;

/** The `Mcp-Param-*` headers for the arguments that `schema` marks with `x-mcp-header`. */
export function createParameterHeaders(schema: unknown, args: unknown): Fields {
  const values = [...listMirroredArguments(schema, args)];
  return Object.fromEntries(values.map(([header, value]) => [header, encodeValue(String(value))]));
}

export function checkParameterHeaders(
  headers: Headers,
  schema: unknown,
  args: unknown,
): RpcError | undefined {
  return findMismatch(headers, [...listMirroredArguments(schema, args)]);
}

/** The SDK's classifier has compared `Mcp-Protocol-Version` with the body, if it is present. */
export function checkStandardHeaders(headers: Headers, { method, params }: Request): RpcError | undefined {
  if (!headers.has("Mcp-Protocol-Version")) return createMismatchError("Mcp-Protocol-Version");
  const name = params?.[NAME_PARAMETERS.get(method) ?? ""];
  const values: MirroredValue[] = [["Mcp-Method", method]];
  if (NAME_PARAMETERS.has(method) && typeof name === "string") values.push(["Mcp-Name", name]);
  return findMismatch(headers, values);
}

function findMismatch(headers: Headers, values: MirroredValue[]): RpcError | undefined {
  const mismatch = values.find(([header, value]) => {
    const text = decodeValue(headers.get(header));
    const isEqualNumber = /^-?\d+(?:\.\d+)?$/.test(text ?? "") && Number(text) === value;
    return text !== String(value) && !isEqualNumber;
  });
  return mismatch && createMismatchError(mismatch[0]);
}

function createMismatchError(header: string): RpcError {
  return createErrorBody(HEADER_MISMATCH, `The ${header} header is missing, or differs from the body.`).error;
}

function* listMirroredArguments(schema: unknown, value: unknown): Generator<MirroredValue> {
  if (!isRecord(schema) || value == null) return;
  if (isRecord(value) && isRecord(schema.properties)) {
    for (const [name, property] of Object.entries(schema.properties)) {
      if (Object.hasOwn(value, name)) yield* listMirroredArguments(property, value[name]);
    }
  } else if (typeof schema["x-mcp-header"] === "string" && typeof value !== "object") {
    yield [`Mcp-Param-${schema["x-mcp-header"]}`, value];
  }
}

function encodeValue(text: string): string {
  const isPlain = /^[ -~]+$/.test(text) && text === text.trim() && !text.startsWith("=?base64?");
  return isPlain ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`;
}

/** Returns `undefined` for a missing header, and for base64 that is not canonical. */
function decodeValue(header: string | null): string | undefined {
  const base64 = BASE64_VALUE.exec(header ?? "")?.[1];
  if (base64 === undefined) return header ?? undefined;
  const bytes = Buffer.from(base64, "base64");
  return bytes.toString("base64") === base64 ? bytes.toString() : undefined;
}
