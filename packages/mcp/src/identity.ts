import type { Guard, Identity } from "@checkrein/core";
import { cancelConversationApprovals, getCurrentIdentity } from "@checkrein/core/adapter";
import { copyWith, createId } from "@checkrein/core/internal";
import type { Caller, GovernOptions } from "./options.ts";
import type { Exchange } from "./protocol/exchange.ts";
import type { Fields, MessageContext } from "./protocol/messages.ts";
import { TaskTracker } from "./tools/tasks.ts";
import { TurnTracker } from "./turns.ts";

const CONNECTION_CLOSED = "The client's connection closed before it was approved.";

/** A transport's information about the origin of a request. */
export interface RequestOrigin {
  getSessionId?(): string | undefined;
  /** True if the request has a connection of its own, as over stateless HTTP. */
  isStateless?(context: MessageContext | undefined): boolean;
}

/** The state that outlives a request. */
class ConnectionState {
  readonly turns = new TurnTracker();
  readonly tasks = new TaskTracker();
}

/** A stateless server creates a router for each request, so the routers of one guard share their state. */
const sharedStates = new WeakMap<Guard, ConnectionState>();

/** Resolves the identity of a connection's requests, and tracks their turns and tasks. */
export class CallerResolver {
  readonly #guard: Guard;
  readonly #options: GovernOptions;
  readonly #origin: RequestOrigin;
  readonly #state = new ConnectionState();
  readonly #conversation = createId();
  /** The callers in that conversation who have cancelled a call, and so may have left an approval open. */
  readonly #cancellingCallers = new Map<string, Identity>();

  constructor(guard: Guard, options: GovernOptions, origin: RequestOrigin) {
    this.#guard = guard;
    this.#options = options;
    this.#origin = origin;
  }

  /** Only a `tools/call` belongs to a turn, and extends it. */
  async runAsCaller<Result>(
    exchange: Exchange,
    callback: (identity: Identity, tasks: TaskTracker) => Promise<Result>,
  ): Promise<Result> {
    const { method, context } = exchange;
    const isStateless = this.#origin.isStateless?.(context) === true;
    const { turns, tasks } = isStateless ? this.#getSharedState() : this.#state;
    const authInfo = context?.authInfo as Caller["authInfo"];
    const configured = await resolveIdentity(this.#options, {
      authInfo,
      sessionId: this.#origin.getSessionId?.(),
    });
    const enclosing = getCurrentIdentity();
    const tenant = enclosing?.tenant ?? configured?.tenant;
    const user = enclosing?.user ?? configured?.user;
    if (method !== "tools/call") return callback({ tenant, user }, tasks);

    // A stateless request gets no generated conversation, because its labels would end with the request.
    const conversation =
      enclosing?.conversation ?? configured?.conversation ?? (isStateless ? undefined : this.#conversation);
    const callerKey = JSON.stringify([tenant, user, conversation]);
    const turn = turns.startCall(callerKey, this.#options);
    const identity = { tenant, user, conversation, turn: configured?.turn ?? turn.id };
    try {
      return await callback(copyWith(configured ?? {}, identity), tasks);
    } finally {
      turns.finishCall(turn);
      if (exchange.isCancelled && conversation === this.#conversation)
        this.#cancellingCallers.set(callerKey, { tenant, user, conversation });
    }
  }

  /** Returns `undefined` if no call started the task. */
  async checkTaskNotification(params: Fields): Promise<Fields | undefined> {
    const checked = await this.#state.tasks.checkNotification(params);
    return checked ?? this.#getSharedState().tasks.checkNotification(params);
  }

  /** Ends this connection's own tasks, and the approvals that no retry could join without it. Shared tasks continue. */
  async close(): Promise<void> {
    for (const identity of this.#cancellingCallers.values())
      await cancelConversationApprovals(this.#guard, identity, { reason: CONNECTION_CLOSED });
    await this.#state.tasks.close();
  }

  #getSharedState(): ConnectionState {
    const state = sharedStates.get(this.#guard) ?? new ConnectionState();
    sharedStates.set(this.#guard, state);
    return state;
  }
}

export function resolveIdentity(
  { identity }: GovernOptions,
  caller: Caller,
): Identity | Promise<Identity> | undefined {
  return typeof identity === "function" ? identity(caller) : identity;
}
