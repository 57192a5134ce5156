import { createParser } from "eventsource-parser";
import { createErrorBody, type Id, INTERNAL_ERROR, isRpcError, type Message } from "../protocol/messages.ts";
import { createHttpFailureReply, type Reply } from "../protocol/replies.ts";
import { parseJson, unmarkBigints } from "./json.ts";

/** A message was posted, and the response has an error status. */
export class HttpStatusError extends Error {
  readonly status: number;
  readonly reply: Reply;

  /** Of the body, only a JSON-RPC error is kept, which the client would have received without the proxy. */
  constructor({ status, headers }: Response, body: unknown) {
    super(`The MCP server responded with HTTP status ${status}.`);
    const { error } = Object(body);
    const retryAfter = headers.get("retry-after") ?? undefined;
    const fallback = createErrorBody(INTERNAL_ERROR, this.message, { status, retryAfter }).error;
    this.status = status;
    this.reply = createHttpFailureReply(status, isRpcError(error) ? error : fallback);
  }
}

/**
 * Returns a `fetch` for the SDK's transport that passes each received message to `onMessage`. The transport's own
 * `onmessage` would round long integers, omit HTTP error bodies, and not identify the request that a message is about.
 */
export function createExactFetch(
  onMessage: (value: unknown, requestId: Id | undefined) => void,
): (url: string | URL, init?: RequestInit) => Promise<Response> {
  return async (url, init) => {
    const body = typeof init?.body === "string" ? init.body : undefined;
    const response = await fetch(url, { ...init, body: body && unmarkBigints(body) });
    const { id, method }: Partial<Message> = body ? JSON.parse(body) : {};
    const requestId = method === undefined ? undefined : id;
    if (body && response.status >= 400) throw new HttpStatusError(response, parseJson(await response.text()));
    if (!response.ok || !response.body) return response;

    if (requestId !== undefined && /^application\/json\b/i.test(response.headers.get("content-type") ?? "")) {
      const text = await response.text();
      onMessage(parseJson(text), requestId);
      return new Response(text, response);
    }
    const decoder = new TextDecoder();
    const parser = createParser({
      onEvent({ event = "message", data }) {
        if (event === "message" && data !== "") onMessage(parseJson(data), requestId);
      },
    });
    // The transport still reads the stream, in order to detect its end and to resume it.
    const observer = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        parser.feed(decoder.decode(chunk, { stream: true }));
        output.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(observer), response);
  };
}
