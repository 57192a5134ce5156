import type { IncomingHttpHeaders } from "node:http";
import type { Store } from "@checkrein/core/store";
import { LRUCache } from "lru-cache";
import type { Principal } from "../api/records.ts";
import { HttpError } from "../http/errors.ts";
import type { Site } from "../http/site.ts";
import { createInactiveKeyError, findActiveKey, KEY_FORMAT } from "./keys.ts";
import type { RelyingParty } from "./oidc/relying-party.ts";
import type { AuthenticatedPrincipal } from "./principal.ts";
import { computeDigest } from "./secrets.ts";
import { findSessionPrincipal } from "./sessions.ts";

/** Caching an agent key saves a store round trip for each check. Other keys are read for every request. */
const AGENT_KEY_TTL_MS = 500;

function createAgentKeyCache(): LRUCache<string, Principal> {
  return new LRUCache({ max: 1000, ttl: AGENT_KEY_TTL_MS, ttlResolution: 0 });
}

/** Resolves a request's key or session cookie to a principal. */
export class Authenticator {
  readonly #store: Store;
  readonly #site: Site;
  readonly #oidc: RelyingParty | undefined;
  /** Keyed by the `Authorization` header. */
  #agentKeys = createAgentKeyCache();

  constructor(store: Store, site: Site, oidc: RelyingParty | undefined) {
    this.#store = store;
    this.#site = site;
    this.#oidc = oidc;
  }

  /** Replaces the cache, so that a read that is in progress cannot add a revoked key to it. */
  clearCache(): void {
    this.#agentKeys = createAgentKeyCache();
  }

  async authenticate(method: string, headers: IncomingHttpHeaders): Promise<AuthenticatedPrincipal> {
    if (headers.authorization !== undefined)
      return this.#agentKeys.get(headers.authorization) ?? this.#authenticateKey(headers.authorization);
    if (this.#site.readCookie("session", headers) === undefined)
      throw new HttpError(
        "unauthenticated",
        "Missing credentials: expected the header Authorization: Bearer KEY.",
      );
    this.#site.checkHost(headers);
    if (method !== "GET" && headers.origin === undefined) {
      throw new HttpError(
        "forbidden",
        "A request other than GET that uses a session cookie requires an Origin header.",
      );
    }
    const principal = await this.findSessionPrincipal(headers);
    if (!principal) throw new HttpError("unauthenticated", "The session has ended. Sign in again.");
    return principal;
  }

  async findSessionPrincipal(headers: IncomingHttpHeaders): Promise<AuthenticatedPrincipal | undefined> {
    const session = this.#site.readCookie("session", headers);
    return session === undefined
      ? undefined
      : findSessionPrincipal(this.#store, session, this.#oidc?.settingsDigest);
  }

  async #authenticateKey(authorization: string): Promise<Principal> {
    const key = authorization.replace(/^bearer +/i, "");
    if (key === authorization || !KEY_FORMAT.test(key)) {
      throw new HttpError(
        "unauthenticated",
        "Invalid Authorization header: expected Bearer and a key that starts with ckr_.",
      );
    }
    const cache = this.#agentKeys;
    const start = performance.now();
    const digest = computeDigest(key);
    const principal = await this.#store.transact((tx) => findActiveKey(tx, digest));
    if (!principal) throw createInactiveKeyError();
    // A key that is about to expire is not cached, so that it is never accepted late.
    const isCacheable = (principal.expiresAt ?? Infinity) > Date.now() + AGENT_KEY_TTL_MS;
    if (principal.kind === "agent" && isCacheable) cache.set(authorization, principal, { start });
    return principal;
  }
}
