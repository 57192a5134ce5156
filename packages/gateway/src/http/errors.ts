import { RequestError, UnavailableError } from "@checkrein/core";
import type { ErrorCode } from "../api/records.ts";
import type { Services } from "../handlers/services.ts";

export class HttpError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

interface PublicError {
  code: ErrorCode;
  message: string;
}

/** Counts `error`, logs it if it is unexpected, and returns what the client may see of it. */
export function reportError(
  error: unknown,
  { log, metrics }: Pick<Services, "log" | "metrics">,
): PublicError {
  const publicError = toPublicError(error);
  if (publicError.code === "unavailable" && !(error instanceof HttpError)) log.writeError(error);
  metrics.countError(publicError.code);
  return publicError;
}

/**
 * Returns the code and message for the client. An unexpected error may contain an address or a secret, so its
 * message is replaced.
 */
function toPublicError(error: unknown): PublicError {
  if (error instanceof HttpError || error instanceof RequestError) {
    return { code: error.code, message: error.message };
  }
  if (error instanceof UnavailableError) return { code: "unavailable", message: error.message };
  const { statusCode = 500, message } = Object(error) as { statusCode?: number; message: string };
  if (statusCode < 500) return { code: "invalid", message };
  return {
    code: "unavailable",
    message: "The gateway could not finish the request. See its log for the cause.",
  };
}
