import { getErrorMessage, isRecord } from "@checkrein/core/internal";
import { LRUCache } from "lru-cache";
import {
  type Fields,
  getMeta,
  type Id,
  isId,
  type Message,
  type MessageContext,
  PROGRESS,
  type Request,
} from "../../protocol/messages.ts";
import type { Peer } from "../../protocol/peer.ts";
import type { Reply } from "../../protocol/replies.ts";
import { Connection } from "../connection.ts";
import type { InstructionsLock } from "../instructions-lock.ts";
import { mapTaskIds, type NamedServer } from "./names.ts";

/** Bounds how often a server that keeps failing is started. */
const RESTART_DELAY_MS = 10_000;
const MAX_PROGRESS_TOKEN_COUNT = 10_000;

export interface MemberListener {
  /** Receives the server's requests and notifications. */
  onMessage(member: Member, message: Message & { method: string }, context: MessageContext): void;
  onEnd(member: Member, isClean: boolean): void;
  onError(error: Error): void;
}

/** One server of a group. Outside it, the server's task ids have its prefix. */
export class Member {
  readonly name: string;
  readonly prefix: string;
  /** Unknown until the server has responded to `initialize` or `server/discover`. */
  capabilities: Fields | undefined;
  /** True while its `initialize` is pending. */
  isInitializing = false;
  connection: Connection;
  readonly #server: NamedServer;
  readonly #lock: InstructionsLock | undefined;
  readonly #listener: MemberListener;
  /** Of the requests that it is serving, and of its tasks. */
  readonly #progressTokens = new LRUCache<Id, true>({
    maxSize: MAX_PROGRESS_TOKEN_COUNT,
    sizeCalculation: () => 1,
  });
  #endTime = Number.POSITIVE_INFINITY;

  constructor(server: NamedServer, lock: InstructionsLock | undefined, listener: MemberListener) {
    this.name = server.name;
    this.prefix = server.prefix;
    this.#server = server;
    this.#lock = lock;
    this.#listener = listener;
    this.connection = this.#connect();
  }

  get peer(): Peer {
    return this.connection.peer;
  }

  get hasEnded(): boolean {
    return this.connection.endReason !== undefined;
  }

  get isAvailable(): boolean {
    return !this.hasEnded && !this.isInitializing;
  }

  maySupport(capability: string): boolean {
    return this.isAvailable && !this.lacksCapability(capability);
  }

  lacksCapability(capability: string): boolean {
    return !!this.capabilities && !isRecord(this.capabilities[capability]);
  }

  isToolEnabled(ownName: string): boolean {
    return this.#server.isToolEnabled(ownName);
  }

  /** Returns the instructions in the `result` of a handshake, if the client may receive them. */
  readInstructions(result: Fields): string | undefined {
    const { instructions } =
      this.#lock?.filterResult(result, this.name, (error) => this.reportError(error)) ?? result;
    return typeof instructions === "string" ? instructions : undefined;
  }

  /** Only for revision 2026-07-28, where a server keeps no state for its client. */
  restartIfEnded(): void {
    if (Date.now() - this.#endTime < RESTART_DELAY_MS) return;
    this.#endTime = Number.POSITIVE_INFINITY;
    this.connection = this.#connect();
  }

  /** Sends `request` under its own id, so that a cancellation or a subscription id needs no translation. */
  async forward({ id, method, params = {} }: Request, context?: MessageContext): Promise<Reply> {
    const token = getMeta(params)?.progressToken;
    if (isId(token)) this.#progressTokens.set(token, true);
    const reply = await this.peer.sendRequest(method, this.removeTaskPrefixes(params), context, id).reply;
    const { result } = reply;
    const startsTask = result?.task !== undefined || result?.resultType === "task";
    if (isId(token) && !startsTask) this.#progressTokens.delete(token);
    return result ? { result: this.#addTaskPrefixes(result) } : reply;
  }

  removeTaskPrefixes(fields: Fields): Fields {
    return mapTaskIds(fields, (id) => (id.startsWith(this.prefix) ? id.slice(this.prefix.length) : id));
  }

  reportError(error: unknown): void {
    this.#listener.onError(new Error(`Server "${this.name}": ${getErrorMessage(error)}`));
  }

  #addTaskPrefixes(fields: Fields): Fields {
    return mapTaskIds(fields, (id) => this.prefix + id);
  }

  #connect(): Connection {
    return new Connection(this.#server.address, {
      onMessage: (message, context) => this.#receive(message, context?.relatedRequestId),
      onError: (error) => this.reportError(error),
      onEnd: (reason, isClean) => {
        this.#endTime = Date.now();
        this.reportError(reason);
        this.#listener.onEnd(this, isClean);
      },
    });
  }

  #receive(message: Message & { method: string }, relatedId: Id | undefined): void {
    const { method, params } = message;
    // Otherwise a server could write progress messages for another server's call.
    if (method === PROGRESS && !this.#progressTokens.has(params?.progressToken as Id)) return;
    this.#listener.onMessage(this, params ? { ...message, params: this.#addTaskPrefixes(params) } : message, {
      serverPrefix: this.prefix,
      relatedRequestId: this.peer.ownsId(relatedId) ? undefined : relatedId,
    });
  }
}
