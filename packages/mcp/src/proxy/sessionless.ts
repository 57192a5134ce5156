import type { Guard } from "@checkrein/core";
import {
  type JSONRPCMessage,
  type JSONRPCRequest,
  type MessageClassification,
  PerRequestHTTPServerTransport,
  SUBSCRIPTION_ID_META_KEY,
} from "@modelcontextprotocol/server";
import { createErrorReporter } from "../options.ts";
import { checkStandardHeaders } from "../protocol/headers.ts";
import {
  createCancellation,
  getMeta,
  HEADER_MISMATCH,
  METHOD_NOT_FOUND,
  type Message,
  type MessageContext,
  MISSING_CAPABILITY,
  MODERN_REVISION,
  type Request,
  type RpcError,
  UNSUPPORTED_VERSION,
} from "../protocol/messages.ts";
import { createErrorResponse, type IncomingRequest } from "./incoming.ts";
import { markBigints } from "./json.ts";
import { openRelay, type ProxyOptions, type Relay } from "./relay.ts";

/** A later revision could return results in ways that the router does not check. */
const SUPPORTED_REVISIONS = [MODERN_REVISION];
const BAD_REQUEST_CODES = new Set([HEADER_MISMATCH, MISSING_CAPABILITY, UNSUPPORTED_VERSION]);
const CLIENT_CLOSED_STATUS = 499;

interface PendingRequest {
  transport: PerRequestHTTPServerTransport;
  /** With the client's own id and progress token. */
  original: Request;
  errorStatus?: number;
}

/**
 * Serves clients of revision 2026-07-28 over HTTP. They have no sessions, so they share one router and one
 * server, where each request has a unique number as its id and progress token.
 */
export class SessionlessHandler {
  readonly #guard: Guard;
  readonly #options: ProxyOptions;
  readonly #reportError: (error: unknown) => void;
  readonly #pendingRequests = new Map<unknown, PendingRequest>();
  #relay: Promise<Relay> | undefined;
  #requestCount = 0;

  constructor(guard: Guard, options: ProxyOptions) {
    this.#guard = guard;
    this.#options = options;
    this.#reportError = createErrorReporter(options);
  }

  async handleRequest(
    { request, body }: IncomingRequest,
    classification: MessageClassification,
  ): Promise<Response> {
    const original = body as Request;
    // The only notification is a cancellation, whose id may be another client's.
    if (original.id === undefined) return new Response(null, { status: 202 });
    const error = checkRevision(classification) ?? checkStandardHeaders(request.headers, original);
    if (error) return createErrorResponse(400, error, original.id);

    const { router } = await this.#getRelay();
    const id = ++this.#requestCount;
    const meta = getMeta(original.params);
    const params =
      meta?.progressToken === undefined
        ? original.params
        : { ...original.params, _meta: { ...meta, progressToken: id } };
    const transport = new PerRequestHTTPServerTransport({ classification });
    const pending: PendingRequest = { transport, original };
    transport.onmessage = () => {
      this.#pendingRequests.set(id, pending);
      const context = { clientHeaders: request.headers };
      router.receiveFromClient({ ...original, id, params }, context).catch(this.#reportError);
    };
    transport.onclose = () => {
      if (this.#pendingRequests.delete(id))
        router.receiveFromClient(createCancellation(id)).catch(this.#reportError);
    };
    await transport.start();
    try {
      const response = await transport.handleMessage(body as JSONRPCRequest, { request });
      return new Response(response.body, {
        headers: response.headers,
        status: pending.errorStatus ?? response.status,
      });
    } catch {
      return new Response(null, { status: CLIENT_CLOSED_STATUS });
    }
  }

  async close(): Promise<void> {
    await (await this.#relay?.catch(() => undefined))?.close();
  }

  /** A server that has ended is restarted by the next request. */
  #getRelay(): Promise<Relay> {
    if (this.#relay) return this.#relay;
    const relay = openRelay(this.#guard, this.#options, (message, context) =>
      this.#sendToClient(markBigints(message), context),
    );
    this.#relay = relay;
    const clearRelay = (): void => {
      this.#relay = undefined;
    };
    relay
      .then(({ ended }) => ended)
      .then((failureReason) => {
        clearRelay();
        if (failureReason) this.#reportError(new Error(failureReason));
      }, clearRelay);
    return relay;
  }

  /** A message that is related to no request has no stream, and is dropped. */
  #sendToClient(message: Message, context: MessageContext | undefined): Promise<void> | void {
    const { method, params, result, error } = message;
    const subscriptionId = getMeta(params ?? result)?.[SUBSCRIPTION_ID_META_KEY];
    const key = method ? (subscriptionId ?? params?.progressToken ?? context?.relatedRequestId) : message.id;
    const pending = this.#pendingRequests.get(key);
    if (!pending || (method && message.id !== undefined)) return;
    const { transport, original } = pending;
    const { id } = original;

    const fields = { ...(params ?? result) };
    if (params?.progressToken !== undefined) fields.progressToken = getMeta(original.params)?.progressToken;
    if (subscriptionId !== undefined) fields._meta = { ...getMeta(fields), [SUBSCRIPTION_ID_META_KEY]: id };
    if (method)
      return transport.send({ ...message, params: fields } as JSONRPCMessage, { relatedRequestId: id });
    this.#pendingRequests.delete(key);
    pending.errorStatus = error && getErrorStatus(error.code, original.method);
    return transport.send({ ...message, id, ...(result && { result: fields }) } as JSONRPCMessage);
  }
}

/** A stdio server checks only the first request of its connection, which all these clients share. */
function checkRevision({ revision = "unknown" }: MessageClassification): RpcError | undefined {
  if (SUPPORTED_REVISIONS.includes(revision)) return undefined;
  const data = { supported: SUPPORTED_REVISIONS, requested: revision };
  return { code: UNSUPPORTED_VERSION, message: `Unsupported protocol version: ${revision}`, data };
}

/** The protocol assigns an HTTP status to the errors that precede a handler. */
function getErrorStatus(code: number, method: string): number | undefined {
  if (BAD_REQUEST_CODES.has(code)) return 400;
  // A tool's handler can throw this code too, and a 404 would claim that it did not run.
  return code === METHOD_NOT_FOUND && method !== "tools/call" ? 404 : undefined;
}
