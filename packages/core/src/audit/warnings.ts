import { getErrorMessage, UnavailableError } from "../model/errors.ts";
import { redactForLog } from "../redaction/log-redaction.ts";
import { escapeUnprintable } from "../util/printable.ts";

const MAX_WARNING_LENGTH = 1000;

/** Emits a process warning. `cause` may quote anything, so it is redacted as an event is. */
export function emitWarning(summary: string, cause: string): void {
  const detail = escapeUnprintable((redactForLog(cause) as string).slice(0, MAX_WARNING_LENGTH));
  process.emitWarning(`${summary}: ${detail}`, "CheckreinWarning");
}

/**
 * Returns the part of an error that a model may see, which is only an `UnavailableError`'s message. Any other
 * error becomes a process warning, without its message if the handler ran: it may quote an unchecked result.
 */
export function describeFailureCause(error: unknown, { ran }: { ran: boolean }): string {
  if (error instanceof UnavailableError) return `: ${error.message.replace(/\.$/, "")}`;
  if (ran) emitWarning("A result could not be checked or recorded", describeErrorKind(error));
  else emitWarning("A check failed", getErrorMessage(error));
  return "";
}

/** For example, `SqliteError SQLITE_FULL`. */
function describeErrorKind(error: unknown): string {
  const { name, code }: { name?: unknown; code?: unknown } = error instanceof Error ? error : {};
  const words = [name, code].filter((word) => typeof word === "string" && /^\w{1,64}$/.test(word));
  return `${words.join(" ") || "an unknown error"} (its message is left out, as it may quote the result)`;
}
