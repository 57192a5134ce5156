// Turns an entry of the route table into a Fastify route.
import type { FastifyReply, FastifyRequest, RouteOptions } from "fastify";
import type { AuthenticatedPrincipal } from "../access/principal.ts";
import { type Route, type RouteName, routes } from "../api/routes.ts";
import type { MainThreadHandlers, RequestContext, Services } from "../handlers/services.ts";
import type { JobRouteName } from "../jobs/jobs.ts";
import { handleBatch } from "./batch.ts";
import { type Body, createTooLargeError, EMPTY_BODY, readBody } from "./body.ts";
import { BROWSER_HEADERS } from "./console.ts";
import { HttpError } from "./errors.ts";
import { MEBIBYTE, type RequestSlot } from "./limiter.ts";
import { parseRequest, type RawRequest } from "./request.ts";
import { requireScopedRoute } from "./tenant-scope.ts";

declare module "fastify" {
  interface FastifyRequest {
    principal: AuthenticatedPrincipal | null;
    slot: RequestSlot | null;
  }
}

type Handler = (context: RequestContext<RouteName>) => unknown;

/** A client that reads none of a large response for this long is disconnected, which frees its memory. */
const READ_TIMEOUT_MS = 30_000;

/** The request acquires a slot and is authenticated before its body is read. */
export function createRoute(name: RouteName, handlers: MainThreadHandlers, services: Services): RouteOptions {
  const { authenticator, site } = services;
  const route: Route = routes[name];
  const { access, method } = route;
  const limiter = access === "public" ? services.publicLimiter : services.limiter;
  const bodyLimit = (route.maxBodyMebibytes ?? 1) * MEBIBYTE;
  const isAgentRoute = access !== "public" && access.every((kind) => kind === "agent");
  const handle = (handlers as Partial<Record<RouteName, Handler>>)[name];

  function respond(reply: FastifyReply, body: Body): Promise<unknown> {
    if (route.batchOf) return handleBatch(route.batchOf, reply, body, services);
    if (!handle) return runAsJob(name as JobRouteName, reply, body, services);
    if (body.size > bodyLimit) throw createTooLargeError(bodyLimit);
    return runHandler(name, handle, reply, body, services);
  }

  return {
    method,
    url: route.path,
    async handler(request, reply) {
      const { headers } = request;
      site.checkOrigin(headers);
      // No browser can use an agent route, and these headers are a measurable part of a check's cost.
      if (!isAgentRoute) reply.headers(BROWSER_HEADERS).header("cache-control", "no-store");
      const bytes = Number(headers["content-length"] ?? 0);
      if (bytes > bodyLimit) throw createTooLargeError(bodyLimit);
      const slot = limiter.acquireSlot(reply.raw, headers.authorization ?? "", bytes);
      request.slot = slot;
      if (access !== "public")
        request.principal = requireAccess(route, await authenticator.authenticate(method, headers));
      const body = method === "GET" ? EMPTY_BODY : await readBody(reply, slot, bodyLimit);
      slot.startHandler();
      try {
        return await respond(reply, body);
      } finally {
        slot.finishHandler();
      }
    },
  };
}

function requireAccess(route: Route, principal: AuthenticatedPrincipal): AuthenticatedPrincipal {
  const { access, method, path } = route;
  if (!access.includes(principal.kind)) {
    const kinds = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(access);
    throw new HttpError(
      "forbidden",
      `${method} ${path} is for ${kinds} keys, not for ${principal.kind} keys.`,
    );
  }
  requireScopedRoute(route, principal);
  return principal;
}

function toRawRequest<Name extends RouteName>(
  name: Name,
  request: FastifyRequest,
  body: Body,
): RawRequest<Name> {
  const { principal, params, query } = request;
  return { name, principal, id: (params as { id?: string }).id, query, body: body.bytes };
}

async function runHandler(
  name: RouteName,
  handle: Handler,
  reply: FastifyReply,
  body: Body,
  { jobs, livePolicy }: Services,
): Promise<unknown> {
  const { request } = reply;
  await jobs.admission.admit(request.principal?.id ?? "", body.size);
  const parsed = parseRequest(toRawRequest(name, request, body), livePolicy.runtime);
  return handle({ headers: request.headers, reply, ...parsed });
}

async function runAsJob(
  name: JobRouteName,
  reply: FastifyReply,
  body: Body,
  { jobs }: Services,
): Promise<string | Buffer> {
  const { request } = reply;
  const slot = request.slot as RequestSlot;
  const json = await jobs.run("handleRequest", toRawRequest(name, request, body), {
    caller: request.principal?.id ?? "",
    bytes: body.size,
    slot,
    // The call has run, and a client that got no response does not report it again.
    outlivesClient: name === "observe",
    isCheck: name === "preCheck" || name === "postCheck" || name === "observe",
  });
  reply.header("content-type", "application/json; charset=utf-8");
  slot.overdraw(json.length);
  if (typeof json === "string") return json;
  reply.raw.setTimeout(READ_TIMEOUT_MS);
  return Buffer.from(json.buffer, json.byteOffset, json.length);
}
