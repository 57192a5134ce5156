// The messages between a worker and the gateway's process, which has the store and the policy.
import { type PolicyDefinition, RequestError, type RuleLocation, UnavailableError } from "@checkrein/core";
import { getErrorMessage } from "@checkrein/core/internal/engine";
import type { EventDraft, Retention, Store, TransactOptions } from "@checkrein/core/store";
import type { ErrorCode } from "../api/records.ts";
import { HttpError } from "../http/errors.ts";
import type { JobInput, Jobs } from "../jobs/jobs.ts";
import type { ReadStep } from "../jobs/stepped-list.ts";
import type { CheckReport } from "../metrics.ts";

export interface Task<Name extends keyof Jobs = keyof Jobs> {
  name: Name;
  input: JobInput<Name>;
  /** Changes whenever the policy is reloaded. */
  policyId: number;
  hasSearchIndex: boolean;
}

/** A method of `Transaction` that reads, with its arguments. */
export type Read = ["get", key: string] | ["list", prefix: string] | ["wasEvicted", key: string, Retention];

/** What a transaction has read: by each `Read` as JSON, its result as JSON. */
export interface Snapshot {
  now: number;
  results: Map<string, string | undefined>;
}

export interface Commit {
  /** The keys of `Snapshot.results` that the decision used. */
  reads: string[];
  /** Each value is JSON. A key without one is deleted. */
  writes: { key: string; json?: string; retention?: Retention; prunableAfter?: number }[];
  events: EventDraft[];
}

/** What a worker can call in the gateway's process. */
export interface Host extends Pick<Store, "events" | "tally" | "anchors" | "prune"> {
  readStep: ReadStep;
  getPolicyDefinition(): PolicyDefinition;
  locateSqlModule(): string | undefined;
  locateRule(path: readonly (string | number)[]): RuleLocation;
  reportCheck(report: CheckReport): void;
  updateSearchIndex(): Promise<void>;
  beginTransaction(options: TransactOptions | undefined): Promise<Snapshot>;
  read(read: string): Promise<string | undefined>;
  /** Performs `reads` together, and returns the results of all of the transaction's reads. */
  readAll(reads: string[]): Promise<Snapshot["results"]>;
  /** If a read has changed, or the snapshot's `now` is not current, commits nothing and returns a new snapshot. */
  commit(commit: Commit): Promise<Snapshot | undefined>;
}

/** A call to the `Host`, or the end of the task. */
export type WorkerMessage = { method: keyof Host; args: unknown[] } | Outcome;

/** An error loses its class when it is sent to another process, and the class decides the response's status. */
export type Outcome<Value = unknown> =
  | { value: Value }
  | { error: { kind: "public" | "unavailable" | "unexpected"; code?: ErrorCode; message: string } };

export async function captureOutcome<Value>(
  operation: () => Value | Promise<Value>,
): Promise<Outcome<Value>> {
  try {
    return { value: await operation() };
  } catch (error) {
    const message = getErrorMessage(error);
    if (error instanceof HttpError || error instanceof RequestError)
      return { error: { kind: "public", code: error.code, message } };
    return { error: { kind: error instanceof UnavailableError ? "unavailable" : "unexpected", message } };
  }
}

export function unwrapOutcome<Value>(outcome: Outcome<Value>): Value {
  if ("value" in outcome) return outcome.value;
  const { kind, code, message } = outcome.error;
  if (code) throw new HttpError(code, message);
  throw kind === "unavailable" ? new UnavailableError(message) : new Error(message);
}
