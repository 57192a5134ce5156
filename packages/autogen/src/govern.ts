import { type Guard, RequestError } from "@checkrein/core";
import { GovernedRegistry } from "@checkrein/core/adapter";
import {
  IDENTITY_FIELDS,
  requireGuard,
  requireKnownOptions,
  requireNoNewOptions,
} from "@checkrein/core/internal";
import { isContainer } from "./messages.ts";
import { type GovernOptions, Relay } from "./relay.ts";

const relayedMessages = new GovernedRegistry<GovernOptions>();

/** Yields each message of a team's stream after checking it. */
export async function* governMessages<M extends object>(
  messages: AsyncIterable<M> | Iterable<M>,
  guard: Guard,
  options?: GovernOptions,
): AsyncGenerator<M, void> {
  const relay = createRelay(guard, options);
  for await (const message of messages) yield relay(message);
}

/** For one conversation whose messages are pushed, as over a WebSocket. Its promises settle in call order. */
export function createRelay(
  guard: Guard,
  options: GovernOptions = {},
): <M extends object>(message: M) => Promise<M> {
  for (const agentGuard of [guard, ...Object.values(options.agents ?? {})]) requireGuard(agentGuard);
  requireKnownOptions("The AutoGen relay", options, [...IDENTITY_FIELDS, "agents", "acknowledge"]);
  const relay = new Relay(guard, options);

  async function checkOnce<M extends object>(message: M): Promise<M> {
    if (!isContainer(message)) {
      throw new RequestError("invalid", "An AutoGen message must be a plain object. Parse its JSON first.");
    }
    const firstOptions = relayedMessages.find(message, guard);
    if (firstOptions) {
      requireNoNewOptions("This message", firstOptions, options);
      return message;
    }
    const checked = (await relay.checkMessage(message)) as M;
    relayedMessages.register(checked, message, guard, options);
    return checked;
  }

  let previous: Promise<unknown> = Promise.resolve();
  return (message) => {
    const checked = previous.then(() => checkOnce(message));
    previous = checked.catch(() => {});
    return checked;
  };
}
