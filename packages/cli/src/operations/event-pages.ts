// Reads any amount of the log in bounded memory.
import { setTimeout as sleep } from "node:timers/promises";
import { type Admin, type AuditEvent, type EventQuery, UnavailableError } from "@checkrein/core";

const PAGE_SIZE = 500;
const POLL_INTERVAL_MS = 300;

type PageQuery = Omit<EventQuery, "newest">;

/** Returns the cursor that precedes the last `matchCount` matches. */
export async function findCursorBeforeLast(
  admin: Admin,
  query: PageQuery,
  matchCount: number,
): Promise<string | undefined> {
  let { before } = query;
  for (let remaining = matchCount + 1; remaining > 0; remaining -= PAGE_SIZE) {
    const limit = Math.min(remaining, PAGE_SIZE);
    const page = await admin.events({ ...query, before, limit, newest: true });
    if (page.length < limit) return query.after;
    before = page[0]?.cursor;
  }
  return before;
}

/** Stops at the match that was newest at the start, so it terminates on a busy log. */
export async function* readEventPages(admin: Admin, query: PageQuery): AsyncGenerator<AuditEvent[]> {
  const [newest] = await admin.events({ ...query, limit: 1, newest: true });
  if (!newest) return;
  let { after, limit: remaining = Infinity } = query;
  while (remaining > 0) {
    const page = await admin.events({ ...query, after, limit: Math.min(remaining, PAGE_SIZE) });
    const end = page.findIndex((event) => event.cursor === newest.cursor);
    yield end === -1 ? page : page.slice(0, end + 1);
    if (end !== -1 || page.length === 0) return;
    after = page.at(-1)?.cursor;
    remaining -= page.length;
  }
}

/**
 * Polls for new matches. After the first success it retries through outages, and calls `onOutage` once for
 * each.
 */
export async function* followEventPages(
  admin: Admin,
  query: PageQuery,
  onOutage: (error: Error) => void,
): AsyncGenerator<AuditEvent[]> {
  let { after, limit: remaining = Infinity } = query;
  let state: "starting" | "up" | "down" = "starting";
  while (remaining > 0) {
    let page: AuditEvent[] = [];
    try {
      page = await admin.events({ ...query, after, limit: Math.min(remaining, PAGE_SIZE) });
      state = "up";
    } catch (error) {
      if (state === "starting" || !(error instanceof UnavailableError)) throw error;
      if (state === "up") onOutage(error);
      state = "down";
    }
    if (page.length > 0) yield page;
    after = page.at(-1)?.cursor ?? after;
    remaining -= page.length;
    if (page.length < PAGE_SIZE && remaining > 0) await sleep(POLL_INTERVAL_MS);
  }
}
