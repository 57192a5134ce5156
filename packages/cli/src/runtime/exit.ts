import { CheckreinError, getErrorMessage, UnavailableError } from "@checkrein/core/internal/messages";
import { colorize, escapeLines, printNote } from "./output.ts";

export const EXIT = {
  ok: 0,
  /** The command ran and its check failed: an invalid policy, a failing case, a modified log. */
  failed: 1,
  /** The options, arguments or input are invalid. */
  usage: 2,
  /** The store or the gateway cannot be used now. */
  unavailable: 3,
  bug: 4,
} as const;

/** An invalid command line or input. Only its message is shown. */
export class UsageError extends CheckreinError {
  static override readonly kind = "UsageError";
}

/** Prints `error` to standard error, and returns the exit code. */
export function reportError(error: unknown): number {
  const stack = (error as Error | undefined)?.stack;
  const isExpected = error instanceof CheckreinError || isSystemError(error);
  const text = isExpected
    ? formatWithCause(error as Error)
    : `This is a bug in Checkrein. ${stack ?? getErrorMessage(error)}`;
  printNote(`${colorize("red", "error:", process.stderr)} ${escapeLines(redactPasswords(text))}`);
  if (!isExpected) return EXIT.bug;
  return error instanceof UnavailableError ? EXIT.unavailable : EXIT.usage;
}

/** The client hides the network error code from a model, but an operator needs it. */
function formatWithCause(error: Error): string {
  const code = (error.cause as NodeJS.ErrnoException | undefined)?.code;
  return error instanceof UnavailableError && code ? `${error.message} (${code})` : error.message;
}

/** A database URL passed as a file or an id would be echoed in the error. */
function redactPasswords(text: string): string {
  return text.replace(/\b(postgres(?:ql)?:\/+)\S+/g, (url, scheme) =>
    /@|password=/.test(url) && !url.includes("//user:password@") ? `${scheme}…` : url,
  );
}

/** Such as a missing file or a port in use. */
function isSystemError(error: unknown): boolean {
  return error instanceof Error && "syscall" in error;
}

/** A reader that closes the pipe early, as `head` does, is not an error. Any other write failure is. */
export function handleOutputErrors(): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exit(reportError(error));
  });
}
