import type { Identity } from "@checkrein/core";
import { omitApproverCondition } from "@checkrein/core/internal/engine";
import { createApprovalRound } from "../approvals.ts";
import { completeCall, formatOutcome, type RunningCall } from "../output.ts";
import type { Exchange } from "../protocol/exchange.ts";
import { checkParameterHeaders, createParameterHeaders } from "../protocol/headers.ts";
import {
  type Fields,
  getCapabilities,
  pickFields,
  pickProtocolMeta,
  type ResponseBody,
} from "../protocol/messages.ts";
import type { Peer } from "../protocol/peer.ts";
import { createFailureReply, isRejection, type Reply } from "../protocol/replies.ts";
import { createInputRequired, type Round, readRound } from "../protocol/rounds.ts";
import type { CallContext } from "./adapter.ts";
import type { Catalog } from "./catalog.ts";
import { NotificationRedactor } from "./notification-redactor.ts";
import { NotificationStreams } from "./notification-streams.ts";
import { findTaskHandle, type TaskTracker } from "./tasks.ts";
import { redactResponse } from "./text-fields.ts";

/** Passes each `tools/call` of one connection through its tool's interceptor. */
export class CallHandler {
  /** From the client's `initialize`. */
  clientCapabilities: unknown;
  /** Applies the rules of every tool that this connection has called. */
  readonly #redactor = new NotificationRedactor();
  readonly #notifications = new NotificationStreams(this.#redactor);
  /** A call that continues as a task runs until that task ends. */
  readonly #runningCalls = new Set<RunningCall>();
  readonly #catalog: Catalog;
  readonly #client: Peer;
  readonly #isInProcess: boolean;

  constructor(catalog: Catalog, client: Peer, isInProcess: boolean) {
    this.#catalog = catalog;
    this.#client = client;
    this.#isInProcess = isInProcess;
  }

  /** Redacts a server's request to the client, which no finished call can have caused. */
  redactServerRequest(params: Fields): Fields {
    return new NotificationRedactor(this.#runningCalls)
      .addRedactor(this.#catalog.describeEveryTool())
      .redact(params);
  }

  /** Redacts the response to a request that was forwarded unchanged. It may be for a resource that a call linked to. */
  redactResponse(body: ResponseBody): ResponseBody {
    const redactor = this.#redactor.addRedactor(this.#catalog.describeEveryTool());
    return redactor.hasRedactors ? redactResponse(body, (value) => redactor.redact(value)) : body;
  }

  publishNotification(...args: Parameters<NotificationStreams["publish"]>): Promise<void> {
    this.#redactor.addRedactor(this.#catalog.describeEveryTool());
    return this.#notifications.publish(...args);
  }

  async handleCall(exchange: Exchange, identity: Identity, tasks: TaskTracker): Promise<ResponseBody> {
    const { params, envelope } = exchange;
    const tool = await this.#catalog.findTool(typeof params.name === "string" ? params.name : "", exchange);
    const { interceptor, inputSchema } = tool;
    const headers = exchange.context?.clientHeaders;
    const headerError = headers && checkParameterHeaders(headers, inputSchema.json, params.arguments);
    if (headerError) return { error: headerError };

    const summary = interceptor.describeTool();
    const input = params.arguments ?? {};
    const { args, invalid } = summary.neverAllowed
      ? { args: input }
      : inputSchema.parseArguments(input, summary);
    const round = envelope && readRound(params);
    const context: CallContext = {
      exchange,
      client: this.#client,
      clientCapabilities: envelope ? getCapabilities(envelope) : this.clientCapabilities,
      identity,
      round,
      invalid: tool.invalid ?? invalid,
    };
    if (tool.lockViolation) {
      const response = await interceptor.recordInvalidCall(args, context, tool.lockViolation);
      return tool.listRejection ?? response;
    }
    exchange.authorizationStartTime = Date.now();
    const authorization = await interceptor.authorizeCall(args, context);
    exchange.authorizationStartTime = undefined;

    if (authorization.status === "authorized") {
      const call = { tool, summary, execution: authorization.execution, isModern: !!round };
      return this.#forwardCall(call, context, tasks);
    }
    if (authorization.status === "finished") {
      const isBlocked = authorization.outcome.verdict === "block";
      return (isBlocked && tool.listRejection) || interceptor.formatOutcome(authorization, context);
    }
    const { approval, answerError } = authorization;
    if (round && context.unapprovedReason === undefined) return createApprovalRound(round, approval);
    // The request ends here, so nothing could resume the call.
    const reason = [context.unapprovedReason, omitApproverCondition(answerError ?? "")].join(" ").trim();
    const outcome = await interceptor.cancelCall(args, { ...context, approvalId: approval.id }, reason);
    return interceptor.formatOutcome(outcome, context);
  }

  async #forwardCall(call: RunningCall, context: CallContext, tasks: TaskTracker): Promise<ResponseBody> {
    const { tool, execution } = call;
    const { exchange, round } = context;
    const lockViolation = await this.#catalog.recheckLock(tool, exchange);
    if (lockViolation) {
      const rejection = createFailureReply("rejected", `The call did not run. ${lockViolation}`);
      return completeCall(call, rejection, { notStarted: true });
    }
    this.#redactor.addCall(call);
    this.#runningCalls.add(call);
    const params = createForwardedParams(call, context);
    const headers = round && createParameterHeaders(tool.inputSchema.json, execution.args);
    const forward = (): Promise<Reply> => exchange.forward(params, headers);
    this.#notifications.startCall();
    const reply = await (this.#isInProcess ? execution.runInScope(forward) : forward());
    const handle = findTaskHandle(reply.result, exchange);
    const endCall = (): void => void this.#runningCalls.delete(call);
    if (!handle) endCall();
    await this.#notifications.finishCall(params, reply.result);

    if (handle) return tasks.startTask(call, reply.result as Fields, handle, endCall);
    if (round && reply.result?.resultType === "input_required") return pauseCall(call, round, reply.result);
    return completeCall(call, reply, { notStarted: isRejection(reply) });
  }
}

/** Contains the evaluated call, and no field that a server could read as another name or other arguments. */
function createForwardedParams({ tool, execution }: RunningCall, { exchange, round }: CallContext): Fields {
  const { params } = exchange;
  const hasArguments = params.arguments != null || Object.keys(execution.args).length > 0;
  return pickFields({
    _meta: params._meta,
    task: round ? undefined : params.task,
    name: tool.name,
    arguments: hasArguments ? execution.args : undefined,
    requestState: round?.state,
    inputResponses: round && round.approval === undefined ? params.inputResponses : undefined,
  });
}

/** The server requires input. The call keeps its reservations, and its next round is not counted again. */
async function pauseCall({ execution }: RunningCall, { key }: Round, result: Fields): Promise<ResponseBody> {
  const outcome = await execution.completeCall({ paused: true, extra: result.inputRequests });
  if (outcome.verdict !== "allow") return formatOutcome(outcome, true);
  return createInputRequired({ key, state: result.requestState }, outcome.extra, pickProtocolMeta(result));
}
