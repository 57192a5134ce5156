import type { EventBody } from "@checkrein/core/internal/authoring";
import type { CheckedCall } from "@checkrein/core/internal/engine";

export type Fields = Record<string, unknown>;

/** Stands for arguments or a result that a trace did not capture. */
export const UNRECORDED = Symbol("unrecorded");

/** One event. A transcript is converted to the events that a guard would have logged. */
export interface Entry extends Omit<EventBody, "type"> {
  /** `end` marks the end of a transcript. */
  type: EventBody["type"] | "end";
  /** The call, on each event that contains all of it. */
  checkedCall?: CheckedCall;
  /** The variables that rules can read and this transcript lacks, such as `user`. */
  missingFields?: readonly string[];
  /** Events that came before this one are missing from the log. */
  followsGap?: true;
}

/** Defaults for fields that the record lacks, and overrides for its times. */
export interface ReadOptions {
  /** Returns the agent for a transcript, given the one that it names. */
  resolveAgent(transcriptAgent: string | undefined): string;
  tenant?: string;
  user?: string;
  channel?: string;
  /** Overrides a transcript's times. */
  now?: number;
  /** Overrides a log's times. */
  logNow?: number;
}

/** An invalid value in a file. The reader adds the line number. */
export class RecordError extends Error {
  /** The offset of the error in the value's text. */
  readonly offset: number;

  constructor(message: string, offset = 0) {
    super(message);
    this.offset = offset;
  }
}
