// What nested calls inherit: the identity, the enclosing call and the adapters' variables.
import { AsyncLocalStorage } from "node:async_hooks";
import { type Call, type CheckedCall, IDENTITY_FIELDS, type Identity } from "../model/call.ts";
import { SetupError } from "../model/errors.ts";
import { describeUnknownKey } from "../model/known-keys.ts";
import type { Policy } from "../policy/policy.ts";
import { createId } from "../util/ids.ts";
import { isRecord } from "../util/json.ts";

/** The call whose handler is running. */
export interface EnclosingCall {
  readonly idempotencyKey: string;
  /** The abort signals of this call and of the calls that enclose it. */
  readonly signals: readonly (AbortSignal | undefined)[];
  /** If `call` is this same call, now reaching another guard, returns the ids that it has had so far. */
  findOuterCalls(runtime: object, call: CheckedCall): string[] | undefined;
  /** Reports that other guard's progress. Only its first authorized call shares this call's reservations. */
  reportInnerCall(status: InnerCallStatus): void;
}

/** `evaluating` is reported synchronously, so that concurrent inner calls cannot all share one reservation. */
export type InnerCallStatus = "none" | "evaluating" | "blocked" | "authorized" | "withheld";

// Registered symbols, so that a nested agent inherits its turn even from another copy of this package.
const SCOPES = Symbol.for("checkrein.scopes");
const ENCLOSING_CALL = Symbol.for("checkrein.enclosingCall");
const IS_IN_HANDLER = Symbol.for("checkrein.isInHandler");
const VARIABLES = Symbol.for("checkrein.variables");

interface Scope extends Identity {
  [ENCLOSING_CALL]?: EnclosingCall;
  /** Unlike the enclosing call, a nested turn inherits it. */
  [IS_IN_HANDLER]?: boolean;
  [VARIABLES]?: ReadonlyMap<object, unknown>;
}

const globals = globalThis as { [key: symbol]: AsyncLocalStorage<Scope> | undefined };
globals[SCOPES] ??= new AsyncLocalStorage();
const scopes = globals[SCOPES];

/**
 * An `AsyncLocalStorage` for an adapter. Before Node 24 each instance of that class adds work to every promise
 * in the process, so all variables share the scope's instance.
 */
export class AsyncVariable<Value> {
  get(): Value | undefined {
    return scopes.getStore()?.[VARIABLES]?.get(this) as Value | undefined;
  }

  run<Result>(value: Value, callback: () => Result): Result {
    const scope: Scope = Object.assign({}, scopes.getStore());
    scope[VARIABLES] = new Map(scope[VARIABLES]).set(this, value);
    return scopes.run(scope, callback);
  }
}

/** A scope without a turn has only variables. */
function getTurnScope(): Scope | undefined {
  const scope = scopes.getStore();
  return scope?.turn === undefined ? undefined : scope;
}

/** The identity of the enclosing turn, if there is one. */
export function getCurrentIdentity(): Readonly<Identity> | undefined {
  return getTurnScope();
}

export function getEnclosingCall(): EnclosingCall | undefined {
  return scopes.getStore()?.[ENCLOSING_CALL];
}

/**
 * Inside a governed tool's handler: a key to pass to its own API, such as a payment provider's
 * `Idempotency-Key`. It is the same on every attempt at a keyed call.
 */
export function currentIdempotencyKey(): string | undefined {
  return getEnclosingCall()?.idempotencyKey;
}

export function runInTurn<Result>(identity: Identity, callback: () => Result): Result {
  if (!isRecord(identity) || identity instanceof Promise) {
    throw new SetupError(
      "guard.turn needs an identity object, such as { user, input }. If it is a promise, await it.",
    );
  }
  const unknownField = describeUnknownKey(identity, IDENTITY_FIELDS);
  if (unknownField) throw new SetupError(`The identity of guard.turn has no field ${unknownField}`);
  return runInScope(identity, callback);
}

