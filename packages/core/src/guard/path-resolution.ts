import type { Engine, PathRequest, ResolveResponse } from "../engine/protocol.ts";
import type { ResolvedPaths } from "../model/call.ts";
import { UnavailableError } from "../model/errors.ts";
import { type Awaitable, mapAwaitable } from "../util/awaitable.ts";
import { resolveSymlinks } from "../util/symlinks.ts";
import { extendEngine } from "./extend-engine.ts";

/** A rule requests all its paths in one round, unless one path determines which it reads next. */
const MAX_ROUND_COUNT = 100;
/** Bounds the file system work for one request. Further paths count as unresolvable. */
const MAX_PATH_COUNT = 10_000;

/**
 * Resolves, in this process, the paths that `within()` reads. Nothing is cached between requests, so an
 * edit or a release from approval is evaluated against the file system as it is then.
 */
export function addPathResolution(engine: Engine<ResolveResponse>): Engine {
  return extendEngine(engine, {
    authorize: (request) => sendWithPaths(request, (each) => engine.authorize(each)),
    complete: (request) => sendWithPaths(request, (each) => engine.complete(each)),
    observe: (request) => sendWithPaths(request, (each) => engine.observe(each)),
  });
}

/** Synchronous if the engine is, since most requests need only one round. */
function sendWithPaths<Request extends PathRequest, Response extends { verdict: string }>(
  request: Request,
  send: (request: Request) => Awaitable<Response | ResolveResponse>,
): Awaitable<Exclude<Response, ResolveResponse>> {
  const resolvedPaths: ResolvedPaths = {};
  // Set in place: the guard owns the request, and a copy would cost a tenth of a call.
  request.resolvedPaths = resolvedPaths;
  let pathCount = 0;
  let roundCount = 0;

  function handleResponse(
    response: Response | ResolveResponse,
  ): Awaitable<Exclude<Response, ResolveResponse>> {
    if (response.verdict !== "resolve") return response as Exclude<Response, ResolveResponse>;
    if (++roundCount === MAX_ROUND_COUNT)
      throw new UnavailableError(`its paths were not resolved in ${MAX_ROUND_COUNT} rounds`);
    for (const path of (response as ResolveResponse).paths)
      resolvedPaths[path] = pathCount++ < MAX_PATH_COUNT ? resolveSymlinks(path) : null;
    return mapAwaitable(send(request), handleResponse);
  }
  return mapAwaitable(send(request), handleResponse);
}
