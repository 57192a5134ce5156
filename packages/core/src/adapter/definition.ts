// What a framework supplies to `createInterceptor`, and what core builds from it.
import type { Completion } from "../guard/completion.ts";
import type {
  Authorization,
  AuthorizeOptions,
  CheckOptions,
  DetachedCall,
  Handler,
} from "../guard/lifecycle.ts";
import type { Outcome } from "../guard/outcome.ts";
import type { Approval, ApprovalAnswer } from "../model/approval.ts";
import type { Call, Identity } from "../model/call.ts";
import type { ToolSummary } from "../policy/tool-summary.ts";

/** `Context` is whatever the framework knows of one call, and `Output` is what it expects from a tool. */
export interface AdapterDefinition<Context, Output> {
  /** An enclosing `guard.turn` takes precedence. An error or an unknown field blocks the call. */
  getIdentity(context: Context): Identity;
  /** A key that is the same on every retry and resume of this call, and that no other call has. */
  getResumeKey(context: Context): string | undefined;
  /** When `endsTurn` is true, also stop the agent's loop. It may throw, if the framework expects an error. */
  formatOutcome(outcome: Outcome & { endsTurn: boolean }, context: Context): Output;
  /**
   * Asks through the framework, when the guard has no `approver`. It may throw the framework's interrupt,
   * or return no answers to leave the call pending. It is called again while the call stays pending.
   */
  requestApproval?(approval: Approval, context: Context, answerError?: string): Promise<ApprovalAnswer[]>;
  /** Recognizes what the framework throws to pause a running handler. */
  isInterrupt?(error: unknown): boolean;
  getCallOptions?(context: Context): CallOptions;
  /** Maps a handler's `{ result }` or `{ error }` to the completion that is checked. */
  mapCompletion?(completion: Completion, context: Context): Completion;
}

/** What else a framework may know of one call. */
export interface CallOptions
  extends Pick<Call, "idempotencyKey" | "batch" | "reread">,
    Pick<
      AuthorizeOptions,
      "signal" | "invalid" | "needsApproval" | "transcript" | "outlivesRequest" | "reservesPending"
    > {
  /** Whether the run can pause for this call. By default, whether the adapter has `requestApproval`. */
  canPause?: boolean;
  /** The answers that came with a resumed run. */
  answers?: ApprovalAnswer[];
  /** The id from an earlier `pending`. A call with a key finds its approval without it. */
  approvalId?: string;
  /** Blocks the call and voids its approval, for example because the user has moved on. */
  cancelReason?: string;
  /**
   * The framework's own approval rule. It acts as `needsApproval` in `block` mode. In the other modes
   * `requiresApproval` returns its value, so that the framework still asks as it would ungoverned.
   */
  frameworkNeedsApproval?: CheckOptions["needsApproval"];
  /** The framework will not show this call's result, so no completion follows. */
  resultUnseen?: boolean;
}

export interface ToolDefinition
  extends Pick<CheckOptions, "schema" | "parsed" | "needsApproval">,
    Pick<Call, "risk"> {
  name: string;
  /** The JSON Schema of the arguments that rules see. A rule that reads a missing one is a `SetupError`. */
  jsonSchema?: unknown;
}

/** Governs the calls to one tool. */
export interface ToolInterceptor<Context, Output> {
  /** What the current policy specifies for the tool. */
  describeTool(): ToolSummary;
  /** The whole lifecycle: authorizes the call, runs `handler` if it may run, and formats the outcome. */
  executeCall(args: unknown, context: Context, handler: Handler): Promise<Output>;
  /** For separate hooks and for streams. An authorized execution must be completed. */
  authorizeCall(args: unknown, context: Context): Promise<Authorization>;
  /** For a framework that asks "pause?" separately from "run?". If true, the approval is in the store. */
  requiresApproval(args: unknown, context: Context): Promise<boolean>;
  /** Blocks the call and voids its approval. A call that has already run returns its recorded outcome. */
  cancelCall(args: unknown, context: Context, reason: string): Promise<Outcome>;
  /** Records a call that can reach no handler, such as one to an unknown tool. It is blocked in every mode. */
  recordInvalidCall(args: unknown, context: Context, reason: string): Promise<Output>;
  /** Evaluates a call that has already run, such as at a provider. */
  observeCall(args: unknown, context: Context, completion: Completion): Promise<Output>;
  /** Completes a call that another process authorized and detached. `args` and the identity must be the same. */
  completeDetachedCall(
    args: unknown,
    context: Context,
    detached: DetachedCall,
    completion: Completion,
  ): Promise<Output>;
  /** Formats an execution's outcome, or an authorization that did not lead to one. */
  formatOutcome(
    outcome: Outcome | Exclude<Authorization, { status: "authorized" }>,
    context: Context,
  ): Output;
}
