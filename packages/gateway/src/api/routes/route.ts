import type * as z from "zod";
import type { KeyKind } from "../records.ts";

export interface Route {
  method: "GET" | "POST" | "DELETE";
  path: string;
  summary: string;
  access: "public" | readonly KeyKind[];
  /**
   * How the route confines a principal that has `tenants`. Without it, such a principal is denied.
   * - `admin`: the handler reads and writes only through the request's `admin`, which is restricted.
   * - `body`: the server requires the body's `tenant` to be one of the principal's.
   * - `handler`: the handler applies the principal's `tenants` itself.
   */
  tenantScope?: "admin" | "body" | "handler";
  query?: z.ZodObject;
  body?: z.ZodType;
  /** The request is JSON Lines, and each line is a `body` for this other route. */
  batchOf?: "preCheck" | "postCheck";
  /** The maximum size of the request body. Default: 1. */
  maxBodyMebibytes?: number;
  /** The schema of a JSON response, or the media types of any other response. */
  response: z.ZodType | readonly string[];
}

export const AGENTS = ["agent"] as const;
export const READERS = ["viewer", "reviewer", "admin"] as const;
export const REVIEWERS = ["reviewer", "admin"] as const;
export const ADMINS = ["admin"] as const;

export function defineGet<const Rest extends Omit<Route, "method" | "path" | "summary">>(
  path: string,
  summary: string,
  rest: Rest,
): Rest & Pick<Route, "method" | "path" | "summary"> {
  return { method: "GET", path, summary, ...rest };
}
export const definePost: typeof defineGet = (path, summary, rest) => ({
  ...defineGet(path, summary, rest),
  method: "POST",
});
export const defineDelete: typeof defineGet = (path, summary, rest) => ({
  ...defineGet(path, summary, rest),
  method: "DELETE",
});
