import type { Id, Message, MessageContext } from "../protocol/messages.ts";
import type { Reply } from "../protocol/replies.ts";

/** The server behind a proxy. */
export interface Upstream {
  send(message: Message, context?: MessageContext): void;
  /** Applies backpressure from a slow client. */
  setPaused(isPaused: boolean): void;
  close(): Promise<void>;
}

export interface UpstreamListener {
  onMessage(value: unknown, context?: MessageContext): void;
  /** The transport will deliver no response to the request. */
  onFailure(id: Id, reply: Reply): void;
  /** The server has ended. `isClean` is true if it reported no error. */
  onEnd(reason: string, isClean: boolean): void;
  onError(error: unknown): void;
}
