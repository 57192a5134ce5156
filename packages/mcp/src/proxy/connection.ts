import { getErrorMessage } from "@checkrein/core/internal";
import { type Message, type MessageContext, readMessage } from "../protocol/messages.ts";
import { Peer } from "../protocol/peer.ts";
import { createFailureReply, reportMalformed } from "../protocol/replies.ts";
import { connectServer, type ServerAddress } from "./connect.ts";
import type { Upstream, UpstreamListener } from "./upstream.ts";

export interface ConnectionListener extends Pick<UpstreamListener, "onEnd" | "onError"> {
  /** Receives the server's requests and notifications. */
  onMessage(message: Message & { method: string }, context: MessageContext | undefined): void;
}

/** One server, with a reply for each request: its response, or a failure if the server cannot start or has ended. */
export class Connection {
  readonly peer = new Peer((message, context) => this.#send(message, context));
  /** Resolves once the server has started, or has failed to. */
  readonly started: Promise<void>;
  endReason: string | undefined;
  readonly #listener: ConnectionListener;
  #upstream: Upstream | undefined;
  #closed: Promise<void> | undefined;

  constructor(address: ServerAddress, listener: ConnectionListener) {
    this.#listener = listener;
    this.started = connectServer(address, {
      onMessage: (value, context) => {
        for (const each of Array.isArray(value) ? value : [value]) this.#receive(each, context);
      },
      onFailure: (id, reply) => this.peer.resolveRequest(id, reply),
      onEnd: (reason, isClean) => this.end(reason, isClean),
      onError: listener.onError,
    }).then(
      (upstream) => {
        this.#upstream = upstream;
      },
      (error) => this.end(getErrorMessage(error), false),
    );
  }

  setPaused(isPaused: boolean): void {
    this.#upstream?.setPaused(isPaused);
  }

  /** Closes the connection, and reports `reason` to the listener. */
  end(reason: string, isClean: boolean): void {
    if (this.endReason !== undefined) return;
    this.close(reason).catch(this.#listener.onError);
    this.#listener.onEnd(reason, isClean);
  }

  close(reason = "The connection closed."): Promise<void> {
    this.endReason ??= reason;
    this.peer.close(this.endReason);
    this.#closed ??= this.started.then(() => this.#upstream?.close());
    return this.#closed;
  }

  #send(message: Message, context: MessageContext | undefined): void {
    const { id, method } = message;
    if (this.endReason === undefined) {
      if (this.#upstream) this.#upstream.send(message, context);
      else void this.started.then(() => this.#send(message, context));
    } else if (id !== undefined && method !== undefined) {
      this.peer.resolveRequest(id, createFailureReply("rejected", this.endReason));
    }
  }

  #receive(value: unknown, context: MessageContext | undefined): void {
    if (this.endReason !== undefined) return;
    const message = readMessage(value);
    if (!message) {
      const failed = reportMalformed(value, this.#listener.onError);
      if (failed) this.peer.resolveRequest(...failed);
      return;
    }
    const { id, method, result, error } = message;
    if (method !== undefined) this.#listener.onMessage({ ...message, method }, context);
    else if (id !== undefined) this.peer.resolveRequest(id, { result, error });
  }
}
