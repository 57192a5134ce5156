// A `ToolNode` subclass may do a tool's work with other code, so each call is authorized before it receives it.
import { isDeepStrictEqual } from "node:util";
import type { Completion } from "@checkrein/core";
import type { Authorization, Execution } from "@checkrein/core/adapter";
import type { ToolCall } from "@langchain/core/messages";
import { type CallContext, getIdentity } from "../definition.ts";
import { prepareCall, type ToolLayer } from "./execution.ts";

interface Preauthorization {
  layer: ToolLayer;
  args: unknown;
  context: CallContext;
  /** It rejects with the interrupt of a call that is pending approval. */
  authorization: Promise<Authorization>;
}

const NOT_STARTED: Completion = { error: new Error("The tool node did not run it."), notStarted: true };

/** The authorizations of one run of a tool node that no governed tool has claimed yet. */
export class Preauthorizations {
  /** Outermost layer first. */
  readonly #entries = new Set<Preauthorization>();

  /** Returns whether every guard of `layer` allows the call. */
  async authorizeCall(layer: ToolLayer, args: unknown, callContext: CallContext): Promise<boolean> {
    const { context } = await prepareCall(layer, args, callContext);
    const authorization = layer.interceptor.authorizeCall(args, context);
    this.#entries.add({ layer, args, context, authorization });
    const execution = await getExecution(authorization);
    const { inner } = layer;
    if (!execution || !inner) return execution !== undefined;
    const innerContext = { ...callContext, reread: context.reread };
    return execution.runInScope(() => this.authorizeCall(inner, execution.args, innerContext));
  }

  /** Returns the authorization of an invocation, unless the subclass has changed its arguments or its caller. */
  async claimCall(layer: ToolLayer, args: unknown, context: CallContext): Promise<Authorization | undefined> {
    const matches = [...this.#entries].filter(
      (entry) =>
        entry.layer === layer && isDeepStrictEqual(entry.args, args) && hasSameCaller(entry.context, context),
    );
    const match = matches.find((entry) => entry.context.call?.id === context.call?.id) ?? matches[0];
    if (match && this.#entries.delete(match)) return match.authorization;
    if (context.call) await this.completeCall(context.call, NOT_STARTED);
    return undefined;
  }

  /** Completes `call` if no governed tool has claimed it. */
  async completeCall({ id, name }: ToolCall, completion: Completion): Promise<void> {
    const entries = [...this.#entries].filter(
      ({ context: { call } }) => call?.id === id && call?.name === name,
    );
    await this.#completeEntries(entries, completion);
  }

  /** Releases the reservations of the calls that did not run. A paused call keeps them for its resume. */
  releaseCalls({ isPaused }: { isPaused: boolean }): Promise<void> {
    return this.#completeEntries(
      [...this.#entries],
      isPaused ? { paused: true, notStarted: true } : NOT_STARTED,
    );
  }

  async #completeEntries(entries: Preauthorization[], completion: Completion): Promise<void> {
    for (const entry of entries) this.#entries.delete(entry);
    for (const { authorization } of entries.reverse())
      await (await getExecution(authorization))?.completeCall(completion);
  }
}

async function getExecution(authorization: Promise<Authorization>): Promise<Execution | undefined> {
  const settled = await authorization.catch(() => undefined);
  return settled?.status === "authorized" ? settled.execution : undefined;
}

function hasSameCaller(left: CallContext, right: CallContext): boolean {
  const listFields = (callContext: CallContext): unknown[] => {
    const { tenant, user, conversation, channel, context } = getIdentity(callContext);
    return [tenant, user, conversation, channel, context];
  };
  try {
    return isDeepStrictEqual(listFields(left), listFields(right));
  } catch {
    // The `identity` option has thrown, which blocks both calls.
    return true;
  }
}
