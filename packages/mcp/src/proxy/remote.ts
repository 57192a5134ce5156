import { isRecord } from "@checkrein/core/internal";
import { type JSONRPCMessage, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import {
  CANCELLED,
  getEnvelope,
  type Id,
  INITIALIZED,
  type Message,
  type MessageContext,
  readMessage,
} from "../protocol/messages.ts";
import { createFailureReply, getNetworkErrorCode, type Reply, toFailureReply } from "../protocol/replies.ts";
import { createExactFetch, HttpStatusError } from "./exact-fetch.ts";
import { markBigints } from "./json.ts";
import type { Upstream, UpstreamListener } from "./upstream.ts";

const TERMINATE_TIMEOUT_MS = 1000;

export interface ServerUrl {
  url: string | URL;
  /** Sent with every request, such as `Authorization`. The client's own headers are not forwarded. */
  headers?: Record<string, string>;
}

/** Connects to a server over streamable HTTP. */
export async function connectRemote(
  { url, headers }: ServerUrl,
  listener: UpstreamListener,
): Promise<Upstream> {
  const transport = new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers },
    fetch: createExactFetch(handleMessage),
  });
  /** From revision 2026-07-28, a request is cancelled by aborting its stream. */
  const pendingRequests = new Map<Id, AbortController | undefined>();
  let isClosed = false;
  let handshake: { id: Id; resolve: () => void } | undefined;
  /** Messages after `initialize` need its session, and a client that pipes its messages does not wait for that. */
  let ready: Promise<unknown> = Promise.resolve();

  /** Returns true if the request was pending. */
  function endRequest(id: Id): boolean {
    if (id === handshake?.id) handshake.resolve();
    return pendingRequests.delete(id);
  }

  function handleMessage(value: unknown, relatedRequestId: Id | undefined): void {
    for (const received of [value].flat()) {
      // A server that could not read a request's id responds with a null id.
      const each =
        isRecord(received) && received.id === null ? { ...received, id: relatedRequestId } : received;
      const { id, method, result } = readMessage(each) ?? {};
      if (id !== undefined && method === undefined) {
        const isHandshake = endRequest(id) && id === handshake?.id;
        if (isHandshake && typeof result?.protocolVersion === "string")
          transport.setProtocolVersion(result.protocolVersion);
      }
      listener.onMessage(each, { relatedRequestId });
    }
  }

  async function postMessage(message: Message, context: MessageContext | undefined): Promise<void> {
    const { id, method, params } = message;
    const isRequest = id !== undefined && method !== undefined;
    const failRequest = (reply: Reply): void => {
      if (isRequest && endRequest(id)) listener.onFailure(id, reply);
    };
    if (method === CANCELLED) {
      const cancelledStream = pendingRequests.get(params?.requestId as Id);
      endRequest(params?.requestId as Id);
      if (cancelledStream) return cancelledStream.abort();
    }
    const stream = isRequest && getEnvelope(params) ? new AbortController() : undefined;
    if (isRequest) pendingRequests.set(id, stream);
    try {
      await transport.send(markBigints(message) as JSONRPCMessage, {
        requestSignal: stream?.signal,
        headers: context?.headers as Record<string, string> | undefined,
        onRequestStreamEnd: () =>
          failRequest(createFailureReply("lost", "The MCP server closed the stream without a response.")),
      });
    } catch (error) {
      if (isClosed || stream?.signal.aborted) return;
      if (error instanceof HttpStatusError) {
        listener.onError(new Error(error.message));
        failRequest(error.reply);
        if (error.status === 404 && transport.sessionId && !stream)
          listener.onEnd("The MCP server has ended the session.", false);
        return;
      }
      // The error's own message may quote the server's text, which is unchecked.
      const code = getNetworkErrorCode(error);
      const reason = `The MCP server could not be reached, or its response could not be read${code ? ` (${code})` : ""}.`;
      listener.onError(new Error(reason));
      failRequest({ ...toFailureReply(error, reason), cause: undefined });
    }
  }

  await transport.start();
  return {
    send(message, context) {
      const { id, method } = message;
      const sent = ready.then(() => postMessage(message, context));
      if (method === INITIALIZED) ready = sent;
      if (method !== "initialize" || id === undefined) return;
      const responded = new Promise<void>((resolve) => {
        handshake = { id, resolve };
      });
      ready = Promise.all([sent, responded]);
    },
    setPaused() {},
    async close() {
      isClosed = true;
      const timer = setTimeout(() => void transport.close(), TERMINATE_TIMEOUT_MS);
      await transport.terminateSession().catch(() => {});
      clearTimeout(timer);
      await transport.close();
    },
  };
}
