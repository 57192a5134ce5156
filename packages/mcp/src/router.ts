import { setTimeout as sleep } from "node:timers/promises";
import type { Guard } from "@checkrein/core";
import { isRecord } from "@checkrein/core/internal";
import { CallerResolver, type RequestOrigin } from "./identity.ts";
import { createErrorReporter, type GovernOptions } from "./options.ts";
import { Exchange } from "./protocol/exchange.ts";
import {
  CANCELLED,
  createErrorBody,
  createResponse,
  type Fields,
  getMeta,
  type Id,
  INTERNAL_ERROR,
  INVALID_REQUEST,
  isId,
  METHOD_NOT_FOUND,
  type Message,
  type MessageContext,
  type Request,
  type ResponseBody,
  readMessage,
} from "./protocol/messages.ts";
import { Peer, type Send } from "./protocol/peer.ts";
import { type Reply, reportMalformed } from "./protocol/replies.ts";
import { CallHandler } from "./tools/calls.ts";
import { Catalog, type CatalogOptions } from "./tools/catalog.ts";
import { TASK_METHODS } from "./tools/tasks.ts";

/** Any method that could run a tool or fetch its result, in any spelling that a lenient server might accept. */
const GOVERNED_METHOD = /^\W*(?:tools|tasks)\b/i;
/** An authorization that takes this long is waiting for a reviewer. */
const APPROVAL_WAIT_THRESHOLD_MS = 1000;

const CHECK_FAILED =
  "Checkrein could not check this request, so it has no result. Try again later, or tell the user.";
const CLOSED_WHILE_PENDING = "The call did not run: the connection closed while it waited.";
const CLOSED_WHILE_RUNNING = "The connection closed before the server answered. A call may still have run.";

/** How a router reaches its client and its server. */
export interface Link extends RequestOrigin, CatalogOptions {
  sendToServer: Send;
  sendToClient: Send;
  /** `sendToServer` may reach a handler or another guard in this process, which needs the call's scope. */
  isInProcess?: boolean;
  /** `receiveFromClient` waits for a governed request, and rejects with the transport's error if it fails. */
  rethrowsTransportErrors?: boolean;
  /** Applied to the result of each request that is not about tools or tasks. */
  filterResult?(result: Fields): Fields;
}

/**
 * Routes the messages between one MCP client and one server. It handles requests about tools and tasks itself,
 * forwards the others, and drops any response that matches no pending request.
 */
export class Router {
  readonly #reportError: (error: unknown) => void;
  readonly #rethrowsTransportErrors: boolean;
  readonly #filterResult: Link["filterResult"];
  readonly #server: Peer;
  readonly #client: Peer;
  readonly #catalog: Catalog;
  readonly #calls: CallHandler;
  readonly #callers: CallerResolver;
  /** The client's pending requests. One that was forwarded unchanged has no exchange. */
  readonly #pendingRequests = new Map<Id, Exchange | undefined>();
  readonly #pendingWork = new Set<Promise<unknown>>();
  #isClosed = false;

  constructor(guard: Guard, options: GovernOptions, link: Link) {
    this.#reportError = createErrorReporter(options);
    this.#rethrowsTransportErrors = link.rethrowsTransportErrors === true;
    this.#filterResult = link.filterResult;
    this.#server = new Peer(link.sendToServer);
    this.#client = new Peer(link.sendToClient);
    this.#catalog = new Catalog(guard, this.#server, options, link);
    this.#calls = new CallHandler(this.#catalog, this.#client, link.isInProcess === true);
    this.#callers = new CallerResolver(guard, options, link);
  }

