import { RequestError } from "@checkrein/core";
import type { FastifyReply } from "fastify";
import type { RelyingParty } from "../access/oidc/relying-party.ts";
import { toPublicPrincipal } from "../access/principal.ts";
import { createOidcSession, SESSION_TTL_MS, type SignedIn, signIn, signOut } from "../access/sessions.ts";
import type { Principal } from "../api/records.ts";
import type { Handlers, Services } from "./services.ts";

type SessionHandlers = Pick<
  Handlers,
  "session" | "signIn" | "startOidcSignIn" | "finishOidcSignIn" | "signOut" | "me"
>;

/** The time that a person has to sign in at the identity provider. */
const OIDC_SIGN_IN_TTL_MS = 30 * 60_000;

export function createSessionHandlers({ store, site, authenticator, oidc }: Services): SessionHandlers {
  function requireOidc(): RelyingParty {
    if (!oidc) throw new RequestError("not_found", "This gateway has no OpenID Connect provider.");
    return oidc;
  }

  function sendSession(reply: FastifyReply, { session, principal }: SignedIn): Principal {
    reply.header("set-cookie", site.createCookie("session", session, SESSION_TTL_MS));
    return toPublicPrincipal(principal);
  }

  return {
    async session({ headers }) {
      site.checkHost(headers);
      const principal = await authenticator.findSessionPrincipal(headers);
      return { who: principal && toPublicPrincipal(principal), oidc: oidc && true };
    },
    async signIn({ body, headers, reply }) {
      site.checkHost(headers);
      return sendSession(reply, await signIn(store, body));
    },
    async startOidcSignIn({ headers, reply }) {
      const { url, secret } = await requireOidc().startSignIn(site.getOrigin(headers));
      reply.header("set-cookie", site.createCookie("oidc", secret, OIDC_SIGN_IN_TTL_MS));
      return { url };
    },
    async finishOidcSignIn({ body, headers, reply }) {
      const relyingParty = requireOidc();
      const secret = site.readCookie("oidc", headers);
      const principal = await relyingParty.finishSignIn(site.getOrigin(headers), body.query, secret);
      reply.header("set-cookie", site.createCookie("oidc", "", 0));
      return sendSession(reply, await createOidcSession(store, principal, relyingParty.settingsDigest));
    },
    async signOut({ headers, reply }) {
      const session = site.readCookie("session", headers);
      if (session !== undefined) await signOut(store, session);
      reply.header("set-cookie", site.createCookie("session", "", 0));
      return {};
    },
    me: ({ principal }) => toPublicPrincipal(principal),
  };
}
