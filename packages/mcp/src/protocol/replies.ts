// How a request to the other side ended, and whether its handler can have run.
import { getErrorMessage, isRecord } from "@checkrein/core/internal";
import { getHttpStatus } from "../compat.ts";
import {
  createErrorBody,
  HEADER_MISMATCH,
  type Id,
  INTERNAL_ERROR,
  INVALID_REQUEST,
  isId,
  METHOD_NOT_FOUND,
  type MessageContext,
  MISSING_CAPABILITY,
  PARSE_ERROR,
  type ResponseBody,
  type RpcError,
  UNSUPPORTED_VERSION,
  URL_ELICITATION_REQUIRED,
} from "./messages.ts";

export interface Reply extends ResponseBody {
  context?: MessageContext;
  /**
   * Set when the transport failed, so that no handler wrote `error`. A `rejected` request reached no handler,
   * and a `lost` one may still take effect.
   */
  failure?: "rejected" | "lost";
}

/** Statuses that reject a request before it is dispatched. A 5xx, a timeout or a bare 400 can follow a run. */
const REJECTION_STATUSES = new Set([
  401, 402, 403, 404, 405, 406, 407, 411, 413, 414, 415, 421, 426, 429, 431,
]);
/** Codes that the protocol defines as "not processed: meet this condition, then retry". */
const PRECONDITION_CODES = new Set([
  HEADER_MISMATCH,
  MISSING_CAPABILITY,
  UNSUPPORTED_VERSION,
  URL_ELICITATION_REQUIRED,
]);
/** A running handler can throw these too, so they prove a rejection only with HTTP status 400. */
const DISPATCH_CODES = new Set([PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND]);
const CONNECT_ERROR_CODES = new Set(["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"]);

export function createFailureReply(failure: Reply["failure"], message: string): Reply {
  return { ...createErrorBody(INTERNAL_ERROR, message), failure };
}

/** Reports a server's message that is not JSON-RPC. If it responds to a request, returns that request's id and reply. */
export function reportMalformed(
  value: unknown,
  reportError: (error: Error) => void,
): [Id, Reply] | undefined {
  reportError(new Error("Dropped a message from the server that is not JSON-RPC."));
  if (!isRecord(value) || !isId(value.id) || "method" in value) return undefined;
  return [value.id, createFailureReply("lost", "The server's response is not JSON-RPC.")];
}

/** `error` is the JSON-RPC error in the body of the response, or a description of the status. */
export function createHttpFailureReply(status: number, error: RpcError): Reply {
  const isDispatchError = DISPATCH_CODES.has(error.code) || PRECONDITION_CODES.has(error.code);
  const isRejected = REJECTION_STATUSES.has(status) || (status === 400 && isDispatchError);
  return { error, failure: isRejected ? "rejected" : "lost" };
}

/** The system error code behind a failed `fetch`. */
export function getNetworkErrorCode(error: unknown): string | undefined {
  return (error as { cause?: { code?: string } } | undefined)?.cause?.code;
}

/** For an error that a transport's `send` threw. */
export function toFailureReply(cause: unknown, message = getErrorMessage(cause)): Reply {
  const isRejected =
    REJECTION_STATUSES.has(getHttpStatus(cause) ?? 0) ||
    CONNECT_ERROR_CODES.has(getNetworkErrorCode(cause) ?? "");
  return { ...createFailureReply(isRejected ? "rejected" : "lost", message), cause };
}

/** True if the server certainly did not run the request. */
export function isRejection({ failure, error }: Reply): boolean {
  return failure ? failure === "rejected" : PRECONDITION_CODES.has(error?.code ?? 0);
}
