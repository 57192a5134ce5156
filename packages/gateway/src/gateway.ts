import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { type Policy, SetupError } from "@checkrein/core";
import { getErrorMessage } from "@checkrein/core/internal/engine";
import type { Store } from "@checkrein/core/store";
import type { FastifyInstance } from "fastify";
import { Authenticator } from "./access/authenticator.ts";
import { isActiveKey, listKeys } from "./access/keys.ts";
import type { OidcOptions } from "./access/oidc/options.ts";
import { RelyingParty } from "./access/oidc/relying-party.ts";
import { createSignInLink } from "./access/sessions.ts";
import { createAccessHandlers } from "./handlers/access.ts";
import { createApprovalPollHandlers } from "./handlers/approval-poll.ts";
import { handleExport } from "./handlers/export.ts";
import { createKillHandler } from "./handlers/kill.ts";
import type { Services } from "./handlers/services.ts";
import { createSessionHandlers } from "./handlers/sessions.ts";
import { createStatusHandlers } from "./handlers/status.ts";
import { type Capacity, RequestLimiter } from "./http/limiter.ts";
import { buildServer } from "./http/server.ts";
import { Site } from "./http/site.ts";
import { JobRunner } from "./jobs/runner.ts";
import { LivePolicy } from "./live-policy.ts";
import { Log } from "./log.ts";
import { Metrics } from "./metrics.ts";
import { type NotifyTarget, openChannels } from "./notify/channels.ts";
import { Notifier } from "./notify/notifier.ts";
import { type PruneOptions, Pruner, parsePruneOptions } from "./pruner.ts";
import { Verifier } from "./verifier.ts";

export interface GatewayOptions {
  /** Reloaded when it or an included file changes. Specify either this or `policy`. */
  policyFile?: string;
  policy?: Policy;
  store: Store;
  /** Default: 8787. With 0, the system selects a free port. */
  port?: number;
  /** Default: 127.0.0.1. */
  host?: string;
  /** The origin that browsers use, if it differs from the listening address. */
  publicUrl?: string;
  /** The directory of the console's built files. */
  consoleDir?: string;
  /** Lets people sign in to the console with an OpenID Connect provider. */
  oidc?: OidcOptions;
  notify?: readonly NotifyTarget[];
  /** Deletes old events and expired state on a schedule. Default: nothing is deleted. */
  prune?: PruneOptions;
  capacity?: Capacity;
  /** Receives one line for each policy reload or error. Default: standard error. */
  log?: (line: string) => void;
  /** Replaces the store's clock in decisions. */
  now?: () => number;
}

export interface Gateway {
  /** The listening address. */
  url: string;
  /** An admin sign-in link to print. Present at each start unless there is an admin key or an admin group. */
  signInLink: string | undefined;
  /** Waits for accepted requests to finish. The store stays open. */
  close(): Promise<void>;
}

/** Connections that are still active after this timeout are closed. */
const SHUTDOWN_TIMEOUT_MS = 20_000;

export async function startGateway(options: GatewayOptions): Promise<Gateway> {
  const { store, port = 8787, host = "127.0.0.1" } = options;
  if (host.trim() === "")
    throw new SetupError("The host is empty. To listen on all addresses, specify 0.0.0.0.");
  const log = new Log(options.log);
  const site = new Site(options.publicUrl);
  const oidc = options.oidc && new RelyingParty(options.oidc, log);
  const channels = openChannels(options.notify ?? []);
  const pruneSchedule = options.prune && parsePruneOptions(options.prune);
  const limiter = new RequestLimiter(options.capacity);
  const publicLimiter = new RequestLimiter({ requests: 256, mebibytes: 16 });
  const livePolicy = await LivePolicy.open(options, log);
  const notifiers: Notifier[] = [];
  const metrics = new Metrics({
    getRequestCount: () => limiter.requests,
    isPolicyStale: () => !!livePolicy.info.error,
  });
  const jobs = new JobRunner({
    store,
    livePolicy,
    log,
    now: options.now,
    verifier: new Verifier(store),
    reportCheck(report) {
      metrics.countCheck(report);
      if (report.verdict === "ask") for (const notifier of notifiers) notifier.wake();
    },
  });
  const services: Services = {
    store,
    livePolicy,
    jobs,
    site,
    limiter,
    publicLimiter,
    log,
    oidc,
    authenticator: new Authenticator(store, site, oidc),
    metrics,
  };

  let app: FastifyInstance | undefined;
  let pruner: Pruner | undefined;
  let closing: Promise<void> | undefined;
  async function shutDown(): Promise<void> {
    livePolicy.close();
    const pruned = pruner?.close();
    const closed = app?.close();
    const drained = Promise.all([limiter.drain(), publicLimiter.drain()]);
    await Promise.race([drained, sleep(SHUTDOWN_TIMEOUT_MS, undefined, { ref: false })]);
    app?.server.closeAllConnections();
    await Promise.all([closed, pruned, ...notifiers.map((notifier) => notifier.close())]);
    await jobs.close();
  }

  try {
    const handlers = {
      ...createApprovalPollHandlers(services),
      exportEvents: handleExport,
      kill: createKillHandler(services),
      ...createAccessHandlers(services),
      ...createSessionHandlers(services),
      ...createStatusHandlers(services),
    };
    app = await buildServer(services, handlers, options.consoleDir);
    const url = await listen(app, host, port);
    await livePolicy.start(port);
    const publicUrl = site.publicUrl?.origin ?? url;
    const hasAdmin =
      !!options.oidc?.adminGroups?.length ||
      (await listKeys(store)).some(
        (key) => key.kind === "admin" && key.tenants === undefined && isActiveKey(key),
      );
    const signInLink = hasAdmin ? undefined : await createSignInLink(store, { url: publicUrl });
    notifiers.push(...channels.map((channel) => new Notifier(channel, publicUrl, services)));
    pruner = pruneSchedule && new Pruner(pruneSchedule, services);
    return { url, signInLink, close: () => (closing ??= shutDown()) };
  } catch (error) {
    await shutDown();
    throw error;
  }
}

async function listen(app: FastifyInstance, host: string, port: number): Promise<string> {
  try {
    // For `localhost`, Fastify would start a second server without this one's connection limits.
    await app.listen({ host: host === "localhost" ? "127.0.0.1" : host, port });
  } catch (cause) {
    throw new SetupError(`The gateway cannot listen on ${host}, port ${port}: ${getErrorMessage(cause)}`, {
      cause,
    });
  }
  const address = app.server.address() as AddressInfo;
  if (address.address === "0.0.0.0" || address.address === "::") return `http://127.0.0.1:${address.port}`;
  return `http://${address.family === "IPv6" ? `[${address.address}]` : address.address}:${address.port}`;
}
