import { type Guard, SetupError } from "@checkrein/core";
import { GovernedRegistry } from "@checkrein/core/adapter";
import { requireNoNewOptions } from "@checkrein/core/internal";
import {
  type Endpoint,
  isHttpRequest,
  overrideTransport,
  resolveEndpoint,
  type Transport,
} from "./compat.ts";
import { checkOptions, createErrorReporter, type GovernOptions } from "./options.ts";
import type { Send } from "./protocol/peer.ts";
import { Router } from "./router.ts";

type Side = "client" | "server";

const registry = new GovernedRegistry<GovernOptions>();

/** Checks every tool call that `server` receives, on any transport. Returns `server`. */
export function governServer<Server extends Endpoint>(
  server: Server,
  guard: Guard,
  options: GovernOptions = {},
): Server {
  governEndpoint(resolveEndpoint(server), "server", guard, options);
  return server;
}

/** Checks every tool call that `client` makes, before it is sent. Returns `client`. */
export function governClient<Client extends Endpoint>(
  client: Client,
  guard: Guard,
  options: GovernOptions = {},
): Client {
  governEndpoint(resolveEndpoint(client), "client", guard, options);
  return client;
}

function governEndpoint(endpoint: Endpoint, side: Side, guard: Guard, options: GovernOptions): void {
  checkOptions(guard, options);
  const firstOptions = registry.find(endpoint, guard);
  if (firstOptions) {
    requireNoNewOptions(`This ${side}`, firstOptions, options);
    return;
  }
  if (endpoint.transport) {
    throw new SetupError(
      `This ${side} is already connected, so its calls would be unchecked. Govern it before \`connect\`.`,
    );
  }
  registry.register(endpoint, endpoint, guard, options);
  const connect = endpoint.connect.bind(endpoint);
  endpoint.connect = async (transport, ...rest) =>
    connect(interceptTransport(transport, side, guard, options) as never, ...rest);
}

/** Returns the transport that the endpoint uses. Its messages pass through a router in both directions. */
function interceptTransport(
  transport: Transport,
  side: Side,
  guard: Guard,
  options: GovernOptions,
): Transport {
  const isServer = side === "server";
  const reportError = createErrorReporter(options);
  const sendToTransport: Send = (message, context) => transport.send(message, context);
  const sendToEndpoint: Send = (message, context) => overrides.onmessage?.(message, context);
  const router = new Router(guard, options, {
    sendToServer: isServer ? sendToEndpoint : sendToTransport,
    sendToClient: isServer ? sendToTransport : sendToEndpoint,
    getSessionId: () => transport.sessionId,
    isStateless: (context) => isServer && !transport.sessionId && isHttpRequest(context),
    isInProcess: true,
    rethrowsTransportErrors: !isServer,
  });
  const [receiveFromEndpoint, receiveFromTransport] = isServer
    ? (["receiveFromServer", "receiveFromClient"] as const)
    : (["receiveFromClient", "receiveFromServer"] as const);

  const overrides: Transport = {
    send: async (message, context) => void (await router[receiveFromEndpoint](message, context)),
    onmessage: transport.onmessage,
    onclose: transport.onclose,
  };
  transport.onmessage = (message, extra) =>
    void router[receiveFromTransport](message, extra).catch(reportError);
  transport.onclose = () => {
    router.close().catch(reportError);
    overrides.onclose?.();
  };
  return overrideTransport(transport, overrides);
}
