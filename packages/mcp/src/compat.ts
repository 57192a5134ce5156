// Every assumption about the objects of the official SDK, versions 1 and 2, beyond the MCP wire protocol.
import { SetupError } from "@checkrein/core";
import { requireCompatible } from "@checkrein/core/adapter";
import type { Message, MessageContext } from "./protocol/messages.ts";

/** A client or a server. */
export interface Endpoint {
  connect(transport: never, ...rest: never[]): Promise<unknown>;
  readonly transport?: unknown;
}

export interface Transport {
  send(message: Message, options?: MessageContext): Promise<void>;
  onmessage?: (message: Message, extra?: MessageContext) => void;
  onclose?: () => void;
  sessionId?: string;
}

/** Returns the object whose `connect` receives the transport. An `McpServer` delegates to its `server`. */
export function resolveEndpoint(input: Endpoint): Endpoint {
  const endpoint = (input as { server?: Endpoint } | undefined)?.server ?? input;
  if (typeof endpoint?.connect !== "function")
    throw new SetupError("Expected an MCP client or server, but the argument has no `connect` method.");
  // Without `transport`, a connection that is already open and unchecked could not be detected.
  requireCompatible("MCP SDK", "transport", () => "transport" in endpoint);
  return endpoint;
}

/**
 * Returns a view of `transport` in which `overrides` replace its members. The view keeps the transport's
 * class, because the SDK inspects that.
 */
export function overrideTransport(transport: Transport, overrides: Transport): Transport {
  requireCompatible("MCP SDK", "Transport.send", () => typeof transport.send === "function");
  return new Proxy(transport, {
    get(_, key) {
      if (Object.hasOwn(overrides, key)) return Reflect.get(overrides, key);
      const member: unknown = Reflect.get(transport, key);
      // A method must run on the real transport, whose `onmessage` is the router.
      const isMethod = typeof member === "function" && key !== "constructor" && key !== "onerror";
      return isMethod ? member.bind(transport) : member;
    },
    set: (_, key, value) => Reflect.set(Object.hasOwn(overrides, key) ? overrides : transport, key, value),
  });
}

/** The fields of a server's `extra` that identify the caller. */
export const CALLER_CONTEXT_FIELDS = ["authInfo", "classification", "request", "requestInfo"];

export function isHttpRequest(context: MessageContext | undefined): boolean {
  return (context?.request ?? context?.requestInfo) !== undefined;
}

/** The HTTP status behind an error of a client transport. An unrecognized error keeps its call charged. */
export function getHttpStatus(error: unknown): number | undefined {
  if (!(error instanceof Error)) return undefined;
  if (error.constructor.name === "UnauthorizedError") return 401;
  if (error.constructor.name === "InsufficientScopeError") return 403;
  const { data, code } = error as { data?: { status?: unknown }; code?: unknown };
  const status = data?.status ?? code;
  return typeof status === "number" ? status : undefined;
}
