import { SetupError } from "@checkrein/core";
import {
  CANCELLED,
  createErrorBody,
  createResponse,
  getEnvelope,
  type Id,
  INITIALIZED,
  INVALID_REQUEST,
  isId,
  type Message,
  type MessageContext,
  PROGRESS,
  type Request,
} from "../../protocol/messages.ts";
import { createFailureReply, type Reply } from "../../protocol/replies.ts";
import type { InstructionsLock } from "../instructions-lock.ts";
import type { Upstream, UpstreamListener } from "../upstream.ts";
import { Dispatcher } from "./dispatcher.ts";
import { discoverMembers, initializeMembers } from "./handshake.ts";
import { Member } from "./member.ts";
import { assignPrefixes, type GroupServer, type NamedServer } from "./names.ts";
import { ResourceIndex } from "./resources.ts";
import { ServerRequests } from "./server-requests.ts";
import { Subscriptions } from "./subscriptions.ts";

const ALL_ENDED = "None of the MCP servers is running.";
const ROOTS_CHANGED = "notifications/roots/list_changed";

/** Several servers as one upstream, so that one router and one conversation govern all their calls. */
export class ServerGroup implements Upstream {
  readonly #servers: NamedServer[];
  readonly #listener: UpstreamListener;
  readonly #lock: InstructionsLock | undefined;
  readonly #members: Member[] = [];
  readonly #resources = new ResourceIndex(this.#members);
  readonly #dispatcher = new Dispatcher(this.#members, this.#resources);
  readonly #serverRequests = new ServerRequests();
  readonly #subscriptions = new Subscriptions(this.#resources, (message) =>
    this.#listener.onMessage(message),
  );
  /** The client's messages wait for this, in case it does not wait for the response to `initialize`. */
  #handshake: Promise<unknown> | undefined;
  #isClientInitialized = false;
  #isStarted = false;
  #hasFailure = false;

  constructor(servers: Record<string, GroupServer>, listener: UpstreamListener, lock?: InstructionsLock) {
    this.#servers = assignPrefixes(servers);
    this.#listener = listener;
    this.#lock = lock;
  }

  /** Rejects only if no server starts. */
  async start(): Promise<this> {
    for (const server of this.#servers) {
      const member = new Member(server, this.#lock, {
        onMessage: (...args) => this.#receiveFromMember(...args),
        onEnd: (...args) => this.#handleEnd(...args),
        onError: this.#listener.onError,
      });
      this.#members.push(member);
    }
    await Promise.all(this.#members.map(({ connection }) => connection.started));
    if (this.#members.every(({ hasEnded }) => hasEnded)) throw new SetupError(ALL_ENDED);
    this.#isStarted = true;
    return this;
  }

  findServerPrefix(toolName: string): string {
    return this.#dispatcher.findMember(toolName)?.prefix ?? "";
  }

  send(message: Message, context?: MessageContext): void {
    if (message.method === undefined) this.#serverRequests.routeResponse(message);
    else this.#receiveFromClient(message, context).catch(this.#listener.onError);
  }

  setPaused(isPaused: boolean): void {
    for (const { connection } of this.#members) connection.setPaused(isPaused);
  }

  async close(): Promise<void> {
    await Promise.all(this.#members.map(({ connection }) => connection.close()));
  }

  async #receiveFromClient(message: Message, context: MessageContext | undefined): Promise<void> {
    if (this.#handshake) await this.#handshake;
    const { id } = message;
    if (id === undefined) return this.#routeNotification(message);
    const reply = await this.#routeRequest(message as Request, context).catch((error): Reply => {
      this.#listener.onError(error);
      return createFailureReply("lost", "The proxy could not route the request.");
    });
    if (reply.failure) this.#listener.onFailure(id, reply);
    else this.#listener.onMessage(createResponse(id, reply));
  }

  #routeNotification(message: Message): void {
    const { method, params } = message;
    if (method === INITIALIZED) this.#isClientInitialized = true;
    if (method === PROGRESS) this.#serverRequests.routeProgress(message);
    for (const { peer, isAvailable } of this.#members) {
      if (method === CANCELLED) peer.cancelRequest(params?.requestId as Id, "The request was cancelled.");
      else if (isAvailable && (method === INITIALIZED || method === ROOTS_CHANGED)) peer.send(message);
    }
  }

  async #routeRequest(request: Request, context: MessageContext | undefined): Promise<Reply> {
    const { method, params } = request;
    if (getEnvelope(params) && !this.#handshake) for (const member of this.#members) member.restartIfEnded();
    if (method === "server/discover") return discoverMembers(this.#members, request);
    if (method === "subscriptions/listen") return this.#subscriptions.listen(this.#members, request);
    if (method !== "initialize") return this.#dispatcher.dispatchRequest(request, context);
    if (this.#handshake) return createErrorBody(INVALID_REQUEST, "The connection is already initialized.");
    const reply = initializeMembers(this.#members, request, (member) => {
      if (this.#isClientInitialized) member.peer.send({ jsonrpc: "2.0", method: INITIALIZED });
      this.#announceListChanges(member);
    });
    this.#handshake = reply;
    return reply;
  }

  #receiveFromMember(member: Member, message: Message & { method: string }, context: MessageContext): void {
    const { id, method, params } = message;
    const deliver = (each: Message): void => this.#listener.onMessage(each, context);
    if (method === "notifications/resources/list_changed") this.#resources.invalidate();
    if (id !== undefined) deliver(this.#serverRequests.addRequest(member, message as Request));
    else if (method !== CANCELLED)
      this.#subscriptions.scheduleNotification(member, message, () => deliver(message));
    else if (isId(params?.requestId))
      this.#serverRequests.cancelRequests(member, params.requestId).forEach(deliver);
  }

  #handleEnd(member: Member, isClean: boolean): void {
    this.#hasFailure ||= !isClean;
    if (!this.#isStarted) return;
    for (const cancellation of this.#serverRequests.cancelRequests(member))
      this.#listener.onMessage(cancellation);
    if (this.#members.some(({ hasEnded }) => !hasEnded)) this.#announceListChanges(member);
    // The failures of its pending requests are delivered first.
    else setImmediate(() => this.#listener.onEnd(ALL_ENDED, !this.#hasFailure));
  }

  #announceListChanges({ capabilities, prefix }: Member): void {
    this.#resources.invalidate();
    for (const list of ["tools", "prompts", "resources"].filter((name) => capabilities?.[name])) {
      const method = `notifications/${list}/list_changed`;
      this.#subscriptions.publish(method, `${list}ListChanged`);
      if (this.#isClientInitialized)
        this.#listener.onMessage({ jsonrpc: "2.0", method }, { serverPrefix: prefix });
    }
  }
}
