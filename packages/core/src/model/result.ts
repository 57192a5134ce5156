import type { Json } from "../util/json.ts";
import type { Violation } from "./call.ts";
import type { ExecutionStatus } from "./event.ts";

/** How a handler ended, as JSON. The field names are those of the HTTP API. */
export interface CompletionReport {
  ending: ExecutionStatus;
  result?: Json;
  /** The message of what was thrown. */
  error?: string;
  /** Other output that leaves with the result. It is redacted, and rules do not see it. */
  extra?: Json;
  /** Why the result cannot be read as data, such as "it is a stream". */
  unreadable?: string;
  /** A check in the caller's process withheld the result. */
  fault?: Violation;
  /** The tool's code certainly did not start, so the call's charges, transition and key are released. */
  notStarted?: boolean;
  durationMs?: number;
  /** The caller's process has put a redaction placeholder in this output. */
  redacted?: boolean;
}

/** The verdict on a result. It is stored for a keyed call, so its fields are part of the stores' format. */
export type ResultResponse =
  | {
      verdict: "allow";
      ending: ExecutionStatus;
      result?: Json;
      error?: string;
      extra?: Json;
      guidance?: string;
      /** Only in a stored response: the digest of the policy that checked it. */
      policy?: string;
    }
  | ({ verdict: "withhold"; guidance?: string } & Violation);
