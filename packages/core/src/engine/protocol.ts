// The messages between a guard and its engine. They are JSON, so an engine can be behind a gateway.
import type { Approval, ApprovalAnswer } from "../model/approval.ts";
import type { CheckedCall, QualityReport, ResolvedPaths, Violation } from "../model/call.ts";
import type { EventBody } from "../model/event.ts";
import type { CompletionReport, ResultResponse } from "../model/result.ts";
import type { Policy } from "../policy/policy.ts";
import type { DeferredCall } from "../state/approvals/deferrals.ts";
import type { Awaitable } from "../util/awaitable.ts";
import type { Json, JsonObject } from "../util/json.ts";

export interface PathRequest {
  /** With it, even empty, the response is `resolve` if a rule reads another path. Without it, `within()` is an error. */
  resolvedPaths?: ResolvedPaths;
}

/** Nothing was stored. The caller must add `paths` to `resolvedPaths`, and send the request again. */
export interface ResolveResponse {
  verdict: "resolve";
  paths: string[];
  /** The caller must send the messages that `omittedMessageCount` counts. */
  needsUserMessages?: true;
}

interface CallRequest extends PathRequest {
  /**
   * Unique to one attempt, so that a request that is sent twice is charged once. It is used unescaped in
   * store keys: only letters, digits, dashes and underscores.
   */
  id: string;
  /** Always with the original arguments, even after a reviewer's edit. */
  call: CheckedCall;
  /** A violation that the caller's process found, to be applied at its step in the rule order. */
  fault?: Violation;
  /** The id of the call's approval. A call with a key finds its approval without it. */
  approval?: string;
  /**
   * The call's approval outlives this request, and identical calls join it. With `return` the call is stored
   * for a worker; with `wait` this request waits for it. Only `cancel` makes a cancellation void it.
   */
  defer?: "return" | "wait" | "cancel";
  /** Set by a gateway: the completion may reach another process, and is accepted from this owner only. */
  owner?: string;
  /** The gateway generated `id`, so this request cannot be a duplicate. */
  isIdNew?: boolean;
}

export interface EvaluationRequest extends CallRequest {
  /** The tool's own definition requires approval for this call. */
  needsApproval?: boolean;
  /** With `pending`, the response is `grade` if the call reaches the quality gate. */
  quality?: QualityReport | "pending";
  /** Nobody can be asked, so a call that requires a new approval is blocked. */
  cannotAsk?: boolean;
  /** The edit that the caller has validated and enriched. If a later one exists, the response is `edited`. */
  revision?: number;
  /** If `enrich` ran: the context that it was given. */
  baseContext?: JsonObject;
  /** For a deferred call: the types that its arguments lose as JSON. */
  argTypes?: Json;
  /** For a deferred call: the tool has a schema, which must validate an edit. */
  hasSchema?: boolean;
  /** A new approval reserves its call's charges and transitions. */
  reservesPending?: boolean;
  /** No completion will follow. */
  resultUnseen?: boolean;
}

export type AuthorizeRequest =
  /** Decides whether the call may run. */
  | ({ operation: "authorize" } & EvaluationRequest)
  /** Like `authorize`, but commits only if the response is `ask`. */
  | ({ operation: "request-approval" } & EvaluationRequest)
  /** Blocks the call and voids its approval, unless it has already run. */
  | ({ operation: "cancel"; reason: string } & CallRequest)
  /** Records `fault` as the verdict without evaluating any rule. */
  | ({ operation: "reject"; fault: Violation; quality?: QualityReport } & CallRequest);

/** The part of a decision's event that is for operators. It never crosses a network. */
export type DecisionDetails = Pick<EventBody, "ruleName" | "values" | "warnings">;

interface DetailedResponse {
  /** Absent if no rule blocked or warned, or if the decision was recorded by an earlier request. */
  details?: DecisionDetails;
}

export type ObserveResponse = ResultResponse & DetailedResponse;

export interface AllowResponse extends DetailedResponse {
  verdict: "allow";
  /** Identifies the call in events and in its completion. */
  id: string;
  /** Present after a reviewer's edit: the arguments to run with, and to send with the completion. */
  args?: JsonObject;
  /** The same on every attempt at a keyed call. */
  idempotencyKey: string;
  /** In `warn` mode, what would have blocked the call. */
  warning?: Violation;
  /** The policy may withhold this result. */
  withholds: boolean;
  /** The policy may redact this result. */
  redacts: boolean;
  /** The policy is in `off` mode, and nothing was stored for this call. */
  off?: true;
  /** A local engine's state, to pass back with the completion. It never crosses a network. */
  memo?: unknown;
}

