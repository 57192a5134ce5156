import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { SetupError } from "@checkrein/core";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance } from "fastify";
import { HttpError } from "./errors.ts";
import type { Site } from "./site.ts";

/** Security headers for every response that a browser may receive, including the API's. */
export const BROWSER_HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; " +
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

const API_OR_FILE = /^\/v\d+(\/|$)|^\/assets\/|^\/[^/]*\.[^/]*$/;

/** Serves the console's files, and `index.html` for any path that is neither a file nor an API route. */
export async function serveConsole(
  app: FastifyInstance,
  site: Site,
  directory: string | undefined,
): Promise<void> {
  app.addHook("onRequest", async (request, reply) => {
    reply.headers(BROWSER_HEADERS);
    const [path = ""] = request.url.split("?");
    const isRead = request.method === "GET" || request.method === "HEAD";
    // Thrown in the hook, not the handler, so that the body of a request to an unknown route is never read.
    if (!isRead || directory === undefined) throw createNotFoundError(request.method, path);
    site.checkHost(request.headers);
  });
  app.setNotFoundHandler((request, reply) => {
    const [path = ""] = request.url.split("?");
    if (API_OR_FILE.test(path)) throw createNotFoundError(request.method, path);
    return reply.sendFile("index.html");
  });
  if (directory === undefined) return;
  if (!existsSync(join(directory, "index.html")))
    throw new SetupError(`Invalid consoleDir "${directory}": it has no index.html.`);
  await app.register(fastifyStatic, { root: resolve(directory), dotfiles: "ignore" });
}

function createNotFoundError(method: string, path: string): HttpError {
  return new HttpError("not_found", `There is no ${method} ${path.slice(0, 200)}. See /v1/openapi.json.`);
}
