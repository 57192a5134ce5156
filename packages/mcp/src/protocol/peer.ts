import { randomBytes } from "node:crypto";
import { createCancellation, type Fields, type Id, type Message, type MessageContext } from "./messages.ts";
import { createFailureReply, type Reply, toFailureReply } from "./replies.ts";

export type Send = (message: Message, context?: MessageContext) => Promise<void> | void;

/**
 * The client or the server, and the router's own requests to it. Their ids are never reused and differ from
 * the client's, so a response cannot be mistaken for the response to another request.
 */
export class Peer {
  readonly send: Send;
  readonly #idPrefix = `checkrein-${randomBytes(6).toString("hex")}-`;
  readonly #resolvers = new Map<Id, (reply: Reply) => void>();
  #requestCount = 0;

  constructor(send: Send) {
    this.send = send;
  }

  ownsId(id: unknown): boolean {
    return typeof id === "string" && id.startsWith(this.#idPrefix);
  }

  /** Pass `id` to forward a request under the id that it already has. */
  sendRequest(
    method: string,
    params: Fields,
    context?: MessageContext,
    id: Id = this.#idPrefix + this.#requestCount++,
  ): { id: Id; reply: Promise<Reply> } {
    const reply = new Promise<Reply>((resolve) => this.#resolvers.set(id, resolve));
    this.#deliver({ jsonrpc: "2.0", id, method, params }, context).catch((error) =>
      this.resolveRequest(id, toFailureReply(error)),
    );
    return { id, reply };
  }

  requestWithTimeout(
    method: string,
    params: Fields,
    timeoutMs: number,
    context?: MessageContext,
  ): Promise<Reply> {
    const { id, reply } = this.sendRequest(method, params, context);
    const timer = setTimeout(() => this.cancelRequest(id, `No response in ${timeoutMs} ms.`), timeoutMs);
    return reply.finally(() => clearTimeout(timer));
  }

  /** Only the first reply to a request counts. */
  resolveRequest(id: Id, reply: Reply): void {
    this.#resolvers.get(id)?.(reply);
    this.#resolvers.delete(id);
  }

  /** Stops waiting for the reply, and notifies the peer. */
  cancelRequest(id: Id, reason: string, context?: MessageContext): void {
    if (!this.#resolvers.has(id)) return;
    this.resolveRequest(id, createFailureReply("lost", reason));
    // A disconnected peer needs no notification.
    this.#deliver(createCancellation(id), context).catch(() => {});
  }

  close(reason: string): void {
    for (const id of this.#resolvers.keys()) this.resolveRequest(id, createFailureReply("lost", reason));
  }

  /** Converts a synchronous error of `send` to a rejection. */
  async #deliver(message: Message, context: MessageContext | undefined): Promise<void> {
    await this.send(message, context);
  }
}
