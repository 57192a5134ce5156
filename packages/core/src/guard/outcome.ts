import type { Rule } from "../model/call.ts";

/** The handler ran, and this may be passed on. */
export interface AllowedOutcome<Result = unknown> {
  verdict: "allow";
  result?: Result;
  /** What the handler threw, after redaction. Test for it with `"error" in outcome`. */
  error?: unknown;
  /** The handler threw, or its result counts as a failure. */
  failed?: true;
  extra?: unknown;
  /** From `postCheck`, once a tool with `redact` has reported a `partial` result: the chunks to publish now, in order. */
  chunks?: unknown[];
  /** For the model to read after the result: loop guidance, and notice of a reviewer's edit. */
  guidance?: string;
  /** The handler ran on an earlier attempt, and not on this one. */
  replayed?: true;
  /** In `warn` mode, what would have blocked the call. */
  rule?: Rule;
  reason?: string;
}

/** The handler ran, or may have, and `reason` replaces its result. */
export interface WithheldOutcome {
  verdict: "withhold";
  rule: Rule;
  reason: string;
  result?: undefined;
  error?: undefined;
  guidance?: string;
  replayed?: true;
}

/** The handler did not run. */
export interface BlockedOutcome {
  verdict: "block";
  rule: Rule;
  reason: string;
  /** The turn has used its `calls_per_turn`, so the agent's loop should stop. */
  endsTurn?: true;
  /** The call is deferred, and this is the id of its pending approval. */
  approval?: string;
  result?: undefined;
  error?: undefined;
  guidance?: undefined;
}

export type ResultOutcome<Result = unknown> = AllowedOutcome<Result> | WithheldOutcome;
export type Outcome<Result = unknown> = ResultOutcome<Result> | BlockedOutcome;
