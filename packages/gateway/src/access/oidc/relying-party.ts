import type { Configuration } from "openid-client";
import type { Principal } from "../../api/records.ts";
import { HttpError } from "../../http/errors.ts";
import type { Log } from "../../log.ts";
import { computeDigest, createSecret } from "../secrets.ts";
import { createOidcPrincipal, hasMissingClaim } from "./claims.ts";
import { type OidcOptions, type OidcSettings, parseOidcOptions } from "./options.ts";

/** The console's page to which the provider redirects. */
const CALLBACK_PATH = "/sign-in/oidc";
const PROVIDER_TIMEOUT_SECONDS = 10;

/** Loaded on first use, since most commands that import the gateway never sign anyone in. */
const loadClient = (): Promise<typeof import("openid-client")> => import("openid-client");

/**
 * The authorization code flow. Its state, nonce and PKCE verifier derive from one secret that the browser keeps
 * in a cookie, so any gateway can finish a sign-in, and starting one writes nothing to the store.
 */
export class RelyingParty {
  /** Changes with any setting that affects access. A session is valid only under the same digest. */
  readonly settingsDigest: string;
  readonly #settings: OidcSettings;
  readonly #log: Log;
  #configuration: Promise<Configuration> | undefined;

  constructor(options: OidcOptions, log: Log) {
    this.#settings = parseOidcOptions(options);
    this.#log = log;
    this.settingsDigest = computeDigest(JSON.stringify({ ...this.#settings, clientSecret: undefined }));
  }

  async startSignIn(origin: string): Promise<{ url: string; secret: string }> {
    const [client, configuration] = await Promise.all([loadClient(), this.#getConfiguration()]);
    const secret = createSecret();
    const { state, nonce, verifier } = deriveChecks(secret);
    const url = client.buildAuthorizationUrl(configuration, {
      redirect_uri: origin + CALLBACK_PATH,
      scope: this.#settings.scope,
      state,
      nonce,
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
    });
    return { url: url.href, secret };
  }

  /** `query` is the query string of the provider's redirect. */
  async finishSignIn(origin: string, query: string, secret: string | undefined): Promise<Principal> {
    const url = new URL(CALLBACK_PATH, origin);
    url.search = query;
    if (!secret || url.searchParams.get("state") !== deriveChecks(secret).state)
      throw new HttpError(
        "unauthenticated",
        "This sign-in has expired, or was not started in this browser. Try again.",
      );
    const claims = await this.#fetchClaims(await this.#getConfiguration(), url, secret).catch((error) => {
      // An OAuth error response has its code in `error`.
      const code = /^\w{1,40}$/.test(error?.error ?? "") ? ` (${error.error})` : "";
      this.#log.writeError(error, `An OpenID Connect sign-in failed${code}`);
      throw new HttpError(
        "unauthenticated",
        `The identity provider did not confirm the sign-in${code}. Try again.`,
      );
    });
    return createOidcPrincipal(claims, this.#settings);
  }

  async #fetchClaims(
    configuration: Configuration,
    url: URL,
    secret: string,
  ): Promise<Record<string, unknown>> {
    const client = await loadClient();
    const { state, nonce, verifier } = deriveChecks(secret);
    const tokens = await client.authorizationCodeGrant(configuration, url, {
      expectedState: state,
      expectedNonce: nonce,
      pkceCodeVerifier: verifier,
    });
    // With `expectedNonce`, a response without an ID token is an error.
    const claims = tokens.claims() as NonNullable<ReturnType<typeof tokens.claims>>;
    if (!hasMissingClaim(claims, this.#settings) || !configuration.serverMetadata().userinfo_endpoint)
      return claims;
    return { ...(await client.fetchUserInfo(configuration, tokens.access_token, claims.sub)), ...claims };
  }

  /** Discovery runs on demand, so that an unavailable provider never keeps a gateway from checking calls. */
  #getConfiguration(): Promise<Configuration> {
    this.#configuration ??= this.#discoverProvider().catch((error) => {
      this.#configuration = undefined;
      this.#log.writeError(error, `OpenID Connect discovery failed for ${this.#settings.issuer}`);
      throw new HttpError(
        "unavailable",
        "The identity provider cannot be reached. See the gateway's log for the cause.",
      );
    });
    return this.#configuration;
  }

  async #discoverProvider(): Promise<Configuration> {
    const client = await loadClient();
    const { clientId, clientSecret } = this.#settings;
    const issuer = new URL(this.#settings.issuer);
    return client.discovery(issuer, clientId, clientSecret, undefined, {
      timeout: PROVIDER_TIMEOUT_SECONDS,
      execute: [
        client.enableNonRepudiationChecks,
        ...(issuer.protocol === "http:" ? [client.allowInsecureRequests] : []),
      ],
    });
  }
}

function deriveChecks(secret: string): Record<"state" | "nonce" | "verifier", string> {
  const derive = (purpose: string): string => computeDigest(`${purpose}:${secret}`);
  return { state: derive("state"), nonce: derive("nonce"), verifier: derive("verifier") };
}
