// The route table. Validation, access control and the OpenAPI document all derive from it.
import type * as z from "zod";
import { accessRoutes } from "./routes/access.ts";
import { approvalRoutes } from "./routes/approvals.ts";
import { checkRoutes } from "./routes/checks.ts";
import { eventRoutes } from "./routes/events.ts";
import type { Route } from "./routes/route.ts";
import { stateRoutes } from "./routes/state.ts";
import { statusRoutes } from "./routes/status.ts";

export type { Route };

export const routes = {
  ...statusRoutes,
  ...checkRoutes,
  ...approvalRoutes,
  ...eventRoutes,
  ...stateRoutes,
  ...accessRoutes,
};

export type RouteName = keyof typeof routes;

type RouteType<Name extends RouteName, Field extends keyof Route> =
  (typeof routes)[Name] extends Record<Field, infer Schema extends z.ZodType> ? z.output<Schema> : unknown;

export type QueryOf<Name extends RouteName> = RouteType<Name, "query">;
export type BodyOf<Name extends RouteName> = RouteType<Name, "body">;
export type AnswerOf<Name extends RouteName> = RouteType<Name, "response">;
