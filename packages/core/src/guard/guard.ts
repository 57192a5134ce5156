import type { Approval, ApprovalAnswer } from "../model/approval.ts";
import type { Call, Identity, QualityReport } from "../model/call.ts";
import type { AuditEvent } from "../model/event.ts";
import type { Policy } from "../policy/policy.ts";
import type { ToolRegistration, ToolSummary } from "../policy/tool-summary.ts";
import type { Store } from "../store/store.ts";
import type { Awaitable } from "../util/awaitable.ts";
import type { ApprovedCallResult, RunApprovedCallsOptions } from "./approved-calls.ts";
import type { Completion } from "./completion.ts";
import type { Harness } from "./harness-types.ts";
import type { Args, CheckOptions } from "./lifecycle.ts";
import type { Outcome, ResultOutcome } from "./outcome.ts";
import type { PendingApproval, Permit, PreCheckOptions, PreCheckResult } from "./permits.ts";

/** A call as a hook sees it. Each hook gets its own copy. */
export interface Proposal extends Call<Args> {
  agent: string;
  /** Aborted when the hook times out. */
  signal: AbortSignal;
}

export type Enricher = (args: Args, call: Proposal) => Awaitable<Record<string, unknown>>;
export type Grader = (proposal: Proposal) => Awaitable<QualityReport>;

/** Called again while more approvals are needed. `signal` is aborted once an answer can no longer count. */
export type Approver = (
  request: Approval & { signal: AbortSignal },
) => Awaitable<ApprovalAnswer | ApprovalAnswer[]>;

/**
 * Receives each result, or each error's message, before the policy's own checks. It returns `true` to
 * pass it, `{ replace }` to change it, or `{ withhold: reason }`. Any other value withholds it.
 */
export type ResultCheck = (
  result: unknown,
  call: Proposal & { failed: boolean },
) => Awaitable<boolean | { withhold: string } | { replace: unknown }>;

/** What runs in the caller's process, with a local guard and with a gateway alike. */
export interface GuardHooks {
  /** Required when the policy has several agents. */
  agent?: string;
  /**
   * `queue` waits for an answer from an `Admin`. `defer` does not wait: the call runs on a retry or in
   * `runApprovedCalls`. Without an approver, adapters use their framework's pause.
   */
  approver?: Approver | "queue" | "defer";
  /** By tool name. The returned object is merged into `context` before the decision. */
  enrich?: Record<string, Enricher>;
  grader?: Grader;
  resultChecks?: ResultCheck[];
  /** The timeout for a schema, `needsApproval`, `enrich`, the grader or a result check. 30 seconds by default. */
  hookTimeoutMs?: number;
}

export interface GuardOptions extends GuardHooks {
  policy: Policy;
  store?: Store;
  /** Called with each event once it is committed. */
  onEvent?: (event: AuditEvent) => void;
  /** Replaces the store's clock. */
  now?: () => number;
}

/** An agent's interface to a policy. Any error blocks the call, and only `harness` throws for a block. */
export interface Guard {
  readonly harness: Harness;
  /** Starts a turn. Omitted fields, except the turn id, are inherited from the enclosing turn. */
  turn<Result>(identity: Identity, callback: () => Result): Result;
  run<A = Args, Result = unknown>(
    call: Call<A>,
    handler: (args: A, permit: Permit<A>) => Result,
    options?: CheckOptions,
  ): Promise<Outcome<Awaited<Result>>>;
  /** With an `approver` it waits for the decision. Without one, a call that requires approval returns `ask`. */
  preCheck<A = Args>(call: Call<A>, options?: PreCheckOptions): Promise<PreCheckResult<A>>;
  postCheck<Result>(permit: Permit<unknown>, completion: Completion<Result>): Promise<ResultOutcome<Result>>;
  /**
   * For a framework that asks "pause?" separately from "run?". If `preCheck` would return `ask`, this
   * requests the approval and returns it; otherwise it records nothing. The call needs a key.
   */
  hold(call: Call, options?: CheckOptions): Promise<PendingApproval | undefined>;
  /**
   * Evaluates again each deferred call of this agent that is approved, and runs it, oldest first. Any number
   * of processes may call it at once: each call runs in one of them.
   */
  runApprovedCalls(options: RunApprovedCallsOptions): Promise<ApprovedCallResult[]>;
  /** Voids an approval of this agent whose call has not been released. The model is told `reason` on a retry. */
  cancelApproval(id: string, reason: string): Promise<Approval>;
  /** Evaluates a call that has already run, and withholds its result if it would have been blocked. */
  observe<Result>(
    call: Call,
    completion: Completion<Result>,
    options?: CheckOptions,
  ): Promise<ResultOutcome<Result>>;
  /**
   * Summarizes what the policy and this guard's hooks specify for a tool. It throws if a rule reads an
   * argument that the tool's JSON Schema lacks.
   */
  describe(tool: ToolRegistration): ToolSummary;
  forAgent(agent: string): Guard;
  /** Blocks new and waiting calls, and waits for those in flight. A store that was passed in stays open. */
  close(): Promise<void>;
}
