import { getErrorMessage, redactForLog } from "@checkrein/core/internal/engine";

const REPEAT_INTERVAL_MS = 10_000;

/** The operator's log. */
export class Log {
  readonly write: (line: string) => void;
  #lastError = { line: "", time: 0 };

  constructor(write: (line: string) => void = console.error) {
    this.write = write;
  }

  /** An unavailable store fails every request, so a repeated error is written once per `REPEAT_INTERVAL_MS`. */
  writeError(error: unknown, context = "A request failed"): void {
    const cause = (error as Error | undefined)?.cause;
    const line = redactForLog(
      `${context}: ${getErrorMessage(error)}${cause ? ` (${getErrorMessage(cause)})` : ""}`,
    ) as string;
    const time = Date.now();
    if (line === this.#lastError.line && time - this.#lastError.time < REPEAT_INTERVAL_MS) return;
    this.#lastError = { line, time };
    this.write(line);
  }
}