  /** Rejects only if a message cannot be sent on. Each message of a batch is routed and responded to separately. */
  receiveFromClient(value: unknown, context?: MessageContext): Promise<unknown> {
    if (!Array.isArray(value)) return this.#routeFromClient(value, context);
    return Promise.all(value.map((each) => this.#routeFromClient(each, context)));
  }

  receiveFromServer(value: unknown, context?: MessageContext): Promise<unknown> {
    if (!Array.isArray(value)) return this.#routeFromServer(value, context);
    return Promise.all(value.map((each) => this.#routeFromServer(each, context)));
  }

  /** Ends a request to the server for which the transport will deliver no response. */
  async failRequest(id: Id, reply: Reply): Promise<void> {
    if (this.#server.ownsId(id)) this.#server.resolveRequest(id, reply);
    else await this.receiveFromServer(createResponse(id, reply));
  }

  /** For a client that can no longer receive the response. */
  cancelIfNotForwarded(id: Id): void {
    const exchange = this.#pendingRequests.get(id);
    if (exchange && exchange.forwardedId === undefined) this.#cancelRequest(id);
  }

  /** For a client that has closed its output: waits for its requests, except those that wait for a reviewer. */
  async drain(timeoutMs: number): Promise<void> {
    const deadline = Date.now() + timeoutMs;
    while (this.#pendingRequests.size > 0 && Date.now() < deadline) {
      for (const [id, exchange] of this.#pendingRequests) {
        const waitMs = Date.now() - (exchange?.authorizationStartTime ?? Number.POSITIVE_INFINITY);
        if (waitMs > APPROVAL_WAIT_THRESHOLD_MS) this.#abortRequest(id, CLOSED_WHILE_PENDING);
      }
      await sleep(10);
    }
    for (const id of this.#pendingRequests.keys()) this.#abortRequest(id, CLOSED_WHILE_RUNNING);
  }

  /**
   * Ends every call, and resolves once each is recorded. With `serverEndReason`, the responses that the server
   * has sent are still checked and delivered, and the other requests fail with that reason.
   */
  async close(serverEndReason?: string): Promise<void> {
    this.#isClosed = true;
    for (const [id, exchange] of [...this.#pendingRequests]) {
      if (!serverEndReason) this.#cancelRequest(id);
      else if (exchange?.forwardedId === undefined) this.#abortRequest(id, serverEndReason);
    }
    this.#server.close(serverEndReason ?? "The connection closed.");
    await Promise.allSettled(this.#pendingWork);
    await this.#callers.close();
  }

  async #routeFromClient(value: unknown, context: MessageContext | undefined): Promise<void> {
    if (this.#isClosed) return;
    const message = readMessage(value);
    if (!message) return this.#rejectMalformed(value);
    const { id, method, params } = message;
    if (method === undefined) {
      if (this.#client.ownsId(id)) return this.#client.resolveRequest(id as Id, message);
      return this.#server.send(message, context);
    }
    if (id === undefined) {
      if (GOVERNED_METHOD.test(method))
        return this.#reportError(new Error(`Dropped a ${method} that had no id.`));
      if (method === CANCELLED && !this.#cancelRequest(params?.requestId as Id)) return;
      return this.#server.send(message, context);
    }

    if (this.#pendingRequests.has(id) || this.#server.ownsId(id)) {
      return this.#client.send(
        createResponse(id, createErrorBody(INVALID_REQUEST, "That request id is in use.")),
      );
    }
    context?.requestSignal?.addEventListener("abort", () => this.#cancelRequest(id), { once: true });
    if (GOVERNED_METHOD.test(method)) {
      const exchange = new Exchange(message as Request, context, this.#server);
      this.#pendingRequests.set(id, exchange);
      const served = this.#trackWork(this.#serveRequest(exchange));
      return this.#rethrowsTransportErrors ? served : undefined;
    }
    if (method === "initialize") this.#calls.clientCapabilities = params?.capabilities;
    this.#pendingRequests.set(id, undefined);
    try {
      await this.#server.send(message, context);
    } catch (error) {
      this.#pendingRequests.delete(id);
      throw error;
    }
  }

  async #rejectMalformed(value: unknown): Promise<void> {
    if (!isRecord(value) || !("method" in value) || value.id === undefined) {
      return this.#reportError(new Error("Dropped a message from the client that is not JSON-RPC."));
    }
    // JSON-RPC responds with a null id when the request's id is unusable.
    const id = isId(value.id) && !this.#pendingRequests.has(value.id) ? value.id : null;
    return this.#respond(id as Id, createErrorBody(INVALID_REQUEST, "That is not a JSON-RPC request."));
  }

  /** Returns true if the request was forwarded unchanged, so that the server needs the cancellation too. */
  #cancelRequest(id: Id): boolean {
    const exchange = this.#pendingRequests.get(id);
    const wasPending = this.#pendingRequests.delete(id);
    exchange?.cancel();
    return wasPending && !exchange;
  }

  #abortRequest(id: Id, reason: string): void {
    this.#cancelRequest(id);
    void this.#trackWork(this.#respond(id, createErrorBody(INTERNAL_ERROR, reason)));
  }

  async #serveRequest(exchange: Exchange): Promise<void> {
    let body: ResponseBody;
    try {
      body = await this.#dispatchRequest(exchange);
    } catch (error) {
      body = this.#reportFailedCheck(error);
    }
    if (exchange.isCancelled) return;
    this.#pendingRequests.delete(exchange.id);
    if (body.cause && this.#rethrowsTransportErrors) throw body.cause;
    await this.#respond(exchange.id, body, this.#mapRelatedRequest(exchange.replyContext));
  }

  #dispatchRequest(exchange: Exchange): ResponseBody | Promise<ResponseBody> {
    const { method } = exchange;
    if (method === "tools/list") return this.#catalog.handleList(exchange);
    if (method !== "tools/call" && !TASK_METHODS.has(method))
      return createErrorBody(METHOD_NOT_FOUND, "Method not found");
    return this.#callers.runAsCaller(exchange, (identity, tasks) =>
      method === "tools/call"
        ? this.#calls.handleCall(exchange, identity, tasks)
        : tasks.handleRequest(exchange, identity),
    );
  }

  async #routeFromServer(value: unknown, context: MessageContext | undefined): Promise<void> {
    if (this.#isClosed) return;
    const message = readMessage(value);
    if (!message) {
      const failed = reportMalformed(value, this.#reportError);
      return failed && this.failRequest(...failed);
    }
    const { id, method, params, result, error } = message;
    if (method === undefined) {
      if (this.#server.ownsId(id)) return this.#server.resolveRequest(id as Id, { result, error, context });
      if (!this.#pendingRequests.has(id as Id) || this.#pendingRequests.get(id as Id)) return;
      this.#pendingRequests.delete(id as Id);
      return this.#client.send(createResponse(id as Id, this.#checkForwardedResponse(message)), context);
    }
    // Otherwise a server could reuse the id of an approval form, and the client's response would approve the call.
    if (this.#client.ownsId(id)) return;
    if (method === "notifications/tools/list_changed") this.#catalog.invalidate(context?.serverPrefix);
    if (method.startsWith("notifications/tasks"))
      return this.#trackWork(this.#routeTaskNotification(message, context));
    const clientContext = this.#mapRelatedRequest(context, message);
    const send = async (checked: Message): Promise<void> => this.#client.send(checked, clientContext);
    try {
      if (id === undefined) await this.#calls.publishNotification(message, send, context?.serverPrefix);
      else await send(params ? { ...message, params: this.#calls.redactServerRequest(params) } : message);
    } catch (relayError) {
      this.#reportError(relayError);
    }
  }

  #checkForwardedResponse({ result, error }: ResponseBody): ResponseBody {
    try {
      return this.#calls.redactResponse({
        result: (result && this.#filterResult?.(result)) ?? result,
        error,
      });
    } catch (checkError) {
      return this.#reportFailedCheck(checkError);
    }
  }

  #reportFailedCheck(error: unknown): ResponseBody {
    this.#reportError(error);
    return createErrorBody(INTERNAL_ERROR, CHECK_FAILED);
  }

  async #routeTaskNotification(message: Message, context: MessageContext | undefined): Promise<void> {
    const params = await this.#callers.checkTaskNotification(message.params ?? {});
    if (params) await this.#client.send({ ...message, params }, this.#mapRelatedRequest(context));
  }

  /** Sets `relatedRequestId` to the client's id for the request on whose HTTP stream the message belongs. */
  #mapRelatedRequest(context: MessageContext | undefined, message?: Message): MessageContext | undefined {
    const relatedId = context?.relatedRequestId;
    if (relatedId === undefined ? !message : !this.#server.ownsId(relatedId)) return context;
    const token = message?.params?.progressToken;
    const exchange = [...this.#pendingRequests.values()].findLast((each) => {
      if (each?.forwardedId === undefined) return false;
      if (relatedId !== undefined) return each.forwardedId === relatedId;
      return token === undefined ? message?.id !== undefined : getMeta(each.params)?.progressToken === token;
    });
    return { ...context, relatedRequestId: exchange?.id };
  }

  async #respond(id: Id, body: ResponseBody, context?: MessageContext): Promise<void> {
    try {
      await this.#client.send(createResponse(id, body), context);
    } catch (error) {
      this.#reportError(error);
    }
  }

  /** Makes `close` wait for `work`, and returns it. */
  #trackWork(work: Promise<void>): Promise<void> {
    const untrack = (): boolean => this.#pendingWork.delete(work);
    this.#pendingWork.add(work);
    work.then(untrack, untrack);
    return work;
  }
}
