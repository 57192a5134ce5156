import { randomUUID } from "node:crypto";
import type { Guard } from "@checkrein/core";
import { type JSONRPCMessage, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { createErrorReporter } from "../options.ts";
import { type Id, INTERNAL_ERROR, INVALID_REQUEST, type Message } from "../protocol/messages.ts";
import { createErrorResponse, type IncomingRequest } from "./incoming.ts";
import { markBigints } from "./json.ts";
import { openRelay, type ProxyOptions, type Relay } from "./relay.ts";

/** Each session may start a server process. */
const MAX_SESSION_COUNT = 64;
/** Most clients disconnect without ending their session. */
const IDLE_TIMEOUT_MS = 30 * 60_000;

const NOT_FOUND = { code: INVALID_REQUEST, message: "Session not found" };
const NOT_INITIALIZED = {
  code: INVALID_REQUEST,
  message: "Send initialize first, and then its Mcp-Session-Id with each request.",
};
const AT_CAPACITY = { code: INTERNAL_ERROR, message: `All ${MAX_SESSION_COUNT} sessions are in use.` };

interface Session {
  transport: WebStandardStreamableHTTPServerTransport;
  relay: Relay;
  /** Includes the client's listening stream. */
  openRequestCount: number;
  idleTimer?: NodeJS.Timeout;
}

/** Serves clients of the 2025 revisions over HTTP. Each session has its own router and its own server. */
export class SessionHandler {
  readonly #guard: Guard;
  readonly #options: ProxyOptions;
  /** Least recently used first. */
  readonly #sessions = new Map<string, Session>();
  #startingCount = 0;
  #isClosed = false;

  constructor(guard: Guard, options: ProxyOptions) {
    this.#guard = guard;
    this.#options = options;
  }

  async handleRequest(incoming: IncomingRequest): Promise<Response> {
    const sessionId = incoming.request.headers.get("mcp-session-id");
    if (sessionId !== null) {
      const session = this.#sessions.get(sessionId);
      return session ? this.#serveRequest(sessionId, session, incoming) : createErrorResponse(404, NOT_FOUND);
    }
    if ((incoming.body as Message | undefined)?.method !== "initialize")
      return createErrorResponse(400, NOT_INITIALIZED);
    const isFull = this.#sessions.size + this.#startingCount >= MAX_SESSION_COUNT;
    if (isFull && !this.#evictIdleSession()) return createErrorResponse(503, AT_CAPACITY);
    const id = randomUUID();
    this.#startingCount++;
    const session = await this.#openSession(id).finally(() => this.#startingCount--);
    const response = await this.#serveRequest(id, session, incoming);
    if (this.#isClosed || session.transport.sessionId === undefined) await session.relay.close();
    return response;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#sessions.values()].map(({ relay }) => relay.close()));
  }

  /** Returns false if every session has an open request. */
  #evictIdleSession(): boolean {
    const [id, session] =
      [...this.#sessions].find(([, { openRequestCount }]) => openRequestCount === 0) ?? [];
    void session?.relay.close();
    return id !== undefined && this.#sessions.delete(id);
  }

  async #openSession(id: string): Promise<Session> {
    const reportError = createErrorReporter(this.#options);
    const transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    const relay = await openRelay(this.#guard, this.#options, (message, context) =>
      transport.send(markBigints(message) as JSONRPCMessage, { relatedRequestId: context?.relatedRequestId }),
    );
    const session: Session = { transport, relay, openRequestCount: 0 };
    transport.onmessage = (message) => void relay.router.receiveFromClient(message).catch(reportError);
    transport.onclose = () => void relay.close();
    void relay.ended.then((failureReason) => {
      if (failureReason) reportError(new Error(failureReason));
      this.#sessions.delete(id);
      clearTimeout(session.idleTimer);
      return transport.close();
    });
    return session;
  }

  #serveRequest(id: string, session: Session, { request, body, closed }: IncomingRequest): Promise<Response> {
    this.#sessions.delete(id);
    this.#sessions.set(id, session);
    clearTimeout(session.idleTimer);
    session.openRequestCount++;
    void closed.then(() => {
      if (--session.openRequestCount === 0)
        session.idleTimer = setTimeout(session.relay.close, IDLE_TIMEOUT_MS).unref();
    });
    // A broken stream does not cancel its request, but a call should not start for a disconnected client.
    request.signal.addEventListener("abort", () => {
      for (const message of [body].flat() as (Message | undefined)[]) {
        if (message?.method !== undefined) session.relay.router.cancelIfNotForwarded(message.id as Id);
      }
    });
    return session.transport.handleRequest(request, { parsedBody: body });
  }
}
