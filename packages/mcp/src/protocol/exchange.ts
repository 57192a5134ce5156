import { copyWith } from "@checkrein/core/internal";
import { type Fields, getEnvelope, type Id, type MessageContext, type Request } from "./messages.ts";
import type { Peer } from "./peer.ts";
import { createFailureReply, type Reply } from "./replies.ts";

const CANCELLED_MESSAGE = "The request was cancelled.";

/** A client's request that the router responds to itself, usually after forwarding it to the server. */
export class Exchange {
  readonly id: Id;
  readonly method: string;
  readonly params: Fields;
  readonly context: MessageContext | undefined;
  /** Present from revision 2026-07-28. */
  readonly envelope: Fields | undefined;
  /** The id of the forwarded request, once there is one. */
  forwardedId: Id | undefined;
  /** The context of the server's response, which is sent on with the router's. */
  replyContext: MessageContext | undefined;
  /** Set while the guard is authorizing the call. */
  authorizationStartTime: number | undefined;
  isCancelled = false;
  readonly #server: Peer;
  readonly #abortController = new AbortController();

  constructor({ id, method, params = {} }: Request, context: MessageContext | undefined, server: Peer) {
    this.id = id;
    this.method = method;
    this.params = params;
    this.context = context;
    this.envelope = getEnvelope(params);
    this.#server = server;
  }

  /** Aborts when the request is cancelled. */
  get signal(): AbortSignal {
    return this.#abortController.signal;
  }

  async forward(params: Fields = this.params, headers?: Fields): Promise<Reply> {
    if (this.isCancelled) return createFailureReply("rejected", CANCELLED_MESSAGE);
    const context = headers ? copyWith(this.context ?? {}, { headers }) : this.context;
    const request = this.#server.sendRequest(this.method, params, context);
    this.forwardedId = request.id;
    const reply = await request.reply;
    this.replyContext = reply.context;
    return reply;
  }

  /** Notifies the server only if it has the request, and its transport has not signalled the cancellation. */
  cancel(): void {
    this.isCancelled = true;
    this.#abortController.abort();
    if (this.forwardedId === undefined) return;
    if (this.context?.requestSignal?.aborted)
      this.#server.resolveRequest(this.forwardedId, createFailureReply("lost", CANCELLED_MESSAGE));
    else this.#server.cancelRequest(this.forwardedId, CANCELLED_MESSAGE);
  }
}
