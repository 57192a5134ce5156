// The one call lifecycle: authorize, run the handler, complete. Every other interface is a thin caller of it.
import type { AllowResponse } from "../engine/protocol.ts";
import type { Approval, ApprovalAnswer } from "../model/approval.ts";
import type { Call, Identity, QualityReport, Violation } from "../model/call.ts";
import type { Awaitable } from "../util/awaitable.ts";
import type { Completion } from "./completion.ts";
import type { BlockedOutcome, Outcome, ResultOutcome } from "./outcome.ts";
import type { Schema } from "./schema.ts";

// biome-ignore lint/suspicious/noExplicitAny: a model's arguments have no static type, and hooks index into them
export type Args = Record<string, any>;

export type Authorization =
  | { status: "authorized"; execution: Execution }
  /** `answerError` says why the answer that came with this attempt did not count. */
  | { status: "pending"; approval: Approval; answerError?: string }
  /** The call is blocked, or it ran on an earlier attempt. */
  | { status: "finished"; outcome: Outcome };

export type Handler<Result = unknown> = (args: Args, execution: Execution) => Awaitable<Result>;

/** An authorized call. It is in flight until it completes, so `guard.close()` waits for it. */
export interface Execution {
  /** Identifies the call in events. */
  readonly id: string;
  /** A private copy of exactly the arguments that were evaluated. */
  readonly args: Args;
  /** For the handler to pass to its own API. It is the same on every attempt at a keyed call. */
  readonly idempotencyKey: string;
  readonly identity: Identity;
  /** A check may change or withhold the result, so no part of it may be published unchecked. */
  readonly checksResult: boolean;
  /** In `warn` mode, what would have blocked the call. */
  readonly warning: Violation | undefined;
  /** Runs the handler once, in the call's scope, and completes the call however the handler ends. */
  runHandler(handler: Handler): Promise<ResultOutcome>;
  /** For output that the handler publishes while it runs. Each consumer needs a stream of its own. */
  createChunkStream(): ChunkStream;
  /** Completes a call whose handler ran outside `runHandler`. */
  completeCall(completion: Completion): Promise<ResultOutcome>;
  /** Runs part of a handler, such as one step of a generator, so that nested calls inherit the identity. */
  runInScope<Result>(callback: () => Result): Result;
  /** For a tool in another process, which may never report back: `close()` then waits only for its timeout. */
  markAbandonable(): void;
  /** Hands the call to another process, which completes it. This execution can no longer do so. */
  detach(): DetachedCall;
}

/** An authorized call, as JSON. It has no arguments or identity, and it must be completed only once. */
export interface DetachedCall
  extends Pick<AllowResponse, "id" | "idempotencyKey" | "redacts" | "withholds" | "off"> {
  startedAt: number;
}

/** Checks streamed output. Await each call before the next, and publish the chunks that it returns, in order. */
export interface ChunkStream {
  /** Buffers `chunk` if a later one could complete a sensitive value in it. A withheld chunk is dropped. */
  push(chunk: unknown): Promise<unknown[]>;
  /**
   * Returns the buffered chunks. Call it when the stream ends or fails, before the call completes. `result`
   * is what the handler returned, which may be the complete form of a text that was growing.
   */
  flush(result?: unknown): Promise<unknown[]>;
  /** After `flush`: the result to complete with, where that is the last chunk. It may end a redacted value. */
  readonly lastChunk: unknown;
}

export interface CheckOptions {
  /** Any Standard Schema, such as zod's. Its output is what is evaluated and what runs. */
  schema?: Schema;
  /** The framework has applied `schema` already, so only a reviewer's edit is validated against it. */
  parsed?: boolean;
  /** Requires approval where the policy does not. */
  needsApproval?: boolean | ((args: Args) => Awaitable<boolean>);
  /** Cancels the call until its handler starts, and voids its approval. */
  signal?: AbortSignal;
  /** What the framework knows of the caller. The call's own fields and an enclosing turn take precedence. */
  identity?: Identity;
  /** Why the call is invalid, if the framework has found that it is. The call is blocked and recorded. */
  invalid?: string;
}

/** How a framework's handlers end. */
export interface HandlerConventions {
  /** The handler only invokes the tool. If another guard then blocks the same call, the tool never started. */
  wrapsToolOnly?: boolean;
  /** Recognizes what the framework throws to pause a handler. That is recorded as a pause, and rethrown. */
  isInterrupt?(error: unknown): boolean;
  /** Maps `{ result }` or `{ error }` to the completion that is checked. */
  mapCompletion?(completion: Completion): Completion;
}

export interface AuthorizeOptions extends CheckOptions {
  /** The run cannot pause, so without an approver a call that requires a new approval is blocked. */
  cannotPause?: boolean;
  /** The id from an earlier `pending`. A call with a key finds its approval without it. */
  approval?: string;
  /** What came back through the framework's pause. An approval that does not count leaves the call pending. */
  answer?: ApprovalAnswer | ApprovalAnswer[];
  /** With the approver `queue`: the approval outlives `signal`, and an identical call joins it. */
  outlivesRequest?: boolean;
  /**
   * For a host that runs a pending call as soon as its user approves: the call's charges and transitions are
   * reserved until its verdict. A gateway ignores it, since an agent's key cannot report an approval.
   */
  reservesPending?: boolean;
  /** No completion will follow. The call leaves one event, and keeps its charges. */
  resultUnseen?: boolean;
  /** For a conversation without an id: a digest of its user messages, by which `cancelApprovals` finds it. */
  transcript?: string;
}

export interface CancelApprovalsOptions extends Pick<AuthorizeOptions, "transcript"> {
  /** Approvals that were requested in this turn stay open. */
  exceptTurn?: string;
}

/** A deferred approval survives the cancellation of a `request`, and not of the `call`. */
export type CancellationScope = "request" | "call";

export interface Lifecycle {
  /** With an `approver` it waits for the decision. It never rejects: an error blocks the call. */
  authorizeCall(
    call: Call,
    options: AuthorizeOptions,
    conventions?: HandlerConventions,
  ): Promise<Authorization>;
  /** Stores and returns the call's approval if `authorizeCall` would return `pending`, and otherwise does nothing. */
  requestApproval(call: Call, options: CheckOptions): Promise<Approval | undefined>;
  /** Blocks the call and voids its approval. A keyed call that has already run returns its recorded outcome. */
  cancelCall(
    call: Call,
    reason: string,
    options: AuthorizeOptions,
    scope?: CancellationScope,
  ): Promise<Outcome>;
  /** Records a proposal that has no handler to run as blocked, because it is invalid or failed its grade. */
  rejectCall(call: Call, cause: string | QualityReport, options: CheckOptions): Promise<BlockedOutcome>;
  observeCall(call: Call, completion: Completion, options: CheckOptions): Promise<ResultOutcome>;
  completeDetachedCall(
    call: Call,
    detached: DetachedCall,
    completion: Completion,
    options: CheckOptions,
  ): Promise<ResultOutcome>;
  /** Voids the open approvals of a user's conversation, and returns their ids. */
  cancelApprovals(identity: Identity, reason: string, options?: CancelApprovalsOptions): Promise<string[]>;
}

/** The key of a guard's lifecycle. It is registered, so that two installed copies of core agree on it. */
export const LIFECYCLE: unique symbol = Symbol.for("checkrein.lifecycle");
