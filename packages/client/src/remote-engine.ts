import {
  type Approval,
  type ApprovalAnswer,
  type Policy,
  RequestError,
  UnavailableError,
} from "@checkrein/core";
import {
  ApprovalWatcher,
  type ApprovedCallPage,
  type ApprovedCallsRequest,
  type AuthorizeRequest,
  type AuthorizeResponse,
  type CancelApprovalRequest,
  type CancelApprovalsRequest,
  type CheckedCall,
  type CompleteRequest,
  compilePolicy,
  createWithholding,
  type Engine,
  type ObserveRequest,
  type ResolveResponse,
  type ResultResponse,
} from "@checkrein/core/internal/engine";
import { fetchApproval, sendAnswer } from "./admin.ts";
import { type Connection, parseKey, type Request } from "./connection.ts";
import {
  approval,
  approvalPoll,
  approvedCalls,
  cancelledApprovals,
  preCheckResponse,
  resultCheckResponse,
  setup,
} from "./responses.ts";
import { sendWithUserMessages } from "./user-messages.ts";

/** Returns the key of the reviewer in `answer`, or `undefined` if they have none. */
export type KeyFinder = (answer: ApprovalAnswer) => string | undefined | Promise<string | undefined>;

const REFRESH_INTERVAL_MS = 30_000;

export async function fetchSetup(connection: Connection): Promise<{ agents: string[]; policy: Policy }> {
  const { agents, policy } = await connection.send({ path: "/v1/setup", schema: setup });
  // In `off` mode a guard skips its hooks. This copy may be stale, so it never has that mode.
  return { agents, policy: compilePolicy(policy.mode === "off" ? { ...policy, mode: "warn" } : policy) };
}

/** Members of a request that are not fields of a body under these names. */
const LOCAL_MEMBERS = new Set(["call", "memo", "operation", "reason"]);

/** Most members are `undefined`, and spreading them all was a seventh of a client's time. */
function createBody(call: CheckedCall, request: object): Record<string, unknown> {
  const body: Record<string, unknown> = {};
  for (const source of [call, request] as Record<string, unknown>[]) {
    for (const name in source) {
      const value = source[name];
      if (value !== undefined && !LOCAL_MEMBERS.has(name)) body[name] = value;
    }
  }
  return body;
}

/** The HTTP API selects an operation with flags. `reject` needs none: its `fault` identifies it. */
function toPreCheckBody(call: CheckedCall, request: AuthorizeRequest): object {
  const body = createBody(call, request);
  if (request.operation === "cancel") body.withdraw = request.reason;
  if (request.operation === "request-approval") body.holdOnly = true;
  return body;
}

/** The gateway then records that the call ran, and that its result was withheld. */
function omitOutput(body: object, tool: string, reason: string): object {
  const fault = createWithholding(
    tool,
    "unavailable",
    `The action happened, and its result could not be checked: ${reason}.`,
  );
  return { ...body, result: undefined, error: undefined, extra: undefined, unreadable: reason, fault };
}

/** An engine that is behind a gateway. */
export class RemoteEngine implements Engine<ResolveResponse> {
  policy: Policy;
  readonly #connection: Connection;
  readonly #findKey: KeyFinder | undefined;
  readonly #watcher = new ApprovalWatcher((body) =>
    this.#connection.send({ path: "/v1/poll-approvals", body, schema: approvalPoll, idempotent: true }),
  );
  #refreshAt = Date.now() + REFRESH_INTERVAL_MS;

  constructor(connection: Connection, policy: Policy, findKey: KeyFinder | undefined) {
    this.#connection = connection;
    this.policy = policy;
    this.#findKey = findKey;
  }

  authorize(request: AuthorizeRequest): Promise<AuthorizeResponse | ResolveResponse> {
    return sendWithUserMessages(request.call, this.policy, (call) =>
      this.#sendCheck({
        path: "/v1/pre-check",
        batchPath: "/v1/pre-checks",
        body: toPreCheckBody(call, request),
        schema: preCheckResponse,
        idempotent: true,
      }),
    );
  }

  complete(request: CompleteRequest): Promise<ResultResponse | ResolveResponse> {
    const body = createBody(request.call, request);
    body.userMessages &&= undefined;
    return this.#sendCheck({
      path: "/v1/post-check",
      batchPath: "/v1/post-checks",
      body,
      createBodyWithoutOutput: (reason) => omitOutput(body, request.call.tool, reason),
      schema: resultCheckResponse,
      idempotent: true,
    });
  }

  /** Not idempotent: the request has no id, so a duplicate would be charged twice. */
  observe({ call, id: _, ...request }: ObserveRequest): Promise<ResultResponse | ResolveResponse> {
    return sendWithUserMessages(call, this.policy, (sentCall) =>
      this.#sendCheck({
        path: "/v1/observe",
        body: { ...sentCall, ...request },
        createBodyWithoutOutput: (reason) => omitOutput({ ...sentCall, ...request }, call.tool, reason),
        schema: resultCheckResponse,
      }),
    );
  }

  getApproval(id: string): Promise<Approval | undefined> {
    return fetchApproval(this.#connection, id, { abridged: true });
  }

  waitForApprovalChange(pending: Approval, signal: AbortSignal): Promise<void> {
    return this.#watcher.waitForChange(pending, signal);
  }

  async answerApproval(id: string, answer: ApprovalAnswer): Promise<Approval> {
    if (typeof answer.approved !== "boolean")
      throw new RequestError("invalid", "`approved` must be true or false.");
    if (typeof answer.by !== "string" || answer.by.trim() === "") {
      throw new RequestError("invalid", "`by` must say who answered.");
    }
    const key = await this.#findKey?.(answer);
    if (key === undefined) throw new RequestError("forbidden", "There is no reviewer's key to send it with.");
    // As with a local engine, this guard evaluates the edit next, and reports a block with its rule.
    const unchecked = answer.args ? { ...answer, skipEditCheck: true } : answer;
    return sendAnswer(this.#connection, id, unchecked, parseKey(key, "reviewerKey"));
  }

  async cancelApprovals(body: CancelApprovalsRequest): Promise<string[]> {
    const request = { path: "/v1/cancel-approvals", body, schema: cancelledApprovals, idempotent: true };
    return (await this.#sendCheck(request)).ids;
  }

  cancelApproval({ id, reason, agents }: CancelApprovalRequest): Promise<Approval> {
    const path = `/v1/approvals/${encodeURIComponent(id)}/cancel`;
    return this.#connection.send({ path, body: { reason, agent: agents?.[0] }, schema: approval });
  }

  listApprovedCalls({ tools, after, agents }: ApprovedCallsRequest): Promise<ApprovedCallPage> {
    const body = { tools, after, agent: agents?.[0] };
    return this.#sendCheck({ path: "/v1/approved-calls", body, schema: approvedCalls, idempotent: true });
  }

  close(): Promise<void> {
    return this.#connection.close();
  }

  async #sendCheck<Body>(request: Request<Body>): Promise<Body> {
    if (Date.now() > this.#refreshAt) void this.#refreshPolicy();
    try {
      return await this.#connection.send(request);
    } catch (cause) {
      if (!(cause instanceof RequestError)) throw cause;
      throw new UnavailableError(`The gateway turned the request down. ${cause.message}`, { cause });
    }
  }

  async #refreshPolicy(): Promise<void> {
    this.#refreshAt = Date.now() + REFRESH_INTERVAL_MS;
    try {
      this.policy = (await fetchSetup(this.#connection)).policy;
    } catch {
      // No verdict depends on this copy, and the concurrent check reports the error.
    }
  }
}
