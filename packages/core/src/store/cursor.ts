import { RequestError } from "../model/errors.ts";

/** For a store whose cursors are its events' sequence numbers. */
export function parseCursor(cursor: string): number {
  if (/^\d{1,15}$/.test(cursor)) return Number(cursor);
  throw new RequestError(
    "invalid",
    `Invalid cursor ${JSON.stringify(String(cursor).slice(0, 40))}: expected a value from event.cursor.`,
  );
}
