import type { IncomingHttpHeaders } from "node:http";
import type { Admin } from "@checkrein/core";
import type { Store } from "@checkrein/core/store";
import type { FastifyReply } from "fastify";
import type { Authenticator } from "../access/authenticator.ts";
import type { RelyingParty } from "../access/oidc/relying-party.ts";
import type { AuthenticatedPrincipal } from "../access/principal.ts";
import type { AnswerOf, BodyOf, QueryOf, RouteName } from "../api/routes.ts";
import type { RequestLimiter } from "../http/limiter.ts";
import type { Site } from "../http/site.ts";
import type { JobRouteName } from "../jobs/jobs.ts";
import type { JobRunner } from "../jobs/runner.ts";
import type { Runtime } from "../jobs/runtime.ts";
import type { LivePolicy } from "../live-policy.ts";
import type { Log } from "../log.ts";
import type { CheckReport, Metrics } from "../metrics.ts";
import type { Verifier } from "../verifier.ts";

export interface Services {
  store: Store;
  livePolicy: LivePolicy;
  jobs: JobRunner;
  site: Site;
  limiter: RequestLimiter;
  /** Limits the public routes separately, so that unauthenticated requests cannot starve agents. */
  publicLimiter: RequestLimiter;
  authenticator: Authenticator;
  oidc: RelyingParty | undefined;
  metrics: Metrics;
  log: Log;
}

/** What a job can use, on the main thread and in a worker. */
export interface JobServices {
  runtime: Runtime;
  verifier: Verifier;
  reportCheck: (report: CheckReport) => void;
  /** On the main thread: throws if the response to a request without effects is too large to serialize there. */
  checkResponseSize?: (response: unknown) => void;
}

/** A request that has passed its route's access check and validation. */
export interface ParsedRequest<Name extends RouteName> {
  /** Absent on a public route. */
  principal: AuthenticatedPrincipal;
  /** Restricted to the principal's tenants. */
  admin: Admin;
  /** The `:id` in the route's path. */
  id: string;
  query: QueryOf<Name>;
  body: BodyOf<Name>;
}

export interface RequestContext<Name extends RouteName> extends ParsedRequest<Name> {
  headers: IncomingHttpHeaders;
  reply: FastifyReply;
}

type HandlerResult<Name extends RouteName> = AnswerOf<Name> | Promise<AnswerOf<Name>>;

export type Handlers = { [Name in RouteName]: (context: RequestContext<Name>) => HandlerResult<Name> };

/** Such a handler may be stopped on the main thread, and run again from its start in a worker. */
export type JobHandlers = { [Name in RouteName]: (request: ParsedRequest<Name>) => HandlerResult<Name> };

export type MainThreadHandlers = Omit<Handlers, JobRouteName | "preChecks" | "postChecks">;
