import type { Socket } from "node:net";
import Fastify, { type FastifyInstance, type FastifyReply, type FastifyRequest } from "fastify";
import { HTTP_STATUS_BY_CODE } from "../api/records.ts";
import { type RouteName, routes } from "../api/routes.ts";
import type { MainThreadHandlers, Services } from "../handlers/services.ts";
import { BROWSER_HEADERS, serveConsole } from "./console.ts";
import { reportError } from "./errors.ts";
import { createRoute } from "./route.ts";

const REQUEST_TIMEOUT_MS = 30_000;

export async function buildServer(
  services: Services,
  handlers: MainThreadHandlers,
  consoleDir: string | undefined,
): Promise<FastifyInstance> {
  const sendError = (error: unknown, request: FastifyRequest, reply: FastifyReply): void => {
    const publicError = reportError(error, services);
    if (publicError.code === "unauthenticated") reply.header("www-authenticate", "Bearer");
    if (publicError.code === "overloaded" || publicError.code === "unavailable")
      reply.header("retry-after", "1");
    if (!request.raw.complete) useHalfClose(request.raw.socket);
    reply.code(HTTP_STATUS_BY_CODE[publicError.code]).headers(BROWSER_HEADERS).send({ error: publicError });
    // Otherwise an unauthenticated client could keep its slot by never reading the response.
    if (!request.principal) request.slot?.end();
  };
  const app = Fastify({
    requestTimeout: REQUEST_TIMEOUT_MS,
    // Closes a socket that is idle for this long, which releases its slots.
    connectionTimeout: 10 * 60_000,
    http: { requestTimeout: REQUEST_TIMEOUT_MS, connectionsCheckingInterval: 5000 },
    exposeHeadRoutes: true,
    return503OnClosing: false,
    forceCloseConnections: false,
    routerOptions: { maxParamLength: 200 },
    frameworkErrors: sendError,
  });
  app.server.maxConnections = 10_000;
  app.decorateRequest("principal", null).decorateRequest("slot", null);
  // Each route reads its own body. `curl -d` labels JSON as a form, so Content-Type is ignored, and the Origin
  // check prevents request forgery.
  for (const method of ["POST", "DELETE"])
    app.addHttpMethod(method, { hasBody: false, overrideExisting: true });
  app.setErrorHandler(sendError);

  for (const name of Object.keys(routes) as RouteName[]) app.route(createRoute(name, handlers, services));
  await app.register((scope) => serveConsole(scope, services.site, consoleDir));
  return app;
}

/**
 * Many clients read only after sending the whole body, and would get a broken pipe instead of the response. So
 * only the write side is closed, and the rest of the body is discarded.
 */
function useHalfClose(socket: Socket): void {
  socket.destroySoon = socket.end;
}