export interface BlockResponse extends Violation, DetailedResponse {
  verdict: "block";
  /** The turn has used its `calls_per_turn`, whichever rule blocked this call. */
  endsTurn?: true;
}

export interface AskResponse {
  verdict: "ask";
  approval: Approval;
  timeLeftMs: number;
}

export type AuthorizeResponse =
  | AllowResponse
  | BlockResponse
  | AskResponse
  /** The keyed call was allowed before. `response` is its recorded result, or a notice. */
  | { verdict: "replay"; response: ResultResponse }
  /** The caller must validate and enrich this edit, and send the request again with `revision`. */
  | { verdict: "edited"; args: JsonObject; revision: number }
  /** The caller must run its grader, and send the request again with `quality`. */
  | { verdict: "grade" }
  /** To `defer: "wait"`: another request is running the call. Send the request again for its result. */
  | { verdict: "running" }
  /** To `request-approval`: the call is not pending approval, and nothing was stored. */
  | { verdict: "unheld" };

export interface CompleteRequest extends CompletionReport, PathRequest, Pick<CallRequest, "id" | "owner"> {
  /** As it was authorized, with the arguments that ran. */
  call: CheckedCall;
  /** One chunk of a streamed result: check it, and record nothing. */
  partial?: boolean;
  memo?: unknown;
}

export interface ObserveRequest
  extends CompletionReport,
    PathRequest,
    Pick<EvaluationRequest, "id" | "call" | "needsApproval" | "owner"> {
  /** A violation by the call itself. `fault` is one by its result. */
  callFault?: Violation;
  quality?: QualityReport;
}

export interface CancelApprovalsRequest {
  tenant?: string;
  user?: string;
  conversation: string;
  reason: string;
  /** Approvals that were requested in this turn stay open. */
  exceptTurn?: string;
  /** Restricts the request to these agents' approvals. */
  agents?: readonly string[];
}

/** Restricts a request to the approvals of these agents and tenants. */
export interface ApprovalScope {
  agents?: readonly string[];
  tenants?: readonly string[];
}

export interface CancelApprovalRequest extends ApprovalScope {
  id: string;
  reason: string;
}

export interface ApprovedCallsRequest extends ApprovalScope {
  tools: readonly string[];
  /** From the previous page. */
  after?: string;
}

export interface ApprovedCall extends DeferredCall {
  /** The approval's id. */
  id: string;
  isEdited: boolean;
  /** An edit added or removed an argument, or changed its type. */
  hasChangedTypes: boolean;
}

export interface ApprovedCallPage {
  calls: ApprovedCall[];
  /** Absent on the last page. */
  after?: string;
}

export interface ApprovalPollRequest extends ApprovalScope {
  ids: readonly string[];
  /** Also requests the changes to any approval. `after` is the previous response's `cursor`. */
  changes?: { after?: string };
}

export interface ApprovalChanges {
  /** The approvals that have a new event. An id may be reported more than once. */
  ids: string[];
  /** Absent while the log is empty. */
  cursor?: string;
  hasMore: boolean;
}

export interface ApprovalPollResponse {
  /** Those of the request's `ids` that are pending. */
  pending: Pick<Approval, "id" | "revision">[];
  changes?: ApprovalChanges;
}

/**
 * Holds the policy and the store. A method throws when it cannot decide, and the guard then blocks.
 * `Interim` is `ResolveResponse` until `addPathResolution` has wrapped the engine.
 */
export interface Engine<Interim = never> {
  /** Behind a gateway, the part of the policy that set-up checks need. */
  readonly policy: Policy;
  authorize(request: AuthorizeRequest): Awaitable<AuthorizeResponse | Interim>;
  complete(request: CompleteRequest): Awaitable<ResultResponse | Interim>;
  observe(request: ObserveRequest): Awaitable<ObserveResponse | Interim>;
  /** Returns the truncated form. */
  getApproval(id: string): Awaitable<Approval | undefined>;
  /** Resolves when `approval` is decided or edited, in any process, or when `signal` aborts. It never rejects. */
  waitForApprovalChange(approval: Approval, signal: AbortSignal): Promise<void>;
  /** Throws a `RequestError` if the answer does not count. */
  answerApproval(id: string, answer: ApprovalAnswer): Awaitable<Approval>;
  /** Voids a conversation's open approvals, and returns their ids. */
  cancelApprovals(request: CancelApprovalsRequest): Promise<string[]>;
  /** Voids one open approval. Throws a `RequestError` if there is none. */
  cancelApproval(request: CancelApprovalRequest): Promise<Approval>;
  /** Lists the deferred calls that are approved and have not started. */
  listApprovedCalls(request: ApprovedCallsRequest): Promise<ApprovedCallPage>;
  close(): Promise<void>;
}
