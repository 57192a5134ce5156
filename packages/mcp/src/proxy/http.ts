import { hash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { type Guard, SetupError } from "@checkrein/core";
import { createId, getErrorMessage } from "@checkrein/core/internal";
import { toNodeHandler } from "@modelcontextprotocol/node";
import {
  classifyInboundRequest,
  isJsonContentType,
  localhostAllowedHostnames,
  validateHostHeader,
  validateOriginHeader,
} from "@modelcontextprotocol/server";
import { resolveIdentity } from "../identity.ts";
import { createErrorReporter } from "../options.ts";
import { INVALID_REQUEST, type Message, PARSE_ERROR } from "../protocol/messages.ts";
import { createErrorResponse } from "./incoming.ts";
import { parseJson, unmarkResponse } from "./json.ts";
import { checkProxyOptions, type ProxyOptions } from "./relay.ts";
import { SessionlessHandler } from "./sessionless.ts";
import { SessionHandler } from "./sessions.ts";

const ENDPOINT_PATH = "/mcp";
/** Larger than the largest arguments with their escapes, so that the guard blocks and records oversized ones. */
const MAX_BODY_BYTES = 16 * 2 ** 20;

export interface HttpProxyOptions extends ProxyOptions {
  /** 0 selects a free port. */
  port: number;
  /** `127.0.0.1` by default. Any address but loopback needs a `token`. */
  host?: string;
  /** Names that `Host` and `Origin` may contain, besides loopback's and `host`. */
  allowedHosts?: string[];
  /** The secret that clients must send as `Authorization: Bearer …`. */
  token?: string;
}

export interface HttpProxy {
  url: string;
  /** Resolves once every server has ended and every call is recorded. */
  close(): Promise<void>;
}

export async function proxyHttp(guard: Guard, options: HttpProxyOptions): Promise<HttpProxy> {
  checkProxyOptions(guard, options, ["port", "host", "allowedHosts", "token"]);
  const { port, host = "127.0.0.1", allowedHosts = [], token } = options;
  if (!token && !/^(?:localhost|::1|127(?:\.\d{1,3}){3})$/.test(host)) {
    throw new SetupError(
      `Anyone who can reach "${host}" could call the server's tools, so it needs a token.`,
    );
  }
  const hostname = isIPv6(host) ? `[${host}]` : host;
  const hostnames = [...localhostAllowedHostnames(), hostname, ...allowedHosts];
  const reportError = createErrorReporter(options);
  const sessions = new SessionHandler(guard, options);
  const sessionless = new SessionlessHandler(guard, addSharedConversation(options));

  async function handleRequest(request: Request, closed: Promise<void>): Promise<Response> {
    const { method, headers } = request;
    if (method !== "POST") return sessions.handleRequest({ request, body: undefined, closed });
    if (!isJsonContentType(headers.get("content-type"))) {
      return createErrorResponse(415, {
        code: INVALID_REQUEST,
        message: "Content-Type must be application/json.",
      });
    }
    const body = parseJson(await request.text());
    if (body === undefined)
      return createErrorResponse(400, { code: PARSE_ERROR, message: "The body is not JSON." });
    const route = classifyInboundRequest({
      httpMethod: method,
      protocolVersionHeader: headers.get("mcp-protocol-version") ?? undefined,
      mcpMethodHeader: headers.get("mcp-method") ?? undefined,
      mcpNameHeader: headers.get("mcp-name") ?? undefined,
      body,
    });
    if (route.kind === "reject") return createErrorResponse(route.httpStatus, route, (body as Message)?.id);
    const incoming = { request, body, closed };
    return route.kind === "modern"
      ? sessionless.handleRequest(incoming, route.classification)
      : sessions.handleRequest(incoming);
  }

  const server = createServer((request, response) => {
    const accessError = findAccessError(request, hostnames, token);
    if (accessError) {
      const [status, message] = accessError;
      response.writeHead(status, { "content-type": "application/json", connection: "close" });
      response.end(JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: INVALID_REQUEST, message } }));
      return;
    }
    const closed = new Promise<void>((resolve) => response.once("close", resolve));
    // Node buffers the headers until there is a body, and a stream may have none for a long time.
    const flushHeaders = (): unknown =>
      response.headersSent && !response.writableEnded && response.flushHeaders();
    const handler = {
      fetch: (converted: Request) =>
        handleRequest(converted, closed)
          .then(unmarkResponse)
          .finally(() => setImmediate(flushHeaders)),
    };
    toNodeHandler(handler, { onerror: reportError, maxRequestBodySize: MAX_BODY_BYTES })(
      request,
      response,
    ).catch(reportError);
  });
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    throw new SetupError(`The proxy cannot listen on ${host}, port ${port}: ${getErrorMessage(cause)}`, {
      cause,
    });
  }

  return {
    url: `http://${hostname}:${(server.address() as AddressInfo).port}${ENDPOINT_PATH}`,
    async close() {
      const stopped = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await Promise.all([sessions.close(), sessionless.close(), stopped]);
    },
  };
}

/** Checking `Host` and `Origin` stops a web page from calling tools through DNS rebinding. */
function findAccessError(
  { url = "", headers }: IncomingMessage,
  hostnames: string[],
  token: string | undefined,
): [status: number, message: string] | undefined {
  if (!validateHostHeader(headers.host, hostnames).ok) return [403, "That Host is not allowed."];
  if (!validateOriginHeader(headers.origin, hostnames).ok) return [403, "That Origin is not allowed."];
  const bearerToken = /^Bearer +(.*)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
  if (token && !timingSafeEqual(hash("sha256", bearerToken, "buffer"), hash("sha256", token, "buffer"))) {
    return [401, "Send the proxy's token as `Authorization: Bearer …`."];
  }
  return [ENDPOINT_PATH, `${ENDPOINT_PATH}/`].includes(url.split("?")[0] as string)
    ? undefined
    : [404, `The endpoint is ${ENDPOINT_PATH}.`];
}

/** Labels must survive a restart of the server, because its clients do. */
function addSharedConversation(options: ProxyOptions): ProxyOptions {
  const conversation = createId();
  return {
    ...options,
    async identity(caller) {
      const identity = await resolveIdentity(options, caller);
      return { ...identity, conversation: identity?.conversation ?? conversation };
    },
  };
}