export function runInScope<Result>(identity: Identity, callback: () => Result, call?: EnclosingCall): Result {
  const parent = getTurnScope();
  const scope: Scope = inheritScope(identity, parent);
  scope[IS_IN_HANDLER] = call !== undefined || parent?.[IS_IN_HANDLER];
  scope.turn = identity.turn || createId();
  scope[ENCLOSING_CALL] = call;
  scope[VARIABLES] = scopes.getStore()?.[VARIABLES];
  return scopes.run(scope, callback);
}

export function runOutsideScope<Result>(callback: () => Result): Result {
  const scope = getTurnScope();
  return scope ? scopes.run({ [VARIABLES]: scope[VARIABLES] }, callback) : callback();
}

/** On Node 20 the first scope slows every promise in the process, so a call with nothing to inherit gets none. */
export function isScopeNeeded(call: CheckedCall, policy: Policy): boolean {
  const { tenant, user, conversation, turn, input, channel, context, loops, idempotencyKey, resumeKey } =
    call;
  const inherited = tenant ?? user ?? conversation ?? turn ?? input ?? channel ?? context ?? loops;
  if ((inherited ?? call.userMessages ?? idempotencyKey ?? resumeKey) !== undefined) return true;
  // An inner guard must find this call to share its reservations.
  const { limits, transitions, recordsUserText } = policy.getPlan(call.agent, call.tool);
  // A sub-agent must find it too, or its task would count as the user's message.
  return limits.length + transitions.length > 0 || recordsUserText;
}

/** The call's own identity takes precedence, then the enclosing turn's, then its framework's. */
export function resolveIdentity(call: Call | Identity, framework: Identity | undefined): Identity {
  const scope = getTurnScope();
  if (!scope && !framework) return call;
  return scope ? inheritScope(call, scope, framework) : mergeIdentity(call, framework);
}

/** Merges identities, and decides which of their texts the user wrote. */
function inheritScope(own: Identity, scope: Scope | undefined, framework?: Identity): Identity {
  const identity = mergeIdentity(own, scope && framework ? mergeIdentity(scope, framework) : scope);
  if (!scope) return identity;
  const isOtherUser = isReplaced(scope.user, identity.user) || isReplaced(scope.tenant, identity.tenant);
  if (scope[IS_IN_HANDLER]) {
    // A message that first appears inside a handler is a sub-agent's task.
    const hasOwnInput = identity.input !== scope.input;
    const outerMessages = hasOwnInput ? listUserTexts(scope) : scope.userMessages;
    identity.userMessages = isOtherUser ? undefined : outerMessages;
    identity.inputFromModel = isOtherUser || hasOwnInput || scope.inputFromModel;
  } else if (isOtherUser) {
    identity.userMessages = own.userMessages;
    // The inherited `input` is still recorded, but this user did not write it.
    if (own.input == null) identity.inputFromModel = true;
  }
  return identity;
}

/** `userMessages`, and `input` if the user wrote it. */
function listUserTexts({ input, inputFromModel, userMessages }: Identity): readonly string[] | undefined {
  if (input === undefined || inputFromModel || userMessages?.at(-1) === input) return userMessages;
  return [...(userMessages ?? []), input];
}

function isReplaced(inheritedId: string | undefined, id: string | undefined): boolean {
  return inheritedId != null && inheritedId !== id;
}

/** Fields that `primary` omits come from `fallback`. */
export function mergeIdentity(primary: Identity, fallback: Identity = {}): Identity {
  const hasBothContexts = isRecord(primary.context) && isRecord(fallback.context);
  return {
    tenant: primary.tenant ?? fallback.tenant,
    user: primary.user ?? fallback.user,
    input: primary.input ?? fallback.input,
    inputFromModel: primary.inputFromModel || (primary.input == null ? fallback.inputFromModel : undefined),
    userMessages: primary.userMessages ?? fallback.userMessages,
    conversation: primary.conversation ?? fallback.conversation,
    turn: primary.turn ?? fallback.turn,
    channel: primary.channel ?? fallback.channel,
    context: hasBothContexts
      ? { ...fallback.context, ...primary.context }
      : (primary.context ?? fallback.context),
    loops: primary.loops ?? fallback.loops,
  };
}
