import { isRecord } from "@checkrein/core/internal";

export type Id = string | number;
export type Fields = Record<string, unknown>;

export interface RpcError {
  code: number;
  message: string;
  data?: unknown;
}

export interface Message {
  jsonrpc: "2.0";
  id?: Id;
  method?: string;
  params?: Fields;
  result?: Fields;
  error?: RpcError;
}

export type Request = Message & { id: Id; method: string };

export interface ResponseBody extends Pick<Message, "result" | "error"> {
  /** The error that the transport threw, if `error` represents one and may be shown unchanged. */
  cause?: unknown;
}

/** The SDK's `extra` for a received message, or its send options for an outgoing one. */
export interface MessageContext {
  relatedRequestId?: Id;
  requestSignal?: AbortSignal;
  /** The headers of a request to the HTTP proxy, which must agree with its body. */
  clientHeaders?: Headers;
  /** Behind a proxy for several servers, the prefix of the one server that a message is for or from. */
  serverPrefix?: string;
  [other: string]: unknown;
}

export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
export const INTERNAL_ERROR = -32603;
export const HEADER_MISMATCH = -32020;
export const MISSING_CAPABILITY = -32021;
export const UNSUPPORTED_VERSION = -32022;
export const URL_ELICITATION_REQUIRED = -32042;

export const CANCELLED = "notifications/cancelled";
export const PROGRESS = "notifications/progress";
export const INITIALIZED = "notifications/initialized";

/** The revision that has no handshake. */
export const MODERN_REVISION = "2026-07-28";
/** How the proxy names itself, as a client or as a server. */
export const PROXY_INFO = { name: "checkrein", version: "1" };

export const META_PREFIX = "io.modelcontextprotocol/";
const VERSION_KEY = `${META_PREFIX}protocolVersion`;
const CAPABILITIES_KEY = `${META_PREFIX}clientCapabilities`;
const CLIENT_INFO_KEY = `${META_PREFIX}clientInfo`;

export function isId(value: unknown): value is Id {
  return typeof value === "string" || Number.isSafeInteger(value);
}

/**
 * Copies only the fields that JSON-RPC defines, so that a more lenient parser has no second interpretation.
 * Returns `undefined` unless `value` is exactly one kind of message.
 */
export function readMessage(value: unknown): Message | undefined {
  if (!isRecord(value) || value.jsonrpc !== "2.0") return undefined;
  const { id, method, params, result, error } = value;
  if (method !== undefined) {
    if (typeof method !== "string" || !/^[!-~]+$/.test(method)) return undefined;
    if (result !== undefined || error !== undefined || (params != null && !isRecord(params)))
      return undefined;
    const message: Message = { jsonrpc: "2.0", method };
    if (params) message.params = params as Fields;
    if (isId(id)) message.id = id;
    return id === message.id ? message : undefined;
  }
  if (!isId(id)) return undefined;
  if (error == null) return isRecord(result) ? { jsonrpc: "2.0", id, result } : undefined;
  return result == null && isRpcError(error) ? { jsonrpc: "2.0", id, error } : undefined;
}

export function isRpcError(value: unknown): value is RpcError {
  return isRecord(value) && Number.isInteger(value.code) && typeof value.message === "string";
}

export function createErrorBody(code: number, message: string, data?: unknown): { error: RpcError } {
  return { error: data === undefined ? { code, message } : { code, message, data } };
}

export function createResponse(id: Id, { result, error }: ResponseBody): Message {
  return error ? { jsonrpc: "2.0", id, error } : { jsonrpc: "2.0", id, result };
}

export function createCancellation(requestId: Id): Message {
  return { jsonrpc: "2.0", method: CANCELLED, params: { requestId } };
}

export function getMeta(fields: Fields | undefined): Fields | undefined {
  return isRecord(fields?._meta) ? fields._meta : undefined;
}

/** The part of `_meta` that associates a message with its task, subscription or server. */
export function pickProtocolMeta(fields: Fields): Fields {
  const meta = getMeta(fields);
  const keys = ["related-task", "subscriptionId", "serverInfo"].map((key) => META_PREFIX + key);
  return meta ? { _meta: pickFields(meta, keys) } : {};
}

/** Revision 2026-07-28 has no handshake: each request describes its client in this envelope. */
export function getEnvelope(params: Fields | undefined): Fields | undefined {
  const meta = getMeta(params);
  if (meta?.[VERSION_KEY] === undefined) return undefined;
  return pickFields(meta, [VERSION_KEY, CAPABILITIES_KEY, CLIENT_INFO_KEY]);
}

export function createEnvelope(capabilities: Fields): Fields {
  return { [VERSION_KEY]: MODERN_REVISION, [CAPABILITIES_KEY]: capabilities, [CLIENT_INFO_KEY]: PROXY_INFO };
}

export function getCapabilities(envelope: Fields): unknown {
  return envelope[CAPABILITIES_KEY];
}

/** Omits the keys whose value is `undefined`. */
export function pickFields(fields: Fields, keys: readonly string[] = Object.keys(fields)): Fields {
  const picked: Fields = {};
  for (const key of keys) if (fields[key] !== undefined) picked[key] = fields[key];
  return picked;
}
