import { type Fields, METHOD_NOT_FOUND, type MessageContext, pickFields } from "./messages.ts";
import type { Peer } from "./peer.ts";
import { createFailureReply, type Reply } from "./replies.ts";

const DEFAULT_TIMEOUT_MS = 30_000;
const MAX_PAGE_COUNT = 1000;

export interface ListRequest {
  method: string;
  envelope?: Fields;
  context?: MessageContext;
  /** For each page. */
  timeoutMs?: number;
}

/** Requests every page of a list. `failed` is the reply that ended it early. */
export async function fetchPages(
  server: Peer,
  request: ListRequest,
): Promise<{ pages: Fields[]; failed?: Reply }> {
  const { method, envelope, context, timeoutMs = DEFAULT_TIMEOUT_MS } = request;
  const pages: Fields[] = [];
  const usedCursors = new Set<unknown>();
  let cursor: unknown;
  // A cursor is opaque, so "" is valid. A server that means "no more pages" by it repeats a cursor.
  while (!usedCursors.has(cursor)) {
    if (pages.length === MAX_PAGE_COUNT)
      return { pages, failed: createFailureReply("lost", `The list has over ${MAX_PAGE_COUNT} pages.`) };
    usedCursors.add(cursor);
    const params = pickFields({ cursor, _meta: envelope });
    const reply = await server.requestWithTimeout(method, params, timeoutMs, context);
    // Only on the first page does this code mean that the server has no list.
    if (reply.error?.code === METHOD_NOT_FOUND && cursor !== undefined)
      return { pages, failed: createFailureReply("lost", reply.error.message) };
    if (!reply.result) return { pages, failed: reply };
    pages.push(reply.result);
    cursor = reply.result.nextCursor ?? undefined;
  }
  return { pages };
}

/** The entries of the array `listKey` in `pages` that have a string as their `idKey`. */
export function readEntries<IdKey extends string>(
  pages: readonly Fields[],
  listKey: string,
  idKey: IdKey,
): (Fields & Record<IdKey, string>)[] {
  return pages
    .flatMap((page) => (Array.isArray(page[listKey]) ? page[listKey] : []))
    .filter((entry) => typeof entry?.[idKey] === "string");
}
